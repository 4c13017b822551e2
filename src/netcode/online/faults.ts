import { Subject } from 'rxjs';

/** Something that a host or a client put aside so that the match could go on. */
export interface Fault {
  /**
   * `packet`: it was dropped. `input`: it made `toCommands` or `toHostCommands` throw. `send`: that callback threw.
   * `prediction`: with `visible`, a rule threw on a client's partial world.
   */
  readonly kind: 'packet' | 'input' | 'send' | 'prediction';
  /** Whose packet or input it was. */
  readonly player: string;
  readonly error: unknown;
}

/** Reports faults on a stream. While nobody listens, the first of each kind goes to the console. */
export class Faults {
  readonly fault$ = new Subject<Fault>();
  readonly #logged = new Set<string>();

  constructor(private readonly owner: string) {}

  report(kind: Fault['kind'], player: string, error: unknown): void {
    if (this.fault$.observed) return this.fault$.next({ kind, player, error });
    if (this.#logged.has(kind)) return;
    this.#logged.add(kind);
    const where = `${this.owner}.fault$ has the rest`;
    console.warn(`rx-combat: a fault of kind "${kind}", for ${JSON.stringify(player)} (${where}):`, error);
  }

  /** Runs `action`, and reports what it throws. */
  contain(kind: Fault['kind'], player: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      this.report(kind, player, error);
    }
  }
}
