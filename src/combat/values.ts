/** Reading options, and the numbers that games leave in `data`. */
import type { Dimensions } from '../geometry';
import {
  amount,
  getOwn,
  isPlainObject,
  MAX_MAGNITUDE,
  nonNegative,
  numberThat,
  parseArgument,
  Problem,
  type Json,
  type Parser,
} from '../parsers';
import type { Entity, Snapshot, StatAmount } from '../world';

/** One value for all, or a function that gives each entity its own. */
export type PerEntity<T, D extends Dimensions = Dimensions, Data = unknown> = T | ((entity: Entity<D, Data>) => T);

/** Reads a {@link PerEntity} option as a function, whose results are checked as a plain value would be. */
export function perEntity<T>(where: string, field: string, parser: Parser<T>): Parser<(entity: Entity) => T> {
  return (value, reading) => {
    if (typeof value === 'function') return (entity) => parseArgument(where, `${field}()`, parser, value(entity));
    const constant = parser(value, reading);
    return () => constant;
  };
}

/** As {@link perEntity}, for a number that may also be `{ stat, times, plus }`. */
export function perEntityAmount(
  where: string,
  field: string,
  parser: Parser<number>,
): Parser<(entity: Entity, snapshot: Snapshot) => number> {
  const plain = perEntity(where, field, parser);
  return (value, reading) => {
    if (!isPlainObject(value)) return plain(value, reading);
    const scaled = amount(value, reading) as StatAmount;
    return ({ id }, snapshot) => snapshot.amount(id, scaled);
  };
}

/** A parser that leaves the checking to the function that will be given the value. */
export function checkedBy<T>(use: (value: never) => unknown): Parser<T> {
  return (value) => {
    try {
      use(value as never);
      return value as T;
    } catch (error) {
      throw Problem.behind(error) ?? error;
    }
  };
}

/** How many stacks one application adds. Each costs some work, so there is a limit. */
export const stackCount: Parser<number> = /* @__PURE__ */ numberThat(
  'a whole number from 1 to 1000',
  (n) => Number.isInteger(n) && n >= 1 && n <= 1000,
);

export const share: Parser<number> = /* @__PURE__ */ numberThat('a share from 0 to 1', (n) => n >= 0 && n <= 1);

/** A field of some `data`, which need not be an object. */
export function fieldOf(data: unknown, field: string): unknown {
  return isPlainObject(data) ? getOwn(data, field) : undefined;
}

/** The number in a field of some `data`, if there is one. `where` begins the message if it is bad. */
export function numberIn(where: string, data: unknown, field: string, parser = nonNegative): number | undefined {
  const value = fieldOf(data, field);
  return value === undefined ? undefined : parseArgument(where, `data.${field}`, parser, value);
}

/** Adds fields to some `data`. What was there moves to `value` if it was not an object. */
export function withNotes(data: Json | undefined, notes: Readonly<Record<string, Json>>): Json {
  return isPlainObject(data) ? { ...data, ...notes } : { value: data, ...notes };
}

/** Keeps a result within what the world accepts. It is NaN if it overflowed before a 0, and the 0 wins. */
export function bounded(value: number): number {
  return Math.max(-MAX_MAGNITUDE, Math.min(value, MAX_MAGNITUDE)) || 0;
}

/** What an amount comes to, given the value of its stat. It may be below 0. */
export function scaledBy(value: number, { times = 1, plus = 0 }: StatAmount): number {
  return bounded(value * times + plus);
}

/** The product of one field of `data` over all of an entity's modifiers. */
export function multiplierOf(where: string, entity: Entity | undefined, field: string): number {
  const modifiers = Object.values(entity?.modifiers ?? {});
  return bounded(modifiers.reduce((product, { data }) => product * (numberIn(where, data, field) ?? 1), 1));
}

function withModifiers(entity: Entity, field: 'timeScale' | 'gravityScale'): number {
  return bounded(Object.values(entity.modifiers).reduce((product, one) => product * (one[field] ?? 1), entity[field]));
}

/** An entity's own `timeScale` times those of its modifiers. */
export function timeScaleOf(entity: Entity): number {
  return withModifiers(entity, 'timeScale');
}

/** An entity's own `gravityScale` times those of its modifiers. */
export function gravityScaleOf(entity: Entity): number {
  return withModifiers(entity, 'gravityScale');
}
