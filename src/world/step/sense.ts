/**
 * What each sensor senses, on the final positions. Events are ordered by owner, then sensor; a sensor's losses come
 * before its detections, each by id.
 */
import { keepSighting, lossOf } from '../commands/sensors';
import type { Draft } from '../draft';
import { begin, type RawEvent } from '../events/seal';
import { compareText } from '../order';
import { lastSeen, sightingOf } from '../queries/senses';
import type { Sighting } from '../record';
import { prefetchRecords, prefetchSenses } from '../scene/prefetch';
import type { Scene } from '../scene/scene';
import type { ReadySensor } from '../scene/sensor-kits';
import type { State } from '../state';
import { NONE } from '../store/lists';
import { same } from '../store/same';
import { ticksFor } from '../time';
import { Mark, scan } from './scan';

/** How one look changed what a sensor senses. `lost` holds places in `previous`. */
interface Change {
  readonly owner: number;
  readonly sensor: string;
  readonly previous: Sighting | undefined;
  readonly lost: number[];
  readonly found: number[];
}

/** `State.seenAt` goes back this far at most. A sensor that looks less often notes positions itself, at each look. */
const MOST_TICKS_SEEN = 12;

/** Whether an owner's only sensor has just the same entities in view as before. Most looks end here. */
function isUnchanged(
  { actors, sighted, sensors, keepsPositions, marks }: Scene,
  owner: number,
  count: number,
): boolean {
  const inView = actors.found;
  if (count !== sighted.lists.sizeOf(owner) || keepsPositions[owner] === 1 || sensors[owner]!.length > 1) return false;
  for (let i = 0; i < count; i++) marks[inView[i]!] = 1;
  const kept = sighted.lists.countMarked(owner, marks);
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

function firstFound({ actors: { found } }: Scene, count: number): number[] {
  const slots = new Array<number>(count);
  for (let i = 0; i < count; i++) slots[i] = found[i]!;
  return slots;
}

function conclude(scene: Scene, state: State, { owner, ready, inView }: Look, changes: Change[]): void {
  const { marks, dimensions } = scene;
  const { name: sensor, everyTicks } = ready;
  const { memory = 0 } = ready.definition;
  const previous = sightingOf(state, owner, sensor);
  const known = previous?.slots ?? NONE;
  const deadlines = previous?.forgetAt;
  for (let i = 0; i < known.length; i++) marks[known[i]!] = deadlines?.[i] ? Mark.remembered : Mark.inView;

  const slots = inView ?? firstFound(scene, scan(scene, state, owner, ready));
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
    for (let axis = 0; axis < dimensions; axis++) positions.push(scene.position.values[slots[i]! * dimensions + axis]!);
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
  keepSighting(state, owner, { sensor, everyTicks, turn: scene.turns[owner]!, slots, positions, forgetAt });
  if (found || lost?.length) changes.push({ owner, sensor, previous, lost: lost ?? [], found: found ?? [] });
}

function isAnyDue(kit: readonly ReadySensor[], beat: number): boolean {
  return kit.some(({ everyTicks }) => beat % everyTicks === 0);
}

/** Adds to `due` the owners of the sensors whose turn it is. Returns how many ticks of positions sensors rely on. */
function findDue({ sensors, turns, watching }: Scene, tick: number, due: number[]): number {
  const owners = watching.slots;
  let ticksSeen = 0;
  for (let i = 0; i < owners.length;) {
    // Neighbours mostly have the same sensors, so each run of them is taken together.
    const kit = sensors[owners[i]!]!;
    for (const { everyTicks } of kit) if (everyTicks <= MOST_TICKS_SEEN) ticksSeen = Math.max(ticksSeen, everyTicks);
    const { everyTicks } = kit[0]!;
    const hasMore = kit.length > 1;
    for (; i < owners.length && same(sensors[owners[i]!], kit); i++) {
      const beat = tick + turns[owners[i]!]!;
      if (beat % everyTicks === 0 || (hasMore && isAnyDue(kit, beat))) due.push(owners[i]!);
    }
  }
  return ticksSeen;
}

/** Lets each sensor look whose turn it is. Returns how many ticks of positions they rely on. */
function lookAll(scene: Scene, state: State, changes: Change[]): number {
  const { sensors, turns } = scene;
  const { tick } = state.head;
  const due: number[] = [];
  const ticksSeen = findDue(scene, tick, due);
  const looks: Look[] = [];
  scene.actors.expect(due.length);
  scene.sighted.lists.prefetch(due);
  for (const owner of scene.actors.byNearness(due)) {
    for (const ready of sensors[owner]!) {
      if ((tick + turns[owner]!) % ready.everyTicks !== 0) continue;
      if (ready.loseCollider) {
        looks.push({ owner, ready, inView: undefined });
        continue;
      }
      const count = scan(scene, state, owner, ready);
      if (!isUnchanged(scene, owner, count)) looks.push({ owner, ready, inView: firstFound(scene, count) });
    }
  }
  prefetchSenses(
    state,
    looks.map(({ owner }) => owner),
  );
  for (const look of looks) conclude(scene, state, look, changes);
  return ticksSeen;
}

export function sense(draft: Draft, scene: Scene): void {
  const { state, tick } = draft;
  const { ids } = scene;
  const changes: Change[] = [];
  const ticksSeen = lookAll(scene, state, changes);

  const others: number[] = [];
  for (const { previous, lost, found } of changes) {
    for (const i of lost) others.push(previous!.slots[i]!);
    for (const slot of found) others.push(slot);
  }
  prefetchRecords(state, others);
  changes.sort((a, b) => compareText(ids[a.owner]!, ids[b.owner]!));
  for (const { owner: slot, sensor, previous, lost, found } of changes) {
    const owner = ids[slot]!;
    if (lost.length > 1) lost.sort((i, j) => compareText(ids[previous!.slots[i]!]!, ids[previous!.slots[j]!]!));
    for (const i of lost) draft.post(lossOf(state, owner, previous!, i, 'left'));
    for (const other of scene.sort(found)) {
      const event = begin('sensorDetect', tick);
      event.owner = owner;
      event.sensor = sensor;
      event.entity = ids[other]!;
      draft.post(event);
    }
  }
  state.head.seenAt = [state.position.fork(), ...state.head.seenAt].slice(0, ticksSeen);
  state.head.seenTick = tick;
}

/** A stay for each entity that a sensor sensed both before this tick's move and after it. */
export function sensorStays(scene: Scene, before: State, after: State): RawEvent[] {
  const { tick } = after.head;
  return scene.watching.inOrder(scene.ids).flatMap((slot) => {
    const owner = scene.ids[slot]!;
    return after.sightings.get(slot).flatMap(({ sensor, slots }) => {
      const known = new Set(sightingOf(before, slot, sensor)?.slots);
      const kept = scene.sort(slots.filter((other) => known.has(other)));
      return kept.map((other): RawEvent => ({ kind: 'sensorStay', tick, owner, sensor, entity: scene.ids[other]! }));
    });
  });
}
