import { fault } from './faults';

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
