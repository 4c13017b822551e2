/**
 * Takes one mover through the statics. This has the last word on every path, which is why nothing passes through one.
 *
 * A path is a run of straight legs. Each is the movement still wanted, less what the touching surfaces forbid, and
 * ends at the next static in the way. A body that is not dynamic only notes what it meets.
 */
import { addScaled, clear, copy, dot, magnitudeOf, scale, scratch, setAxis, TOUCH } from '../../geometry/arithmetic';
import type { Doubles } from '../../geometry/buffers';
import { Contact } from '../../geometry/queries/contact';
import { sweep } from '../../geometry/queries/sweep';
import type { Pose } from '../../geometry/pose';
import { BOX, PLANE, support, type Collider } from '../../geometry/shapes';
import { escape } from './escape';
import type { Paths } from './paths';
import type { Motion } from './physics';
import { SlotRecords } from './slot-records';
import type { Solids } from './solids';
import { Surfaces } from './surfaces';
import { toleranceOf } from './tolerance';

/** A body that needs more legs than this stops where the last one ends. */
const MAX_LEGS = 32;
/** A movement presses on a surface if more than this share of it points inwards. */
const PRESSING = 1e-12;

export class Slider {
  readonly #solids: Solids;
  readonly #paths: Paths;
  readonly #dimensions: number;
  readonly #surfaces: Surfaces;
  /** For each mover, the statics that it met: slot, distance, point and normal. */
  readonly #met: SlotRecords;
  readonly #contact = new Contact();

  #slot = 0;
  #fraction = 0;
  /** Where the body would end if nothing more were in its way, and how far statics have moved that so far. */
  readonly #goal = scratch();
  readonly #detour = scratch();
  /** The present leg: the movement wanted, the movement allowed, and where that ends. */
  readonly #wanted = scratch();
  readonly #step = scratch();
  readonly #target = scratch();
  /** The statics along the present leg. */
  readonly #ahead: number[] = [];
  #aheadCount = 0;
  readonly #centre = scratch();
  readonly #half = scratch();
  readonly #pushedGoal = scratch();
  /** The triangles of one mesh along the present leg. */
  readonly #triangles: Collider[] = [];
  readonly #fromMesh = scratch();

  constructor(solids: Solids, paths: Paths) {
    this.#solids = solids;
    this.#paths = paths;
    this.#dimensions = solids.space.dimensions;
    this.#surfaces = new Surfaces(solids);
    this.#met = new SlotRecords(2 + 2 * this.#dimensions);
  }

  begin(): void {
    this.#met.reset(this.#solids.capacity);
  }

