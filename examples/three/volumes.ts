/** Draws hitboxes and hurtboxes where snapshots have them, so that the picture cannot disagree with the rules. */
import * as THREE from 'three';
import type { Shape, Volume } from 'rx-combat';

export const [HIT_COLOUR, HURT_COLOUR] = [0xff5a4d, 0x5dffa8];

/** This example uses only spheres, and capsules between two points. */
function geometryOf(shape: Shape<3>): THREE.BufferGeometry {
  if (shape.type === 'sphere') return new THREE.SphereGeometry(shape.radius, 10, 6);
  if (!('from' in shape)) throw new Error(`There is no drawing for a ${shape.type}.`);
  const along = new THREE.Vector3(...shape.to).sub(new THREE.Vector3(...shape.from));
  const length = along.length();
  const turn = new THREE.Quaternion().setFromUnitVectors(THREE.Object3D.DEFAULT_UP, along.normalize());
  return new THREE.CapsuleGeometry(shape.radius, length, 3, 8)
    .translate(0, length / 2, 0)
    .applyQuaternion(turn)
    .translate(...shape.from);
}

/** From a volume's own axes to the world's. */
export function matrixOf({ position, axes }: Volume<3>): THREE.Matrix4 {
  const [x, y, z] = axes.map((axis) => new THREE.Vector3(...axis));
  return new THREE.Matrix4().makeBasis(x!, y!, z!).setPosition(...position);
}

export class Volumes extends THREE.Group {
  readonly #material: THREE.Material;
  readonly #geometries = new Map<string, THREE.BufferGeometry>();

  constructor(color: number, opacity: number) {
    super();
    this.#material = new THREE.MeshBasicMaterial({
      color,
      opacity,
      wireframe: true,
      transparent: true,
      depthWrite: false,
    });
  }

  /** Shows the volumes of one tick, moved `alpha` of the way to where the next tick has them. */
  show(volumes: readonly Volume<3>[], next: readonly Volume<3>[] = [], alpha = 0): void {
    this.clear();
    for (const volume of volumes) {
      const key = JSON.stringify(volume.shape);
      if (!this.#geometries.has(key)) this.#geometries.set(key, geometryOf(volume.shape));
      const mesh = new THREE.Mesh(this.#geometries.get(key), this.#material);
      const later = next.find(({ owner, name }) => owner === volume.owner && name === volume.name) ?? volume;
      mesh.applyMatrix4(matrixOf(volume));
      mesh.position.lerp(new THREE.Vector3(...later.position), alpha);
      mesh.quaternion.slerp(new THREE.Quaternion().setFromRotationMatrix(matrixOf(later)), alpha);
      this.add(mesh);
    }
  }
}
