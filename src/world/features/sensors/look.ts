/**
 * What each sensor senses, on the final positions. Events are ordered by owner, then sensor; a sensor's losses come
 * before its detections, each by id.
 */
import { QueryCache, State, TickContext, type EventIn } from '../../kernel';
import { ticksFor } from '../../model';
import { compareText, EMPTY } from '../../store';
import { SensorCache, sensorCache, type ReadySensor } from './cache';
import { lossOf } from './commands';
import { Mark, scan } from './scan';
import { keepSighting, lastSeen, seen, sightingOf, sightings, type Sighting } from './state';
import type { SensorTypes } from './types';

type Events = SensorTypes['events'];

/** How one look changed what a sensor senses. `lost` holds places in `previous`. */
interface Change {
  readonly owner: number;
  readonly sensor: string;
  readonly previous: Sighting | undefined;
  readonly lost: number[];
  readonly found: number[];
}

/** `seen` goes back this far at most. A sensor that looks less often notes positions itself, at each look. */
const MOST_TICKS_SEEN = 12;

/** Whether an owner's only sensor has just the same entities in view as before. Most looks end here. */
function isUnchanged(
  { actors, marks }: QueryCache,
  { links, sensors, keepsPositions }: SensorCache,
  owner: number,
  count: number,
): boolean {
  const inView = actors.found;
  if (count !== links.lists.sizeOf(owner) || keepsPositions[owner] === 1 || sensors[owner]!.length > 1) return false;
  for (let i = 0; i < count; i++) marks[inView[i]!] = 1;
  const kept = links.lists.countMarked(owner, marks);
  for (let i = 0; i < count; i++) marks[inView[i]!] = Mark.unknown;
  return kept === count;
}

/** A look that may change what a sensor senses. */
interface Look {
  readonly owner: number;
  readonly ready: ReadySensor;
  /** Absent with a `loseShape`, since then what is in view depends on what was. */
  readonly inView: number[] | undefined;
}

function firstFound({ actors: { found } }: QueryCache, count: number): number[] {
  const slots = new Array<number>(count);
  for (let i = 0; i < count; i++) slots[i] = found[i]!;
  return slots;
}

function conclude(cache: QueryCache, state: State, { owner, ready, inView }: Look, changes: Change[]): void {
  const { marks, dimensions } = cache;
  const { name: sensor, everyTicks } = ready;
  const { memory = 0 } = ready.definition;
  const previous = sightingOf(state, owner, sensor);
  const known = previous?.slots ?? EMPTY;
  const deadlines = previous?.forgetAt;
  for (let i = 0; i < known.length; i++) marks[known[i]!] = deadlines?.[i] ? Mark.remembered : Mark.inView;

  const slots = inView ?? firstFound(cache, scan(cache, state, owner, ready));
  const count = slots.length;
  let found: number[] | undefined;
  for (let i = 0; i < count; i++) {
    if (marks[slots[i]!] === Mark.unknown) (found ??= []).push(slots[i]!);
    else marks[slots[i]!] = Mark.seen;
  }
  let missed: number[] | undefined;
  for (let i = 0; i < known.length; i++) {
    if (marks[known[i]!] !== Mark.seen) (missed ??= []).push(i);
    marks[known[i]!] = Mark.unknown;
  }
  const keepsPositions = everyTicks > MOST_TICKS_SEEN || memory > 0;
  if (!found && !missed && (count === 0 || (!keepsPositions && !previous!.positions))) return;

  const positions: number[] | undefined = keepsPositions ? [] : undefined;
  for (let i = 0; positions && i < count; i++) {
    for (let axis = 0; axis < dimensions; axis++) positions.push(cache.position.values[slots[i]! * dimensions + axis]!);
  }
  let forgetAt: number[] | undefined;
  const { tick } = state.head;
  const lost = missed?.filter((i) => {
    const deadline = deadlines?.[i] || tick + ticksFor(memory, state.constants.tickRate);
    if (memory === 0 || deadline <= tick) return true;
    (forgetAt ??= slots.map(() => 0)).push(deadline);
    slots.push(known[i]!);
    positions!.push(...lastSeen(state, previous!, i));
    return false;
  });
  keepSighting(state, owner, {
    sensor,
    everyTicks,
    turn: sensorCache.of(cache).turns[owner]!,
    slots,
    positions,
    forgetAt,
  });
  if (found || lost?.length) changes.push({ owner, sensor, previous, lost: lost ?? [], found: found ?? [] });
}

