/**
 * What each sensor senses, on the final positions. Events are ordered by owner, then sensor; a sensor's losses come
 * before its detections, each by id. The checks run from cheap to dear: layer, tags, shape, and last of all sight.
 */
import { boundsOf, TOUCH, type Collider } from '../../geometry/collider';
import { touches } from '../../geometry/contact';
import { Pose } from '../../geometry/pose';
import type { Draft } from '../draft';
import type { RawEvent } from '../events/seal';
import { admits } from '../layers';
import { compareText } from '../order';
import { hasLineOfSight } from '../queries/casts';
import { hasAnyTag } from '../queries/filter';
import { aim } from '../queries/placement';
import { squaredDistance } from '../queries/proximity';
import { lastSeen, sightingOf } from '../queries/senses';
import { NONE, type Sighting } from '../record';
import type { ReadySensor, Scene } from '../scene/scene';
import type { State } from '../state';
import { ticksFor } from '../time';

/** What `Scene.marks` says of an entity while one sensor looks. */
const Mark = { unknown: 0, inView: 1, remembered: 2, seen: 3 } as const;

/** How one look changed what a sensor senses. `lost` holds places in `previous`. */
interface Change {
  readonly owner: number;
  readonly sensor: string;
  readonly previous: Sighting | undefined;
  readonly lost: number[];
  readonly found: number[];
}

const eye = new Pose();
const body = new Pose();
const min = new Float64Array(4);
const max = new Float64Array(4);
const outerMin = new Float64Array(4);
const outerMax = new Float64Array(4);
const sightEnd = new Float64Array(4);
/** The slots that the sensor now looking has in view. Only as many as `scan` returns count. */
const inView: number[] = [];

function reaches(scene: Scene, collider: Collider, slot: number): boolean {
  const radius = scene.radius[slot]!;
  if (!collider.isBall || radius < 0) return touches(collider, eye, scene.colliders[slot]!, scene.poseOf(slot, body));
  const reach = collider.radius + radius + TOUCH;
  return (
    squaredDistance(eye.position, 0, scene.position.values, slot * scene.dimensions, scene.dimensions) <= reach * reach
  );
}

function isInSight(scene: Scene, owner: number, slot: number, targetOffset: readonly number[] | undefined): boolean {
  for (let axis = 0; axis < scene.dimensions; axis++) {
    sightEnd[axis] = scene.position.values[slot * scene.dimensions + axis]! + (targetOffset?.[axis] ?? 0);
  }
  return hasLineOfSight(scene, eye.position, sightEnd, owner);
}

/** Fills `inView`, and returns how many it holds. */
function scan(
  scene: Scene,
  state: State,
  owner: number,
  { definition, collider, loseCollider, mask }: ReadySensor,
): number {
  const { dimensions, visible, layer, marks, records } = scene;
  const { include, exclude, lineOfSight } = definition;
  const targetOffset = typeof lineOfSight === 'object' ? lineOfSight.targetOffset : undefined;
  scene.poseOf(owner, eye);
  if (!collider.isBall || loseCollider || definition.offset)
    aim(eye, definition, scene.facing.values, owner * dimensions, scene.space);
  boundsOf(collider, eye, min, max);
  if (loseCollider) {
    boundsOf(loseCollider, eye, outerMin, outerMax);
    for (let axis = 0; axis < dimensions; axis++) {
      min[axis] = Math.min(min[axis]!, outerMin[axis]!);
      max[axis] = Math.max(max[axis]!, outerMax[axis]!);
    }
  }

  const { tree } = scene.actors;
  const candidates = tree.query(min, max);
  const { found } = tree;
  let count = 0;
  for (let i = 0; i < candidates; i++) {
    const slot = found[i]!;
    if (slot === owner || visible[slot] === 0 || !admits(mask, layer[slot]!)) continue;
    if (include && !hasAnyTag(state, records[slot]!, include)) continue;
    if (exclude && hasAnyTag(state, records[slot]!, exclude)) continue;
    const isHeld = loseCollider !== undefined && marks[slot] === Mark.inView && reaches(scene, loseCollider, slot);
    if (!isHeld && !reaches(scene, collider, slot)) continue;
    if (!lineOfSight || isInSight(scene, owner, slot, targetOffset)) inView[count++] = slot;
  }
  return count;
}

