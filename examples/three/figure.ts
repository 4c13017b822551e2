/** A fighter's model. Its pose follows from the entity, and only a flash and a fall have clocks of their own. */
import * as THREE from 'three';
import { vec, type Entity } from 'rx-combat';
import { FEET } from './game';
import { isMesh, loadModel } from './studio';

const { damp, lerp } = THREE.MathUtils;

export interface Figure {
  readonly object: THREE.Object3D;
  /** Shows the entity `alpha` of the way from one tick to the next. `seconds` is the time since the last frame. */
  show(from: Entity<3>, to: Entity<3>, alpha: number, seconds: number): void;
  flash(): void;
}

export async function loadFigure(bytes: Uint8Array<ArrayBuffer>, colour: number): Promise<Figure> {
  const { object, pose, lengthOf } = await loadModel(bytes);
  const root = object.getObjectByName('root')!;
  const materials = new Set<THREE.MeshStandardMaterial>();
  object.traverse((node) => isMesh(node) && materials.add(node.material));
  for (const material of materials) if (material.name === 'cloth') material.color.set(colour);

  let [glow, shown, since] = [0, '', 0];
  return {
    object,
    flash: () => (glow = 0.8),
    show(from, to, alpha, seconds) {
      const [x, , z] = vec.lerp(from.facing, to.facing, alpha);
      object.position.set(...vec.add(vec.lerp(from.position, to.position, alpha), FEET));
      object.rotation.y = Math.atan2(x, z);

      // The animations that decide nothing are no clips of the world.
      const isWalking = Math.hypot(to.velocity[0], to.velocity[2]) > 0.5;
      const unplayed = !to.alive
        ? 'fall'
        : to.tags.includes('stunned')
          ? 'flinch'
          : to.tags.includes('blockstun')
            ? 'guard'
            : isWalking
              ? 'run'
              : 'idle';
      const { clip } = from;
      const name = clip?.name ?? unplayed;
      [shown, since] = [name, name === shown ? since + seconds : 0];
      if (clip) pose(name, lerp(clip.time, to.clip?.play === clip.play ? to.clip.time : clip.time, alpha));
      else pose(name, name === 'run' || name === 'idle' ? since % lengthOf(name) : since);
      // Root motion has moved the entity already.
      if (clip) root.position.set(0, 0, 0);

      for (const material of materials) material.emissive.setScalar(glow);
      glow = damp(glow, 0, 14, seconds);
    },
  };
}
