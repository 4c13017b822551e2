/**
 * When, within a tick, two carried shapes first touch.
 *
 * Shapes that only slide are swept exactly. For those that have keys or turn, it uses conservative advancement
 * (Mirtich, 1996): no point moves faster than a known speed, so the shapes cannot touch before that has closed their gap.
 */
import { scratch, TOUCH } from '../../../geometry/arithmetic';
import { separation, touches, type Contact } from '../../../geometry/queries/contact';
import type { QueryCache } from '../../kernel';
import type { CarriedShape } from './carried';

/** The shortest step, as a share of the smaller shape's reach. Only a graze shallower than that can go unseen. */
const FINEST = 1e-5;
/** The shortest step doubles after this many, so that sliding along a surface takes a bounded time. */
const STEPS_TO_DOUBLE = 128;
/** The step between the tries of a contact that does not count, as a share of the same reach. */
const RETRY = 1 / 16;

const before = scratch();
const after = scratch();
const travel = scratch();

/** How far one body moves, as the other sees it, between two fractions of a tick that have no corner between them. */
function relativeTravel({ trails, dimensions }: QueryCache, a: number, b: number, early: number, late: number): number {
  trails.lag(a, early, before);
  trails.lag(a, late, travel);
  for (let axis = 0; axis < dimensions; axis++) travel[axis]! -= before[axis]!;
  trails.lag(b, early, before);
  trails.lag(b, late, after);
  let squared = 0;
  for (let axis = 0; axis < dimensions; axis++) {
    const part = travel[axis]! - (after[axis]! - before[axis]!);
    squared += part * part;
  }
  return Math.sqrt(squared);
}

/** Visits each stretch of the tick in which both shapes are there and move evenly, until `visit` gives a fraction. */
export function searchStretches(
  a: CarriedShape,
  b: CarriedShape,
  visit: (early: number, late: number) => number,
): number {
  const last = Math.min(a.last, b.last);
  for (let early = Math.max(a.first, b.first); early <= last;) {
    const late = Math.min(a.beginStretch(early), b.beginStretch(early));
    const found = visit(early, late);
    if (found !== Infinity || late >= last) return found;
    early = late;
  }
  return Infinity;
}

function advance(cache: QueryCache, a: CarriedShape, b: CarriedShape, out: Contact, counts?: Counts): number {
  const size = Math.min(a.collider.reach, b.collider.reach) || Math.max(a.collider.reach, b.collider.reach);
  return searchStretches(a, b, (early, late) => {
    const slide = relativeTravel(cache, a.slot, b.slot, early, late);
    const speed = late > early ? slide / (late - early) + a.speed + b.speed : 0;
    let shortest = size * FINEST;
    for (let at = early, steps = 1; ; steps++) {
      const gap = separation(a.collider, a.moveTo(at), b.collider, b.moveTo(at), out);
      if (gap <= TOUCH && (!counts || counts(at))) return at;
      if (!(at < late) || speed === 0) return Infinity;
      if (steps % STEPS_TO_DOUBLE === 0) shortest *= 2;
      at = Math.min(late, at + Math.max(gap <= TOUCH ? size * RETRY : gap, shortest) / speed);
    }
  });
}

/** Whether the contact just found, at this fraction of the tick, counts. */
type Counts = (at: number) => boolean;

/**
 * The fraction of the tick at which two shapes first touch, or Infinity. `out` is then their contact.
 *
 * @param counts - Asked only if one of the shapes curves. The search goes on past a contact that does not count.
 */
export function firstContact(
  cache: QueryCache,
  a: CarriedShape,
  b: CarriedShape,
  out: Contact,
  counts?: Counts,
): number {
  if (a.curves || b.curves) {
    const at = advance(cache, a, b, out, counts);
    if (!a.isKeyed) a.moveTo(1);
    if (!b.isKeyed) b.moveTo(1);
    return at;
  }
  const { trails } = cache;
  const haveMoved = trails.moved[a.slot] === 1 || trails.moved[b.slot] === 1;
  if (haveMoved && a.first === 0 && b.first === 0) return trails.firstTouch(a, b, out);
  if (!touches(a.collider, a.pose, b.collider, b.pose)) return Infinity;
  separation(a.collider, a.pose, b.collider, b.pose, out);
  return 1;
}
