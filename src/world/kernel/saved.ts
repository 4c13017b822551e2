/**
 * How a feature says what a save stores of its state, which is also what the hash covers and what a diff compares.
 *
 * The saved form is canonical: slots become ids, lists whose order means nothing are sorted, and whatever can be derived
 * is left out. It is a stored format, so a field never changes, and a new one writes `undefined` until a game uses it.
 */
import { integerFrom, list, mustBe, names, optional, refine, type Parser } from '../../check';
import type { Vec } from '../../geometry/vector';
import { compareText } from '../store/order';
import type { TickContext } from './context';
import { ListPerEntity, PerEntity, WorldValue } from './parts';
import type { Sight } from './sight';
import type { State } from './state';

/** A field of each saved entity. */
export interface SavedOnEntity<T = unknown> {
  readonly on: 'entity';
  readonly parser: Parser<T>;
  /** If it returns the very value that its part holds, the hash does not ask again until the entity is written. */
  write(state: State, slot: number): T;
  /** Runs once every entity has its slot. It throws a problem if no world could have been like this. */
  read(state: State, slot: number, saved: T): void;
  /** What is sent to a client that sees the entity, but not all others. `read` must accept it. Default: `sight.drop`. */
  inView?(saved: NonNullable<T>, sight: Sight): T;
}

/** A field of the save itself. */
export interface SavedOnWorld<T = unknown> {
  readonly on: 'world';
  parser(context: TickContext): Parser<T>;
  write(state: State): T;
  read(state: State, saved: T): void;
  /** What is sent to a client that sees only some entities. Default: nothing, so it has an empty world's. */
  inView?(saved: T, sight: Sight): T;
}

/** A part that another field's `read` fills in. */
export interface SavedWithin<Name extends string = string> {
  readonly on: 'other';
  readonly field: Name;
}

export function onEntity<T>(field: Omit<SavedOnEntity<T>, 'on'>): SavedOnEntity {
  return { on: 'entity', ...field };
}

export function onWorld<T>(field: Omit<SavedOnWorld<T>, 'on'>): SavedOnWorld {
  return { on: 'world', ...field };
}

/** Marks a saved form that names no entity and holds no secret, so that clients are sent it as it is. */
export function inPlainView<Form extends SavedOnEntity | SavedOnWorld>(form: Form): Form {
  return { ...form, inView: (saved: unknown) => saved };
}

export function within<Name extends string>(field: Name): SavedWithin<Name> {
  return { on: 'other', field };
}

/** Sums and deadlines can grow past the 1e15 that a game may give. Up to this, their products still cannot overflow. */
const MAX_RESULT = 1e30;

function result(expectation: string, test: (value: number) => boolean): Parser<number> {
  return (value) => {
    if (typeof value === 'number' && Math.abs(value) <= MAX_RESULT && test(value)) return value + 0;
    throw mustBe(value, `${expectation}, no larger than 1e30`);
  };
}

export const count = integerFrom(0);
export const amount = result('a number, 0 or more', (value) => value >= 0);
export const deadline = result('a tick', (value) => value >= 0 && Number.isInteger(value));
const coordinates = list(result('a finite number', () => true));

export const computedVector = refine(coordinates, (parts, { dimensions }) => {
  if (parts.length !== dimensions) throw mustBe(parts, `an array of ${dimensions} numbers, one for each dimension`);
}) as Parser<Vec>;

export type ByName<T> = Readonly<Record<string, T>>;

/** With no prototype, `__proto__` is a key like any other, and the engine makes no class for each set of ids. */
export function byName<T, U>(items: readonly T[], keyOf: (item: T) => string, valueOf: (item: T) => U): ByName<U> {
  const fields: Record<string, U> = Object.create(null);
  for (const item of items) fields[keyOf(item)] = valueOf(item);
  return fields;
}

export function fromEntries<T, U>(entries: readonly (readonly [string, T])[], convert: (value: T) => U): ByName<U> {
  return byName(
    entries,
    (entry) => entry[0],
    (entry) => convert(entry[1]),
  );
}

/** Lists that run side by side with a list of slots, as an object by id. */
export function byId<T>(state: State, slots: readonly number[], valueAt: (place: number) => T): ByName<T> {
  const ids = slots.map((slot) => state.at(slot).id);
  const places = ids.map((_, place) => place).sort((i, j) => compareText(ids[i]!, ids[j]!));
  return byName(places, (place) => ids[place]!, valueAt);
}

export function sortedEntries<T>(fields: ByName<T> = {}): [string, T][] {
  return Object.entries(fields).sort((a, b) => compareText(a[0], b[0]));
}

export function expect(holds: unknown, value: unknown, expectation: string, ...path: (string | number)[]): void {
  if (!holds) throw mustBe(value, expectation).within(...path);
}

/** The slots of the entities that `owner` refers to. Unless `mayBeDead`, the dead neither have nor are such links. */
export function linkedSlots(state: State, owner: number, ids: readonly string[] = [], mayBeDead = false): number[] {
  const slots = ids.map((id) => {
    const other = state.find(id);
    const fits = other && other.slot !== owner && (mayBeDead || other.alive);
    expect(fits, id, `the id of another${mayBeDead ? '' : ' living'} entity in the save`);
    return other!.slot;
  });
  expect(new Set(ids).size === ids.length, ids, 'a list without repeats');
  expect(mayBeDead || ids.length === 0 || state.at(owner).alive, ids, 'empty for the dead');
  return slots;
}

/** The saved form of a value of the world that is JSON already. */
export function savedValue<T>(part: WorldValue<T>, parser: Parser<T>): SavedOnWorld {
  return onWorld({
    parser: () => parser,
    write: (state) => part.get(state),
    read: (state, saved) => part.set(state, saved),
  });
}

/** The saved form of a value of each entity that is JSON already. */
export function savedAsIs<T>(part: PerEntity<T>, parser: Parser<T | undefined>): SavedOnEntity {
  return onEntity({
    parser,
    write: (state, slot) => part.get(state, slot),
    read: (state, slot, saved) => part.set(state, slot, saved),
  });
}

/** The saved form of a counter, which is left out at 0. */
export function savedCount(part: PerEntity<number>): SavedOnEntity {
  const unlessZero: Parser<number | undefined> = (value, reading) => count(value, reading) || undefined;
  return savedAsIs(part, optional(unlessZero));
}

/** The saved form of a list of JSON, which is left out when empty. Give `compare` if its order means nothing. */
export function savedList<T>(part: ListPerEntity<T>, item: Parser<T>, compare?: (a: T, b: T) => number): SavedOnEntity {
  return onEntity({
    parser: optional(list(item)),
    write(state, slot) {
      const items = part.get(state, slot);
      return items.length === 0 ? undefined : compare ? [...items].sort(compare) : items;
    },
    read: (state, slot, saved = []) => part.set(state, slot, [...saved]),
  });
}

/** The saved form of a list of slots: their ids, sorted. See {@link linkedSlots} for `mayBeDead`. */
export function savedLinks(part: ListPerEntity<number>, mayBeDead = false): SavedOnEntity {
  return onEntity<readonly string[] | undefined>({
    parser: optional(names),
    write(state, slot) {
      const slots = part.get(state, slot);
      return slots.length === 0 ? undefined : slots.map((other) => state.at(other).id).sort();
    },
    read: (state, slot, ids) => part.set(state, slot, linkedSlots(state, slot, ids, mayBeDead)),
  });
}