function store(state: State, owner: number, sighting: Sighting): void {
  const record = state.edit(owner);
  const sightings = record.sightings.filter(({ sensor }) => sensor !== sighting.sensor);
  if (sighting.slots.length > 0) sightings.push(sighting);
  record.sightings = sightings.length < 2 ? sightings : sightings.sort((a, b) => compareText(a.sensor, b.sensor));
}

function look(scene: Scene, state: State, owner: number, ready: ReadySensor, changes: Change[]): void {
  const { marks, dimensions } = scene;
  const { name: sensor, everyTicks } = ready;
  const { memory = 0 } = ready.definition;
  const previous = sightingOf(scene.records[owner]!, sensor);
  const known = previous?.slots ?? NONE;
  const deadlines = previous?.forgetAt;
  for (let i = 0; i < known.length; i++) marks[known[i]!] = deadlines?.[i] ? Mark.remembered : Mark.inView;

  const count = scan(scene, state, owner, ready);
  let found: number[] | undefined;
  for (let i = 0; i < count; i++) {
    if (marks[inView[i]!] === Mark.unknown) (found ??= []).push(inView[i]!);
    else marks[inView[i]!] = Mark.seen;
  }
  let missed: number[] | undefined;
  for (let i = 0; i < known.length; i++) {
    if (marks[known[i]!] !== Mark.seen) (missed ??= []).push(i);
    marks[known[i]!] = Mark.unknown;
  }
  const keepsPositions = everyTicks > 1 || memory > 0;
  if (!found && !missed && (count === 0 || (!keepsPositions && !previous!.positions))) return;

  const slots = inView.slice(0, count);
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
  store(state, owner, { sensor, slots, positions, forgetAt });
  if (found || lost?.length) changes.push({ owner, sensor, previous, lost: lost ?? [], found: found ?? [] });
}

export function sense(draft: Draft, scene: Scene): void {
  const { state, tick } = draft;
  const { ids } = scene;
  const changes: Change[] = [];
  for (const owner of scene.watching.slots) {
    for (const ready of scene.sensors[owner]!) {
      const isTurn = ready.everyTicks === 1 || (tick + scene.records[owner]!.turn) % ready.everyTicks === 0;
      if (isTurn) look(scene, state, owner, ready, changes);
    }
  }

  changes.sort((a, b) => compareText(ids[a.owner]!, ids[b.owner]!));
  for (const { owner: slot, sensor, previous, lost, found } of changes) {
    const owner = ids[slot]!;
    if (lost.length > 1) lost.sort((i, j) => compareText(ids[previous!.slots[i]!]!, ids[previous!.slots[j]!]!));
    for (const i of lost) {
      const lastPosition = lastSeen(state, previous!, i);
      draft.emit({
        kind: 'sensorLose',
        tick,
        owner,
        sensor,
        entity: ids[previous!.slots[i]!]!,
        lastPosition,
        reason: 'left',
      });
    }
    for (const other of scene.sort(found))
      draft.emit({ kind: 'sensorDetect', tick, owner, sensor, entity: ids[other]! });
  }
  state.head.seenAt = state.position.fork();
}

/** A stay for each entity that a sensor sensed both before this tick's move and after it. */
export function sensorStays(scene: Scene, before: State, after: State): RawEvent[] {
  const { tick } = after.head;
  return scene.watching.inOrder(scene.ids).flatMap((slot) => {
    const { id: owner, sightings } = after.at(slot);
    return sightings.flatMap(({ sensor, slots }) => {
      const known = new Set(sightingOf(before.at(slot), sensor)?.slots);
      const kept = scene.sort(slots.filter((other) => known.has(other)));
      return kept.map((other): RawEvent => ({ kind: 'sensorStay', tick, owner, sensor, entity: scene.ids[other]! }));
    });
  });
}
