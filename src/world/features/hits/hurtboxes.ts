import { Pose } from '../../../geometry/pose';
import { setRotation } from '../../../geometry/rotation';
import type { Shape } from '../../../geometry/shapes';
import type { Space } from '../../../geometry/space';
import { CachePart, QueryCache, State, traitsOf, type EntityRecord } from '../../kernel';
import {
  carriedBy,
  placeAt,
  reachOf,
  volumeAt,
  type Hurtbox,
  type HurtboxWindow,
  type KeyedPlacement,
  type Volume,
} from '../../model';
import { compareText, EMPTY } from '../../store';
import { clipTime, isOpen, plays, timesOfMove, type Play } from '../clips';
import { CarriedShape, type KeyTimes } from './carried';
import { isHittable } from './targets';
import type { HitTypes, LiveHurtbox } from './types';

/** A hurtbox with its name. Without a `definition` it is the entity's own shape. */
interface NamedHurtbox {
  readonly name: string;
  readonly definition: Hurtbox | HurtboxWindow | undefined;
}

const BODY: readonly NamedHurtbox[] = [{ name: 'body', definition: undefined }];

/** Where an entity can be hit now, by name. */
function hurtboxesOf(state: State, record: EntityRecord): readonly NamedHurtbox[] {
  const traits = traitsOf<HitTypes['traits']>(record);
  const play = plays.get(state, record.slot);
  const open = play?.clip.hurtboxes?.filter((window) => isOpen(window, clipTime(state, play))) ?? [];
  if (!traits.hurtboxes && open.length === 0) return BODY;
  const own = Object.entries(traits.hurtboxes ?? {}).filter(([name]) => !open.some((window) => window.name === name));
  return [
    ...own.map(([name, definition]) => ({ name, definition })),
    ...open.map((definition) => ({ name: definition.name, definition })),
  ].sort((a, b) => compareText(a.name, b.name));
}

/** How far an entity's hurtboxes can reach during its current clip, or 0 if it has only its shape. */
function hurtboxReach(record: EntityRecord, play: Play | undefined, space: Space): number {
  const { hurtboxes } = traitsOf<HitTypes['traits']>(record);
  let reach = 0;
  if (hurtboxes) for (const box of Object.values(hurtboxes)) reach = Math.max(reach, reachOf(box, space));
  for (const box of play?.clip.hurtboxes ?? EMPTY) reach = Math.max(reach, reachOf(box, space));
  return reach;
}

/** Has the indexes find an entity wherever its hurtboxes can be. */
export const hurtboxBounds = new CachePart((cache) => {
  const measure = (slot: number): void => {
    const record = cache.records[slot];
    cache.setReach(slot, record ? hurtboxReach(record, plays.get(cache.state, slot), cache.space) : 0);
  };
  cache.watchRecords(measure);
  cache.watch(plays, measure);
});

/** The hurtbox that an attack strikes. */
export interface Struck {
  readonly name: string;
  readonly multiplier: number;
  /** When or how far along the attack reached it. */
  readonly at: number;
}

const pose = new Pose();
const carried = new CarriedShape();

/** Without `atMove` the keys are wanted only as they are now. */
function keyTimesOf(state: State, slot: number, { from, to }: HurtboxWindow, atMove?: PlaysAtMove): KeyTimes {
  const play = plays.get(state, slot)!;
  const end = clipTime(state, play);
  const move = atMove && timesOfMove(state, atMove, slot, play.number);
  return { start: move ? end - (move[1] - move[0]) : end, end, from, to };
}

type PlaysAtMove = ReadonlyMap<number, Play>;

/**
 * Of the hurtboxes that an attack reaches, the one with the highest multiplier, then the soonest, then the first by name.
 *
 * @param reach - When or how far along the attack reaches a shape, or Infinity. It is last called for the winner.
 * @param atMove - For an attack that is swept through this tick's move.
 * @param takesSoonest - Ranks the soonest above the highest multiplier.
 */
export function struckHurtbox(
  cache: QueryCache,
  state: State,
  slot: number,
  reach: (hurtbox: CarriedShape) => number,
  atMove?: PlaysAtMove,
  takesSoonest = false,
): Struck | undefined {
  const test = ({ definition }: NamedHurtbox): number => {
    const times = definition && 'keys' in definition ? keyTimesOf(state, slot, definition, atMove) : undefined;
    return reach(carried.set(cache, slot, definition, times));
  };
  const hurtboxes = hurtboxesOf(state, cache.records[slot]!);
  let best: Struck | undefined;
  let winner: NamedHurtbox | undefined;
  for (const hurtbox of hurtboxes) {
    const at = test(hurtbox);
    const multiplier = hurtbox.definition?.multiplier ?? 1;
    if (at === Infinity) continue;
    if (best) {
      const [sooner, higher] = [best.at - at, multiplier - best.multiplier];
      if ((takesSoonest ? sooner || higher : higher || sooner) <= 0) continue;
    }
    best = { name: hurtbox.name, multiplier, at };
    winner = hurtbox;
  }
  if (winner && winner !== hurtboxes[hurtboxes.length - 1]) test(winner);
  return best;
}

export function liveHurtboxes(state: State, slot: number): LiveHurtbox[] {
  const record = state.at(slot);
  if (!isHittable(state, record)) return [];
  const play = plays.get(state, slot);
  const time = play ? clipTime(state, play) : 0;
  return hurtboxesOf(state, record).flatMap(({ name, definition }) => {
    const shape = definition?.shape ?? record.traits.shape;
    return shape
      ? { ...volumeOf(state, slot, name, shape, definition, time), multiplier: definition?.multiplier ?? 1 }
      : [];
  });
}

/** Where a shape is that an entity carries. With no placement it is the entity's own. `time` is that of its keys. */
export function volumeOf(
  state: State,
  slot: number,
  name: string,
  shape: Shape,
  placement: KeyedPlacement | undefined,
  time: number,
): Volume {
  return volumeAt(
    state.at(slot).id,
    name,
    shape,
    carriedPose(state, slot, placement, time),
    state.constants.space.dimensions,
  );
}

/** The result lasts until the next call. */
export function carriedPose(state: State, slot: number, placement: KeyedPlacement | undefined, time: number): Pose {
  const { space } = state.constants;
  pose.set(state.position.get(slot), undefined, space);
  const { traits } = state.at(slot);
  if (!placement) return setRotation(pose, traits.rotation);
  return placeAt(pose, carriedBy(traits, placement, space), time, state.facing.get(slot), 0, space);
}
