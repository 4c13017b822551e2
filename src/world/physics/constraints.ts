/**
 * The contact constraints between movers that are near each other.
 *
 * A *pair* is a convex part of one mover and a convex part of another, the lower id first. Once their paths are found
 * to run into each other, the pair gets a *row*: the plane between them at that moment. Ends that keep to their own
 * sides of it can neither overlap nor have passed through each other.
 */
import { addScaled, clear, copy, dot, scratch, setAxis, toleranceAt, TOUCH } from '../../geometry/arithmetic';
import { doubles, withCapacity } from '../../geometry/buffers';
import { Pose } from '../../geometry/pose';
import { Contact, gapAlong, separation, touches } from '../../geometry/queries/contact';
import { sweep } from '../../geometry/queries/sweep';
import { BOX, type Collider } from '../../geometry/shapes';
import { sharedFace, staysClear } from './boxes';
import type { Paths } from './paths';
import type { Motion } from './physics';
import type { Solids } from './solids';
import { Stepper } from './stepper';
import { faceForward } from './surfaces';
import { toleranceOf } from './tolerance';
import { LevelContact } from './walking/level-contact';

// A row's fields. The normal runs from the first body to the second, and the point follows it.
/** The least that normal · (second end − first end) may be. */
export const BOUND = 0;
/** How far each dynamic body of the two has been pushed. */
export const PUSHED = 1;
const FRACTION = 2;
/** The order in which contacts take effect: by time, and head-on before glancing. Below 0, at once. */
export const TURN = 3;
/** 1 if the pair pressed together, whatever {@link PUSHED} says. */
export const PRESSED = 4;
const DISTANCE = 5;
export const NORMAL = 6;

export const ABSENT = -1;
const UNROUND = -2;
/** In place of a combination of parts: both bodies whole, met in steps. Each such pair can hold one more plane. */
const STEPPED = -1;
const STEPPED_PAIRS = 3;

/** About how long these take, in looks at a pair that needs nothing more. */
const STRETCH_EFFORT = 4;
const SWEEP_EFFORT = 20;

export class ContactConstraints {
  count = 0;
  /** The work of this tick so far, in looks at a pair. */
  effort = 0;
  /** Whether no pair had a row or a touch in the last tick that was reported. */
  wasQuiet = false;
  /** By pair: its two slots, and where its row is or {@link ABSENT}. */
  slots = new Int32Array(0);
  rowOf = new Int32Array(0);
  rows = doubles(0);

  readonly #solids: Solids;
  readonly #paths: Paths;
  readonly #dimensions: number;
  /** By pair: which of the combinations of parts it is. */
  #parts = new Int32Array(0);
  #used = 0;
  readonly #poseA = new Pose();
  readonly #poseB = new Pose();
  readonly #nextA = new Pose();
  readonly #nextB = new Pose();
  readonly #motion = scratch();
  readonly #axis = scratch();
  readonly #contact = new Contact();
  readonly #stepper: Stepper;
  readonly #level: LevelContact;

  constructor(solids: Solids, paths: Paths) {
    this.#solids = solids;
    this.#paths = paths;
    this.#level = new LevelContact(solids, paths);
    this.#stepper = new Stepper(solids, paths);
    this.#dimensions = solids.space.dimensions;
  }

  begin(): void {
    this.count = this.#used = this.effort = 0;
  }

