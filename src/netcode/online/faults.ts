import { Subject } from 'rxjs';

/** An error that a host or a client reported and did not throw, so that one client cannot stop the match. */
export interface Fault {
  /**
   * `packet`: it was dropped. `input`: it made `toCommands` or `toHostCommands` throw. `send`: that callback threw.
   * `tick`: `world.step` threw, as it does when a rule fails and nobody listens on `error$`. The tick still ran.
   */
  readonly kind: 'packet' | 'input' | 'send' | 'tick';
  /** On a host, whose packet or input it was. */
  readonly player?: string;
  readonly error: unknown;
}

/** Reports faults on a stream. While nobody listens, the first of each kind goes to the console. */
export class Faults {
  readonly fault$ = new Subject<Fault>();
  readonly #logged = new Set<string>();

  constructor(private readonly owner: string) {}

  report(kind: Fault['kind'], error: unknown, player?: string): void {
    if (this.fault$.observed) return this.fault$.next({ kind, player, error });
    if (this.#logged.has(kind)) return;
    this.#logged.add(kind);
    console.warn(`rx-combat: a fault of kind "${kind}". Subscribe to ${this.owner}.fault$ for any others.`, error);
  }

  /** Runs `action`, and reports what it throws. */
  contain(kind: Fault['kind'], action: () => void, player?: string): void {
    try {
      action();
    } catch (error) {
      this.report(kind, error, player);
    }
  }
}
