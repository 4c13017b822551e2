import type { Parser } from '../check';
import { copy, dot, normalize, scratch } from './arithmetic';
import type { Doubles } from './buffers';
import { direction, readVec, vector, type Numbers, type Vec } from './vector';

const own = /* @__PURE__ */ scratch();

export function lengthOf(vector: readonly number[]): number {
  return Math.sqrt(vector.reduce((sum, part) => sum + part * part, 0));
}

/** A direction at length 1. Unlike {@link toUnit} it always divides, and stored hashes depend on the last bits of both. */
export function unit(direction: readonly number[]): number[] {
  const length = lengthOf(direction);
  return direction.map((part) => part / length + 0);
}

/** The unit vector along each axis. */
export function axesOf(dimensions: number): Vec[] {
  return Array.from(
    { length: dimensions },
    (_, axis) => Array.from({ length: dimensions }, (_, i) => Number(i === axis)) as unknown as Vec,
  );
}

export function isUnit(numbers: Doubles, dimensions: number): boolean {
  return Math.abs(dot(numbers, numbers, dimensions) - 1) < 2e-15;
}

/** A copy with length 1. One that has it already is left as it is, so that doing this twice changes no bit. */
export function toUnit(numbers: Numbers, dimensions: number): Vec {
  copy(own, numbers, dimensions);
  if (!isUnit(own, dimensions)) normalize(own, dimensions);
  return readVec(own, 0, dimensions);
}

/** A direction of any length, read as one of length 1. */
export const unitDirection: Parser<Vec> = (value, reading) =>
  vector(toUnit(direction(value, reading), reading.dimensions), reading);
