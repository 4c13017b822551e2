/** Which layers a mask admits, by layer number; `undefined` admits all. */
export type Mask = Uint8Array | undefined;

export function admits(mask: Mask, layer: number): boolean {
  return mask === undefined || (layer < mask.length && mask[layer] === 1);
}

/** Numbers layer names as they appear, so that hot loops test a mask with one read. Equal masks are one object. */
export class Layers {
  readonly #numbers = new Map<string, number>();
  readonly #masks = new Map<string, Uint8Array>();
  /** Entities come in runs of one kind. */
  #last: { readonly names: readonly string[]; readonly mask: Mask } | undefined;

  numberOf(name: string): number {
    let number = this.#numbers.get(name);
    if (number === undefined) this.#numbers.set(name, (number = this.#numbers.size));
    return number;
  }

  maskOf(names: readonly string[] | undefined): Mask {
    if (!names) return undefined;
    if (names === this.#last?.names) return this.#last.mask;
    const key = JSON.stringify(names);
    let mask = this.#masks.get(key);
    if (!mask) {
      const numbers = names.map((name) => this.numberOf(name));
      mask = new Uint8Array(this.#numbers.size);
      for (const number of numbers) mask[number] = 1;
      this.#masks.set(key, mask);
    }
    this.#last = { names, mask };
    return mask;
  }
}
