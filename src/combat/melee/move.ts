/** One entry of a button's list: a clip, and what it takes to play it. */
import type { Dimensions } from '../../geometry';
import { amount, callable, dictionary, flag, isPlainObject, named, names, object, optional } from '../../parsers';
import { parseArgument, type Parser } from '../../parsers';
import type { Amount, Clip, Entity, Snapshot } from '../../world';
import { canPay } from '../costs';
import { isAirborne } from './footing';
import { motion } from './motions';

/** A clip that a button plays only on some conditions. If one fails, the button tries the next in its list. */
export interface Move<D extends Dimensions = Dimensions, Data = unknown> {
  readonly clip: Clip | string;
  /**
   * What the stick must have done just before the button, on a number pad with 6 as forward: `'236'` is a quarter
   * circle, `'[4]6'` is a charge back and then forward, and `'6'` is forward held.
   */
  readonly motion?: string;
  /** Tags that the fighter must all have, such as `'crouching'`. */
  readonly requires?: readonly string[];
  /** Tags that it must not have. */
  readonly unless?: readonly string[];
  /** With true it is only for a character in the air, and with false never. Default: either. */
  readonly inAir?: boolean;
  /** What it pays as the clip starts, from the pool of each name or else from that number in its `data`. */
  readonly cost?: Readonly<Record<string, Amount>>;
  /** Any other condition. */
  readonly when?: (entity: Entity<D, Data>, snapshot: Snapshot<D, Data>) => boolean;
}

export interface NamedMove extends Move {
  readonly clip: string;
}

export function isMove(entry: unknown): entry is Move {
  return isPlainObject(entry) && !('name' in entry);
}

export const move: Parser<NamedMove> = (value, reading) => {
  if (!isMove(value)) return { clip: named(value, reading) };
  return object<NamedMove>({
    clip: named,
    motion: optional(motion),
    requires: optional(names),
    unless: optional(names),
    inAir: optional(flag),
    cost: optional(dictionary(amount)),
    when: optional(callable()),
  })(value, reading);
};

/** Whether a fighter meets all of a move's conditions but its motion. */
export function isAllowed(snapshot: Snapshot, entity: Entity, move: NamedMove): boolean {
  const { requires, unless, inAir, cost, when } = move;
  const has = (tag: string): boolean => entity.tags.includes(tag);
  if (requires?.every(has) === false || unless?.some(has)) return false;
  if (inAir !== undefined && inAir !== isAirborne(snapshot, entity.id)) return false;
  if (!canPay('moves', snapshot, entity.id, cost)) return false;
  return !when || parseArgument('moves', 'when()', flag, when(entity, snapshot));
}
