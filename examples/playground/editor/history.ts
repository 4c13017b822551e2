const MOST_STEPS = 200;

/** A value with undo and redo. */
export class History<T> {
  #past: T[] = [];
  #future: T[] = [];
  #gesture: object | undefined;

  constructor(public present: T) {}

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Consecutive values of one `gesture`, such as a drag, are undone together. */
  push(value: T, gesture?: object): void {
    if (!gesture || gesture !== this.#gesture) this.#past = [...this.#past.slice(1 - MOST_STEPS), this.present];
    this.#gesture = gesture;
    this.#future = [];
    this.present = value;
  }

  undo(): void {
    this.#move(this.#past, this.#future);
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: T[], to: T[]): void {
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.present);
    this.present = value;
    this.#gesture = undefined;
  }
}
