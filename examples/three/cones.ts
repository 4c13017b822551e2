/** Draws an entity's cone sensors from their own definitions, so that the picture cannot disagree with the rules. */
import * as THREE from 'three';
import { pointAt, ray, type Entity, type Snapshot } from 'rx-combat';

type Draw = (owner: Entity<3>, snapshot: Snapshot<3>) => void;

const RAYS = 64;
const [CALM, ALERT] = [0xffd166, 0xff4d4d];

/** A level cone is drawn as its slice at eye height, laid on the ground and cut short by whatever blocks sight. */
function fan(mesh: THREE.Mesh, range: number, angle: number): Draw {
  // A circle's vertices are its centre and then its rim, which is the order that a fan needs.
  mesh.geometry = new THREE.CircleGeometry(1, RAYS, 0, angle);
  mesh.frustumCulled = false;
  const corners = mesh.geometry.getAttribute('position');
  return ({ position, facing }, snapshot) => {
    const first = Math.atan2(facing[2], facing[0]) - angle / 2;
    corners.setXYZ(0, position[0], 0.03, position[2]);
    for (let i = 0; i <= RAYS; i++) {
      const bearing = first + (angle * i) / RAYS;
      const sight = ray(position, [Math.cos(bearing), 0, Math.sin(bearing)]);
      const [x, , z] = pointAt(
        sight,
        snapshot.raycast(sight, { maxDistance: range, tags: ['wall'] })?.distance ?? range,
      );
      corners.setXYZ(i + 1, x, 0.03, z);
    }
    corners.needsUpdate = true;
  };
}

/** A cone that looks straight down is drawn whole. */
function beam(mesh: THREE.Mesh, range: number, angle: number): Draw {
  const height = range * Math.cos(angle / 2);
  mesh.geometry = new THREE.ConeGeometry(range * Math.sin(angle / 2), height, RAYS).translate(0, -height / 2, 0);
  return ({ position }) => mesh.position.set(...position);
}

/** Adds the cones to the scene, and returns what to call on each frame. They turn red while they sense somebody. */
export function createCones({ sensors }: Entity<3>, scene: THREE.Scene): Draw {
  const cones = Object.entries(sensors).flatMap(([name, { shape, direction }]) => {
    if (shape.type !== 'cone') return [];
    const look = { transparent: true, opacity: direction ? 0.16 : 0.32, depthWrite: false, side: THREE.DoubleSide };
    const mesh = new THREE.Mesh(undefined, new THREE.MeshBasicMaterial(look));
    scene.add(mesh);
    return {
      name,
      mesh,
      draw: (direction ? beam : fan)(mesh, shape.range, THREE.MathUtils.degToRad(shape.fovDegrees)),
    };
  });
  return (owner, snapshot) => {
    for (const { name, mesh, draw } of cones) {
      mesh.visible = owner.alive;
      mesh.material.color.set(snapshot.sensed(owner.id, name).length > 0 ? ALERT : CALM);
      draw(owner, snapshot);
    }
  };
}
