/** Parsers for plain values. Each returns a frozen copy, so that nothing a caller passes in is frozen or kept. */
import { isPlainObject, listOf, mustBe, parseAt, Problem, show, type Parser, type Reading } from './problem';

/** Anything that survives `JSON.stringify` unchanged. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

const MAX_JSON_DEPTH = 64;

/** The largest coordinate, size or speed. Far past any game's, and small enough that products never overflow. */
export const MAX_MAGNITUDE = 1e15;

/** A finite number for which `test` holds. Adding 0 turns −0, which JSON cannot hold, into 0. */
export function numberThat(expectation: string, test: (value: number) => boolean): Parser<number> {
  return (value) => {
    if (typeof value !== 'number' || !Number.isFinite(value) || !test(value)) throw mustBe(value, expectation);
    if (Math.abs(value) > MAX_MAGNITUDE) throw mustBe(value, 'no larger than 1e15');
    return value + 0;
  };
}

export const finite: Parser<number> = /* @__PURE__ */ numberThat('a finite number', () => true);
export const positive: Parser<number> = /* @__PURE__ */ numberThat('a number above 0', (n) => n > 0);
export const nonNegative: Parser<number> = /* @__PURE__ */ numberThat('a number, 0 or more', (n) => n >= 0);

/** Seconds between repeats. The floor bounds how many can pass in one tick. */
export const interval: Parser<number> = /* @__PURE__ */ numberThat(
  'a number of seconds, 0.001 or more',
  (seconds) => seconds >= 0.001,
);

export function integerFrom(least: number): Parser<number> {
  return numberThat(`a whole number, ${least} or more`, (n) => Number.isInteger(n) && n >= least);
}

export function integerBetween(least: number, most: number): Parser<number> {
  return numberThat(`a whole number from ${least} to ${most}`, (n) => Number.isInteger(n) && n >= least && n <= most);
}

export const text: Parser<string> = (value) => {
  if (typeof value !== 'string') throw mustBe(value, 'a string');
  return value;
};

export const name: Parser<string> = (value) => {
  if (typeof value !== 'string' || value === '') throw mustBe(value, 'a string that is not empty');
  return value;
};

/** A name, or a definition or a clip that has one. */
export const named: Parser<string> = (value, reading) => name(isPlainObject(value) ? value['name'] : value, reading);

export const flag: Parser<boolean> = (value) => {
  if (typeof value !== 'boolean') throw mustBe(value, 'true or false');
  return value;
};

/** Any function. The caller states its signature, which cannot be checked. */
export function callable<T>(): Parser<T> {
  return (value) => {
    if (typeof value !== 'function') throw mustBe(value, 'a function');
    return value as T;
  };
}

/** Recognises a live object by its methods, which also works for one from another frame or copy of a library. */
export function having<T>(methods: readonly string[], expectation: string): Parser<T> {
  return (value) => {
    const has = (method: string): boolean => typeof (value as Record<string, unknown> | null)?.[method] === 'function';
    if (!methods.every(has)) throw mustBe(value, expectation);
    return value as T;
  };
}

export function oneOf<const T extends string | number>(...choices: T[]): Parser<T> {
  return (value) => {
    if (!choices.includes(value as T))
      throw mustBe(value, `one of ${choices.map((c) => show(c)).join(', ')}`).among(value, choices);
    return value as T;
  };
}

export function optional<T>(parser: Parser<T>): Parser<T | undefined> {
  const either: Parser<T | undefined> = (value, reading) => (value === undefined ? undefined : parser(value, reading));
  return Object.assign(either, { isOptional: true });
}

export function nullable<T>(parser: Parser<T>): Parser<T | null> {
  return (value, reading) => (value === null ? null : parser(value, reading));
}

/** Without the spare capacity that `push` leaves, which is most of a short list. */
function frozenList<T>(items: readonly T[]): readonly T[] {
  return Object.freeze(items.slice());
}

export function list<T>(item: Parser<T>): Parser<readonly T[]> {
  return (value, reading) => {
    if (!Array.isArray(value))
      throw mustBe(value, 'an array', typeof value === 'string' ? `Write [${show(value)}].` : '');
    const copy: T[] = [];
    for (let i = 0; i < value.length; i++) copy.push(parseAt(i, item, value[i], reading));
    return frozenList(copy);
  };
}

