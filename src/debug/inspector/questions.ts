/** The answers of `askWhy` for the two entities that are chosen in an inspector, as of the tick in view. */
import { named } from '../causes/describe';
import { changeDetector } from '../screen';
import type { NearMiss } from '../why/answers';
import { whyIdle } from '../why/idle';
import type { Memory } from '../why/memory';
import { whyMissed } from '../why/missed';
import { whyUnseen } from '../why/unseen';
import type { Session } from './session';

export interface Answer {
  /** Absent if it did happen. */
  readonly reason?: string;
  readonly text: string;
}

export interface Question {
  readonly title: string;
  readonly answers: readonly Answer[];
}

export class Questions {
  readonly #hasChanged = changeDetector();
  #asked: { all: readonly Question[]; nearMisses: readonly NearMiss[] } = { all: [], nearMisses: [] };

  /** @param memory - Absent for a stand-in for a world, which cannot be asked. */
  constructor(
    private readonly memory: Memory | undefined,
    private readonly session: Session,
  ) {}

  /** The same object until the answers may have changed. */
  get asked(): { readonly all: readonly Question[]; readonly nearMisses: readonly NearMiss[] } {
    const { memory } = this;
    const { entity, other, snapshot } = this.session;
    const pair = entity !== undefined && other !== undefined ? [entity, other] : [];
    if (!memory || !this.#hasChanged(pair[0], pair[1], pair.length > 0 && snapshot)) return this.#asked;
    const all: Question[] = [];
    const nearMisses: NearMiss[] = [];
    pair.forEach((id, i) => {
      const target = pair[1 - i]!;
      const [who, whom] = [named(id), named(target)];
      const missed = whyMissed(memory, snapshot.tick, id, target);
      const unseen = whyUnseen(memory, snapshot, id, target);
      if (missed?.nearest) nearMisses.push(missed.nearest);
      all.push({ title: `Did ${who} hurt ${whom}?`, answers: [missed ?? { text: 'Yes, with the latest attack.' }] });
      all.push({ title: `Does ${who} sense ${whom}?`, answers: [unseen ?? { text: 'Yes.' }] });
      if (snapshot.get(id)?.behavior === undefined) return;
      const idle = whyIdle(memory, snapshot, id);
      all.push({
        title: `What holds ${who} back?`,
        answers: idle.length > 0 ? idle : [{ text: 'Nothing: it runs its first choice.' }],
      });
    });
    return (this.#asked = { all, nearMisses });
  }
}
