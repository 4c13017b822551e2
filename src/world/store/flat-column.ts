import { doubles, grown } from '../../geometry/buffers';
import { Column, PAGE_BITS, PAGE_SLOTS } from './column';

/** A column laid out flat, for hot loops. It follows a column page by page, and can write its changes back. */
export class FlatColumn {
  values = doubles(0);
  #seen: Column;
  readonly #written: number[] = [];
  #isWritten = new Uint8Array(0);

  constructor(readonly dimensions: number) {
    this.#seen = new Column(dimensions);
  }

  /** `capacity` is a whole number of pages. */
  grow(capacity: number): void {
    this.values = grown(this.values, capacity * this.dimensions);
    this.#isWritten = grown(this.#isWritten, capacity >> PAGE_BITS);
  }

  /** Catches up with a column that will not be written again, reporting each slot whose vector changes. */
  follow(column: Column, changed?: (slot: number) => void): void {
    const { values, dimensions } = this;
    column.pages.changesSince(this.#seen.pages, (index, page) => {
      if (!page) return;
      const first = index * page.length;
      for (let i = 0, reported = -1; i < page.length; i++) {
        if (page[i] === values[first + i]) continue;
        values[first + i] = page[i]!;
        const slot = ((first + i) / dimensions) | 0;
        if (slot !== reported) changed?.((reported = slot));
      }
    });
    this.#seen = column;
  }

  /** Drops the changes that were never published: the next `follow` reads every page again. */
  forget(): void {
    this.#seen = new Column(this.dimensions);
    for (const page of this.#written.splice(0)) this.#isWritten[page] = 0;
  }

  /** Notes that `values` was changed for this slot. */
  touch(slot: number): void {
    const page = slot >> PAGE_BITS;
    if (this.#isWritten[page] === 0) {
      this.#isWritten[page] = 1;
      this.#written.push(page);
    }
  }

  write(slot: number, axis: number, value: number): void {
    if (this.values[slot * this.dimensions + axis] === value) return;
    this.values[slot * this.dimensions + axis] = value + 0;
    this.touch(slot);
  }

  /** Gives a live column, which this one had caught up with, new pages for what was changed here. */
  publish(column: Column): void {
    const length = PAGE_SLOTS * this.dimensions;
    for (const page of this.#written) {
      column.pages.set(page, this.values.slice(page * length, (page + 1) * length));
      this.#isWritten[page] = 0;
    }
    this.#written.length = 0;
    this.#seen = column.fork();
  }
}
