/**
 * The two poses of the query in progress, `a` and `b`, and what it finds.
 *
 * Inside a query everything is in the world's axes but measured from a's position. Only the difference between the
 * two positions ever enters a formula, so a pair far from the origin is as precise as its coordinates are.
 */
import { copy, magnitudeOf, scratch, toleranceAt } from './arithmetic';
import type { Collider } from './collider';
import { PLANE } from './kind';
import { Pose } from './pose';
import type { Doubles } from './room';

/** Where two shapes meet or come closest, or where a ray hits. Mutable, so that a hot loop can reuse one. */
export class Contact {
  /** In both shapes if they touch, and otherwise halfway between their nearest points. */
  readonly point: Doubles = scratch();
  /** A unit vector from a to b. */
  readonly normal: Doubles = scratch();
  /** Negative for a depth. */
  distance = 0;
}

class Pair {
  poseA = new Pose();
  poseB = this.poseA;
  /** From a's position to b's. A sweep changes it as it goes. */
  readonly offset = scratch();
  dimensions = 2;
  /** The widest gap that counts as touching. */
  tolerance = 0.5;
}

export const pair = /* @__PURE__ */ new Pair();

/** The tolerance for a collider near coordinates of this size. Its own size counts for more: it enters more sums. */
export function toleranceFor(collider: Collider, magnitude: number): number {
  return toleranceAt(Math.max(magnitude, 8 * (collider.kind === PLANE ? Math.abs(collider.length) : collider.reach)));
}

export function beginPair(a: Collider, poseA: Pose, b: Collider, poseB: Pose): void {
  const { dimensions } = a.space;
  for (let i = 0; i < dimensions; i++) pair.offset[i] = poseB.position[i]! - poseA.position[i]!;
  const magnitude = Math.max(magnitudeOf(poseA.position, dimensions), magnitudeOf(poseB.position, dimensions));
  pair.poseA = poseA;
  pair.poseB = poseB;
  pair.dimensions = dimensions;
  pair.tolerance = Math.max(toleranceFor(a, magnitude), toleranceFor(b, magnitude));
}

/** Brings a contact's point back into world coordinates. */
export function finishPair({ point }: Contact): void {
  for (let i = 0; i < pair.dimensions; i++) point[i]! += pair.poseA.position[i]!;
}

export function copyContact(out: Contact, source: Contact): void {
  copy(out.point, source.point, 4);
  copy(out.normal, source.normal, 4);
  out.distance = source.distance;
}
