import { Subscription } from 'rxjs';
import { name, nonNegative, numberThat, object, optional, parseArgument, positive } from '../check';
import type { World } from '../create-world';
import { vec, type Dimensions, type Vec } from '../geometry';
import type { Snapshot } from '../world';
import { idleWorld } from './parsers';

export interface SmoothingOptions {
  /** About how long a correction takes to fade to a third. With 0 it shows at once. Default: 0.1. */
  readonly seconds?: number;
  /** A correction, or one tick's move, of more than this is a jump, and is not smoothed. Default: none is. */
  readonly jump?: number;
}

/** Where to draw entities. It changes nothing in the world. */
export interface Smoothing<D extends Dimensions = Dimensions> {
  /**
   * An entity's position between the last two ticks, plus what is left of its corrections.
   *
   * @param alpha - From 0 to 1: how far the clock has gone towards the next step. Default: 1, the last tick.
   * @returns `undefined` if there is no such entity.
   */
  position(id: string, alpha?: number): Vec<D> | undefined;

  /** Stops following the world. */
  stop(): void;
}

const smoothingOptions = object<SmoothingOptions>({ seconds: optional(nonNegative), jump: optional(positive) });
const fraction = numberThat('a number from 0 to 1', (alpha) => alpha >= 0 && alpha <= 1);

/** An entity that has not been asked for in this many ticks is no longer being drawn. */
const FORGET_TICKS = 30;

/**
 * Blends positions between ticks, and hides the jolt of a rollback: an entity that a rollback moves is drawn where it
 * was, and slides to where it is. It works on the world of a client or of a rollback session, or on any other.
 *
 * @example
 * const smoothing = createSmoothing(world, { jump: 100 });
 * for (const id of world.snapshot.ids()) draw(id, smoothing.position(id, alpha));
 */
export function createSmoothing<D extends Dimensions, Data>(
  world: World<D, Data>,
  options: SmoothingOptions = {},
): Smoothing<D> {
  const followed = parseArgument('createSmoothing', 'world', idleWorld, world);
  const { seconds = 0.1, jump = Infinity } = parseArgument('createSmoothing', 'options', smoothingOptions, options);
  /** What is left of a correction after one tick. */
  const fade = Math.max(0, 1 - 1 / (seconds * followed.snapshot.tickRate));
  let [previous, current] = [followed.snapshot, followed.snapshot];
  /** During a rollback, the tick that it left, as that had run. */
  let left: Snapshot | undefined;
  /** For each entity that is being drawn, how far from its position it is drawn at the end of `current`. */
  const drawn = new Map<string, { offset: Vec | undefined; askedAt: number }>();

  const unlessJump = (offset: Vec): Vec | undefined => (vec.length(offset) > jump ? undefined : offset);
  const fadeOffsets = (): void => {
    for (const [id, entry] of drawn) {
      if (Math.abs(current.tick - entry.askedAt) > FORGET_TICKS) drawn.delete(id);
      else entry.offset &&= vec.scale(entry.offset, fade);
    }
  };
  const noteCorrections = (before: Snapshot): void => {
    left = undefined;
    for (const [id, entry] of drawn) {
      const [was, is] = [before.get(id)?.position, current.get(id)?.position];
      const moved = was && is && fade > 0 ? vec.subtract(was, is) : undefined;
      entry.offset = moved && unlessJump(entry.offset ? vec.add(entry.offset, moved) : moved);
    }
  };

  const subscription = new Subscription();
  subscription.add(
    followed.snapshot$.subscribe((snapshot) => {
      [previous, current] = [current, snapshot];
      if (!left) fadeOffsets();
      else if (snapshot.tick === left.tick) noteCorrections(left);
    }),
  );
  subscription.add(
    followed.restore$.subscribe((snapshot) => {
      const before = (left ??= current);
      previous = current = snapshot;
      if (snapshot.tick >= before.tick) noteCorrections(before);
    }),
  );

  const smoothing: Smoothing = {
    position(given, alpha = 1) {
      const id = parseArgument('smoothing.position', 'id', name, given);
      const part = parseArgument('smoothing.position', 'alpha', fraction, alpha);
      // The world went back and stayed there, so this was no rollback.
      if (left) drawn.clear();
      left = undefined;
      const to = current.get(id)?.position;
      if (!to) return void drawn.delete(id);
      const offset = drawn.get(id)?.offset;
      drawn.set(id, { offset, askedAt: current.tick });
      const from = previous.get(id)?.position;
      const move = from && unlessJump(vec.subtract(to, from));
      const blended = move ? vec.subtract(to, vec.scale(move, 1 - part)) : to;
      return offset ? vec.add(blended, vec.scale(offset, 1 + (1 - part) * (1 / fade - 1))) : blended;
    },
    stop: () => subscription.unsubscribe(),
  };
  return smoothing as unknown as Smoothing<D>;
}
