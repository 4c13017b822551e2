import { State, type EntityRecord } from '../kernel';

/**
 * The ids that differ between two states, of those that are wanted in either. Vectors, and the parts of the state that
 * do not show on an entity, do not count. It skips the chunks that the two share.
 */
export function changedIds(
  state: State,
  earlier: State,
  isWanted: (state: State, record: EntityRecord) => boolean,
): string[] {
  const ids = new Set<string>();
  const note = (slot: number): void => {
    const [previous, current] = [earlier.records.get(slot), state.records.get(slot)];
    if (previous && isWanted(earlier, previous)) ids.add(previous.id);
    if (current && isWanted(state, current)) ids.add(current.id);
  };
  state.records.changesSince(earlier.records, (slot, current) => {
    const previous = earlier.records.get(slot);
    if (current?.birth !== previous?.birth || current?.traits !== previous?.traits) note(slot);
  });
  for (const part of state.constants.entityParts) {
    const { looksAlike } = part;
    if (!looksAlike) continue;
    const before = part.of(earlier);
    part.of(state).changesSince(before, (slot, value) => looksAlike(value, before.get(slot)) || note(slot));
  }
  return [...ids].sort();
}
