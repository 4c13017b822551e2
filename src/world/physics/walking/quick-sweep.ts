/**
 * Closed forms for the sweeps that a walk is made of, in 2D and 3D. They make 200 walkers several times as fast as the
 * general `sweep` does, which takes over wherever these are unsure.
 *
 * The moving shape is a box along the axes, grown by a radius: that is a box, a sphere or an upright capsule.
 */
import { clamp, scratch } from '../../../geometry/arithmetic';
import type { Doubles } from '../../../geometry/buffers';
import type { Contact } from '../../../geometry/queries/contact';
import { BOX, type Collider } from '../../../geometry/shapes';
import { FACET } from './facets';

export const Verdict = { miss: 0, hit: 1, unsure: 2 } as const;
type Verdict = (typeof Verdict)[keyof typeof Verdict];

/** Newton's method is done when the gap is this share of the tolerance. A graze leaves a quarter of it at each step. */
const CONVERGED = 1e-3;
const MAX_STEPS = 48;

/** Whether a shape is one that these formulas can move. */
export function isQuick({ form, radius, axis, points, isBall, space }: Collider): boolean {
  const isUpright =
    radius > 0 && [0, 1, 2].some((i) => Math.abs(axis[i]!) === 1) && !(points[0] || points[1] || points[2]);
  return space.dimensions < 4 && (form === BOX || isBall || isUpright);
}

export class QuickSweep {
  /** For a hit, when. If it is unsure, a moment before which there is none. */
  fraction = 0.5;
  /** From the part's position to the shape's. The caller writes it for each part. */
  readonly offset = scratch();
  readonly #step = scratch();
  readonly #half = scratch();
  readonly #from = scratch();
  readonly #to = scratch();
  #radius = 0.5;
  #tolerance = 0.5;

  begin({ max, radius, space }: Collider, step: Doubles, tolerance: number): void {
    for (let i = 0; i < space.dimensions; i++) {
      this.#step[i] = step[i]!;
      this.#half[i] = max[i]! - radius;
    }
    this.#radius = radius;
    this.#tolerance = tolerance;
  }

  /** Against a box along the axes. On a hit, `out` has the normal into the part, and the point from its position. */
  againstBox({ max }: Collider, out: Contact): Verdict {
    const { offset } = this;
    const step = this.#step;
    const half = this.#half;
    const radius = this.#radius;
    let enter = 0;
    let leave = 1;
    let axis = -1;
    for (let i = 0; i < 3; i++) {
      const reach = max[i]! + half[i]! + radius;
      const gap = Math.abs(offset[i]!) - reach;
      const closing = offset[i]! > 0 ? -step[i]! : step[i]!;
      if (gap > this.#tolerance) {
        if (closing < gap) return Verdict.miss;
        if (gap > enter * closing) {
          enter = gap / closing;
          axis = i;
        }
      }
      if (closing !== 0) leave = Math.min(leave, (closing > 0 ? gap + 2 * reach : gap) / closing);
    }
    if (enter > leave && axis >= 0) return Verdict.miss;
    this.fraction = 0;
    if (radius === 0 && axis < 0) return Verdict.unsure;
    const { normal, point } = out;
    for (let count = 0, time = enter; count < MAX_STEPS; count++) {
      let squared = 0;
      let closing = 0;
      for (let i = 0; i < 3; i++) {
        const at = offset[i]! + step[i]! * time;
        const beyond = Math.abs(at) - max[i]! - half[i]!;
        const inwards = radius === 0 ? Number(i === axis) : beyond > 0 ? beyond : 0;
        normal[i] = at > 0 ? 0 - inwards : inwards;
        point[i] = clamp(at, -max[i]!, max[i]!);
        squared += inwards * inwards;
        closing += normal[i]! * step[i]!;
      }
      const distance = Math.sqrt(squared);
      const gap = radius === 0 ? 0 : distance - radius;
      if (time === 0 && gap <= this.#tolerance) return Verdict.unsure;
      if (gap <= CONVERGED * this.#tolerance) {
        for (let i = 0; i < 3; i++) normal[i]! /= distance;
        return this.#hitAt(time, out);
      }
      if (closing * (1 - time) < gap * distance) return Verdict.miss;
      time += (gap * distance) / closing;
    }
    return Verdict.unsure;
  }

  /** Against the faces of a convex part. It is unsure near an edge. */
  againstFacets(facets: Doubles, out: Contact): Verdict {
    const { offset } = this;
    const step = this.#step;
    const half = this.#half;
    let enter = 0;
    let leave = 1;
    let face = -1;
    for (let at = 0; at < facets.length; at += FACET) {
      const x = facets[at]!;
      const y = facets[at + 1]!;
      const z = facets[at + 2]!;
      const reach = Math.abs(x) * half[0]! + Math.abs(y) * half[1]! + Math.abs(z) * half[2]! + this.#radius;
      const gap = x * offset[0]! + y * offset[1]! + z * offset[2]! - facets[at + 3]! - reach;
      const closing = -(x * step[0]! + y * step[1]! + z * step[2]!);
      if (gap <= this.#tolerance) {
        if (closing < 0 && gap < 0) leave = Math.min(leave, gap / closing);
      } else if (closing < gap) {
        return Verdict.miss;
      } else if (gap > enter * closing) {
        enter = gap / closing;
        face = at;
      }
    }
    if (enter > leave) return Verdict.miss;
    this.fraction = enter;
    if (face < 0) return Verdict.unsure;
    const { normal, point } = out;
    for (let i = 0; i < 3; i++) {
      const inwards = (normal[i] = 0 - facets[face + i]!);
      const corner = inwards > 0 ? half[i]! : inwards < 0 ? -half[i]! : 0;
      point[i] = offset[i]! + step[i]! * enter + corner + inwards * this.#radius;
    }
    for (let at = 0; at < facets.length; at += FACET) {
      const height = facets[at]! * point[0]! + facets[at + 1]! * point[1]! + facets[at + 2]! * point[2]!;
      if (height > facets[at + 3]! + this.#tolerance) return Verdict.unsure;
    }
    return this.#hitAt(enter, out);
  }

  /** A round shape against the edges of a part that has a `lineDistance`, from a moment before which they are apart. */
  againstEdges(part: Collider, time: number, out: Contact): Verdict {
    const { offset } = this;
    const step = this.#step;
    const { normal, point } = out;
    for (let count = 0; count < MAX_STEPS; count++) {
      for (let i = 0; i < 3; i++) {
        this.#from[i] = offset[i]! + step[i]! * time - this.#half[i]!;
        this.#to[i] = offset[i]! + step[i]! * time + this.#half[i]!;
      }
      const distance = part.form.lineDistance!(part, this.#from, this.#to, point, normal);
      const gap = distance - this.#radius;
      if (time === 0 && gap <= this.#tolerance) break;
      if (gap <= CONVERGED * this.#tolerance) {
        for (let i = 0; i < 3; i++) point[i]! += (normal[i] = 0 - normal[i]!) * distance;
        return this.#hitAt(time, out);
      }
      const closing = -(normal[0]! * step[0]! + normal[1]! * step[1]! + normal[2]! * step[2]!);
      if (closing * (1 - time) < gap) return Verdict.miss;
      time += gap / closing;
    }
    return Verdict.unsure;
  }

  #hitAt(time: number, out: Contact): Verdict {
    this.fraction = time;
    out.distance = 0;
    return Verdict.hit;
  }
}
