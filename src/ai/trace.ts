/** Notes of why a turn passed over some branches, for the debugging tools. None are taken unless one is listening. */
import type { Snapshot } from '../world';

/** A node's ending, or its progress if it runs on. */
type Outcome = string | object;

/** Why a node skipped or failed. */
export interface Note {
  readonly reason: 'condition' | 'cooldown' | 'refused' | 'noPath' | 'failed' | 'noEvent' | 'outscored';
  /** The ability, for one that was refused or is not ready, and the reason that it gave. */
  readonly ability?: string;
  readonly refusal?: string;
  /** The tick on which a cooldown ends: `Infinity` after `b.once`. */
  readonly until?: number;
  /** The branch's own score or weight, and that of the branch that runs. */
  readonly score?: number;
  readonly best?: number;
}

export interface PassedBranch extends Note {
  /** As `behavior$` would name it. `''` is the behaviour as a whole. */
  readonly branch: string;
  /** Whether it read `c.target` while there was none. */
  readonly lackedTarget: boolean;
  /** Its own branches, if it is a choice and none of them ran. */
  readonly inner: readonly PassedBranch[];
}

/** A branch that is being tried. */
interface Attempt {
  readonly branch: string;
  skip?: Note;
  failure?: Note;
  lackedTarget: boolean;
  /** By the path of each choice within it. A choice that is made twice on one turn keeps the later. */
  readonly choices: Map<string, PassedBranch[]>;
}

const attemptAt = (branch: string): Attempt => ({ branch, lackedTarget: false, choices: new Map() });

function passed({ branch, skip, failure, lackedTarget, choices }: Attempt, outcome: Outcome): PassedBranch {
  const inner = [...choices.values()].flat();
  const note = (outcome === 'skipped' ? (skip ?? failure) : failure) ?? inner[0] ?? { reason: 'failed' };
  return { ...note, branch, lackedTarget, inner };
}

/** The notes of one turn. */
export class Trace {
  readonly #attempts = [attemptAt('')];

  get #current(): Attempt {
    return this.#attempts.at(-1)!;
  }

  skipped(note: Note): void {
    this.#current.skip ??= note;
  }

  failed(note: Note): void {
    this.#current.failure = note;
  }

  lacksTarget(): void {
    this.#current.lackedTarget = true;
  }

  beginChoice(path: string): void {
    this.#current.choices.set(path, []);
  }

  enter(name: string): void {
    this.#attempts.push(attemptAt(this.#nameOf(name)));
  }

  leave(path: string, outcome: Outcome): void {
    const attempt = this.#attempts.pop()!;
    const isPassed = outcome === 'failed' || outcome === 'skipped';
    this.#current.choices
      .get(path)!
      .push(...(isPassed ? [passed(attempt, outcome)] : [...attempt.choices.values()].flat()));
  }

  /** For a branch that was not tried at all. */
  outscored(path: string, name: string, score: number | undefined, best: number | undefined): void {
    const branch = this.#nameOf(name);
    this.#current.choices.get(path)!.push({ reason: 'outscored', score, best, branch, lackedTarget: false, inner: [] });
  }

  /** The branches that the turn passed over. A behaviour that has none, and could not start, stands for one. */
  finish(isRunning: boolean): PassedBranch[] {
    const root = this.#current;
    const branches = [...root.choices.values()].flat();
    const wasStopped = branches.length === 0 && !isRunning && (root.skip ?? root.failure);
    return wasStopped ? [passed(root, 'skipped')] : branches;
  }

  #nameOf(name: string): string {
    return this.#attempts.length === 1 ? name : `${this.#current.branch}.${name}`;
  }
}

/** A behaviour cannot tell which world a tool listens to, so all take notes while any tool does. */
export const tracing = {
  listeners: 0,
  /** Goes up as one begins. Sleeping entities then take a turn, which changes nothing, so that they have notes too. */
  epoch: 0,
  /** By the snapshot of an `act$`, the notes of those who took a turn on it. */
  notes: /* @__PURE__ */ new WeakMap<Snapshot, Map<string, readonly PassedBranch[]>>(),
};

export function keepNotes(snapshot: Snapshot, id: string, branches: readonly PassedBranch[]): void {
  tracing.notes.set(snapshot, (tracing.notes.get(snapshot) ?? new Map()).set(id, branches));
}
