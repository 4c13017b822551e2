import { copy, flatten, normalize, scratch } from './arithmetic';
import { doubles, type Doubles } from './buffers';
import type { Space } from './space';
import type { Numbers } from './vector';

/** Written out, since a loop costs each hitbox more than its work. */
function setIdentity(basis: Doubles): Doubles {
  basis[0] = basis[5] = basis[10] = basis[15] = 1;
  basis[1] = basis[2] = basis[3] = basis[4] = basis[6] = basis[7] = 0;
  basis[8] = basis[9] = basis[11] = basis[12] = basis[13] = basis[14] = 0;
  return basis;
}

const IDENTITY = /* @__PURE__ */ setIdentity(/* @__PURE__ */ doubles(16));

/** A facing that leans less than this from `up` has no heading to speak of. */
const VERTICAL = 1e-12;

const forward = /* @__PURE__ */ scratch();
const vertical = /* @__PURE__ */ scratch();
const side = /* @__PURE__ */ scratch();
const top = /* @__PURE__ */ scratch();
const restingSide = /* @__PURE__ */ scratch();
const restingTop = /* @__PURE__ */ scratch();
const turnedOffset = /* @__PURE__ */ scratch();

function cross(out: Doubles, a: Numbers, b: Numbers): void {
  out[0] = a[1]! * b[2]! - a[2]! * b[1]!;
  out[1] = a[2]! * b[0]! - a[0]! * b[2]!;
  out[2] = a[0]! * b[1]! - a[1]! * b[0]!;
}

/** Completes a unit 3D `facing` with a level side and a top. False if it is vertical. */
function levelFrame(facing: Numbers, outSide: Doubles, outTop: Doubles): boolean {
  cross(outSide, facing, vertical);
  flatten(outSide, facing, 3);
  if (normalize(outSide, 3) < VERTICAL) return false;
  cross(outTop, outSide, facing);
  return true;
}

/** The rotation that takes the level frame of +x to that of `forward`. False if either is vertical. */
function turnLevel(basis: Doubles, up: Numbers): boolean {
  copy(vertical, up, 3);
  if (!levelFrame(IDENTITY, restingSide, restingTop) || !levelFrame(forward, side, top)) return false;
  for (let axis = 1; axis < 3; axis++) {
    for (let i = 0; i < 3; i++) basis[axis * 4 + i] = restingSide[axis]! * side[i]! + restingTop[axis]! * top[i]!;
  }
  return true;
}

/** The rotation within the plane of +x and `forward`. */
function turnShortest(basis: Doubles, { dimensions, up }: Space): void {
  copy(side, forward, 4);
  side[0] = 0;
  if (normalize(side, dimensions) === 0) {
    // Every plane holds a half turn. Take the one that disturbs `up` least.
    let flattest = 1;
    for (let i = 2; i < dimensions; i++) if (Math.abs(up[i]!) < Math.abs(up[flattest]!)) flattest = i;
    side[flattest] = 1;
  }
  for (let axis = 1; axis < dimensions; axis++) {
    basis[axis * 4] = -forward[axis]!;
    for (let i = 1; i < dimensions; i++) {
      const share = side[axis]! * side[i]!;
      basis[axis * 4 + i] = (i === axis ? 1 : 0) - share + share * forward[0]!;
    }
  }
}

/** Where a shape is and how it is turned. Mutable, so that a hot loop can reuse one. */
export class Pose {
  readonly position: Doubles = scratch();
  /** False while the local axes are the world's. */
  turned = false;
  /** Local axis `a` is at `4 * a`, in world coordinates. Orthonormal, and the identity unless `turned`. */
  readonly basis: Doubles = setIdentity(doubles(16));

  /** Sets the position from `source[at]` onwards, and leaves the turn as it is. */
  moveTo(source: Numbers, at: number, dimensions: number): this {
    for (let i = 0; i < dimensions; i++) this.position[i] = source[at + i]!;
    return this;
  }

  /** Sets both the position and the turn. With no facing it is unturned. */
  set(position: Numbers, facing: Numbers | undefined, space: Space): this {
    this.moveTo(position, 0, space.dimensions);
    return facing ? this.turnTo(facing, 0, space) : this.unturn();
  }

  unturn(): this {
    if (this.turned) setIdentity(this.basis);
    this.turned = false;
    return this;
  }

  /**
   * Turns local +x to the facing at `facing[at]`, of any length above 0, by the shortest rotation. In 3D it yaws
   * and pitches instead, so that it never rolls about `up`.
   *
   * Degenerate facings:
   * - In 3D, facing along `up` or against it pitches straight there from +x, with no yaw. If `up` is itself along
   *   x, every turn is the shortest rotation.
   * - Facing −x has no one shortest rotation. It is a half turn in the plane of x and the first other axis that
   *   leans least towards `up`: z by default, or y in 2D, where the shape ends up upside down.
   */
  turnTo(facing: Numbers, at: number, space: Space): this {
    const { dimensions } = space;
    let isAhead = facing[at]! >= 0;
    for (let i = 1; i < dimensions; i++) if (facing[at + i] !== 0) isAhead = false;
    this.unturn();
    if (isAhead) return this;
    for (let i = 0; i < dimensions; i++) forward[i] = facing[at + i]!;
    normalize(forward, dimensions);
    const { basis } = this;
    copy(basis, forward, dimensions);
    if (dimensions === 2) {
      basis[4] = -forward[1]!;
      basis[5] = forward[0]! + 0;
    } else if (dimensions === 4 || !turnLevel(basis, space.up)) turnShortest(basis, space);
    this.turned = true;
    return this;
  }

  /** Flips local x if the facing at `facing[at]` points towards −x, as a sprite flips. Otherwise it is unturned. */
  mirrorBy(facing: Numbers, at: number): this {
    this.unturn();
    if (facing[at]! < 0) {
      this.basis[0] = -1;
      this.turned = true;
    }
    return this;
  }

  /** Turns a local direction into a world one. `out` must not be `local`. */
  toWorld(local: Numbers, out: Doubles, dimensions: number): void {
    const { basis, turned } = this;
    for (let i = 0; i < dimensions; i++) {
      let sum = turned ? 0 : local[i]!;
      if (turned) for (let axis = 0; axis < dimensions; axis++) sum += local[axis]! * basis[axis * 4 + i]!;
      out[i] = sum;
    }
  }

  /** Turns a world direction into a local one. `out` must not be `world`. */
  toLocal(world: Numbers, out: Doubles, dimensions: number): void {
    const { basis, turned } = this;
    for (let axis = 0; axis < dimensions; axis++) {
      let sum = turned ? 0 : world[axis]!;
      if (turned) for (let i = 0; i < dimensions; i++) sum += world[i]! * basis[axis * 4 + i]!;
      out[axis] = sum;
    }
  }

  /** Moves by an offset along the local axes. */
  shift(local: Numbers, dimensions: number): this {
    this.toWorld(local, turnedOffset, dimensions);
    for (let i = 0; i < dimensions; i++) this.position[i]! += turnedOffset[i]!;
    return this;
  }
}
