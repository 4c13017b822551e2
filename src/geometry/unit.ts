import type { Parser } from '../check';
import { dot, normalize, scratch } from './arithmetic';
import { direction, readVec, vector, type Numbers, type Vec } from './vector';

const unit = /* @__PURE__ */ scratch();

export function isUnit(numbers: Float64Array, dimensions: number): boolean {
  return Math.abs(dot(numbers, numbers, dimensions) - 1) < 2e-15;
}

/** A copy with length 1. One that has it already is left as it is, so that doing this twice changes no bit. */
export function toUnit(numbers: Numbers, dimensions: number): Vec {
  for (let i = 0; i < dimensions; i++) unit[i] = numbers[i]!;
  if (!isUnit(unit, dimensions)) normalize(unit, dimensions);
  return readVec(unit, 0, dimensions);
}

/** A direction of any length, read as one of length 1. */
export const unitDirection: Parser<Vec> = (value, reading) =>
  vector(toUnit(direction(value, reading), reading.dimensions), reading);
