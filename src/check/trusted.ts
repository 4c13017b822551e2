import type { Parser } from './problem';

/** A base class whose constructor hands back its argument, so that a subclass adds its private field to that. */
class Adopter {
  constructor(target: object) {
    return target;
  }
}

/** A trusted value has room for notes. A private field can be written even once its object is frozen. */
class Noted extends Adopter {
  #notes: unknown[] | undefined;

  static has(value: object): value is Noted {
    return #notes in value;
  }

  static get(value: Noted, index: number): unknown {
    return value.#notes?.[index];
  }

  static set(value: Noted, index: number, note: unknown): void {
    (value.#notes ??= new Array(noteCount))[index] = note;
  }
}

let noteCount = 0;

/** As a `WeakMap`, but far cheaper for trusted values. That saves about a tenth of a tick that applies 2,000 effects. */
export class Notes<T> {
  readonly #index = noteCount++;
  readonly #others = new WeakMap<object, T>();

  get(value: object): T | undefined {
    return Noted.has(value) ? (Noted.get(value, this.#index) as T | undefined) : this.#others.get(value);
  }

  set(value: object, note: T): void {
    if (Noted.has(value)) Noted.set(value, this.#index, note);
    else this.#others.set(value, note);
  }
}

/** Wraps a parser so that it passes its own results straight through. They are frozen, so they are still valid. */
export function trusting<T extends object>(parser: Parser<T>): Parser<T> {
  return sharedTrust()(parser);
}

/**
 * Makes a {@link trusting} whose parsers all pass each other's results. The mark on a result is a private field: it
 * cannot be seen, copied or forged, and it costs far less than a `WeakSet`.
 */
export function sharedTrust(): <T extends object>(parser: Parser<T>) => Parser<T> {
  class Trusted extends Noted {
    /** The length of the vectors inside, or 0 if there are none. */
    readonly #dimensions: number;

    constructor(target: object, dimensions: number) {
      super(target);
      this.#dimensions = dimensions;
    }

    static dimensionsOf(value: unknown): number {
      return typeof value === 'object' && value !== null && #dimensions in value ? value.#dimensions : -1;
    }
  }

  return <T extends object>(parser: Parser<T>): Parser<T> =>
    (value, reading) => {
      const dimensions = Trusted.dimensionsOf(value);
      if (dimensions < 0) {
        // Only a reading that starts with no length shows which length the value itself needs.
        if (reading.dimensions !== 0) return Object.freeze(parser(value, reading));
        const parsed = parser(value, reading);
        if (reading.needsWorld) return Object.freeze(parsed);
        return Object.freeze(
          new Trusted(Object.isFrozen(parsed) ? { ...parsed } : parsed, reading.dimensions),
        ) as unknown as T;
      }
      if (reading.dimensions === 0) reading.dimensions = dimensions;
      else if (dimensions !== 0 && dimensions !== reading.dimensions) return parser(value, reading);
      return value as T;
    };
}
