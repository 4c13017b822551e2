import { scratch } from '../../geometry/arithmetic';
import { Pose } from '../../geometry/pose';
import { fireCues, isCueDue } from '../commands/clips';
import type { Span } from '../definitions/clip';
import type { Draft } from '../draft';
import type { Play } from '../record';
import { prefetchAttacks, prefetchRecords } from '../scene/prefetch';
import type { Scene } from '../scene/scene';
import { elapsedTicks } from '../timeline';

/** By slot, how far root motion carries a body on this tick. */
export type RootMotion = ReadonlyMap<number, Float64Array>;

const pose = new Pose();
const turned = scratch();

/** How many times a play has been through a span by `tick`, fractions included. */
function progress(play: Play, { from, to }: Span, tick: number, tickRate: number): number {
  const { duration, loop } = play.clip;
  const time = elapsedTicks(play, tick) / tickRate;
  const cycles = loop ? Math.floor(time / duration) : 0;
  return cycles + Math.min(1, Math.max(0, (time - cycles * duration - from) / (to - from)));
}

function travelOf(scene: Scene, slot: number, play: Play, tick: number, tickRate: number): Float64Array {
  const { dimensions, space, facing } = scene;
  const travel = new Float64Array(dimensions);
  for (const window of play.clip.motion!) {
    const share = progress(play, window, tick, tickRate) - progress(play, window, tick - 1, tickRate);
    if (window.turn === 'mirror') pose.mirrorBy(facing.values, slot * dimensions);
    else pose.turnTo(facing.values, slot * dimensions, space);
    pose.toWorld(window.move, turned, dimensions);
    for (let axis = 0; axis < dimensions; axis++) travel[axis]! += turned[axis]! * share;
  }
  return travel;
}

/** Advances every clip by one tick. */
export function animate(draft: Draft): RootMotion {
  const { tick } = draft;
  const { tickRate } = draft.state.constants;
  const scene = draft.scene();
  const rootMotion = new Map<number, Float64Array>();
  const due: number[] = [];
  const awake = scene.playing.slots.filter((slot) => tick >= scene.restsUntil[slot]!);
  prefetchRecords(draft.state, awake);
  prefetchAttacks(draft.state, awake);
  for (const slot of awake) {
    const { play, traits } = scene.records[slot]!;
    const isMovable = traits.body === 'dynamic' || traits.body === 'kinematic';
    if (play!.clip.motion && isMovable) rootMotion.set(slot, travelOf(scene, slot, play!, tick, tickRate));
    if (isCueDue(play!, elapsedTicks(play!, tick) / tickRate)) due.push(slot);
  }
  for (const slot of scene.sort(due)) fireCues(draft, slot);
  return rootMotion;
}
