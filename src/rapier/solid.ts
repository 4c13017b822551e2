import { addScaled, dot, scratch } from '../geometry/arithmetic';
import type { Collider } from '../geometry/shapes';
import { Contact, separation } from '../geometry/queries/contact';
import { Pose } from '../geometry/pose';
import type { Doubles } from '../geometry/buffers';
import { sweep } from '../geometry/queries/sweep';
import type { Motion } from '../world';
import type { PhysicsBody } from '../world';
import type * as Rapier from './module';

/** A solid as both the world and Rapier know it. */
export interface Solid {
  readonly slot: number;
  definition: PhysicsBody;
  /** With its rotation built in. */
  shape: Collider;
  readonly body: Rapier.RigidBody;
  readonly colliders: readonly Rapier.Collider[];
  /** How far it wants to go in this tick. */
  readonly travel: Doubles;
  /** The solids that it was stopped at in this tick without Rapier's knowing, or that were stopped at it. */
  readonly struck: Set<Solid>;
}

const poseA = /* @__PURE__ */ new Pose();
const poseB = /* @__PURE__ */ new Pose();
const closing = /* @__PURE__ */ scratch();
const contact = /* @__PURE__ */ new Contact();

export function meet(a: PhysicsBody, b: PhysicsBody): boolean {
  const isLive = a.body === 'static' || b.body === 'static' || !(a.dead || b.dead);
  return isLive && (a.mask?.includes(b.layer) ?? true) && (b.mask?.includes(a.layer) ?? true);
}

/**
 * Where a mover and a solid near it pressed together in this tick, or touch at its end, if they did or do. Rapier's own
 * contacts will not serve: they are those of the step's start, and include some that it merely foresees.
 */
export function touchOf(
  a: Solid,
  b: Solid,
  { start, end }: Motion,
  wasPushed: boolean,
  skin: number,
): Contact | undefined {
  const { dimensions } = a.shape.space;
  poseA.moveTo(end, a.slot * dimensions, dimensions);
  poseB.moveTo(end, b.slot * dimensions, dimensions);
  if (separation(a.shape, poseA, b.shape, poseB, contact) <= skin) return contact;
  if (!wasPushed && (a.definition.body === 'dynamic' || b.definition.body === 'dynamic')) return undefined;
  poseA.moveTo(start, a.slot * dimensions, dimensions);
  if (b.definition.body !== 'static') poseB.moveTo(start, b.slot * dimensions, dimensions);
  addScaled(closing, a.travel, b.travel, -1, dimensions);
  const fraction = sweep(a.shape, poseA, closing, b.shape, poseB, contact);
  if (fraction > 1 || dot(closing, contact.normal, dimensions) <= 0) return undefined;
  addScaled(contact.point, contact.point, b.travel, fraction, dimensions);
  return contact;
}
