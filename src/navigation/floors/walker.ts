import { cosDegrees, sinDegrees } from '../../geometry/trig';

/** The size of a walker on 3D floors, and the lengths that follow from it. */
export class Walker {
  /** The highest step. Even one who can take none gets over a seam between two floors. */
  readonly step: number;
  /** The steepest floor, as rise over run. */
  readonly slope: number;
  /** Between the points at which floors are sampled. A square's diagonal must be shorter than a stair's tread. */
  readonly spacing: number;
  /** Heights that differ by less than this are the same. */
  readonly tolerance: number;

  constructor(
    readonly radius: number,
    readonly height: number,
    stepHeight: number,
    maxSlopeDegrees: number,
  ) {
    this.step = Math.max(stepHeight, Math.min(radius, height) / 20);
    this.slope = sinDegrees(maxSlopeDegrees) / cosDegrees(maxSlopeDegrees);
    this.spacing = Math.max(radius / 4, Math.min(0.4 * radius, height / 10));
    this.tolerance = 1e-4 * radius;
  }

  /** On a slope, a round foot lifts the whole body. */
  headroomOn({ a, b }: Slope): number {
    return this.height + this.radius * (Math.sqrt(1 + a * a + b * b) - 1) - this.tolerance;
  }

  canWalk({ a, b }: Slope): boolean {
    return Math.sqrt(a * a + b * b) <= this.slope + 1e-6;
  }
}

/** The plane `z = a x + b y + c`. */
export interface Slope {
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

export function heightOn({ a, b, c }: Slope, x: number, y: number): number {
  return a * x + b * y + c;
}