export const names: Parser<readonly string[]> = /* @__PURE__ */ list(name);

/** Assigns a field, even one called `__proto__`. */
export function setOwn<T>(target: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') target[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Reads a field, without finding `constructor` and its like on the prototype. */
export function getOwn<T>(source: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(source, key) ? source[key] : undefined;
}

/** An object whose keys the user chooses. Fields that are `undefined` are left out, as JSON leaves them out. */
export function dictionary<T>(item: Parser<T>): Parser<Readonly<Record<string, T>>> {
  return (value, reading) => {
    if (!isPlainObject(value)) throw mustBe(value, 'a plain object');
    const copy: Record<string, T> = {};
    for (const key of Object.keys(value)) {
      if (value[key] !== undefined) setOwn(copy, key, parseAt(key, item, value[key], reading));
    }
    return Object.freeze(copy);
  };
}

/** One parser for each field of `T`. */
export type Fields<T> = { readonly [K in keyof Required<T>]: Parser<T[K]> };

/** An object with known fields and no others. The copy has them in the order of `fields`. */
export function object<T>(fields: Fields<T>): Parser<T> {
  const parser = unfrozen(fields);
  return (value, reading) => Object.freeze(parser(value, reading));
}

/** As {@link object}, but leaves the freezing to `trusting`, which then needs no second copy. */
export function unfrozen<T>(fields: Fields<T>): Parser<T> {
  const keys = Object.keys(fields);
  const parsers = Object.values<Parser<unknown>>(fields);
  const places = new Map(keys.map((key, place) => [key, place]));
  const isOptional = parsers.map((parser) => 'isOptional' in parser);
  const nothing = keys.map((): unknown => undefined);
  return (value, reading) => {
    if (!isPlainObject(value)) throw mustBe(value, `an object with fields among ${listOf(keys)}`);
    // An engine reads the fields that an object has far faster than it looks for those that it might have.
    const given = nothing.slice();
    for (const key in value) {
      const place = places.get(key);
      if (place === undefined) {
        throw new Problem(`is ${show(value[key])} but is not a known field. Use one of ${listOf(keys)}.`)
          .among(key, keys)
          .within(key);
      }
      given[place] = value[key];
    }
    const copy: Record<string, unknown> = {};
    for (let place = 0; place < keys.length; place++) {
      if (given[place] === undefined && isOptional[place]) continue;
      const field = parseAt(keys[place]!, parsers[place]!, given[place], reading);
      if (field !== undefined) copy[keys[place]!] = field;
    }
    return copy as T;
  };
}

/** Adds a check that spans several fields. `check` throws a problem, or returns. */
export function refine<T>(parser: Parser<T>, check: (value: T, reading: Reading) => void): Parser<T> {
  return (value, reading) => {
    const parsed = parser(value, reading);
    check(parsed, reading);
    return parsed;
  };
}

function copyJson(value: unknown, depth: number): Json {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value + 0;
  const isArray = Array.isArray(value);
  if (!isArray && !isPlainObject(value)) {
    throw mustBe(value, 'plain JSON: null, a boolean, a finite number, a string, an array or a plain object');
  }
  if (depth >= MAX_JSON_DEPTH)
    throw new Problem(`nests deeper than ${MAX_JSON_DEPTH} levels. Remove the cycle, or flatten it.`);
  let key: string | number = 0;
  try {
    if (isArray) {
      const copy: Json[] = [];
      for (key = 0; key < value.length; key++) copy.push(copyJson(value[key], depth + 1));
      return frozenList(copy);
    }
    const copy: Record<string, Json> = {};
    for (const field in value) {
      const part = value[field];
      if (part === undefined || !Object.prototype.hasOwnProperty.call(value, field)) continue;
      setOwn(copy, (key = field), copyJson(part, depth + 1));
    }
    return Object.freeze(copy);
  } catch (error) {
    throw error instanceof Problem && depth < 8 ? error.within(key) : error;
  }
}

export const json: Parser<Json> = (value) => copyJson(value, 0);
