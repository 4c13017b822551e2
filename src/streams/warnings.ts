/** Likely mistakes. They are no part of the state, and rules cannot hear them. */
import { defer, ReplaySubject, type Observable } from 'rxjs';

/** Something that the world accepts, but that is most likely not what the game meant. */
export interface Warning {
  /** The kind of mistake, such as `'missingRule'`. */
  readonly code: string;
  /** What is amiss, and what to add or change. */
  readonly message: string;
}

const MAX_WARNINGS = 100;

const TOO_MANY: Warning = {
  code: 'tooManyWarnings',
  message: `There are ${MAX_WARNINGS} warnings or more, and no others will be reported. Fix these to see the rest.`,
};

export class Warnings {
  readonly #subject = new ReplaySubject<Warning>();
  readonly #seen = new Set<string>();
  /** Those that no subscriber has had. */
  #unheard: Warning[] = [];
  #checks: (() => void)[] = [];

  constructor(private readonly isStrict: boolean) {}

  readonly warning$: Observable<Warning> = defer(() => {
    if (this.isStrict) return this.#subject;
    this.#runChecks();
    this.#unheard = [];
    return this.#subject;
  });

  readonly warn = (code: string, message: string): void => {
    if (this.#seen.size >= MAX_WARNINGS || this.#seen.has(code + message)) return;
    this.#seen.add(code + message);
    const warning = Object.freeze(this.#seen.size < MAX_WARNINGS ? { code, message } : TOO_MANY);
    if (this.isStrict || !this.#subject.observed) this.#unheard.push(warning);
    if (!this.isStrict) this.#subject.next(warning);
  };

  /** Puts a check off until its answer is wanted, since a game may yet register the clip that it looks for. */
  checkLater(check: () => void): void {
    this.#checks.push(check);
  }

  /** A strict world throws all that it has found since the last call, under the code of the first. */
  throwIfStrict(): void {
    if (!this.isStrict) return;
    this.#runChecks();
    const [first] = this.#unheard;
    if (!first) return;
    const messages = this.#unheard.splice(0).map(({ message }) => message);
    this.#seen.clear();
    throw Object.assign(new Error(messages.join('\n')), { code: first.code });
  }

  endStep(): void {
    this.#runChecks();
    this.throwIfStrict();
    for (const { code, message } of this.#unheard.splice(0)) console.warn(`rx-combat: ${message} (${code})`);
  }

  close(): void {
    this.#subject.complete();
  }

  #runChecks(): void {
    for (const check of this.#checks.splice(0)) check();
  }
}
