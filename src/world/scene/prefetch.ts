/**
 * Brings into the processor's cache what a step is about to read. It changes nothing.
 *
 * A step that works through records one at a time waits for memory at every link that it follows. These loops do so
 * little else that the processor waits for many links at once, and for each about a tenth as long.
 */
import type { Doubles } from '../../geometry/buffers';
import type { State } from '../state';

/** What is read is added up here, or a compiler would drop the reading. */
const sink = /* @__PURE__ */ new Int32Array(1);

/** The rows of some slots, in an array that has one for each up to its end. */
export function prefetchRows(rows: Int32Array | Doubles, slots: readonly number[], width: number): void {
  let sum = 0;
  for (let i = 0; i < slots.length; i++) if (slots[i]! * width < rows.length) sum += rows[slots[i]! * width]!;
  sink[0] = sum;
}

/** Each record from end to end, its id and its health. */
export function prefetchRecords({ records }: State, slots: readonly number[]): void {
  let sum = 0;
  for (let i = 0; i < slots.length; i++) {
    const { id, plays, timers } = records.get(slots[i]!)!;
    sum += id.length + plays + Number(timers === undefined);
  }
  for (let i = 0; i < slots.length; i++) sum += Number(records.get(slots[i]!)!.health?.current === 0);
  sink[0] = sum;
}

/** As {@link prefetchRecords}, and whom each senses and its threat table. */
export function prefetchSenses(state: State, slots: readonly number[]): void {
  prefetchRecords(state, slots);
  let sum = 0;
  for (let i = 0; i < slots.length; i++) {
    const sightings = state.sightings.get(slots[i]!);
    if (sightings.length > 0) sum += sightings[0]!.slots[0]!;
    sum += state.threats.get(slots[i]!).length;
  }
  sink[0] = sum;
}

/** Each one's play, first hitbox and first strike. */
export function prefetchAttacks(state: State, slots: readonly number[]): void {
  let sum = 0;
  for (let i = 0; i < slots.length; i++) {
    sum += state.at(slots[i]!).birth + state.hitboxes.get(slots[i]!).length + state.strikes.get(slots[i]!).length;
  }
  for (let i = 0; i < slots.length; i++) {
    const { play } = state.at(slots[i]!);
    const hitboxes = state.hitboxes.get(slots[i]!);
    const strikes = state.strikes.get(slots[i]!);
    if (play) sum += play.cursor;
    if (hitboxes.length > 0) sum += hitboxes[0]!.definition.offset?.[0] ?? 0;
    if (strikes.length > 0) sum += strikes[0]!.time;
  }
  sink[0] = sum;
}