function isAnyDue(ready: readonly ReadySensor[], beat: number): boolean {
  return ready.some(({ everyTicks }) => beat % everyTicks === 0);
}

/** Adds to `due` the owners of the sensors whose turn it is. Returns how many ticks of positions sensors rely on. */
function findDue({ sensors, turns, watching }: SensorCache, tick: number, due: number[]): number {
  const owners = watching.slots;
  let ticksSeen = 0;
  for (let i = 0; i < owners.length;) {
    // Neighbours mostly have the same sensors, so each run of them is taken together.
    const ready = sensors[owners[i]!]!;
    for (const { everyTicks } of ready) if (everyTicks <= MOST_TICKS_SEEN) ticksSeen = Math.max(ticksSeen, everyTicks);
    const { everyTicks } = ready[0]!;
    const hasMore = ready.length > 1;
    for (; i < owners.length && sensors[owners[i]!] === ready; i++) {
      const beat = tick + turns[owners[i]!]!;
      if (beat % everyTicks === 0 || (hasMore && isAnyDue(ready, beat))) due.push(owners[i]!);
    }
  }
  return ticksSeen;
}

/** Lets each sensor look whose turn it is. Returns how many ticks of positions they rely on. */
function lookAll(cache: QueryCache, state: State, changes: Change[]): number {
  const own = sensorCache.of(cache);
  const { sensors, turns } = own;
  const { tick } = state.head;
  const due: number[] = [];
  const ticksSeen = findDue(own, tick, due);
  const looks: Look[] = [];
  cache.actors.expect(due.length);
  for (const owner of cache.actors.byNearness(due)) {
    for (const ready of sensors[owner]!) {
      if ((tick + turns[owner]!) % ready.everyTicks !== 0) continue;
      if (ready.loseCollider) {
        looks.push({ owner, ready, inView: undefined });
        continue;
      }
      const count = scan(cache, state, owner, ready);
      if (!isUnchanged(cache, own, owner, count)) looks.push({ owner, ready, inView: firstFound(cache, count) });
    }
  }
  for (const one of looks) conclude(cache, state, one, changes);
  return ticksSeen;
}

export function look(context: TickContext, cache: QueryCache): void {
  const { state, tick } = context;
  const { ids } = cache;
  const changes: Change[] = [];
  const ticksSeen = lookAll(cache, state, changes);

  changes.sort((a, b) => compareText(ids[a.owner]!, ids[b.owner]!));
  for (const { owner: slot, sensor, previous, lost, found } of changes) {
    const owner = ids[slot]!;
    if (lost.length > 1) lost.sort((i, j) => compareText(ids[previous!.slots[i]!]!, ids[previous!.slots[j]!]!));
    for (const i of lost) context.emit<Events>(lossOf(state, owner, previous!, i, 'left'));
    for (const other of cache.sort(found)) {
      context.emit<Events>({ kind: 'sensorDetect', tick, owner, sensor, entity: ids[other]! });
    }
  }
  seen.set(state, { tick, positions: [state.position.fork(), ...seen.get(state).positions].slice(0, ticksSeen) });
  const [{ caches }, before] = [context, cache.state];
  context.batch(['sensorLose', 'sensorDetect']);
  context.batchLazily(['sensorStay'], (after) => staysOf(caches.of(after), before, after));
}

/** A stay for each entity that a sensor sensed both before this tick's move and after it. */
function staysOf(cache: QueryCache, before: State, after: State): EventIn<Events>[] {
  const { tick } = after.head;
  return sensorCache
    .of(cache)
    .watching.inOrder(cache.ids)
    .flatMap((slot) => {
      const owner = cache.ids[slot]!;
      return sightings.get(after, slot).flatMap(({ sensor, slots }) => {
        const known = new Set(sightingOf(before, slot, sensor)?.slots);
        const kept = cache.sort(slots.filter((other) => known.has(other)));
        return kept.map((other): EventIn<Events> => ({
          kind: 'sensorStay',
          tick,
          owner,
          sensor,
          entity: cache.ids[other]!,
        }));
      });
    });
}
