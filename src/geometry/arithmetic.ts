/**
 * Loops over the first `dimensions` numbers of scratch arrays, which is how one code path serves 2D, 3D and 4D.
 * Copy a caller's tuple into a scratch array first: a loop that has seen many kinds of array is slow for all of them.
 */
import { doubles, type Doubles } from './buffers';
import type { Numbers } from './vector';

/** Shapes this close together touch. */
export const TOUCH = 1e-9;

/** Stands in for an unbounded extent. Unlike Infinity, it can be subtracted from itself and multiplied by 0. */
export const HUGE = 1e100;

/** {@link TOUCH}, or a few steps between neighbouring doubles of this size if that is more. */
export function toleranceAt(magnitude: number): number {
  return Math.max(TOUCH, magnitude * 2 * Number.EPSILON);
}

/** A buffer for one vector of any length. */
export function scratch(): Doubles {
  return doubles(4);
}

export function scratchList(count: number): Doubles[] {
  return Array.from({ length: count }, scratch);
}

export function dot(a: Numbers, b: Numbers, dimensions: number): number {
  let sum = 0;
  for (let i = 0; i < dimensions; i++) sum += a[i]! * b[i]!;
  return sum;
}

export function copy(out: Doubles, source: Numbers, dimensions: number): void {
  for (let i = 0; i < dimensions; i++) out[i] = source[i]!;
}

/** Makes a scratch array all zeros, for less than `fill` costs. */
export function clear(out: Doubles): Doubles {
  out[0] = out[1] = out[2] = out[3] = 0;
  return out;
}

/** `out = source × factor` */
export function scale(out: Doubles, source: Numbers, factor: number, dimensions: number): void {
  for (let i = 0; i < dimensions; i++) out[i] = source[i]! * factor;
}

/** `out = base + step × factor` */
export function addScaled(out: Doubles, base: Numbers, step: Numbers, factor: number, dimensions: number): void {
  for (let i = 0; i < dimensions; i++) out[i] = base[i]! + step[i]! * factor;
}

/** Makes a vector's length 1, unless it is 0, and returns the length it had. Dividing keeps an axis exact. */
export function normalize(vector: Doubles, dimensions: number): number {
  const length = Math.sqrt(dot(vector, vector, dimensions));
  if (length > 0) for (let i = 0; i < dimensions; i++) vector[i]! /= length;
  return length;
}

/** Removes from `vector` its part along the unit `axis`, and returns how long that part was. */
export function flatten(vector: Doubles, axis: Numbers, dimensions: number): number {
  const along = dot(vector, axis, dimensions);
  addScaled(vector, vector, axis, -along, dimensions);
  return along;
}

export function setAxis(out: Doubles, axis: number, sign: number): void {
  for (let i = 0; i < 4; i++) out[i] = i === axis ? sign : 0;
}

/** A unit vector at right angles to the unit `axis`: the one nearest to the first world axis that suits. */
export function perpendicular(out: Doubles, axis: Numbers, sign: number, dimensions: number): void {
  setAxis(out, Math.abs(axis[0]!) < 0.9 ? 0 : 1, sign);
  flatten(out, axis, dimensions);
  normalize(out, dimensions);
}

/** The largest coordinate, ignoring its sign. */
export function magnitudeOf(vector: Numbers, dimensions: number): number {
  let largest = 0;
  for (let i = 0; i < dimensions; i++) largest = Math.max(largest, Math.abs(vector[i]!));
  return largest;
}

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}
