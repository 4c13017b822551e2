/** `tick$`, and the operators that derive streams from it. */
import { mergeMap, type OperatorFunction } from 'rxjs';
import type { Dimensions } from '../geometry/vector';
import { isStay } from '../world/events/kinds';
import type { Batch } from '../world/events/seal';
import type { EventKind, EventOf, TickEvent, WorldEvent } from '../world/events/types';
import type { Snapshot } from '../world/snapshot';

const BATCHES = Symbol('batches');

interface WithBatches {
  readonly [BATCHES]?: { readonly batches: readonly Batch[]; events?: readonly WorldEvent[] };
}

/** Its `events` are built when they are first read, so that a listener who only counts ticks costs nothing. */
const lazyEvents: PropertyDescriptor & ThisType<Required<WithBatches>> = {
  enumerable: true,
  get() {
    const source = this[BATCHES];
    const changes = (): Batch[] => source.batches.filter(({ kinds }) => !isStay(kinds[0]!));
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

function derive<Kind extends EventKind>(kind: Kind): TickOperator<Kind> {
  return <D extends Dimensions, Data>() =>
    mergeMap((tick: TickEvent<D, Data> & WithBatches) => {
      const events = tick[BATCHES]?.batches.find(({ kinds }) => kinds.includes(kind))!.events() ?? tick.events;
      return (events as readonly { kind: string }[]).filter((event) => event.kind === kind) as EventOf<Kind, D, Data>[];
    });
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
