import { addScaled, copy, dot, normalize, scratch } from '../geometry/arithmetic';
import type { Doubles } from '../geometry/buffers';
import type { Numbers } from '../geometry/vector';
import type { Solid } from './solid';

/** A body that has met this many surfaces in one tick is wedged, and stays where it is. */
const MAX_HITS = 8;

/** One straight part of a body's path. */
export interface Leg {
  readonly from: Doubles;
  /** In lengths a tick. */
  readonly velocity: Doubles;
  /** The share of the tick that has passed. */
  elapsed: number;
}

export interface Hit {
  /** The share of a tick from the start of the leg. */
  readonly delay: number;
  /** A unit vector into the surface. */
  readonly normal: Numbers;
  /** How fast the gap closes along the normal. */
  readonly closing: number;
  /** Missing for one of the game's own colliders. */
  readonly solid?: Solid;
}

const sideways = /* @__PURE__ */ scratch();

/** Takes the closing speed off a velocity, without turning it back into the surface before. */
function deflect(velocity: Doubles, { normal, closing }: Hit, before: Hit | undefined, dimensions: number): void {
  const overlap = before ? dot(normal, before.normal, dimensions) : 0;
  copy(sideways, normal, dimensions);
  if (before && overlap < 0) addScaled(sideways, normal, before.normal, -overlap, dimensions);
  const length = normalize(sideways, dimensions);
  // Surfaces that face each other have no crease to follow.
  if (length < 1e-3) addScaled(velocity, velocity, normal, -closing, dimensions);
  else addScaled(velocity, velocity, sideways, -closing / length, dimensions);
}

/** Follows a leg to the end of the tick, sliding along what it hits. Leaves the end in `leg.from`, and returns the hits. */
export function slide(leg: Leg, firstHit: (leg: Leg) => Hit | undefined, dimensions: number): Hit[] {
  const hits: Hit[] = [];
  while (hits.length < MAX_HITS) {
    const hit = firstHit(leg);
    addScaled(leg.from, leg.from, leg.velocity, hit?.delay ?? 1 - leg.elapsed, dimensions);
    if (!hit) break;
    leg.elapsed += hit.delay;
    deflect(leg.velocity, hit, hits[hits.length - 1], dimensions);
    hits.push(hit);
  }
  return hits;
}
