/**
 * A test of two posed colliders, `a` and `b`, while it is in progress.
 *
 * Inside a test everything is in the world's axes but measured from a's position. Only the difference between the
 * two positions ever enters a formula, so a pair far from the origin is as precise as its coordinates are.
 */
import { copy, magnitudeOf, scratch } from '../arithmetic';
import type { Doubles } from '../buffers';
import { Pose } from '../pose';
import { toleranceFor, type Collider } from '../shapes/collider';

/** Where two shapes meet or come closest, or where a ray hits. Mutable, so that a hot loop can reuse one. */
export class Contact {
  /** In both shapes if they touch, and otherwise halfway between their nearest points. */
  readonly point: Doubles = scratch();
  /** A unit vector from a to b. */
  readonly normal: Doubles = scratch();
  /** Negative for a depth. */
  distance = 0;
}

/** Holds all that a test must remember between its steps. A test that runs inside another passes a `Pair` of its own. */
export class Pair {
  poseA = new Pose();
  poseB = this.poseA;
  /** From a's position to b's. A sweep changes it as it goes. */
  readonly offset = scratch();
  dimensions = 2;
  /** The widest gap that counts as touching. */
  tolerance = 0.5;

  /** For a sweep: a's whole move, its direction and length, and `offset` before it. */
  readonly motion = scratch();
  readonly heading = scratch();
  speed = 0.5;
  readonly startOffset = scratch();

  /** For concave shapes: the contact of the parts in hand, and the middle of b in a's axes and of a in b's. */
  readonly trial = new Contact();
  readonly middleOfB = scratch();
  readonly middleOfA = scratch();

  begin(a: Collider, poseA: Pose, b: Collider, poseB: Pose): void {
    const { dimensions } = a.space;
    for (let i = 0; i < dimensions; i++) this.offset[i] = poseB.position[i]! - poseA.position[i]!;
    const magnitude = Math.max(magnitudeOf(poseA.position, dimensions), magnitudeOf(poseB.position, dimensions));
    this.poseA = poseA;
    this.poseB = poseB;
    this.dimensions = dimensions;
    this.tolerance = Math.max(toleranceFor(a, magnitude), toleranceFor(b, magnitude));
    this.speed = 1;
  }

  /** Brings a contact's point back into world coordinates. */
  finish({ point }: Contact): void {
    for (let i = 0; i < this.dimensions; i++) point[i]! += this.poseA.position[i]!;
  }
}

/** Serves the tests that are given no `Pair`. */
export const outermostPair = /* @__PURE__ */ new Pair();

export function copyContact(out: Contact, source: Contact): void {
  copy(out.point, source.point, 4);
  copy(out.normal, source.normal, 4);
  out.distance = source.distance;
}
