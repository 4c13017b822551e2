import type { Snapshot } from '../snapshot';
import type { Cause, EventFields, EventKind, WorldEvent } from './types';

/** An event that has not been given its snapshot yet. */
export type RawEvent = { [K in EventKind]: { readonly kind: K; readonly tick: number } & EventFields[K] }[EventKind];

/** Events of a few kinds that are built only if somebody listens. */
export interface Batch {
  readonly kinds: readonly EventKind[];
  events(): readonly WorldEvent[];
}

export function withCause<T extends object>(event: T, cause: Cause | undefined): T {
  return cause ? Object.defineProperty(event, 'cause', { value: cause }) : event;
}

/** Gives an event its snapshot and freezes it, so that no subscriber can change what the next one sees. */
export function seal<T extends object>(event: T, snapshot: Snapshot): T & { readonly snapshot: Snapshot } {
  for (const field in event) {
    const value = event[field];
    // A copy, because freezing an array makes V8 box the numbers of every later one from the same line of code.
    if (Array.isArray(value) && !Object.isFrozen(value)) event[field] = Object.freeze(value.slice()) as typeof value;
  }
  return Object.freeze(Object.defineProperty(event, 'snapshot', { value: snapshot })) as T & { snapshot: Snapshot };
}

export function batchOf(kinds: readonly EventKind[], snapshot: Snapshot, build: () => readonly RawEvent[]): Batch {
  let events: WorldEvent[] | undefined;
  return { kinds, events: () => (events ??= build().map((event) => seal(event, snapshot))) };
}
