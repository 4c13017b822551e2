/** A moment that later features can take part in, without the one that raises it knowing them. */
export class Hook<Args extends readonly unknown[]> {
  /** For a feature's `listens`. Listeners run in the order of the features. */
  on(run: (...args: Args) => void): Listener {
    return { hook: this, run: run as unknown as Listener['run'] };
  }
}

export interface Listener {
  readonly hook: object;
  readonly run: (...args: unknown[]) => void;
}
