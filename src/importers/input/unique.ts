/** Hands out names. A name that is taken gets the lowest free number from 2 up: `fall`, `fall#2`. */
export class UniqueNames {
  /** For each name handed out, the last number tried after it. */
  readonly #counts = new Map<string, number>();
  readonly #reserved: ReadonlySet<string>;

  /** @param reserved - Names that will be asked for, which a numbered name must leave free. */
  constructor(reserved: Iterable<string> = []) {
    this.#reserved = new Set(reserved);
  }

  take(name: string): string {
    let count = this.#counts.get(name);
    let unique = name;
    if (count !== undefined) {
      do unique = `${name}#${++count}`;
      while (this.#counts.has(unique) || this.#reserved.has(unique));
      this.#counts.set(name, count);
    }
    this.#counts.set(unique, 1);
    return unique;
  }
}