  /** Works out a mover's path afresh, with the pushes that it has had so far. */
  slide(slot: number): void {
    const paths = this.#paths;
    const surfaces = this.#surfaces;
    const dimensions = this.#dimensions;
    const at = slot * dimensions;
    const pushedAt = paths.pushedAt[slot]!;
    const { position } = surfaces.pose.moveTo(paths.start, at, dimensions);
    const aim = paths.walls.has(slot) ? paths.aim : paths.end;
    for (let i = 0; i < dimensions; i++) {
      this.#goal[i] = paths.wish[at + i]!;
      this.#pushedGoal[i] = aim[at + i]! - paths.detour[at + i]!;
      this.#detour[i] = 0;
    }
    this.#slot = slot;
    this.#fraction = 0;
    this.#met.clear(slot);
    paths.bends.clear(slot);
    paths.walls.clear(slot);
    if (this.#solids.colliders[slot]!.triangles) return this.#carryMesh();
    surfaces.gather(slot);
    if (surfaces.depth > 0) this.#startInside();
    if (pushedAt <= 1) {
      if (pushedAt > 0) {
        this.#travel(pushedAt, false);
        paths.bend(slot, pushedAt, position);
      }
      if (paths.isHalted[slot]) copy(this.#goal, position, dimensions);
      else addScaled(this.#goal, this.#pushedGoal, this.#detour, 1, dimensions);
    }
    this.#travel(1, true);
    for (let i = 0; i < dimensions; i++) {
      paths.end[at + i] = position[i]!;
      paths.aim[at + i] = this.#goal[i]!;
      paths.detour[at + i] = this.#detour[i]!;
    }
  }

  /**
   * A short cut for the commonest slide: along a level floor or a wall that the body already touches, with no edge and
   * no other static in its range. Returns false, having changed nothing, if that is not the case.
   */
  glide(slot: number, floor: number, ranges: Doubles): boolean {
    const { colliders, isDynamic, statics } = this.#solids;
    const { start, end, aim, wish, pushedAt, isHalted, bends, walls } = this.#paths;
    const dimensions = this.#dimensions;
    const own = colliders[slot]!;
    if (this.#solids.isOneWay[floor] && !this.#solids.meet(slot, floor)) return false;
    const { form } = colliders[floor]!;
    const isPushed = pushedAt[slot] !== Infinity;
    if ((form !== BOX && form !== PLANE) || !isDynamic[slot] || isHalted[slot]) return false;
    if (isPushed && (pushedAt[slot] !== 0 || !walls.has(slot) || bends.has(slot))) return false;
    const at = slot * dimensions;
    const low = 2 * floor * dimensions;
    const high = low + dimensions;
    let axis = -1;
    for (let i = 0; i < dimensions; i++) {
      if (ranges[2 * at + i]! > statics.boxes[low + i]! && ranges[2 * at + dimensions + i]! < statics.boxes[high + i]!)
        continue;
      if (axis >= 0) return false;
      axis = i;
    }
    if (axis < 0) return false;
    const from = start[at + axis]!;
    const above = statics.boxes[high + axis]! - own.min[axis]!;
    const sign = Math.abs(from - above) <= TOUCH ? -1 : 1;
    const level = sign < 0 ? above : statics.boxes[low + axis]! - own.max[axis]!;
    const goal = isPushed ? aim : wish;
    const pressure = sign * (goal[at + axis]! - from);
    if (Math.abs(from - level) > TOUCH || pressure < 0) return false;

    const { normal, point } = this.#contact;
    setAxis(normal, axis, sign);
    support(own, this.#surfaces.pose, normal, 1, point);
    point[axis]! += sign * own.radius;
    walls.clear(slot);
    const wall = walls.add(slot);
    for (let i = 0; i < dimensions; i++) {
      end[at + i] = aim[at + i] = goal[at + i]!;
      point[i]! += start[at + i]!;
      walls.data[wall + i] = normal[i]!;
    }
    walls.data[wall + dimensions] = sign * (end[at + axis] = pressure > 0 ? level : from);
    this.#slot = slot;
    this.#met.clear(slot);
    this.#contact.distance = 0;
    this.#note(floor, this.#contact);
    return true;
  }

  /** The nearest free place for a body that begins the tick inside statics. */
  wayOut(slot: number): Doubles {
    const surfaces = this.#surfaces;
    surfaces.pose.moveTo(this.#paths.start, slot * this.#dimensions, this.#dimensions);
    surfaces.gather(slot);
    if (surfaces.depth > 0) escape(surfaces, slot, this.#solids.colliders[slot]!, this.#step);
    return surfaces.pose.position;
  }

  report(motion: Motion): void {
    const { data, from, to, stride } = this.#met;
    const contact = this.#contact;
    if (this.#met.isEmpty) return;
    for (const slot of this.#solids.awake.slots) {
      for (let at = from[slot]!; at < to[slot]!; at += stride) {
        contact.distance = data[at + 1]!;
        for (let i = 0; i < this.#dimensions; i++) {
          contact.point[i] = data[at + 2 + i]!;
          contact.normal[i] = data[at + 2 + this.#dimensions + i]!;
        }
        motion.touch(slot, data[at]!, contact);
      }
    }
  }

  /** Nothing stops a mesh. It notes the statics that it touches at its end or meets on the way, each taken whole. */
  #carryMesh(): void {
    const { colliders } = this.#solids;
    const { pose } = this.#surfaces;
    const own = colliders[this.#slot]!;
    // It goes backwards from its end, so that a static which it has just left can be told from one that it is on.
    addScaled(this.#step, pose.position, this.#goal, -1, 3);
    copy(pose.position, this.#goal, 3);
    this.#surfaces.count = 0;
    this.#surfaces.tolerance = toleranceOf(pose, 3);
    this.#findAhead();
    for (let i = 0; i < this.#aheadCount; i++) {
      const other = this.#ahead[i]!;
      const hit = sweep(own, pose, this.#step, colliders[other]!, this.#surfaces.poseOf(other), this.#contact);
      if (hit < 1 - 1e-6) this.#note(other, this.#contact);
    }
  }

  #startInside(): void {
    const slot = this.#slot;
    if (!this.#solids.isDynamic[slot]) return;
    const surfaces = this.#surfaces;
    const dimensions = this.#dimensions;
    const wanted = this.#wanted;
    const out = this.#step;
    addScaled(wanted, this.#goal, surfaces.pose.position, -1, dimensions);
    surfaces.smooth(clear(out));
    for (let i = 0; i < surfaces.count; i++) {
      const { slot: other, contact } = surfaces.list[i]!;
      if (contact.distance < -surfaces.tolerance) this.#note(other, contact);
    }
    escape(surfaces, slot, this.#solids.colliders[slot]!, out);
    const squared = dot(out, out, dimensions);
    if (squared === 0) return;
    this.#paths.bend(slot, 0, surfaces.pose.position);
    // What the body would have done by itself is not done twice.
    const share = Math.max(0, 1 - Math.max(0, dot(wanted, out, dimensions)) / squared);
    scale(this.#detour, out, share, dimensions);
    addScaled(this.#goal, this.#goal, this.#detour, 1, dimensions);
  }

  /** Heads for the goal until a fraction of the tick. */
  #travel(until: number, isLast: boolean): void {
    const surfaces = this.#surfaces;
    const { position } = surfaces.pose;
    const dimensions = this.#dimensions;
    const slot = this.#slot;
    const goal = this.#goal;
    const step = this.#step;
    const target = this.#target;
    let wasDeflected = false;
    for (let leg = 1; ; leg++) {
      const fraction = this.#fraction;
      const isDeflected = this.#planLeg();
      if ((isDeflected || wasDeflected) && fraction > 0) this.#paths.bend(slot, fraction, position);
      wasDeflected = isDeflected;
      const whole = until === 1 ? 1 : (until - fraction) / (1 - fraction);
      const isMoving = magnitudeOf(step, dimensions) > 0;
      const share = isMoving ? this.#sweepLeg(whole) : whole;
      const isDone = share === whole || leg === MAX_LEGS;
      if (isLast && share === whole) this.#keepWalls(true);
      for (let i = 0; i < dimensions; i++) {
        position[i] = share === 1 ? target[i]! : position[i]! + step[i]! * share;
        // What the last leg loses is left in the aim: a push must overcome it to lift the body off its walls.
        if (isLast && share === whole) continue;
        const lost = isDone && share < whole ? position[i]! - goal[i]! : (target[i]! - goal[i]!) * share;
        goal[i]! += lost;
        this.#detour[i]! += lost;
      }
      this.#fraction = isDone ? until : Math.min(until, fraction + (1 - fraction) * share);
      if (isMoving || isDeflected) surfaces.gather(slot);
      if (isDone) break;
    }
    if (!isLast) return;
    surfaces.smooth(this.#wanted);
    for (let i = 0; i < surfaces.count; i++) this.#note(surfaces.list[i]!.slot, surfaces.list[i]!.contact);
    this.#keepWalls(false);
  }

  /** Sets the step and the target, and tells whether a surface turned them from the goal. */
  #planLeg(): boolean {
    const surfaces = this.#surfaces;
    const { position } = surfaces.pose;
    const dimensions = this.#dimensions;
    const wanted = this.#wanted;
    const step = this.#step;
    const target = this.#target;
    addScaled(wanted, this.#goal, position, -1, dimensions);
    copy(step, wanted, dimensions);
    copy(target, this.#goal, dimensions);
    if (surfaces.count === 0) return false;
    surfaces.smooth(wanted);
    const isDeflected = this.#solids.isDynamic[this.#slot] === 1 && surfaces.confine(step, false);
    for (let i = 0; i < dimensions; i++) if (step[i] !== wanted[i]) target[i] = position[i]! + step[i]!;
    for (let index = 0; index < surfaces.count; index++) {
      const { slot, contact } = surfaces.list[index]!;
      if (!this.#isPressing(contact)) continue;
      this.#note(slot, contact);
      if (!isDeflected || contact.distance < -surfaces.tolerance) continue;
      // Closing the last hair of a gap keeps round numbers round, and stops rounding from adding up over ticks.
      let gap = contact.distance;
      for (let i = 0; i < dimensions; i++) gap -= (target[i]! - position[i]!) * contact.normal[i]!;
      if (Math.abs(gap) <= surfaces.tolerance) addScaled(target, target, contact.normal, gap, dimensions);
    }
    return isDeflected;
  }

  /** Whether the body wants to go into a surface, and is not led away from it by another. */
  #isPressing({ normal }: Contact): boolean {
    const dimensions = this.#dimensions;
    const least = PRESSING * magnitudeOf(this.#wanted, dimensions);
    return dot(this.#wanted, normal, dimensions) > least && dot(this.#step, normal, dimensions) >= -least;
  }

  readonly #addAhead = (other: number): number => {
    if (this.#solids.meet(this.#slot, other) && !this.#surfaces.accountsFor(this.#slot, other)) {
      this.#ahead[this.#aheadCount++] = other;
    }
    return 1;
  };

  readonly #addTriangle = (triangle: Collider): number => {
    this.#triangles.push(triangle);
    return 1;
  };

  /** The convex parts of a static that may be along the present leg. */
  #partsAhead({ parts, triangles }: Collider, { position }: Pose): readonly Collider[] {
    if (!triangles) return parts;
    this.#triangles.length = 0;
    addScaled(this.#fromMesh, this.#centre, position, -1, 3);
    triangles.along(this.#fromMesh, this.#half, this.#step, this.#addTriangle);
    return this.#triangles;
  }

  #findAhead(): void {
    const { pose, tolerance } = this.#surfaces;
    const { min, max } = this.#solids.colliders[this.#slot]!;
    for (let i = 0; i < this.#dimensions; i++) {
      this.#centre[i] = pose.position[i]! + (min[i]! + max[i]!) / 2;
      this.#half[i] = (max[i]! - min[i]!) / 2 + 4 * tolerance;
    }
    this.#aheadCount = 0;
    this.#solids.statics.cast(this.#centre, this.#step, 1, this.#addAhead, this.#half);
  }

  /** Returns the share of the step, up to `whole`, that is clear. */
  #sweepLeg(whole: number): number {
    this.#findAhead();
    if (this.#aheadCount === 0) return whole;
    const share = this.#solids.isDynamic[this.#slot] ? this.#sweepAhead(whole, false) : whole;
    if (this.#surfaces.count > 0 || !this.#solids.isDynamic[this.#slot]) this.#sweepAhead(share, true);
    return share;
  }

  /** Finds the first static in the way or, if `isNoting`, notes those that the body presses on in passing. */
  #sweepAhead(share: number, isNoting: boolean): number {
    const surfaces = this.#surfaces;
    const { colliders, isDynamic } = this.#solids;
    const contact = this.#contact;
    for (let i = 0; i < this.#aheadCount; i++) {
      const other = this.#ahead[i]!;
      if (isNoting && this.#hasMet(other)) continue;
      const pose = surfaces.poseOf(other);
      const parts = this.#partsAhead(colliders[other]!, pose);
      for (const own of colliders[this.#slot]!.parts) {
        for (const part of parts) {
          if (isNoting && this.#hasMet(other)) break;
          // A part behind a surface that the body keeps to cannot be in its way, whatever its own sides say.
          let cover = surfaces.coverOf(own, part, pose);
          if (cover && !isDynamic[this.#slot] && dot(this.#step, cover.normal, this.#dimensions) > surfaces.tolerance) {
            cover = undefined;
          }
          if (isNoting ? (cover ? !this.#isPressing(cover) : isDynamic[this.#slot]) : cover) continue;
          const hit = sweep(own, surfaces.pose, this.#step, part, pose, contact);
          // What touches from the outset is among the surfaces already.
          if (hit === 0 || hit > share) continue;
          if (cover) copy(contact.normal, cover.normal, this.#dimensions);
          if (!isNoting) share = hit;
          else if (this.#isPressing(contact)) this.#note(other, contact);
        }
      }
    }
    return share;
  }

  #hasMet(other: number): boolean {
    const { data, from, to, stride } = this.#met;
    for (let at = from[this.#slot]!; at < to[this.#slot]!; at += stride) if (data[at] === other) return true;
    return false;
  }

  #note(other: number, contact: Contact): void {
    if (this.#hasMet(other)) return;
    const at = this.#met.add(this.#slot);
    const { data } = this.#met;
    data[at] = other;
    data[at + 1] = contact.distance < -this.#surfaces.tolerance ? contact.distance : 0;
    for (let i = 0; i < this.#dimensions; i++) {
      data[at + 2 + i] = contact.point[i]!;
      data[at + 2 + this.#dimensions + i] = contact.normal[i]!;
    }
  }

  /** Records the present surfaces as the body's walls. */
  #keepWalls(onlyPressed: boolean): void {
    const { walls } = this.#paths;
    const { list, count, pose } = this.#surfaces;
    const dimensions = this.#dimensions;
    for (let index = 0; index < count; index++) {
      const { contact } = list[index]!;
      if (onlyPressed && !this.#isPressing(contact)) continue;
      const at = walls.add(this.#slot);
      for (let i = 0; i < dimensions; i++) walls.data[at + i] = contact.normal[i]!;
      walls.data[at + dimensions] = dot(contact.normal, onlyPressed ? this.#target : pose.position, dimensions);
    }
  }
}
