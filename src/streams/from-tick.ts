/** `tick$`, and the operators that derive streams from it. */
import { filter, merge, type Observable, type OperatorFunction } from 'rxjs';
import { list, mustBe, oneOf, parseArgument, refine } from '../check';
import type { Dimensions } from '../geometry/vector';
import type { EventKind, EventOf, Snapshot, TickEvent, WorldEvent } from '../world';
import type { Batch } from '../world/kernel/events';
import { isAside, isStay } from '../world/snapshot/events';
import { flatMap } from './flat-map';

const BATCHES = Symbol('batches');

interface WithBatches {
  readonly [BATCHES]?: { readonly batches: readonly Batch<WorldEvent>[]; events?: readonly WorldEvent[] };
}

/** Its `events` are built when they are first read, so that a listener who only counts ticks costs nothing. */
const lazyEvents: PropertyDescriptor & ThisType<Required<WithBatches>> = {
  enumerable: true,
  get() {
    const source = this[BATCHES];
    const changes = (): Batch<WorldEvent>[] =>
      source.batches.filter(({ kinds }) => !isStay(kinds[0]!) && !isAside(kinds[0]!));
    return (source.events ??= Object.freeze(changes().flatMap((batch) => batch.events())));
  },
};

export function createTickEvent(snapshot: Snapshot, batches: readonly Batch[]): TickEvent {
  const tick = { kind: 'tick', tick: snapshot.tick, dt: 1 / snapshot.tickRate };
  Object.defineProperty(tick, 'events', lazyEvents);
  Object.defineProperty(tick, 'snapshot', { value: snapshot });
  return Object.freeze(Object.defineProperty(tick, BATCHES, { value: { batches } })) as TickEvent;
}

/** An operator from `tick$` to one kind of event. */
export type TickOperator<Kind extends EventKind> = <D extends Dimensions, Data>() => OperatorFunction<
  TickEvent<D, Data>,
  EventOf<Kind, D, Data>
>;

/** The kinds of event that come from a tick's move. */
const MOVE_KINDS = [
  ...(['animationEvent', 'moveEnd', 'collisionEnd', 'collision'] as const),
  ...(['triggerExit', 'triggerEnter', 'triggerStay', 'sensorLose', 'sensorDetect', 'sensorStay'] as const),
  ...(['takeOff', 'land', 'ledge', 'crush', 'externalMove'] as const),
];

/** A kind of event that comes from a tick's move. */
export type MoveEventKind = (typeof MOVE_KINDS)[number];

/**
 * The events of these kinds from each tick's move, in the order in which they happened. Only those asked for are built.
 *
 *     tick$                                        tttttt
 *     tickEvents('triggerEnter', 'triggerExit')    -e--(xe)
 *
 * @example world.tick$.pipe(tickEvents('sensorDetect', 'sensorLose'))
 */
export function tickEvents<Kind extends MoveEventKind, D extends Dimensions, Data>(
  ...kinds: readonly Kind[]
): OperatorFunction<TickEvent<D, Data>, EventOf<Kind, D, Data>> {
  const parser = refine(list(oneOf(...MOVE_KINDS)), ({ length }) => {
    if (length === 0) throw mustBe(kinds, 'at least one kind of event, such as "collision"');
  });
  parseArgument('tickEvents', 'kinds', parser, kinds);
  const isWanted = (kind: string): boolean => kinds.includes(kind as Kind);
  return flatMap((tick: TickEvent<D, Data> & WithBatches) => {
    const found: { readonly kind: string }[] = [];
    // A tick that a test has made by hand has only its `events`.
    for (const batch of tick[BATCHES]?.batches ?? [{ kinds, events: () => tick.events }]) {
      if (batch.kinds.some(isWanted)) for (const event of batch.events()) if (isWanted(event.kind)) found.push(event);
    }
    return found as EventOf<Kind, D, Data>[];
  });
}

function derive<Kind extends MoveEventKind>(kind: Kind): TickOperator<Kind> {
  return () => tickEvents(kind);
}

/**
 * The first touches of each tick. A world's own streams add what commands cause, such as an exit on a despawn.
 *
 *     tick$          tttttt
 *     collisions()   --c---
 */
export const collisions = /* @__PURE__ */ derive('collision');
/** The contacts that each tick's move ended. */
export const collisionEnds = /* @__PURE__ */ derive('collisionEnd');
/** The triggers entered in each tick's move. */
export const triggerEnters = /* @__PURE__ */ derive('triggerEnter');
/** Who stayed in a trigger through each tick's move. */
export const triggerStays = /* @__PURE__ */ derive('triggerStay');
/** The triggers left in each tick's move. */
export const triggerExits = /* @__PURE__ */ derive('triggerExit');
/** What sensors began to sense after each tick's move. */
export const sensorDetections = /* @__PURE__ */ derive('sensorDetect');
/** What sensors went on sensing after each tick's move. */
export const sensorStays = /* @__PURE__ */ derive('sensorStay');
/** What sensors lost after each tick's move. */
export const sensorLosses = /* @__PURE__ */ derive('sensorLose');
/** What clips reached as each tick advanced them. */
export const animationEvents = /* @__PURE__ */ derive('animationEvent');

/**
 * Every event of each tick's move, in order: the source of a world's own `collision$`, trigger, sensor and animation
 * streams. Each pipe takes a tick only if somebody listens for one of its kinds.
 */
export function moveEvents(
  tick$: Observable<TickEvent>,
  isHeard: (kind: EventKind) => boolean,
): Observable<WorldEvent> {
  const ifHeard = (...kinds: EventKind[]): Observable<TickEvent> => tick$.pipe(filter(() => kinds.some(isHeard)));
  // Exits and enters take turns, as do losses and detections, so each such pair shares a pipe.
  const inTurn = (...kinds: MoveEventKind[]): Observable<WorldEvent> => ifHeard(...kinds).pipe(tickEvents(...kinds));
  return merge(
    ifHeard('animationEvent').pipe(animationEvents()),
    inTurn('takeOff', 'land', 'ledge', 'crush'),
    ifHeard('moveEnd').pipe(tickEvents('moveEnd')),
    ifHeard('collisionEnd').pipe(collisionEnds()),
    ifHeard('collision').pipe(collisions()),
    inTurn('externalMove'),
    inTurn('triggerExit', 'triggerEnter'),
    ifHeard('triggerStay').pipe(triggerStays()),
    inTurn('sensorLose', 'sensorDetect'),
    ifHeard('sensorStay').pipe(sensorStays()),
  );
}
