import type { Keys } from '../../scene';

/** Gathers keys, real or on the screen, between one tick and the next. */
export class Keyboard {
  readonly held = new Set<string>();
  #pressed = new Set<string>();

  down(code: string): void {
    if (!this.held.has(code)) this.#pressed.add(code);
    this.held.add(code);
  }

  up(code: string): void {
    this.held.delete(code);
  }

  clear(): void {
    this.held.clear();
    this.#pressed.clear();
  }

  /** The keys for one tick. A tap that began and ended since the last counts as held for this one. */
  take(): Keys {
    const pressed = this.#pressed;
    this.#pressed = new Set();
    return { held: new Set([...this.held, ...pressed]), pressed };
  }
}
