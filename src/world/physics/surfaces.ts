/**
 * The static surfaces that one body touches where it stands, with the seams between them smoothed over.
 *
 * Flush tiles hide each other's sides, yet each taken alone may answer with one. So a surface takes its neighbour's
 * normal whenever clearing the neighbour would clear it too. In a corridor, the corners on both sides can agree in that
 * way on a wall across it, so a normal is then dropped if all the surfaces that have it can do without it.
 */
import { addScaled, copy, dot, magnitudeOf, normalize, scale, scratch } from '../../geometry/arithmetic';
import { doubles, withCapacity, type Doubles } from '../../geometry/buffers';
import { Pose } from '../../geometry/pose';
import { Contact, gapAlong, Pair, separation } from '../../geometry/queries/contact';
import { PLANE, type Collider } from '../../geometry/shapes';
import { partsNear } from '../../geometry/shapes/body';
import { confine } from './half-spaces';
import type { Solids } from './solids';
import { toleranceOf } from './tolerance';

/** A convex part of a static, against a convex part of the body. */
export interface Surface {
  slot: number;
  own: Collider;
  part: Collider;
  readonly contact: Contact;
}

/** How far ahead to look, in thicknesses, to tell which face of a corner a body is heading onto. */
const PROBE = 1e-3;

/** Normals whose dot product is above this face the same way. */
const ALIKE = 1 - 1e-12;
/** A movement only brushes a surface if no more than this share of it points inwards. */
const BRUSHING = 1e-12;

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
  readonly #low = scratch();
  readonly #high = scratch();
  readonly #triangles: Collider[] = [];
  readonly #away = scratch();
  readonly #pair = new Pair();
  readonly #face = new Contact();
  #planes = doubles(0);
  /** For {@link #dropIfFalse}: the normal in doubt, the movement without it, and by surface the normal in its place. */
  readonly #doubted = scratch();
  readonly #freed = scratch();
  readonly #instead: Contact[] = [];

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
      const parts = colliders[other]!.triangles ? this.#trianglesNear(other, otherPose) : colliders[other]!.parts;
      for (const own of collider.parts) {
        for (const part of parts) {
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

  #trianglesNear(other: number, { position }: Pose): readonly Collider[] {
    addScaled(this.#low, this.#min, position, -1, 3);
    addScaled(this.#high, this.#max, position, -1, 3);
    return partsNear(this.#solids.colliders[other]!, this.#low, this.#high, this.#triangles);
  }

  /** Whether the list says all there is to know of a static: it touches the body, and both are convex. */
  accountsFor(slot: number, other: number): boolean {
    const { colliders } = this.#solids;
    if (colliders[slot]!.parts.length + colliders[other]!.parts.length > 2 || colliders[other]!.triangles) return false;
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
    if (count < 2) return;
    let isInDoubt = false;
    for (let i = 0; i < count; i++) {
      const { slot, own, part, contact } = list[i]!;
      const cover = this.coverOf(own, part, this.poseOf(slot), contact) ?? this.#sharedFace(list[i]!);
      if (cover) this.#turn(list[i]!, cover.normal);
      isInDoubt ||= cover === this.#face;
    }
    // Pressing on a floor of tiles, which is the commonest case, gives one normal and ends here.
    for (let i = 1; i < count; i++) isInDoubt ||= !this.#faces(i, list[0]!.contact.normal);
    if (!isInDoubt && dot(motion, list[0]!.contact.normal, this.#dimensions) > 0) return;
    // The normals that are in the way go first, so that a false one cannot take over a true one that is not.
    this.#dropFalseNormals(motion, true);
    // Among the rest that can happen, and a second look then finds the false one alone.
    if (this.#dropFalseNormals(motion, false)) this.#dropFalseNormals(motion, false);
  }

  /** Returns whether it dropped any. */
  #dropFalseNormals(motion: Doubles, inTheWay: boolean): boolean {
    let hasDropped = false;
    for (let i = 0; i < this.count; i++) {
      const { normal } = this.list[i]!.contact;
      // What takes the place of a false normal may be false too, once for each axis.
      for (let tries = 0; tries < this.#dimensions; tries++) {
        let first = 0;
        while (first < i && !this.#faces(first, normal)) first++;
        if (first < i || dot(motion, normal, this.#dimensions) > 0 !== inTheWay || !this.#dropIfFalse(i, motion)) break;
        hasDropped = true;
      }
    }
    return hasDropped;
  }

  #faces(index: number, normal: Doubles): boolean {
    return dot(this.list[index]!.contact.normal, normal, this.#dimensions) > ALIKE;
  }

  #turn({ slot, own, part, contact }: Surface, normal: Doubles): void {
    copy(contact.normal, normal, this.#dimensions);
    contact.distance = gapAlong(own, this.pose, part, this.poseOf(slot), normal);
  }

  /**
   * Replaces the normal of one surface, and of the later ones that share it, if each of them lies behind some other
   * surface or is only brushed by the movement that the others allow. One true face among them keeps it.
   */
  #dropIfFalse(first: number, motion: Doubles): boolean {
    const { list, count, pose } = this;
    const dimensions = this.#dimensions;
    const doubted = this.#doubted;
    const freed = this.#freed;
    copy(doubted, list[first]!.contact.normal, dimensions);
    let isFreed = false;
    let isPressed = true;
    for (let i = first; i < count; i++) {
      if (!this.#faces(i, doubted)) continue;
      const { slot, own, part, contact } = list[i]!;
      const { normal } = (this.#instead[i] ??= new Contact());
      let cover: Contact | undefined;
      for (let other = 0; other < count && !cover; other++) {
        if (this.#faces(other, doubted)) continue;
        const candidate = list[other]!.contact;
        const gap = gapAlong(own, pose, part, this.poseOf(slot), candidate.normal);
        if (gap >= Math.min(candidate.distance, 0) - this.tolerance) cover = candidate;
      }
      copy(normal, (cover ?? contact).normal, dimensions);
      if (cover) continue;
      if (!isFreed) {
        // A body that is not heading that way may yet be pushed there.
        isPressed = dot(motion, doubted, dimensions) > 0;
        copy(freed, isPressed ? motion : doubted, dimensions);
        this.confine(freed, false, doubted);
        isFreed = true;
      }
      const rounding = BRUSHING * magnitudeOf(freed, dimensions);
      if (dot(freed, doubted, dimensions) <= rounding) return false;
      this.#instead[i]!.distance = contact.distance;
      faceForward(own, pose, freed, part, this.poseOf(slot), this.#instead[i]!);
      if (dot(freed, normal, dimensions) > rounding) return false;
    }
    if (!isPressed && !this.#isMouth(first, motion)) return false;
    for (let i = first; i < count; i++) if (this.#faces(i, doubted)) this.#turn(list[i]!, this.#instead[i]!.normal);
    return true;
  }

  /** Whether each new normal that would replace the doubted one has an opposite, as at the mouth of a corridor. */
  #isMouth(first: number, motion: Doubles): boolean {
    const dimensions = this.#dimensions;
    for (let i = first; i < this.count; i++) {
      if (!this.#faces(i, this.#doubted)) continue;
      const { normal } = this.#instead[i]!;
      let isAccounted = false;
      for (let other = 0; other < this.count && !isAccounted; other++) {
        const isDoubted = other >= first && this.#faces(other, this.#doubted);
        const cosine = dot((isDoubted ? this.#instead[other]! : this.list[other]!.contact).normal, normal, dimensions);
        isAccounted = cosine < -ALIKE || (cosine > ALIKE && !isDoubted);
      }
      if (!isAccounted || dot(motion, normal, dimensions) > BRUSHING * magnitudeOf(motion, dimensions)) return false;
    }
    return true;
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
      if (this.#faces(i, contact.normal)) continue;
      scale(this.#away, other.contact.normal, -1, dimensions);
      copy(face.normal, contact.normal, dimensions);
      faceForward(own, this.pose, this.#away, part, this.poseOf(slot), face);
      if (gapAlong(other.own, this.pose, other.part, this.poseOf(other.slot), face.normal) >= -this.tolerance)
        return face;
    }
    return undefined;
  }

  /**
   * Cuts a movement down to what goes no deeper into any surface, or with `isOut` to what also leaves them all.
   * @param ignored - The surfaces with this normal do not count.
   */
  confine(motion: Doubles, isOut: boolean, ignored?: Doubles): boolean {
    const dimensions = this.#dimensions;
    const length = this.count * (dimensions + 1);
    if (length > this.#planes.length) this.#planes = withCapacity(this.#planes, length);
    const planes = this.#planes;
    let at = 0;
    for (let i = 0; i < this.count; i++) {
      if (ignored && this.#faces(i, ignored)) continue;
      const { normal, distance } = this.list[i]!.contact;
      for (let axis = 0; axis < dimensions; axis++) planes[at++] = normal[axis]!;
      planes[at++] = isOut ? distance : 0;
    }
    return confine(motion, planes, 0, at, dimensions);
  }
}
