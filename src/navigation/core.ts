/** A body's shape where it is in the world, as the few points that describe it. */
import { vec, type Vec } from '../geometry';
import { scratch } from '../geometry/arithmetic';
import { Pose } from '../geometry/pose';
import { setRotation } from '../geometry/rotation';
import { colliderOf } from '../geometry/shapes';
import { createSpace } from '../geometry/space';
import { readVec, type Numbers } from '../geometry/vector';
import type { Entity, Snapshot } from '../world';

/** All that is behind a plane, or all within `radius` of any of some convex pieces, each given by its corners. */
export type Core =
  | { readonly normal: Vec; readonly distance: number }
  | { readonly pieces: readonly (readonly Vec[])[]; readonly radius: number };

/** For any 2D solid, and for a 3D one that is round or a plane. */
export function coreOf({ shape, position, rotation }: Entity, { dimensions, up }: Snapshot): Core {
  const { axis, length, points, max, parts, radius } = colliderOf(shape, createSpace(dimensions, up));
  const pose = setRotation(new Pose(), rotation);
  const turned = (local: Numbers): Vec => {
    const out = scratch();
    pose.toWorld(local, out, dimensions);
    return readVec(out, 0, dimensions);
  };
  const placed = (source: Numbers, at: number): Vec => vec.add(position, turned(readVec(source, at, dimensions)));
  const outline = (flat: Numbers): Vec[] => Array.from({ length: flat.length / 2 }, (_, i) => placed(flat, 2 * i));
  const [x, y] = max as [number, number];
  switch (shape!.type) {
    case 'plane':
      return { normal: turned(axis), distance: length + vec.dot(turned(axis), position) };
    case 'sphere':
      return { pieces: [[position]], radius };
    case 'capsule':
      return { pieces: [[placed(points, 4), placed(points, 8)]], radius };
    case 'box':
      return { pieces: [outline([-x, -y, x, -y, x, y, -x, y])], radius };
    default:
      return { pieces: parts.map((part) => outline(part.points)), radius };
  }
}
