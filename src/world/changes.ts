import type { EntityRecord } from './record';
import type { State } from './state';
import { same } from './store/same';

/** Whether two records show as the same entity, apart from its vectors and its clip's time. */
function looksAlike(a: EntityRecord, b: EntityRecord): boolean {
  return (
    a.traits === b.traits &&
    same(a.health, b.health) &&
    same(a.data, b.data) &&
    a.modifiers === b.modifiers &&
    same(a.order, b.order) &&
    (same(a.play, b.play) || a.play?.number === b.play?.number) &&
    (same(a.aggro, b.aggro) || a.aggro?.target === b.aggro?.target) &&
    same(a.home, b.home) &&
    a.birth === b.birth
  );
}

/** The ids that differ between two states, of those that are wanted in either. It skips the chunks they share. */
export function changedIds(
  state: State,
  earlier: State,
  isWanted: (state: State, record: EntityRecord) => boolean,
): string[] {
  const ids = new Set<string>();
  state.records.changesSince(earlier.records, (slot, current) => {
    const previous = earlier.records.get(slot);
    if (current && previous && looksAlike(current, previous)) return;
    if (previous && isWanted(earlier, previous)) ids.add(previous.id);
    if (current && isWanted(state, current)) ids.add(current.id);
  });
  return [...ids].sort();
}