  /** Takes on more movers that are near each other, given as two slots each. */
  add(near: Int32Array, count: number): void {
    const { colliders, isBall } = this.#solids;
    for (let i = 0; i < 2 * count; i += 2) {
      const a = near[i]!;
      const b = near[i + 1]!;
      const areBalls = isBall[a]! & isBall[b]!;
      const isStepped = !areBalls && (this.#solids.isStepped(a) || this.#solids.isStepped(b));
      const combinations =
        areBalls || (isStepped ? STEPPED_PAIRS : colliders[a]!.parts.length * colliders[b]!.parts.length);
      if (this.count + combinations > this.rowOf.length) {
        this.rowOf = withCapacity(this.rowOf, this.count + combinations);
        this.#parts = withCapacity(this.#parts, this.rowOf.length);
        this.slots = withCapacity(this.slots, 2 * this.rowOf.length);
      }
      for (let parts = 0; parts < combinations; parts++) {
        const pair = this.count++;
        this.slots[2 * pair] = a;
        this.slots[2 * pair + 1] = b;
        this.#parts[pair] = isStepped ? STEPPED : parts;
        this.rowOf[pair] = ABSENT;
      }
    }
  }

  /** Whether an overlap puts two movers well on the way through each other, when neither began the tick like that. */
  isIntrusion(overlap: number, a: number, b: number): boolean {
    return overlap > this.#deepFor(a, b) && !(this.#paths.isCrushed[a]! | this.#paths.isCrushed[b]!);
  }

  /** Whether a body that is in a contact passes a test. */
  anyInContact(test: (slot: number) => boolean): boolean {
    for (let side = 0; side < 2 * this.count; side++) {
      if (this.rowOf[side >> 1] !== ABSENT && test(this.slots[side]!)) return true;
    }
    return false;
  }

  #deepFor(a: number, b: number): number {
    return (this.#solids.thickness[a]! + this.#solids.thickness[b]!) / 2;
  }

  /** Returns a new row if a pair's present paths run into each other. It counts only once it is adopted. */
  find(pair: number, a: number, b: number): number {
    if (this.#parts[pair] === STEPPED) return this.#findInSteps(a, b);
    if (this.#solids.isCharacter[a]! & this.#solids.isCharacter[b]!) return this.#findLevel(a, b);
    const { isFast } = this.#paths;
    const flat = isFast[a]! | isFast[b]! ? UNROUND : this.#flatAxis(a, b);
    if (flat === ABSENT && this.#keepWellApart(a, b)) return ABSENT;
    return flat === UNROUND ? this.#findAlongPaths(pair, a, b) : this.#findForSlowBalls(pair, a, b, flat);
  }

  /** Whether the first two axes alone show that two balls on straight paths never touch. Most near pairs end here. */
  #keepWellApart(a: number, b: number): boolean {
    const { start, end } = this.#paths;
    const { thickness } = this.#solids;
    const atA = a * this.#dimensions;
    const atB = b * this.#dimensions;
    const reach = thickness[a]! + thickness[b]!;
    const x = start[atB]! - start[atA]!;
    const y = start[atB + 1]! - start[atA + 1]!;
    const squared = x * x + y * y;
    const closing = squared - x * (end[atB]! - end[atA]!) - y * (end[atB + 1]! - end[atA + 1]!);
    return squared - closing - Math.abs(closing) > 1.001 * reach * reach + TOUCH;
  }

  /**
   * Tells whether two movers meet as balls do. Upright capsules that are side by side do, if height is left out, so it
   * returns that axis for them, {@link ABSENT} for true balls and {@link UNROUND} for the rest.
   */
  #flatAxis(a: number, b: number): number {
    const { isBall, trunks, upAxis } = this.#solids;
    if (isBall[a]! & isBall[b]!) return ABSENT;
    const { start, end } = this.#paths;
    const atA = a * this.#dimensions + upAxis;
    const atB = b * this.#dimensions + upAxis;
    const rise = Math.max(Math.abs(start[atB]! - start[atA]!), Math.abs(end[atB]! - end[atA]!));
    return rise <= trunks[a]! + trunks[b]! ? upAxis : UNROUND;
  }

  /** How far above the middle of `a` two upright capsules touch: half way up the height that they share. */
  #sharedHeight(a: number, b: number): number {
    const { trunks, upAxis } = this.#solids;
    const { end } = this.#paths;
    const rise = end[b * this.#dimensions + upAxis]! - end[a * this.#dimensions + upAxis]!;
    return (Math.max(-trunks[a]!, rise - trunks[b]!) + Math.min(trunks[a]!, rise + trunks[b]!)) / 2;
  }

  adopt(pair: number, a: number, b: number, row: number): void {
    const { isDynamic } = this.#solids;
    const paths = this.#paths;
    const isFast = paths.isFast[a]! | paths.isFast[b]!;
    // A slow body's push is spread over the whole tick, which spares a crowd a bend in every path.
    const fraction = isFast ? this.rows[row + FRACTION]! : 0;
    this.rowOf[pair] = row;
    if (isDynamic[a]) paths.pushFrom(a, fraction);
    if (isDynamic[b]) paths.pushFrom(b, fraction);
    if (isDynamic[a]! | isDynamic[b]!) paths.isFast[a] = paths.isFast[b] = isFast;
    else this.rows[row + PRESSED] = 1;
  }

  /** How far the ends of two movers are past their row's plane. */
  overlapOf(row: number, a: number, b: number): number {
    const { rows } = this;
    const { end } = this.#paths;
    const dimensions = this.#dimensions;
    const atA = a * dimensions;
    const atB = b * dimensions;
    let apart =
      rows[row + NORMAL]! * (end[atB]! - end[atA]!) + rows[row + NORMAL + 1]! * (end[atB + 1]! - end[atA + 1]!);
    for (let i = 2; i < dimensions; i++) apart += rows[row + NORMAL + i]! * (end[atB + i]! - end[atA + i]!);
    return rows[row + BOUND]! - apart;
  }

  report(motion: Motion): void {
    const { slots, rowOf, rows } = this;
    const dimensions = this.#dimensions;
    const contact = this.#contact;
    let lastA = ABSENT;
    let lastB = ABSENT;
    this.wasQuiet = this.#used === 0;
    for (let pair = 0; pair < this.count; pair++) {
      const a = slots[2 * pair]!;
      const b = slots[2 * pair + 1]!;
      if (a === lastA && b === lastB) continue;
      const row = rowOf[pair]!;
      if (row !== ABSENT && this.#hasPressed(row, a, b)) {
        contact.distance = rows[row + DISTANCE]!;
        for (let i = 0; i < dimensions; i++) {
          contact.normal[i] = rows[row + NORMAL + i]!;
          contact.point[i] = rows[row + NORMAL + dimensions + i]!;
        }
      } else if (!this.#touchAtEnd(pair, a, b)) continue;
      this.wasQuiet = false;
      motion.touch((lastA = a), (lastB = b), contact);
    }
  }

  /** A contact that came after either path had been changed is in doubt, and counts only if it still holds. */
  #hasPressed(row: number, a: number, b: number): boolean {
    const { rows } = this;
    const { pushedAt } = this.#paths;
    if (rows[row + FRACTION]! <= Math.min(pushedAt[a]!, pushedAt[b]!)) return true;
    return rows[row + PUSHED]! + rows[row + PRESSED]! > 0 && this.overlapOf(row, a, b) > -this.#deepFor(a, b) / 4;
  }

  #touchAtEnd(pair: number, a: number, b: number): boolean {
    const { thickness } = this.#solids;
    const { end } = this.#paths;
    const dimensions = this.#dimensions;
    const flat = this.#flatAxis(a, b);
    if (flat !== UNROUND) {
      const { normal, point } = this.#contact;
      const reach = thickness[a]! + thickness[b]!;
      let squared = 0;
      for (let i = 0; i < dimensions; i++) {
        const between = i === flat ? 0 : end[b * dimensions + i]! - end[a * dimensions + i]!;
        squared += between * between;
      }
      // Most near pairs end here.
      if (squared > 1.01 * reach * reach) return false;
      let magnitude = 8 * reach;
      for (let i = 0; i < dimensions; i++) {
        magnitude += Math.abs((point[i] = end[a * dimensions + i]!));
        normal[i] = i === flat ? 0 : end[b * dimensions + i]! - point[i]!;
      }
      const length = Math.sqrt(squared);
      if (length - reach > toleranceAt(magnitude)) return false;
      if (length > reach / 2) {
        const depth = thickness[a]! + (this.#contact.distance = length - reach) / 2;
        for (let i = 0; i < dimensions; i++) point[i]! += (normal[i]! /= length) * depth;
        if (flat !== ABSENT) point[flat]! += this.#sharedHeight(a, b);
        return true;
      }
    }
    const partA = this.#partOf(pair, a, b, true);
    const partB = this.#partOf(pair, a, b, false);
    this.#poseA.moveTo(end, a * dimensions, dimensions);
    this.#poseB.moveTo(end, b * dimensions, dimensions);
    if (!touches(partA, this.#poseA, partB, this.#poseB)) return false;
    separation(partA, this.#poseA, partB, this.#poseB, this.#contact);
    return true;
  }

  #partOf(pair: number, a: number, b: number, isFirst: boolean): Collider {
    const both = this.#parts[pair]!;
    if (both === 0) return this.#solids.colliders[isFirst ? a : b]!.parts[0]!;
    const { parts } = this.#solids.colliders[b]!;
    if (both === STEPPED) return this.#solids.colliders[isFirst ? a : b]!;
    return isFirst ? this.#solids.colliders[a]!.parts[(both / parts.length) | 0]! : parts[both % parts.length]!;
  }

  #addRow(bound: number, fraction: number, turn: number, distance: number): number {
    const row = this.#used;
    this.#used += NORMAL + 2 * this.#dimensions;
    if (this.#used > this.rows.length) this.rows = withCapacity(this.rows, this.#used);
    const { rows } = this;
    rows[row + BOUND] = bound;
    rows[row + PUSHED] = rows[row + PRESSED] = 0;
    rows[row + FRACTION] = fraction;
    rows[row + TURN] = turn;
    rows[row + DISTANCE] = distance < -2 * TOUCH ? distance : 0;
    return row;
  }

  /** The row is square to the whole push, and passes through where that leaves the dynamic body. */
  #findInSteps(a: number, b: number): number {
    const { isDynamic } = this.#solids;
    const stepper = this.#stepper;
    if (!(isDynamic[a] ? stepper.push(a, b) : isDynamic[b] && stepper.push(b, a))) return ABSENT;
    const row = this.#addRow(0, 0, ABSENT, 0);
    for (let i = 0; i < this.#dimensions; i++) {
      this.rows[row + NORMAL + i] = isDynamic[a] ? 0 - stepper.direction[i]! : stepper.direction[i]!;
      this.rows[row + NORMAL + this.#dimensions + i] = stepper.contact.point[i]!;
    }
    this.rows[row + BOUND] = stepper.distance - this.overlapOf(row, a, b);
    this.rows[row + FRACTION] = stepper.fraction;
    return row;
  }

  #findLevel(a: number, b: number): number {
    if (!this.#level.find(a, b)) return ABSENT;
    const { bound, contact } = this.#level;
    if (-contact.distance > this.#deepFor(a, b)) this.#paths.isCrushed[a] = this.#paths.isCrushed[b] = 1;
    return this.#addContact(bound, 0, ABSENT, contact);
  }

  #addContact(bound: number, fraction: number, turn: number, { normal, point, distance }: Contact): number {
    const row = this.#addRow(bound, fraction, turn, distance);
    for (let i = 0; i < this.#dimensions; i++) {
      this.rows[row + NORMAL + i] = normal[i]!;
      this.rows[row + NORMAL + this.#dimensions + i] = point[i]!;
    }
    return row;
  }

  /** The crowd's case: a quadratic along straight paths. */
  #findForSlowBalls(pair: number, a: number, b: number, flat: number): number {
    const { start, end } = this.#paths;
    const { thickness } = this.#solids;
    const dimensions = this.#dimensions;
    const atA = a * dimensions;
    const atB = b * dimensions;
    const reach = thickness[a]! + thickness[b]!;
    let apartSquared = 0;
    let closing = 0;
    let speedSquared = 0;
    for (let i = 0; i < dimensions; i++) {
      if (i === flat) continue;
      const apart = start[atB + i]! - start[atA + i]!;
      const change = end[atB + i]! - end[atA + i]! - apart;
      apartSquared += apart * apart;
      closing -= apart * change;
      speedSquared += change * change;
    }
    const clearance = apartSquared - reach * reach;
    // The squared distance falls by no more than twice `closing`.
    if (clearance > 0 && clearance > 2 * closing) return ABSENT;
    if (apartSquared < (reach * reach) / 4) this.#paths.isCrushed[a] = this.#paths.isCrushed[b] = 1;
    if (apartSquared < 1e-200) return speedSquared < reach * reach ? this.#findAlongPaths(pair, a, b) : ABSENT;
    let fraction = 0;
    if (clearance > reach * TOUCH) {
      const discriminant = closing * closing - speedSquared * clearance;
      if (discriminant <= 0) return ABSENT;
      fraction = clearance / (closing + Math.sqrt(discriminant));
      if (fraction >= 1) return ABSENT;
    }
    const normal = this.#axis;
    let squared = 0;
    let height = 0;
    for (let i = 0; i < dimensions; i++) {
      const apart = start[atB + i]! - start[atA + i]!;
      const finallyApart = end[atB + i]! - end[atA + i]!;
      const part = (normal[i] = i === flat ? 0 : apart + (finallyApart - apart) * fraction);
      squared += part * part;
      height += part * finallyApart;
    }
    const length = Math.sqrt(squared);
    if (reach - height / length <= TOUCH) return ABSENT;
    const row = this.#addRow(reach, fraction, ABSENT, length - reach);
    const depth = thickness[a]! + (length - reach) / 2;
    for (let i = 0; i < dimensions; i++) {
      const part = (this.rows[row + NORMAL + i] = normal[i]! / length);
      const centre = start[atA + i]! + (end[atA + i]! - start[atA + i]!) * fraction;
      this.rows[row + NORMAL + dimensions + i] = centre + part * depth;
    }
    if (flat !== ABSENT) this.rows[row + NORMAL + dimensions + flat]! += this.#sharedHeight(a, b);
    return row;
  }

  /** Sets the poses and the motion for the straight stretch that begins at a fraction, and returns where it ends. */
  #takeStretch(a: number, b: number, from: number): number {
    const paths = this.#paths;
    const dimensions = this.#dimensions;
    const fromA = this.#poseA.position;
    const fromB = this.#poseB.position;
    const toA = this.#nextA.position;
    const toB = this.#nextB.position;
    let to = 1;
    this.effort += STRETCH_EFFORT;
    if (paths.bends.has(a) || paths.bends.has(b)) {
      this.effort += STRETCH_EFFORT;
      to = Math.min(paths.nextBend(a, from), paths.nextBend(b, from));
      paths.positionAt(a, from, fromA);
      paths.positionAt(b, from, fromB);
      paths.positionAt(a, to, toA);
      paths.positionAt(b, to, toB);
    } else {
      const { start, end } = paths;
      for (let i = 0, atA = a * dimensions, atB = b * dimensions; i < dimensions; i++, atA++, atB++) {
        fromA[i] = start[atA]!;
        fromB[i] = start[atB]!;
        toA[i] = end[atA]!;
        toB[i] = end[atB]!;
      }
    }
    for (let i = 0; i < dimensions; i++) this.#motion[i] = toA[i]! - fromA[i]! - (toB[i]! - fromB[i]!);
    return to;
  }

  /** Whether two movers on straight paths begin and end with their bounds apart, on the same side along some axis. */
  #keepToTheirSides(a: number, b: number): boolean {
    const { start, end, bends } = this.#paths;
    const { extents } = this.#solids;
    const dimensions = this.#dimensions;
    if (bends.has(a) || bends.has(b)) return false;
    let areApart = 0;
    for (
      let atA = a * dimensions, atB = b * dimensions, minA = 2 * atA, minB = 2 * atB;
      minA < (2 * a + 1) * dimensions;
      atA++, atB++, minA++, minB++
    ) {
      const first = start[atB]! - start[atA]!;
      const last = end[atB]! - end[atA]!;
      const above = extents[minA + dimensions]! - extents[minB]!;
      const below = extents[minA]! - extents[minB + dimensions]!;
      const margin = 4 * TOUCH + 1e-7 * (above - below) + 1e-13 * (Math.abs(start[atA]!) + Math.abs(end[atA]!));
      areApart |=
        (Number(first > above + margin) & Number(last > above + margin)) |
        (Number(first < below - margin) & Number(last < below - margin));
    }
    return areApart === 1;
  }

  /** Sweeps each stretch of the tick in which both paths are straight. */
  #findAlongPaths(pair: number, a: number, b: number): number {
    if (this.#keepToTheirSides(a, b)) return ABSENT;
    const dimensions = this.#dimensions;
    const partA = this.#partOf(pair, a, b, true);
    const partB = this.#partOf(pair, a, b, false);
    const poseA = this.#poseA;
    const poseB = this.#poseB;
    const nextA = this.#nextA;
    const nextB = this.#nextB;
    const motion = this.#motion;
    const contact = this.#contact;
    const areBoxes = partA.form === BOX && partB.form === BOX;
    for (let from = 0, to; from < 1; from = to) {
      to = this.#takeStretch(a, b, from);
      // The short cuts here and above make a horde of boxes more than twice as quick.
      const axis = areBoxes ? sharedFace(partA, poseA.position, partB, poseB.position, contact) : -1;
      if (axis >= 0) {
        const bound = partA.max[axis]! + partB.max[axis]!;
        const side = contact.normal[axis]!;
        if ((nextB.position[axis]! - nextA.position[axis]!) * side - bound >= -toleranceOf(nextA, dimensions)) continue;
        const headOn = (motion[axis]! * side) / (Math.sqrt(dot(motion, motion, dimensions)) || 1);
        return this.#addContact(bound, from, from + (2 - headOn) * 1e-6, contact);
      }
      if (staysClear(partA, poseA.position, motion, 1, partB, poseB.position)) continue;
      this.effort += SWEEP_EFFORT;
      const hit = sweep(partA, poseA, motion, partB, poseB, contact);
      if (hit > 1) continue;
      const isDeep = -contact.distance > this.#deepFor(a, b);
      if (isDeep && from === 0) this.#paths.isCrushed[a] = this.#paths.isCrushed[b] = 1;
      if (isDeep && !this.#partCoincident(pair, partA, partB)) return ABSENT;
      for (let i = 0; i < dimensions; i++) contact.point[i]! += (nextB.position[i]! - poseB.position[i]!) * hit;
      addScaled(poseA.position, poseA.position, motion, hit, dimensions);
      if (!isDeep) faceForward(partA, poseA, motion, partB, poseB, contact);
      const tolerance = toleranceOf(nextA, dimensions);
      if (gapAlong(partA, nextA, partB, nextB, contact.normal) >= -tolerance) continue;
      // With both at the origin, the gap is minus the distance that the shapes need between them.
      clear(poseB.position);
      const bound = -gapAlong(partA, poseB, partB, poseB, contact.normal);
      const fraction = Math.min(1, from + (to - from) * hit);
      const headOn = dot(motion, contact.normal, dimensions) / (Math.sqrt(dot(motion, motion, dimensions)) || 1);
      const isUrgent =
        isDeep || (partA.radius * partB.radius > 0 && !(this.#paths.isFast[a]! | this.#paths.isFast[b]!));
      return this.#addContact(bound, fraction, isUrgent ? ABSENT : fraction + (2 - headOn) * 1e-6, contact);
    }
    return ABSENT;
  }

  /**
   * Bodies on one point have no sides to keep to. Returns false if they end apart anyway, and otherwise varies the
   * axis from pair to pair, so that a pile spreads out and not into a line.
   */
  #partCoincident(pair: number, partA: Collider, partB: Collider): boolean {
    const dimensions = this.#dimensions;
    for (let i = 0; i < dimensions; i++) if (this.#poseA.position[i] !== this.#poseB.position[i]) return true;
    if (!touches(partA, this.#nextA, partB, this.#nextB)) return false;
    setAxis(this.#axis, pair % dimensions, 1);
    const gap = gapAlong(partA, this.#poseA, partB, this.#poseB, this.#axis);
    if (gap >= this.#contact.distance - TOUCH) copy(this.#contact.normal, this.#axis, dimensions);
    return true;
  }
}
