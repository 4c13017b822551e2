/** What a leg of a body's path runs into: another entity or one of the game's cuboids, by exact geometry. */
import { addScaled, copy, dot, scale, scratch } from '../geometry/arithmetic';
import { Pose } from '../geometry/pose';
import { Contact, separation } from '../geometry/queries/contact';
import { sweep } from '../geometry/queries/sweep';
import type { Collider } from '../geometry/shapes';
import type { Motion } from '../world';
import { readCuboid } from './game-colliders';
import type * as Rapier from './module';
import type { Hit, Leg } from './slide';
import type { Solid } from './solid';

/** A path that closes on a surface by less than this share of its length runs along it. */
const PARALLEL = 1e-9;
/** An overlap of up to this share of a body's thickness is left to Rapier. Floors and their seams make such overlaps. */
export const GIVE = 0.1;

const poseA = /* @__PURE__ */ new Pose();
const poseB = /* @__PURE__ */ new Pose();
const poseFurther = /* @__PURE__ */ new Pose();
const relative = /* @__PURE__ */ scratch();
const delta = /* @__PURE__ */ scratch();
const contact = /* @__PURE__ */ new Contact();

/** Ties go to the lower id, and to an entity before one of the game's colliders. */
export function earlier(a: Hit | undefined, b: Hit | undefined): Hit | undefined {
  if (!a || !b) return a ?? b;
  if (a.delay !== b.delay) return a.delay < b.delay ? a : b;
  return b.solid && (!a.solid || b.solid.definition.id < a.solid.definition.id) ? b : a;
}

/** Rapier keeps a collider's memberships in the high 16 bits, and the groups that it accepts in the low 16. */
const groupsAgree = (a: number, b: number): boolean => ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;

/** Whether the game's settings on two colliders let them push each other. */
export function canPush(a: Rapier.Collider, b: Rapier.Collider): boolean {
  return (
    [a, b].every(
      (collider) => collider.isEnabled() && !collider.isSensor() && collider.parent()?.isEnabled() !== false,
    ) &&
    groupsAgree(a.collisionGroups(), b.collisionGroups()) &&
    groupsAgree(a.solverGroups(), b.solverGroups())
  );
}

/** When to measure a hit's overlap: by then a wall is twice {@link GIVE} deep, and a seam no deeper than before. */
export function probeDelay({ thickness }: Collider, { delay, closing }: Hit, elapsed: number): number {
  return Math.min(1 - elapsed, delay + (2 * GIVE * thickness) / closing);
}

/** The hit of a convex part at `poseA` on another at `poseB`, which it approaches at `relative`. */
function hitOnPart(part: Collider, other: Collider, elapsed: number): Hit | undefined {
  const { dimensions } = part.space;
  scale(delta, relative, 1 - elapsed, dimensions);
  const fraction = sweep(part, poseA, delta, other, poseB, contact);
  const closing = dot(relative, contact.normal, dimensions);
  if (fraction > 1 || closing <= PARALLEL * Math.sqrt(dot(relative, relative, dimensions))) return undefined;
  const hit = { delay: fraction * (1 - elapsed), normal: Array.from(contact.normal), closing };
  addScaled(poseFurther.position, poseA.position, relative, probeDelay(part, hit, elapsed), dimensions);
  return separation(part, poseFurther, other, poseB, contact) < -GIVE * part.thickness ? hit : undefined;
}

/** The convex parts of the collider at `poseB` that one at `poseA` may meet, as it approaches at `relative`. */
function partsAlong({ reach }: Collider, { parts, triangles }: Collider): readonly Collider[] {
  if (!triangles) return parts;
  const found: Collider[] = [];
  addScaled(delta, poseA.position, poseB.position, -1, 3);
  triangles.along(delta, [reach, reach, reach], relative, (triangle) => Math.sign(found.push(triangle)));
  return found;
}

export function hitOnSolid(solid: Solid, leg: Leg, other: Solid, { start }: Motion): Hit | undefined {
  const { dimensions } = solid.shape.space;
  poseA.moveTo(leg.from, 0, dimensions);
  poseB.unturn();
  if (other.definition.body === 'static') poseB.moveTo(other.definition.position, 0, dimensions);
  else poseB.moveTo(start, other.slot * dimensions, dimensions);
  addScaled(poseB.position, poseB.position, other.travel, leg.elapsed, dimensions);
  addScaled(relative, leg.velocity, other.travel, -1, dimensions);
  let first: Hit | undefined;
  // Part by part, or the floor of a hollow shape would hide its wall.
  for (const [i, part] of solid.shape.parts.entries()) {
    for (const [j, otherPart] of partsAlong(part, other.shape).entries()) {
      const hit = hitOnPart(part, otherPart, leg.elapsed);
      if (hit && canPush(solid.colliders[i]!, other.colliders[other.shape.triangles ? 0 : j]!))
        first = earlier(first, { ...hit, solid: other });
    }
  }
  return first;
}

/** Rapier's own cast is in 32 bits. On a long wall its normal is askew, and now and then it misses. */
export function hitOnCuboid(part: Collider, leg: Leg, cuboid: Rapier.Collider): Hit | undefined {
  poseA.moveTo(leg.from, 0, part.space.dimensions);
  copy(relative, leg.velocity, part.space.dimensions);
  return hitOnPart(part, readCuboid(cuboid, part.space, poseB), leg.elapsed);
}
