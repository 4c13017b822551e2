import type { Parser } from './problem';

/** A base class whose constructor hands back its argument, so that a subclass adds its private field to that. */
class Adopter {
  constructor(target: object) {
    return target;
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
  class Trusted extends Adopter {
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
