import type { Snapshot } from '../snapshot';
import type { Cause, EventFields, EventKind, WorldEvent } from './types';

/** An event that has not been given its snapshot yet. */
export type RawEvent = { [K in EventKind]: { readonly kind: K; readonly tick: number } & EventFields[K] }[EventKind];

/** Events of a few kinds that are built only if somebody listens. */
export interface Batch {
  readonly kinds: readonly EventKind[];
  events(): readonly WorldEvent[];
}

/**
 * A copy of an event, with its cause.
 *
 * After one burst of events, V8 makes all later objects from the same literals in its old generation, where dead ones
 * linger, and would keep every snapshot alive. So nothing that leads to a snapshot is made by a literal with fields.
 */
export function withCause<T extends object>(event: T, cause: Cause | undefined): T {
  const copy = { ...event };
  return cause ? Object.defineProperty(copy, 'cause', { value: cause }) : copy;
}

export function causeOf(rule: string, event: Cause['event']): Cause {
  const cause: { -readonly [Field in keyof Cause]?: Cause[Field] } = {};
  cause.rule = rule;
  cause.event = event;
  return Object.freeze(cause as Cause);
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
