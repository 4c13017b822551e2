/** Short cuts for the pairs of a tick. They change no bit of a result: where one cannot be sure, it declines. */
import { magnitudeOf, setAxis, TOUCH } from '../../geometry/arithmetic';
import type { Doubles } from '../../geometry/buffers';
import type { Contact } from '../../geometry/queries/contact';
import type { Collider } from '../../geometry/shapes';

/** Whether the bounds of two colliders stay well apart as the first moves by up to `share` of `motion`. */
export function staysClear(
  a: Collider,
  atA: Doubles,
  motion: Doubles,
  share: number,
  b: Collider,
  atB: Doubles,
): boolean {
  const { dimensions } = a.space;
  const margin = 1e-7 * (a.reach + b.reach) + 4 * TOUCH + 1e-13 * magnitudeOf(atA, dimensions);
  let enter = 0;
  let leave = share;
  for (let i = 0; i < dimensions; i++) {
    const rate = motion[i]!;
    const slack = margin + 1e-13 * Math.abs(rate);
    const low = atB[i]! - atA[i]! + b.min[i]! - a.max[i]! - slack;
    const high = atB[i]! - atA[i]! + b.max[i]! - a.min[i]! + slack;
    if (low > 0 || high < 0) {
      if (low > 0 ? rate <= 0 : rate >= 0) return true;
      enter = Math.max(enter, (low > 0 ? low : high) / rate);
    }
    if (rate !== 0) leave = Math.min(leave, (rate > 0 ? high : low) / rate);
  }
  return enter > leave;
}

/**
 * For two boxes that touch face to face, well clear of each other's edges: returns the axis between them and writes
 * what `sweep` and `faceForward` would. Otherwise it returns −1.
 */
export function sharedFace(a: Collider, atA: Doubles, b: Collider, atB: Doubles, out: Contact): number {
  const { dimensions } = a.space;
  let widest = -Infinity;
  let next = -Infinity;
  let axis = 0;
  for (let i = 0; i < dimensions; i++) {
    const gap = Math.abs(atB[i]! - atA[i]!) - (a.max[i]! + b.max[i]!);
    next = Math.max(next, Math.min(gap, widest));
    if (gap <= widest) continue;
    widest = gap;
    axis = i;
  }
  const thinner = Math.min(a.thickness, b.thickness);
  const doubt = 0.004 * thinner + 8 * TOUCH + 1e-14 * magnitudeOf(atA, dimensions);
  if (widest > TOUCH || widest < -thinner / 2 || next > widest - doubt) return -1;
  for (let i = 0; i < dimensions; i++) {
    const between = atB[i]! - atA[i]!;
    out.point[i] = (Math.max(a.min[i]!, between + b.min[i]!) + Math.min(a.max[i]!, between + b.max[i]!)) / 2 + atA[i]!;
  }
  setAxis(out.normal, axis, atB[axis]! < atA[axis]! ? -1 : 1);
  out.distance = widest + 0;
  return axis;
}
