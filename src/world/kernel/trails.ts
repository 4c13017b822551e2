/** How each body got to where it is on this tick: straight from `start`, unless the physics reported corners. */
import { addScaled, clear, copy, dot, scratch, TOUCH } from '../../geometry/arithmetic';
import { doubles, grown, type Doubles } from '../../geometry/buffers';
import type { Pose } from '../../geometry/pose';
import { separation, type Contact } from '../../geometry/queries/contact';
import { sweep } from '../../geometry/queries/sweep';
import { arcOf, turnBack, type Turn } from '../../geometry/rotation';
import type { Collider } from '../../geometry/shapes';
import type { Numbers } from '../../geometry/vector';
import type { FlatColumn } from '../store/flat-column';
import { EMPTY } from '../store/lists';

/** A shape carried by a body, posed where that body ends the tick. */
export interface Carried {
  readonly slot: number;
  readonly collider: Collider;
  readonly pose: Pose;
}

/** The shortest share of a tick between two looks at bodies that turn. */
const LEAST_STEP = 1 / 2048;

const endA = scratch();
const endB = scratch();
const nextA = scratch();
const nextB = scratch();
const delta = scratch();

export class Trails {
  start = doubles(0);
  /** 1 for a body that moved on this tick, and has not been teleported since. */
  moved = new Uint8Array(0);
  /** The corners of a path, each a fraction of the tick and then a position. */
  bends = new Map<number, number[]>();
  /** The kinematic and external bodies that turned in this tick's move. */
  readonly turns = new Map<number, Turn>();

  constructor(private readonly position: FlatColumn) {}

  grow(capacity: number): void {
    this.start = grown(this.start, capacity * this.position.dimensions);
    this.moved = grown(this.moved, capacity);
  }

  bend(slot: number, fraction: number, position: Numbers): void {
    let corners = this.bends.get(slot);
    if (!corners) this.bends.set(slot, (corners = []));
    corners.push(fraction);
    for (let axis = 0; axis < this.position.dimensions; axis++) corners.push(position[axis]!);
  }

  /** Forgets a body's path: it got here by a jump. */
  cut(slot: number): void {
    if (slot < this.moved.length) this.moved[slot] = 0;
    this.turns.delete(slot);
  }

  /** Writes where a body was, `fraction` of the way through the tick, relative to where it ends. */
  lag(slot: number, fraction: number, out: Doubles): void {
    const { values, dimensions } = this.position;
    if (this.moved[slot] === 0) return void clear(out);
    const corners = this.bends.get(slot) ?? EMPTY;
    let next = 0;
    while (next < corners.length && corners[next]! < fraction) next += dimensions + 1;
    const previous = next - dimensions - 1;
    const early = previous < 0 ? 0 : corners[previous]!;
    const late = next < corners.length ? corners[next]! : 1;
    const share = late > early ? (fraction - early) / (late - early) : 0;
    for (let axis = 0; axis < dimensions; axis++) {
      const end = values[slot * dimensions + axis]!;
      const from = previous < 0 ? this.start[slot * dimensions + axis]! : corners[previous + 1 + axis]!;
      const to = next < corners.length ? corners[next + 1 + axis]! : end;
      out[axis] = fraction === 1 ? 0 : (from - end) * (1 - share) + (to - end) * share;
    }
  }

  /** Widens a box at `boxes[at]`, which holds the body where it is now, to hold it all along its path. */
  cover(slot: number, boxes: Doubles, at: number): void {
    const { values, dimensions } = this.position;
    if (this.moved[slot] === 0) return;
    const corners = this.bends.size === 0 ? EMPTY : (this.bends.get(slot) ?? EMPTY);
    for (let axis = 0; axis < dimensions; axis++) {
      const end = values[slot * dimensions + axis]!;
      const start = this.start[slot * dimensions + axis]!;
      let low = Math.min(start, end);
      let high = Math.max(start, end);
      for (let i = 1 + axis; i < corners.length; i += dimensions + 1) {
        low = Math.min(low, corners[i]!);
        high = Math.max(high, corners[i]!);
      }
      boxes[at + axis]! += low - end;
      boxes[at + dimensions + axis]! += high - end;
    }
  }

  /** The first corner of a body's path after `fraction`, or 1. */
  cornerAfter(slot: number, fraction: number): number {
    const corners = (this.moved[slot] === 1 && this.bends.get(slot)) || EMPTY;
    for (let i = 0; i < corners.length; i += this.position.dimensions + 1)
      if (corners[i]! > fraction) return corners[i]!;
    return 1;
  }

  /**
   * Whether two bodies' own shapes touched on this tick, when either turned. Each look at them is as much later as
   * they need, at the least, to close their gap. It leaves their poses anywhere.
   */
  touchedTurning(a: Carried, b: Carried, out: Contact): boolean {
    const { dimensions } = this.position;
    const bodies = [a, b].map(({ slot, collider, pose }) => {
      const turn = this.turns.get(slot);
      return { slot, collider, pose, end: [...pose.position], arc: turn && arcOf(turn) };
    });
    for (let time = 0; time < 1;) {
      const until = Math.min(this.cornerAfter(a.slot, time), this.cornerAfter(b.slot, time));
      let speed = 0;
      for (const { slot, collider, pose, end, arc } of bodies) {
        this.lag(slot, time, nextA);
        this.lag(slot, until, nextB);
        addScaled(pose.position, end, nextA, 1, dimensions);
        addScaled(delta, nextB, nextA, -1, dimensions);
        speed += Math.sqrt(dot(delta, delta, dimensions)) / (until - time) + (arc ? arc.angle * collider.reach : 0);
        if (arc) turnBack(pose, arc, 1 - time);
      }
      const gap = separation(a.collider, a.pose, b.collider, b.pose, out);
      if (gap <= TOUCH) return true;
      time = Math.min(until, time + Math.max(gap / speed, LEAST_STEP));
    }
    return false;
  }

  /** The fraction of the tick at which two shapes first touched as their bodies moved, or Infinity. */
  firstTouch(a: Carried, b: Carried, out: Contact): number {
    const { dimensions } = this.position;
    copy(endA, a.pose.position, dimensions);
    copy(endB, b.pose.position, dimensions);
    let found = Infinity;
    for (let early = 0, late; early < 1 && found === Infinity; early = late) {
      late = Math.min(this.cornerAfter(a.slot, early), this.cornerAfter(b.slot, early));
      this.lag(a.slot, early, a.pose.position);
      this.lag(b.slot, early, b.pose.position);
      this.lag(a.slot, late, nextA);
      this.lag(b.slot, late, nextB);
      for (let axis = 0; axis < dimensions; axis++) {
        nextB[axis]! -= b.pose.position[axis]!;
        delta[axis] = nextA[axis]! - a.pose.position[axis]! - nextB[axis]!;
        a.pose.position[axis]! += endA[axis]!;
        b.pose.position[axis]! += endB[axis]!;
      }
      const share = sweep(a.collider, a.pose, delta, b.collider, b.pose, out);
      if (share === Infinity) continue;
      found = early + (late - early) * share;
      // The sweep held `b` still, so its point must be carried along with `b`.
      for (let axis = 0; axis < dimensions; axis++) out.point[axis]! += nextB[axis]! * share;
    }
    copy(a.pose.position, endA, dimensions);
    copy(b.pose.position, endB, dimensions);
    return found;
  }
}
