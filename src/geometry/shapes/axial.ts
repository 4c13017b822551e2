/** What the shapes that are spun about an axis share: capsules, cones and cylinders. */
import { clear, copy, dot, flatten, normalize, perpendicular, scratch } from '../arithmetic';
import type { Doubles } from '../buffers';
import type { Numbers } from '../vector';
import type { Collider } from './collider';
import type { Crossings } from './crossings';

const sideways = /* @__PURE__ */ scratch();

/** Splits `vector` about a unit `axis`: `out` gets the unit direction away from it, or 0. Returns the distance. */
export function awayFrom(axis: Numbers, vector: Numbers, out: Doubles, dimensions: number): number {
  copy(out, vector, dimensions);
  const along = flatten(out, axis, dimensions);
  // Of a vector along a slanted axis only rounding is left, and that points anywhere.
  if (dot(out, out, dimensions) < along * along * 1e-30) clear(out);
  flatten(out, axis, dimensions);
  return normalize(out, dimensions);
}

/** Like {@link awayFrom}, but a point on the axis gets a direction too. */
export function distanceFromAxis(
  axis: Numbers,
  point: Doubles,
  tie: number,
  radial: Doubles,
  dimensions: number,
): number {
  const distance = awayFrom(axis, point, radial, dimensions);
  if (distance === 0) perpendicular(radial, axis, tie, dimensions);
  return distance;
}

/** Makes `radial` the unit normal whose parts are `along` the axis and `across` it, and returns their length. */
export function combine(axis: Numbers, along: number, across: number, radial: Doubles, dimensions: number): number {
  const length = Math.sqrt(along * along + across * across);
  for (let i = 0; i < dimensions; i++) radial[i] = (axis[i]! * along + radial[i]! * across) / length;
  return length;
}

/** Crosses a tube about the collider's axis. `start` is the line's, measured from the tube's middle, and is overwritten. */
export function crossTube({ axis, length, space }: Collider, radius: number, start: Doubles, line: Crossings): void {
  copy(sideways, line.heading, space.dimensions);
  const rate = flatten(sideways, axis, space.dimensions);
  const level = flatten(start, axis, space.dimensions);
  const span = line.span.reset().withinRadius(start, sideways, radius, space.dimensions);
  line.keep(span.behind(level - length, rate).behind(-level - length, -rate));
}
