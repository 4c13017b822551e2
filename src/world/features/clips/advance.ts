import { scratch } from '../../../geometry/arithmetic';
import { doubles, grown } from '../../../geometry/buffers';
import { Pose } from '../../../geometry/pose';
import { CachePart, QueryCache, TickContext } from '../../kernel';
import { TIME_TOLERANCE, usualTurn, type Span } from '../../model';
import { SlotSet } from '../../store';
import { fireCues, isCueDue } from './playing';
import { elapsedTicks, plays, type Play } from './state';
import { timelineOf } from './timeline';

/** By slot, how far root motion carries a body on this tick. */
export type RootMotion = ReadonlyMap<number, Float64Array>;

const pose = new Pose();
const turned = scratch();

/** A tick before which a play neither moves its entity nor reaches a cue. It may be too early, which costs only an extra check. */
function restsUntil({ clip, cycle, cursor, since, elapsed, rate }: Play, tickRate: number): number {
  const next = cycle * clip.duration + (timelineOf(clip).cues[cursor]?.at ?? clip.duration);
  const ticksLeft = (next * (1 - 1e-12) - 4 * TIME_TOLERANCE) * tickRate - elapsed;
  return clip.motion || ticksLeft <= 0 ? 0 : since + Math.floor(ticksLeft / rate);
}

/** Who plays a clip, and for each a tick before which it needs no look. */
export const playing = new CachePart((cache) => {
  const own = { members: new SlotSet(), restsUntil: doubles(0) };
  cache.onGrow((capacity) => (own.restsUntil = grown(own.restsUntil, capacity)));
  cache.watch(plays, (slot, play) => {
    own.members.toggle(slot, play !== undefined);
    if (play) own.restsUntil[slot] = restsUntil(play, cache.state.constants.tickRate);
  });
  return own;
});

/** How many times a play has been through a span by `tick`, fractions included. */
function progress(play: Play, { from, to }: Span, tick: number, tickRate: number): number {
  const { duration, loop } = play.clip;
  const time = elapsedTicks(play, tick) / tickRate;
  const cycles = loop ? Math.floor(time / duration) : 0;
  return cycles + Math.min(1, Math.max(0, (time - cycles * duration - from) / (to - from)));
}

function travelOf(cache: QueryCache, slot: number, play: Play, tick: number, tickRate: number): Float64Array {
  const { dimensions, space, facing } = cache;
  const travel = new Float64Array(dimensions);
  for (const window of play.clip.motion!) {
    const share = progress(play, window, tick, tickRate) - progress(play, window, tick - 1, tickRate);
    if ((window.turn ?? usualTurn(cache.records[slot]!.traits, space)) === 'mirror')
      pose.mirrorBy(facing.values, slot * dimensions);
    else pose.turnTo(facing.values, slot * dimensions, space);
    pose.toWorld(window.move, turned, dimensions);
    for (let axis = 0; axis < dimensions; axis++) travel[axis]! += turned[axis]! * share;
  }
  return travel;
}

/** Advances every clip by one tick. */
export function advance(context: TickContext): RootMotion {
  const { state, tick } = context;
  const { tickRate } = state.constants;
  const cache = context.cache();
  const { members, restsUntil } = playing.of(cache);
  const rootMotion = new Map<number, Float64Array>();
  const due: number[] = [];
  for (const slot of members.slots) {
    if (tick < restsUntil[slot]!) continue;
    const play = plays.get(state, slot)!;
    if (play.clip.motion) {
      const { body } = state.at(slot).traits;
      if (body !== 'static') rootMotion.set(slot, travelOf(cache, slot, play, tick, tickRate));
    }
    if (isCueDue(play, elapsedTicks(play, tick) / tickRate)) due.push(slot);
  }
  for (const slot of cache.sort(due)) fireCues(context, slot);
  context.batch(['animationEvent']);
  return rootMotion;
}
