import { finite, nonNegative, object, parse, parseArgument, type Parser } from '../check';
import { dot, scratch } from './arithmetic';
import type { Doubles } from './buffers';
import { isUnit, toUnit, unitDirection } from './unit';
import { isCoordinate, readVec, vector, type Dimensions, type Numbers, type Vec } from './vector';

/** A half line. Make one with {@link ray}. */
export interface Ray<D extends Dimensions = Dimensions> {
  readonly origin: Vec<D>;
  /** A unit vector. */
  readonly direction: Vec<D>;
}

// Games make and cast thousands of rays a tick, and the general parsers, which freeze a copy, cost as much as a cast.
// So they see only a ray that is wrong or unusual.
const rayFields = /* @__PURE__ */ object<Ray>({ origin: vector, direction: unitDirection });
const start = /* @__PURE__ */ scratch();
const course = /* @__PURE__ */ scratch();

/** Copies a plain, valid vector, and returns false for anything else. */
function take(out: Doubles, value: unknown, dimensions: number): boolean {
  if (!Array.isArray(value) || value.length !== dimensions || dimensions < 2 || dimensions > 4) return false;
  for (let i = 0; i < dimensions; i++) {
    const part: unknown = value[i];
    if (!isCoordinate(part)) return false;
    out[i] = part;
  }
  return true;
}

/** Reads a ray, and normalises its direction. One that needs no change is not copied, so do not keep the result. */
export const rayParser: Parser<Ray> = (value, reading) => {
  const given = value as Ray | undefined;
  const { dimensions } = reading;
  const isReady = take(start, given?.origin, dimensions) && take(course, given!.direction, dimensions);
  return isReady && isUnit(course, dimensions) && Object.keys(given!).length === 2 ? given! : rayFields(value, reading);
};

/** A greatest distance, for which Infinity means the same as none. */
export const limit: Parser<number | undefined> = (value, reading) =>
  value === undefined || value === Infinity ? undefined : nonNegative(value, reading);

/**
 * A ray from `origin`. The direction can have any length but 0, and is normalised, so distances along it are real ones.
 *
 * @example ray([0, 1.6, 0], [1, 0, 0])
 */
export function ray<D extends Dimensions>(origin: Vec<D>, direction: Vec<NoInfer<D>>): Ray<D> {
  const dimensions = origin?.length;
  if (
    take(start, origin, dimensions) &&
    take(course, direction, dimensions) &&
    dot(course, course, dimensions) > 1e-9
  ) {
    return { origin: readVec(start, 0, dimensions), direction: toUnit(course, dimensions) } as Ray<D>;
  }
  return parse('ray', rayFields, { origin, direction }) as Ray<D>;
}

/**
 * The point that is `distance` along a ray.
 *
 * @example pointAt(ray([0, 0], [3, 4]), 10) // [6, 8]
 */
export function pointAt<D extends Dimensions>(ray: Ray<D>, distance: number): Vec<D> {
  const { origin, direction } = parseArgument('pointAt', 'ray', rayParser, ray);
  parseArgument('pointAt', 'distance', finite, distance);
  return origin.map((start, i) => start + direction[i]! * distance) as Numbers as Vec<D>;
}
