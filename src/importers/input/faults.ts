/** How the readers report a bad file: `fromTiled: layer "Walls", object 7: width is "wide" but must be…` */
import { isPlainObject, mustBe, parse, parseAt, Problem, type Fields, type Parser } from '../../check';

/** The problem of a whole thing, such as "the file", rather than of one field. */
export function fault(subject: string, complaint: string, type?: new (message: string) => Error): Problem {
  return new Problem(complaint, type).within(subject);
}

/** Does `work`, and turns any problem into an error that begins with `place`. The innermost place wins. */
export function at<T>(place: string, work: () => T): T {
  return parse(place, work, undefined);
}

/** Runs a parser on one named part of a file. */
export function field<T>(key: string, parser: Parser<T>, value: unknown): T {
  return parseAt(key, parser, value, { dimensions: 2 });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Reads the fields that we need from another program's object, which is free to have more. */
export function picking<T>(fields: Fields<T>): Parser<T> {
  const entries = Object.entries<Parser<unknown>>(fields);
  return (value, reading) => {
    if (!isPlainObject(value)) throw mustBe(value, 'an object');
    const picked: Record<string, unknown> = {};
    for (const [key, parser] of entries) {
      const parsed = parseAt(key, parser, value[key] ?? undefined, reading);
      if (parsed !== undefined) picked[key] = parsed;
    }
    return picked as T;
  };
}

/** Counts work that a small file can multiply, and refuses the file once it passes a limit. */
export class Budget {
  #spent = 0;

  constructor(
    private readonly limit: number,
    private readonly things: string,
    private readonly advice: string,
  ) {}

  spend(amount: number): void {
    this.#spent += amount;
    if (this.#spent <= this.limit) return;
    throw fault('the file', `passes the limit of ${this.limit} ${this.things}. ${this.advice}`, RangeError);
  }
}
