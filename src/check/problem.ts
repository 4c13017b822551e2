/**
 * How bad input is reported: `cmd.damage: amount is -5 but must be 0 or more. To restore health, use cmd.heal.`
 *
 * A parser throws a `Problem` that knows only the value and the fix. Each enclosing parser adds its field name as
 * the problem travels outwards, so that input which is fine never pays for building a path.
 */

/** What the parsers of one piece of input share. */
export interface Reading {
  /** The length of every vector. When 0, the first vector read decides it. */
  dimensions: number;
  /** Set by a value that holds no vector, and yet does not suit every world. It must be read again by its world. */
  needsWorld?: boolean;
}

/** Checks a value and returns a frozen copy of it, or throws a {@link Problem}. */
export type Parser<T> = (value: unknown, reading: Reading) => T;

/** The problem that each error reports. */
const reported = /* @__PURE__ */ new WeakMap<object, Problem>();

export class Problem {
  readonly path: (string | number)[] = [];
  /** For a name that is not known: that name, and those that are. */
  unknown?: { readonly given: unknown; readonly choices: readonly unknown[] };

  constructor(
    readonly complaint: string,
    readonly type: new (message: string) => Error = TypeError,
  ) {}

  /** Places the problem inside a field or at an index. */
  within(...keys: (string | number)[]): this {
    this.path.unshift(...keys);
    return this;
  }

  /** Notes the names that would have been right, so that whoever reports it can suggest the nearest. */
  among(given: unknown, choices: readonly unknown[]): this {
    this.unknown = { given, choices };
    return this;
  }

  /** What the user sees. `where` is the call that they made. */
  toError(where: string): Error {
    const path = this.path.map((key, i) => (typeof key === 'number' ? `[${key}]` : i === 0 ? key : `.${key}`));
    const error = new this.type(`${where}: ${path.join('') || 'the argument'} ${this.complaint}`);
    reported.set(error, this);
    return error;
  }

  /** The problem that an error was made from, so that a parser can report another call's error as its own. */
  static behind(error: unknown): Problem | undefined {
    return reported.get(error as object);
  }
}

/** A short rendering of any value, for messages. */
export function show(value: unknown, depth = 0): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (!Array.isArray(value))
    return isPlainObject(value) ? 'an object' : `a ${value.constructor?.name ?? 'class'} object`;
  if (depth > 1) return '[…]';
  const items = value.slice(0, 6).map((item) => show(item, depth + 1));
  return `[${items.join(', ')}${value.length > 6 ? ', …' : ''}]`;
}

/** Names as a message lists them: `"a", "b"`, or `none`. */
export function listOf(names: Iterable<string>, most = 30): string {
  const all = [...names];
  const shown = all.slice(0, most).map((name) => show(name));
  return all.length === 0 ? 'none' : shown.join(', ') + (all.length > shown.length ? ', …' : '');
}

/** The problem of a value that is not what `expectation` describes, as in "must be a positive number". */
export function mustBe(value: unknown, expectation: string, advice = ''): Problem {
  const found = value === undefined ? 'missing' : show(value);
  const type = typeof value === 'number' ? RangeError : TypeError;
  return new Problem(`is ${found} but must be ${expectation}.${advice && ` ${advice}`}`, type);
}

/** The problem of a name that is not among those a world knows. */
export function unknownName(value: string, what: string, known: Iterable<string>): Problem {
  return mustBe(value, `the name of one of the world's ${what}`, `It has ${listOf(known)}.`);
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  // The last test admits plain objects from another realm, such as an iframe.
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Runs a parser on a part of the input, adding `key` to the path of any problem. */
export function parseAt<T>(key: string | number, parser: Parser<T>, value: unknown, reading: Reading): T {
  try {
    return parser(value, reading);
  } catch (error) {
    throw error instanceof Problem ? error.within(key) : error;
  }
}

/** Runs a parser, and turns any problem into an error that begins with `where`, the call that the user made. */
export function parse<T>(where: string, parser: Parser<T>, value: unknown, reading: Reading = { dimensions: 0 }): T {
  try {
    return parser(value, reading);
  } catch (error) {
    throw error instanceof Problem ? error.toError(where) : error;
  }
}

/** Checks one named argument of a call. */
export function parseArgument<T>(where: string, name: string, parser: Parser<T>, value: unknown, dimensions = 0): T {
  try {
    return parser(value, { dimensions });
  } catch (error) {
    throw error instanceof Problem ? error.within(name).toError(where) : error;
  }
}

/** Runs some checks, placing any problem that they throw inside these fields. */
export function underPath<T>(path: readonly (string | number)[], run: () => T): T {
  try {
    return run();
  } catch (error) {
    throw error instanceof Problem ? error.within(...path) : error;
  }
}
