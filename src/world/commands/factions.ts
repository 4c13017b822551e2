/** What follows when friends become enemies, or enemies friends. */
import type { Draft } from '../draft';
import type { EntityRecord } from '../record';
import { isEnemy, withAlliance } from '../relations';
import type { Traits } from '../traits';
import { loseSight } from './sensors';
import { removeRows } from './threat';
import type { CommandOf } from './types';

/** Takes out of every table those who are no longer enemies, after factions or alliances have changed. */
function forgiveAllies(draft: Draft): void {
  const { state } = draft;
  for (const slot of draft.scene().wary.slots) {
    removeRows(state, slot, (other) => !isEnemy(state.head.relations, state.at(slot), state.at(other)));
  }
}

/**
 * Allies leave every table. One with a table loses sight of those who have only now become its enemies, so that its
 * sensors detect them afresh: no other event would tell a rule that the friend in plain sight is a foe.
 */
function reviewEnmities(draft: Draft, wasEnemy: (of: EntityRecord, other: EntityRecord) => boolean): void {
  const { state } = draft;
  forgiveAllies(draft);
  for (const slot of state.inIdOrder(draft.scene().wary.slots)) {
    const owner = state.at(slot);
    const isNewEnemy = (other: EntityRecord): boolean =>
      isEnemy(state.head.relations, owner, other) && !wasEnemy(owner, other);
    loseSight(
      state,
      slot,
      (_, other) => (isNewEnemy(state.at(other)) ? 'cleared' : undefined),
      (event) => draft.emit(event),
    );
  }
}

export function setAlliance(draft: Draft, { a, b, allied }: CommandOf<'setAlliance'>): void {
  const { head } = draft.state;
  const before = head.relations;
  head.relations = withAlliance(before, a, b, allied);
  reviewEnmities(draft, (of, other) => isEnemy(before, of, other));
}

/** Follows up a change of an entity's faction, given the traits that it had. */
export function changeSides(draft: Draft, id: string, traits: Traits): void {
  const before = (record: EntityRecord): EntityRecord => (record.id === id ? { ...record, traits } : record);
  reviewEnmities(draft, (of, other) => isEnemy(draft.state.head.relations, before(of), before(other)));
}
