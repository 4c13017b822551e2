import { setOwn } from '../../check';
import { frozenVec } from '../../geometry/vector';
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
 * A copy of an event, with frozen copies of its vectors. Any other list must be frozen already.
 *
 * After one burst of events, V8 makes all later objects from the same literals in its old generation, where dead ones
 * linger, and would keep every snapshot alive. So a round's events and causes are not made by literals with fields.
 */
export function adopt<T extends object>(event: T): T {
  const copy: Record<string, unknown> = {};
  for (const field in event) {
    const value = event[field];
    // Freezing the array itself would make V8 box the numbers of every later one from the same line of code.
    setOwn(copy, field, Array.isArray(value) && !Object.isFrozen(value) ? frozenVec(value) : value);
  }
  return copy as T;
}

/** An event that is still being made. */
export type Unfinished<Kind extends EventKind> = { kind: Kind; tick: number } & {
  -readonly [Field in keyof EventFields[Kind]]: EventFields[Kind][Field];
};

/** Begins an event of a kind that is too common for {@link adopt}. Assign it every field, with its vectors frozen. */
export function begin<Kind extends EventKind>(kind: Kind, tick: number): Unfinished<Kind> {
  const event: { kind?: Kind; tick?: number } = {};
  event.kind = kind;
  event.tick = tick;
  return event as Unfinished<Kind>;
}

export function withCause(event: RawEvent, cause: Cause | undefined): RawEvent {
  return cause ? Object.defineProperty(event, 'cause', { value: cause }) : event;
}

/** Built field by field: see {@link adopt}. */
export function causeOf(rule: string, event: Cause['event']): Cause {
  const cause: { -readonly [Field in keyof Cause]?: Cause[Field] } = {};
  cause.rule = rule;
  cause.event = event;
  return Object.freeze(cause as Cause);
}

/**
 * Gives an event its snapshot and freezes it, so that no subscriber can change what the next one sees. Any array in it
 * must be frozen already, as {@link adopt} leaves them.
 */
export function seal<T extends object>(event: T, snapshot: Snapshot): T & { readonly snapshot: Snapshot } {
  return Object.freeze(Object.defineProperty(event, 'snapshot', { value: snapshot })) as T & { snapshot: Snapshot };
}

export function batchOf(kinds: readonly EventKind[], snapshot: Snapshot, build: () => readonly RawEvent[]): Batch {
  let events: WorldEvent[] | undefined;
  return { kinds, events: () => (events ??= build().map((event) => seal(event, snapshot))) };
}
