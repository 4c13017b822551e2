import { toUnit } from './unit';
import { vector, type Dimensions, type Vec } from './vector';

/** What shapes need to know about a world. */
export interface Space {
  readonly dimensions: Dimensions;
  /** A unit vector. Upright capsules and cylinders stand along it, and turning in 3D never rolls about it. */
  readonly up: Vec;
}

const Y_AXIS = [0, 1, 0, 0];
const spaces = /* @__PURE__ */ new Map<string, Space>();

/** Equal spaces are one object, so they share their colliders. `up` has any length above 0, and is +y by default. */
export function createSpace(dimensions: Dimensions, up?: Vec): Space {
  const unit = toUnit(up ?? Y_AXIS, dimensions);
  const key = unit.join();
  let space = spaces.get(key);
  if (!space) spaces.set(key, (space = Object.freeze({ dimensions, up: vector(unit, { dimensions }) })));
  return space;
}
