/** The stretch of a line that lies inside a convex shape, narrowed by one surface after another. */
import { dot } from '../arithmetic';
import type { Doubles } from '../buffers';

/** A line that gains less than this on a surface for each unit of its length is parallel to it. */
export const PARALLEL = 1e-14;

export class Span {
  /** Distances along the line. */
  enter = -Infinity;
  leave = Infinity;
  /** After {@link withinBox}, the axes of the faces at which it enters and leaves. */
  enterAxis = 0;
  leaveAxis = 0;
  /** A line that misses a surface by no more than this grazes it. */
  tolerance = 0.5;

  /** Starts again with the whole line. */
  reset(): this {
    this.enter = -Infinity;
    this.leave = Infinity;
    return this;
  }

  get isEmpty(): boolean {
    return this.enter > this.leave + this.tolerance || this.leave === -Infinity;
  }

  /** Keeps what is behind a flat surface. The line starts `gap` in front of it, and that grows by `rate`. */
  behind(gap: number, rate: number, axis = 0): this {
    if (Math.abs(rate) < PARALLEL) {
      if (gap > this.tolerance) this.leave = -Infinity;
      return this;
    }
    const crossing = -gap / rate;
    if (rate < 0 && crossing > this.enter) {
      this.enter = crossing;
      this.enterAxis = axis;
    } else if (rate > 0 && crossing < this.leave) {
      this.leave = crossing;
      this.leaveAxis = axis;
    }
    return this;
  }

  /** Keeps what is within the box that extends by `half` each way from the origin. */
  withinBox(start: Doubles, heading: Doubles, half: Doubles, dimensions: number): this {
    for (let i = 0; i < dimensions; i++) {
      this.behind(start[i]! - half[i]!, heading[i]!, i).behind(-start[i]! - half[i]!, -heading[i]!, i);
    }
    return this;
  }

  /** Keeps what is within `radius` of the origin. `heading` may be a unit direction with some parts taken out. */
  withinRadius(start: Doubles, heading: Doubles, radius: number, dimensions: number): this {
    const rateSquared = dot(heading, heading, dimensions);
    const isParallel = rateSquared < PARALLEL * PARALLEL;
    const closest = isParallel ? 0 : -dot(start, heading, dimensions) / rateSquared;
    // Measuring the miss directly keeps its digits when the start is far away, as the quadratic formula does not.
    let missSquared = 0;
    for (let i = 0; i < dimensions; i++) {
      const miss = start[i]! + heading[i]! * closest;
      missSquared += miss * miss;
    }
    const widest = radius + this.tolerance;
    if (missSquared > widest * widest) this.leave = -Infinity;
    else if (!isParallel) {
      const half = Math.sqrt(Math.max(0, radius * radius - missSquared) / rateSquared);
      this.enter = Math.max(this.enter, closest - half);
      this.leave = Math.min(this.leave, closest + half);
    }
    return this;
  }
}
