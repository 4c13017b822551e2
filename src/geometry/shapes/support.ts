/** Support points in the world's axes, and the bounds that follow from them. */
import { scale, scratch, setAxis } from '../arithmetic';
import type { Doubles } from '../buffers';
import { Pose } from '../pose';
import type { Numbers } from '../vector';
import type { Collider } from './collider';

const localDirection = /* @__PURE__ */ scratch();
const localPoint = /* @__PURE__ */ scratch();
const alongAxis = /* @__PURE__ */ scratch();
const furthest = /* @__PURE__ */ scratch();
const unturned = /* @__PURE__ */ new Pose();

/** The support point along `direction × sign`, in the world's axes but measured from the pose's position. */
export function support(collider: Collider, pose: Pose, direction: Numbers, sign: number, out: Doubles): void {
  const { dimensions } = collider.space;
  pose.toLocal(direction, localDirection, dimensions);
  if (sign < 0) scale(localDirection, localDirection, -1, dimensions);
  collider.form.support(collider, localDirection, pose.turned ? localPoint : out);
  if (pose.turned) pose.toWorld(localPoint, out, dimensions);
}

/** The `extent` of a form that has no quicker way. */
export function extentBySupport(collider: Collider, pose: Pose, axis: number, sign: number): number {
  setAxis(alongAxis, axis, 1);
  support(collider, pose, alongAxis, sign, furthest);
  return furthest[axis]! * sign + collider.radius;
}

/** Fills in a new collider's unturned bounds. */
export function withBounds(collider: Collider): Collider {
  for (let i = 0; i < collider.space.dimensions; i++) {
    collider.min[i] = 0 - collider.form.extent(collider, unturned, i, -1);
    collider.max[i] = collider.form.extent(collider, unturned, i, 1);
  }
  return collider;
}

/** Writes the tightest world bounds. They leave no room for the tolerance of touching. */
export function boundsOf(collider: Collider, pose: Pose, min: Doubles, max: Doubles): void {
  const { position } = pose;
  const isTurned = pose.turned && !collider.isBall;
  for (let i = 0; i < collider.space.dimensions; i++) {
    min[i] = position[i]! + (isTurned ? -collider.form.extent(collider, pose, i, -1) : collider.min[i]!);
    max[i] = position[i]! + (isTurned ? collider.form.extent(collider, pose, i, 1) : collider.max[i]!);
  }
}
