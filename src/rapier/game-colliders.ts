/** Reads the colliders that a game has put in its own Rapier world. */
import { mat4, quat } from 'gl-matrix';
import { scratch } from '../geometry/arithmetic';
import type { Pose } from '../geometry/pose';
import { box, colliderOf, type Collider } from '../geometry/shapes';
import type { Space } from '../geometry/space';
import { cos, sin } from '../geometry/trig';
import type { Vec } from '../geometry/vector';
import { toVector } from './module';
import type * as Rapier from './module';
import type { Leg } from './slide';

const middle = /* @__PURE__ */ scratch();
const half = /* @__PURE__ */ scratch();

/** The colliders near a shape's path, among those that were there at the last step. */
export function collidersAlong(world: Rapier.World, shape: Collider, { from, velocity }: Leg): Rapier.Collider[] {
  const { min, max, space } = shape;
  for (let i = 0; i < space.dimensions; i++) {
    middle[i] = from[i]! + (min[i]! + max[i]! + velocity[i]!) / 2;
    half[i] = (max[i]! - min[i]! + Math.abs(velocity[i]!)) / 2;
  }
  const found: Rapier.Collider[] = [];
  world.collidersWithAabbIntersectingAabb(
    toVector(middle, 0, space.dimensions),
    toVector(half, 0, space.dimensions),
    (collider) => found.push(collider) > 0,
  );
  return found;
}

export function readPose(collider: Rapier.Collider, out: Pose): Pose {
  const { x, y, z = 0 } = collider.translation();
  const rotation = collider.rotation();
  const turn: quat =
    typeof rotation === 'number'
      ? [0, 0, sin(rotation / 2), cos(rotation / 2)]
      : [rotation.x, rotation.y, rotation.z!, rotation.w];
  out.unturn().moveTo([x, y, z], 0, 3);
  out.turned = turn[0] !== 0 || turn[1] !== 0 || turn[2] !== 0;
  // Rapier's 32 bits leave a quaternion a little off unit length.
  if (out.turned) mat4.fromQuat(out.basis as mat4, quat.normalize(turn, turn));
  return out;
}

/** A cuboid as one of the library's boxes. Its place and turn go to `out`. */
export function readCuboid(cuboid: Rapier.Collider, space: Space, out: Pose): Collider {
  readPose(cuboid, out);
  const { x, y, z = 0 } = cuboid.halfExtents()!;
  // Rapier allows a side of 0, and a box does not.
  const size = [x, y, z].slice(0, space.dimensions).map((side) => Math.max(2 * side, 1e-6));
  return colliderOf(box(size as unknown as Vec), space);
}
