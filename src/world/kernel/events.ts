/** How events are made. Each is a frozen object, whose `snapshot` and `cause` are not enumerable. */
import { setOwn } from '../../check';
import { frozenVec } from '../../geometry/vector';

/** An event that has not been given its snapshot yet. */
export interface RawEvent {
  readonly kind: string;
  readonly tick: number;
}

/** Any of a feature's events, given the fields of each kind. */
export type EventIn<Events> = {
  [K in keyof Events]: { readonly kind: K; readonly tick: number } & Events[K];
}[keyof Events];

/** The rule that brought something about, and the event that it was answering. */
export interface RawCause {
  readonly rule: string;
  readonly event: { readonly kind: string; readonly cause?: RawCause };
}

/** The fields by which a game's own events name entities. */
export const CUSTOM_ROUTES: readonly string[] = ['entity', 'source', 'target', 'owner'];

/** The fields by which hits and damage name entities. */
export const ATTACK_ROUTES: readonly string[] = ['source', 'target', 'owner'];

/** Events of a few kinds from a tick's move, which are finished only if somebody listens. */
export interface Batch<Event = RawEvent> {
  readonly kinds: readonly string[];
  events(): readonly Event[];
}

/**
 * A copy of an event, with its cause and with frozen copies of its vectors. Any other list must be frozen already.
 *
 * After one burst of events, V8 allocates all later objects from the same literals in its old generation. Dead ones
 * linger there, and would keep every snapshot alive. So the literal that a feature writes is never the event itself.
 */
export function createEvent<T extends object>(fields: T, cause?: RawCause): T {
  const event: Record<string, unknown> = {};
  for (const field in fields) {
    const value = fields[field];
    // Freezing the array itself would make V8 box the numbers of every later one from the same line of code.
    setOwn(event, field, Array.isArray(value) && !Object.isFrozen(value) ? frozenVec(value) : value);
  }
  return (cause ? Object.defineProperty(event, 'cause', { value: cause }) : event) as T;
}

/** Built field by field, for the reason that {@link createEvent} gives. */
export function causeOf(rule: string, event: RawCause['event']): RawCause {
  const cause: { -readonly [Field in keyof RawCause]?: RawCause[Field] } = {};
  cause.rule = rule;
  cause.event = event;
  return Object.freeze(cause as RawCause);
}

/** Gives an event its snapshot and freezes it, so that no subscriber can change what the next one sees. */
export function seal<T extends object, S>(event: T, snapshot: S): T & { readonly snapshot: S } {
  return Object.freeze(Object.defineProperty(event, 'snapshot', { value: snapshot })) as T & { snapshot: S };
}
