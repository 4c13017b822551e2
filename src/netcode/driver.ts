import type { World } from '../create-world';

/** Guards the calls that step a world for a session, a host or a client, so that each does all of its work. */
export class Driver {
  isClosed = false;
  /** What the game's code threw. It waits until the work is done. */
  #errors: unknown[] = [];
  #isBusy = false;

  /**
   * @param owner - What the game calls it, such as `session`.
   * @param maker - The function that makes one.
   */
  constructor(
    private readonly world: World,
    private readonly owner: string,
    private readonly maker: string,
  ) {}

  assertOpen(method: string): void {
    const { owner, maker } = this;
    if (this.isClosed)
      throw new Error(`${owner}.${method}: the ${owner} has been disposed. Make another with ${maker}.`);
  }

  /** Runs the game's code, and keeps what it throws for the end of `run`. */
  attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#errors.push(error);
    }
  }

  /** @param tick - Where the owner left the world. */
  run<Result>(method: string, tick: number, work: () => Result): Result {
    const { owner, world } = this;
    const fail = (complaint: string): never => {
      throw new Error(`${owner}.${method}: ${complaint}`);
    };
    this.assertOpen(method);
    if (this.#isBusy) fail('it was called from a subscriber or a callback. Call it from the game loop.');
    if (world.tick !== tick) {
      fail(`the world is at tick ${world.tick}, not ${tick}. Let only the ${owner} step or restore it.`);
    }
    this.#isBusy = true;
    let result: Result;
    try {
      result = work();
    } finally {
      this.#isBusy = false;
    }
    if (this.#errors.length > 0) throw this.#errors.splice(0)[0];
    return result;
  }
}
