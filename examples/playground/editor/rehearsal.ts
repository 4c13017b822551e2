/** Plays a clip in worlds of its own, so that what the editor shows is what the engine does. */
import { cmd, createWorld, sphere, type Clip, type Dimensions, type Shape, type Snapshot, type Vec } from 'rx-combat';
import type { HitReactionOptions } from 'rx-combat';
import { alongAxes, extentOf, norm } from '../play/vectors';
import { lengthOf } from './items';

/** The world that a clip is meant for, and the body of whoever plays it. */
export interface Venue {
  readonly dimensions: Dimensions;
  readonly tickRate: number;
  readonly up: Vec;
  /** The two axes of the ground. */
  readonly axes: readonly [number, number];
  readonly body: Shape;
  readonly reactions?: HitReactionOptions;
}

/** Where each facing sits in a grid of three by three. */
export const COMPASS = {
  NW: [-1, -1],
  N: [0, -1],
  NE: [1, -1],
  W: [-1, 0],
  E: [1, 0],
  SW: [-1, 1],
  S: [0, 1],
  SE: [1, 1],
};

/** How far from its owner anything in a clip extends. */
export function reachOf({ hitboxes = [], hurtboxes = [] }: Clip, body: Shape): number {
  return [...hitboxes, ...hurtboxes].reduce(
    (most, { shape, offset, offsets }) => {
      const shifts = offsets ? Object.values(offsets).map(norm) : [norm(offset)];
      return Math.max(most, extentOf(shape) + Math.max(...shifts));
    },
    1.5 * extentOf(body),
  );
}

/** Nobody moves, and no hit hurts. */
function worldFor(clip: Clip, { dimensions, tickRate, up }: Venue) {
  const clips = [{ ...clip, loop: false, motion: undefined }];
  return createWorld({ dimensions, tickRate, up, clips, rules: { damage: false } });
}

/** The ticks of a clip on which it hits a target that is within reach of all its hitboxes. */
export function hitTicks(clip: Clip, venue: Venue): number[] {
  const world = worldFor(clip, venue);
  const layers = new Set(clip.hitboxes?.map(({ mask }) => mask?.[0] ?? 'default'));
  const ticks = new Set<number>();
  const target = { shape: sphere(reachOf(clip, venue.body)), health: 1 };
  world.hit$.subscribe(({ tick }) => ticks.add(tick - 1));
  world.dispatch([...layers].map((layer) => cmd.spawn({ ...target, layer, mask: [] })));
  world.dispatch(cmd.spawn({ id: 'attacker' }), cmd.play('attacker', clip.name));
  world.step(lengthOf(clip, venue.tickRate) + 1);
  world.dispose();
  return [...ticks];
}

/** Eight bodies, `spacing` apart and each facing outwards, on one tick of a clip. */
export function facingsAt(clip: Clip, venue: Venue, spacing: number, tick: number): Snapshot {
  const world = worldFor(clip, venue);
  for (const [id, cell] of Object.entries(COMPASS)) {
    const onGround = (scale: number): Vec =>
      alongAxes(
        venue.dimensions,
        venue.axes,
        cell.map((part) => part * scale),
      );
    const body = { id, shape: venue.body, mask: [], faction: 'preview', health: 1 };
    world.dispatch(cmd.spawn({ ...body, position: onGround(spacing), facing: onGround(1) }), cmd.play(id, clip.name));
  }
  world.step(tick + 1);
  world.dispose();
  return world.snapshot;
}
