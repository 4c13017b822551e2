/** The courtyard and its figures, built from boxes and capsules where a game would load models. */
import * as THREE from 'three';
import type { Entity, Playing, Snapshot, Vec } from 'rx-combat';
import { COURT, WAIST } from './game';

const { clamp, damp, inverseLerp, lerp } = THREE.MathUtils;

function add(parent: THREE.Object3D, geometry: THREE.BufferGeometry, color: number, at: Vec<3> = [0, 0, 0]) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(...at);
  mesh.castShadow = mesh.receiveShadow = true;
  parent.add(mesh);
  return mesh;
}

/** The lights, the ground, and a box for each static solid. */
export function createCourt(snapshot: Snapshot<3>): THREE.Scene {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x1d1b30);
  const moon = new THREE.DirectionalLight(0xfff2dd, 1.9);
  moon.position.set(-7, 14, 6);
  moon.castShadow = true;
  moon.shadow.normalBias = 0.05;
  moon.shadow.mapSize.set(1024, 1024);
  Object.assign(moon.shadow.camera, { left: -14, right: 14, top: 14, bottom: -14 });
  scene.add(moon, new THREE.HemisphereLight(0xc4ccff, 0x4a4060, 1.6));

  const paving = new THREE.DataTexture(
    Uint8Array.from([255, 235, 235, 255].flatMap((grey) => [grey, grey, grey, 255])),
    2,
    2,
  );
  Object.assign(paving, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, needsUpdate: true });
  paving.repeat.set(COURT.width / 2, COURT.depth / 2);
  add(scene, new THREE.PlaneGeometry(COURT.width, COURT.depth).rotateX(-Math.PI / 2), 0x414866).material.map = paving;

  for (const { shape, position, tags } of snapshot.entities({ tags: ['wall', 'crate'] })) {
    if (shape?.type !== 'box') continue;
    add(scene, new THREE.BoxGeometry(...shape.size), tags.includes('crate') ? 0xa9784a : 0x7f7ba6, position);
  }
  return scene;
}

/** Radians to the left of straight ahead: drawn back until the hitbox opens, and swept across while it is live. */
function swordAngle(clip: Playing<3> | undefined): number {
  const [rest, back, through] = [-0.9, -2, 1.2];
  const window = clip?.definition.hitboxes?.[0];
  if (!window) return rest;
  const part = (from: number, to: number): number => clamp(inverseLerp(from, to, clip.time), 0, 1);
  if (clip.time < window.from) return lerp(rest, back, part(0, window.from));
  if (clip.time < window.to) return lerp(back, through, part(window.from, window.to));
  return lerp(through, rest, part(window.to, clip.definition.duration));
}

export interface Figure {
  readonly position: THREE.Vector3;
  /** `seconds` is the time since the last frame. */
  pose(entity: Entity<3>, seconds: number): void;
  flash(): void;
}

/** A fighter or, for an entity with no health, a lantern. Both look along +x, as the library's entities do. */
export function createFigure({ id, health }: Entity<3>, scene: THREE.Scene): Figure {
  const [root, body, arm] = [new THREE.Group(), new THREE.Group(), new THREE.Group()];
  scene.add(root.add(body.add(arm)));
  const { material } = health
    ? add(body, new THREE.CapsuleGeometry(0.4, 0.45, 6, 16), id === 'hero' ? 0x3f9bf0 : 0xd2493e, [0, -0.27, 0])
    : add(body, new THREE.OctahedronGeometry(0.35), 0xffe9a3);
  if (health) {
    add(body, new THREE.SphereGeometry(0.32, 16, 12), 0xd5dbe8, [0, 0.58, 0]);
    add(body, new THREE.BoxGeometry(0.2, 0.11, 0.4), 0x1b1726, [0.24, 0.6, 0]);
    add(arm, new THREE.BoxGeometry(0.08, 0.1, 0.42), 0xe6b84f, [0.6, 0, 0]);
    add(arm, new THREE.BoxGeometry(1.2, 0.05, 0.13), 0xf4f8ff, [0.95, 0, 0]);
  }

  const colour = material.color.clone();
  let glow = 0;
  return {
    position: root.position,
    flash: () => (glow = 1),
    pose({ position, facing, clip, alive }, seconds) {
      root.position.set(...position);
      root.rotation.y = Math.atan2(-facing[2], facing[0]);
      arm.rotation.y = swordAngle(clip);
      arm.visible = alive;
      body.rotation.z = alive ? 0 : damp(body.rotation.z, Math.PI / 2, 10, seconds);
      body.position.y = (0.35 - WAIST) * Math.sin(body.rotation.z);
      material.color.copy(colour).multiplyScalar(alive ? 1 : 0.3);
      material.emissive.setScalar(health ? glow : 0.35);
      glow = damp(glow, 0, 10, seconds);
    },
  };
}
