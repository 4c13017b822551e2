/**
 * The static surfaces that one body touches where it stands, with the seams between them smoothed over.
 *
 * Flush tiles hide each other's sides, yet each taken alone may answer with one. So a surface takes its neighbour's
 * normal whenever clearing the neighbour would clear it too.
 */
import { addScaled, copy, dot, magnitudeOf, normalize, scale, scratch, toleranceAt } from '../../geometry/arithmetic';
import { doubles, withCapacity, type Doubles } from '../../geometry/buffers';
import { Pose } from '../../geometry/pose';
import { Contact, gapAlong, Pair, separation } from '../../geometry/queries/contact';
import { PLANE, type Collider } from '../../geometry/shapes';
import { confine } from './half-spaces';
import type { Solids } from './solids';

/** A convex part of a static, against a convex part of the body. */
export interface Surface {
  slot: number;
  own: Collider;
  part: Collider;
  readonly contact: Contact;
}

/** How far ahead to look, in thicknesses, to tell which face of a corner a body is heading onto. */
const PROBE = 1e-3;

const probePose = /* @__PURE__ */ new Pose();
const probeContact = /* @__PURE__ */ new Contact();
const heading = /* @__PURE__ */ scratch();

/**
 * Corner against corner has many normals. This takes the one that holds a moment later, as `a` moves along `motion`,
 * so that a box which is flush with a ledge slides onto it.
 */
export function faceForward(
  a: Collider,
  poseA: Pose,
  motion: Doubles,
  b: Collider,
  poseB: Pose,
  contact: Contact,
): void {
  const { dimensions } = a.space;
  if (b.form === PLANE) return;
  if (a.radius + b.radius > 0) {
    // A round shape has one normal, which is in doubt only when it just grazes an edge.
    const headOn = dot(motion, contact.normal, dimensions);
    if (headOn <= 0 || headOn > PROBE * magnitudeOf(motion, dimensions)) return;
  }
  copy(heading, motion, dimensions);
  if (normalize(heading, dimensions) === 0) return;
  addScaled(probePose.position, poseA.position, heading, PROBE * Math.min(a.thickness, b.thickness), dimensions);
  separation(a, probePose, b, poseB, probeContact);
  if (
    gapAlong(a, poseA, b, poseB, probeContact.normal) >=
    Math.min(contact.distance, 0) - toleranceOf(poseA, dimensions)
  ) {
    copy(contact.normal, probeContact.normal, dimensions);
  }
}

/** A depth that rounding alone can explain, for a body at this pose. */
export function toleranceOf(pose: Pose, dimensions: number): number {
  return 2 * toleranceAt(magnitudeOf(pose.position, dimensions));
}

export class Surfaces {
  /** Where the body stands. */
  readonly pose = new Pose();
  /** The first {@link count} are current, in order of id. */
  readonly list: Surface[] = [];
  count = 0;
  /** Of the deepest overlap, or 0 if none is more than rounding. */
  depth = 0;
  tolerance = 0;

  readonly #solids: Solids;
  readonly #dimensions: number;
  readonly #staticPose = new Pose();
  readonly #min = scratch();
  readonly #max = scratch();
  readonly #away = scratch();
  readonly #pair = new Pair();
  readonly #face = new Contact();
  #planes = doubles(0);

  constructor(solids: Solids) {
    this.#solids = solids;
    this.#dimensions = solids.space.dimensions;
  }

  poseOf(slot: number): Pose {
    return this.#staticPose.moveTo(this.#solids.positions, slot * this.#dimensions, this.#dimensions);
  }

