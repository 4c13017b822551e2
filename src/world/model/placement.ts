import { nonNegative, object, oneOf, optional, parseArgument, Problem, type Fields, type Reading } from '../../check';
import { shape, type Shape } from '../../geometry/shapes';
import { vector, type Dimensions, type Vec } from '../../geometry/vector';
import type { PoseKey } from './keys';

/** The compass points, clockwise on a screen from +x. */
export const COMPASS = ['east', 'southEast', 'south', 'southWest', 'west', 'northWest', 'north', 'northEast'] as const;

/** An offset for each of eight facings. South is +y, as on a screen. */
export type EightWay = { readonly [point in (typeof COMPASS)[number]]: Vec<2> };

/** A shape that an entity carries, and how it follows the entity's facing. */
export interface Placement<D extends Dimensions = Dimensions> {
  readonly shape: Shape<D>;
  /** From the owner's position, with +x forward. Default: none. */
  readonly offset?: Vec<D>;
  /**
   * `'rotate'` turns it with the facing. `'mirror'` flips x when the facing's x is negative. Default: `'mirror'` for a
   * character in 2D, and otherwise `'rotate'`.
   */
  readonly turn?: 'rotate' | 'mirror';
  /** In 2D, instead of `offset` and `turn`: the facing snaps to the nearest compass point, which picks the offset. */
  readonly offsets?: EightWay;
}

/** A placement that may move over time. */
export interface KeyedPlacement<D extends Dimensions = Dimensions> extends Placement<D> {
  /**
   * In 2D and 3D, where it is over time, earliest first. Keys blend linearly, turn the shorter way and hold at the
   * ends; two at one time make a jump. Default: it holds still.
   */
  readonly keys?: readonly PoseKey<D>[];
}

/** A place where an entity can be hit. */
export interface Hurtbox<D extends Dimensions = Dimensions> extends Placement<D> {
  /** Multiplies the damage of a hit that lands here. Default: 1. */
  readonly multiplier?: number;
}

/** The eight-way table whose offsets all lie `distance` from the owner. */
export function eightWay(distance: number): EightWay {
  const far = parseArgument('eightWay', 'distance', nonNegative, distance);
  const near = far * Math.SQRT1_2;
  return {
    east: [far, 0],
    southEast: [near, near],
    south: [0, far],
    southWest: [0 - near, near],
    west: [0 - far, 0],
    northWest: [0 - near, 0 - near],
    north: [0, 0 - far],
    northEast: [near, 0 - near],
  };
}

export const turn = optional(oneOf('rotate', 'mirror'));

const table = object(Object.fromEntries(COMPASS.map((point) => [point, vector])) as Fields<EightWay>);

export const placementFields: Fields<Placement> = {
  shape,
  offset: optional(vector),
  turn,
  offsets: optional(table),
};

export const hurtboxFields: Fields<Hurtbox> = { ...placementFields, multiplier: optional(nonNegative) };

export function checkPlacement(placement: KeyedPlacement, reading: Reading): void {
  if (placement.keys && placement.shape.type === 'plane') {
    throw new Problem('is given for a plane, which has no end to swing. Use a box.').within('keys');
  }
  if (!placement.offsets) return;
  if (reading.dimensions !== 2) {
    throw new Problem(`is a table for 2D, but this is ${reading.dimensions}D. Use offset.`).within('offsets');
  }
  if (placement.offset || placement.turn) {
    throw new Problem('is given together with offset or turn, which it replaces. Remove one.').within('offsets');
  }
}
