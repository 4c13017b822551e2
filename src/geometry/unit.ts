import type { Parser } from '../check';
import { direction, type Vec } from './vector';

/** The same direction with length 1. One that has it already is left alone, so that doing this twice changes no bit. */
export function toUnit(vector: Vec): Vec {
  const squared = vector.reduce((sum, part) => sum + part * part, 0);
  if (Math.abs(squared - 1) < 2e-15) return vector;
  const length = Math.sqrt(squared);
  return Object.freeze(vector.map((part) => part / length + 0)) as Vec;
}

/** A direction of any length, read as one of length 1. */
export const unitDirection: Parser<Vec> = (value, reading) => toUnit(direction(value, reading));