  /** Finds what the body in a slot touches at {@link pose}. */
  gather(slot: number): void {
    const { pose, list } = this;
    const { colliders, statics, ids } = this.#solids;
    const collider = colliders[slot]!;
    this.count = this.depth = 0;
    this.tolerance = toleranceOf(pose, this.#dimensions);
    for (let i = 0; i < this.#dimensions; i++) {
      this.#min[i] = pose.position[i]! + collider.min[i]! - 4 * this.tolerance;
      this.#max[i] = pose.position[i]! + collider.max[i]! + 4 * this.tolerance;
    }
    for (let found = statics.query(this.#min, this.#max); found-- > 0;) {
      const other = statics.found[found]!;
      if (!this.#solids.meet(slot, other)) continue;
      const otherPose = this.poseOf(other);
      for (const own of collider.parts) {
        for (const part of colliders[other]!.parts) {
          let at = this.count;
          const surface = (list[at] ??= { slot, own, part, contact: new Contact() });
          const depth = -separation(own, pose, part, otherPose, surface.contact, this.#pair);
          // A little more generous than a sweep, so that whatever one finds touching at its outset is listed here.
          const tolerance = 2 * this.#pair.tolerance;
          if (depth < -tolerance) continue;
          this.count++;
          this.tolerance = Math.max(this.tolerance, tolerance);
          surface.slot = other;
          surface.own = own;
          surface.part = part;
          if (depth > tolerance && depth > this.depth) this.depth = depth;
          for (; at > 0 && ids[list[at - 1]!.slot]! > ids[other]!; at--) list[at] = list[at - 1]!;
          list[at] = surface;
        }
      }
    }
  }

  /** Whether the list says all there is to know of a static: it touches the body, and both are convex. */
  accountsFor(slot: number, other: number): boolean {
    const { colliders } = this.#solids;
    if (colliders[slot]!.parts.length + colliders[other]!.parts.length > 2) return false;
    for (let i = 0; i < this.count; i++) if (this.list[i]!.slot === other) return true;
    return false;
  }

  /** Settles the normals for a body that is about to make this movement. */
  smooth(motion: Doubles): void {
    const { list, count } = this;
    for (let i = 0; i < count; i++) {
      const { slot, own, part, contact } = list[i]!;
      faceForward(own, this.pose, motion, part, this.poseOf(slot), contact);
    }
    for (let i = 0; i < count && count > 1; i++) {
      const { slot, own, part, contact } = list[i]!;
      const cover = this.coverOf(own, part, this.poseOf(slot), contact) ?? this.#sharedFace(list[i]!);
      if (!cover) continue;
      copy(contact.normal, cover.normal, this.#dimensions);
      contact.distance = gapAlong(own, this.pose, part, this.poseOf(slot), cover.normal);
    }
  }

  /** A surface that a part lies wholly behind, other than one that faces the same way as `except`. */
  coverOf(own: Collider, part: Collider, partPose: Pose, except?: Contact): Contact | undefined {
    for (let i = 0; i < this.count; i++) {
      const { contact } = this.list[i]!;
      if (except && (except === contact || dot(except.normal, contact.normal, this.#dimensions) === 1)) continue;
      const gap = gapAlong(own, this.pose, part, partPose, contact.normal);
      if (gap >= Math.min(contact.distance, 0) - this.tolerance) return contact;
    }
    return undefined;
  }

  /** A tip that stands on a seam meets two corners and no face. Backing away from one shows the face they share. */
  #sharedFace({ slot, own, part, contact }: Surface): Contact | undefined {
    const dimensions = this.#dimensions;
    const face = this.#face;
    if (own.radius + part.radius > 0) return undefined;
    for (let i = 0; i < this.count; i++) {
      const other = this.list[i]!;
      if (dot(other.contact.normal, contact.normal, dimensions) > 1 - 1e-12) continue;
      scale(this.#away, other.contact.normal, -1, dimensions);
      copy(face.normal, contact.normal, dimensions);
      faceForward(own, this.pose, this.#away, part, this.poseOf(slot), face);
      if (gapAlong(other.own, this.pose, other.part, this.poseOf(other.slot), face.normal) >= -this.tolerance)
        return face;
    }
    return undefined;
  }

  /** Cuts a movement down to what goes no deeper into any surface, or with `isOut` to what also leaves them all. */
  confine(motion: Doubles, isOut: boolean): boolean {
    const dimensions = this.#dimensions;
    const length = this.count * (dimensions + 1);
    if (length > this.#planes.length) this.#planes = withCapacity(this.#planes, length);
    const planes = this.#planes;
    for (let i = 0, at = 0; i < this.count; i++) {
      const { normal, distance } = this.list[i]!.contact;
      for (let axis = 0; axis < dimensions; axis++) planes[at++] = normal[axis]!;
      planes[at++] = isOut ? distance : 0;
    }
    return confine(motion, planes, 0, length, dimensions);
  }
}
