/** When a collider that moves in a straight line first touches one that stays still. */
import { addScaled, clamp, copy, dot, normalize, scale, scratch, setAxis } from '../arithmetic';
import type { Pose } from '../pose';
import { BOX, type Collider } from '../shapes';
import { Span } from '../shapes/span';
import type { Numbers } from '../vector';
import { isConcave, least, type Search } from './concave';
import { separation, touches } from './contact';
import { areUprightBoxes, meet, separate } from './convex';
import { outermostPair, type Contact, type Pair } from './pair';

/** A graze is the slowest case: each step then leaves a quarter of the gap. */
const MAX_STEPS = 64;

const span = /* @__PURE__ */ new Span();
const lastNormal = /* @__PURE__ */ scratch();
const start = /* @__PURE__ */ scratch();
const course = /* @__PURE__ */ scratch();
const half = /* @__PURE__ */ scratch();
const fromFeature = /* @__PURE__ */ scratch();
const pastFeature = /* @__PURE__ */ scratch();

const earliest: Search = { measure: sweepConvex, enough: 0, among: 'swept' };

function advanceTo(pair: Pair, fraction: number): void {
  addScaled(pair.offset, pair.startOffset, pair.motion, -fraction, pair.dimensions);
}

/** How far `start` goes along `course` to come within `radius` of a box: a quadratic for each face, edge or corner. */
function travelToRoundedBox(pair: Pair, { max }: Collider, radius: number, from: number): number {
  while (from <= pair.speed) {
    let until = Infinity;
    for (let i = 0; i < pair.dimensions; i++) {
      const rate = course[i]!;
      const far = Math.sign(rate) * max[i]!;
      const arrives = (-far - start[i]!) / rate;
      const departs = (far - start[i]!) / rate;
      let level = far;
      if (rate === 0) level = clamp(start[i]!, -max[i]!, max[i]!);
      else if (from < departs) {
        level = from < arrives ? -far : start[i]!;
        until = Math.min(until, from < arrives ? arrives : departs);
      }
      fromFeature[i] = start[i]! - level;
      pastFeature[i] = from >= arrives && from < departs ? 0 : rate;
    }
    span.reset().withinRadius(fromFeature, pastFeature, radius, pair.dimensions);
    if (span.enter <= until && span.leave >= from - pair.tolerance) return Math.max(from, span.enter);
    from = until;
  }
  return Infinity;
}

/** The distance travelled until two balls or boxes touch: a point's path against the one grown by the other. */
function travelToTouch(pair: Pair, a: Collider, b: Collider): number {
  const { dimensions } = pair;
  const radius = a.radius + b.radius;
  const pose = b.isBall ? pair.poseA : pair.poseB;
  span.tolerance = pair.tolerance;
  if (a.isBall && b.isBall) {
    scale(start, pair.startOffset, -1, dimensions);
    copy(lastNormal, pair.heading, dimensions);
    span.reset().withinRadius(start, pair.heading, radius, dimensions);
    return span.leave < 0 ? Infinity : Math.max(0, span.enter);
  }
  pose.toLocal(pair.startOffset, start, dimensions);
  scale(start, start, -1, dimensions);
  pose.toLocal(pair.heading, course, dimensions);
  for (let i = 0; i < dimensions; i++) half[i] = a.max[i]! + b.max[i]!;
  if (span.reset().withinBox(start, course, half, dimensions).isEmpty || span.leave < 0) return Infinity;
  const travel = Math.max(0, span.enter);
  if (radius > 0) return travel > pair.speed ? travel : travelToRoundedBox(pair, a.isBall ? b : a, radius, travel);
  setAxis(fromFeature, span.enterAxis, course[span.enterAxis]! < 0 ? -1 : 1);
  pose.toWorld(fromFeature, lastNormal, dimensions);
  return travel;
}

/**
 * The gap is a convex function of time, so following its tangent never oversteps (Newton's method, known here as
 * conservative advancement). Flat surfaces are reached exactly: a plane takes one step.
 */
function advanceToTouch(pair: Pair, a: Collider, b: Collider, out: Contact): number {
  let fraction = 0;
  for (let step = 0; ; step++) {
    const gap = separate(pair, a, b, out);
    const isTouching = gap <= pair.tolerance || step === MAX_STEPS;
    if (step === 0 || !isTouching) copy(lastNormal, out.normal, pair.dimensions);
    if (isTouching) return fraction;
    const closing = dot(pair.motion, out.normal, pair.dimensions);
    if (gap - closing * (1 - fraction) > pair.tolerance) return Infinity;
    fraction = Math.min(1, fraction + gap / closing);
    advanceTo(pair, fraction);
  }
}

function hasClosedForm(pair: Pair, a: Collider, b: Collider): boolean {
  return a.isBall ? b.isBall || b.form === BOX : b.isBall ? a.form === BOX : areUprightBoxes(pair, a, b);
}

function sweepConvex(pair: Pair, a: Collider, b: Collider, out: Contact): number {
  let fraction: number;
  if (hasClosedForm(pair, a, b)) {
    fraction = travelToTouch(pair, a, b) / pair.speed;
    if (fraction === Infinity) return fraction;
    advanceTo(pair, Math.min(1, fraction));
    if (fraction > 1) fraction = meet(pair, a, b) ? 1 : Infinity;
    if (fraction <= 1) separate(pair, a, b, out);
  } else fraction = advanceToTouch(pair, a, b, out);
  advanceTo(pair, 0);
  if (fraction > 1) return Infinity;
  // Sharp shapes that just touch can have many normals. The one they approached along is the one that stops them.
  if (a.radius + b.radius === 0) copy(out.normal, lastNormal, pair.dimensions);
  addScaled(out.point, out.point, pair.motion, fraction, pair.dimensions);
  return fraction;
}

/**
 * Moves `a` by `delta`, and returns the first fraction of that at which it touches `b`: 0 if it does at the start,
 * and Infinity if it never does. On a touch, `out` is their contact at that moment.
 */
export function sweep(
  a: Collider,
  poseA: Pose,
  delta: Numbers,
  b: Collider,
  poseB: Pose,
  out: Contact,
  pair = outermostPair,
): number {
  if (touches(a, poseA, b, poseB, pair)) {
    separation(a, poseA, b, poseB, out, pair);
    return 0;
  }
  const { dimensions } = a.space;
  for (let i = 0; i < dimensions; i++) pair.heading[i] = pair.motion[i] = delta[i]!;
  const speed = normalize(pair.heading, dimensions);
  if (speed === 0) return Infinity;
  pair.begin(a, poseA, b, poseB);
  pair.speed = speed;
  copy(pair.startOffset, pair.offset, dimensions);
  const fraction =
    isConcave(a) || isConcave(b) ? least(pair, earliest, a, b, 1 + Number.EPSILON, out) : sweepConvex(pair, a, b, out);
  if (fraction > 1) return Infinity;
  pair.finish(out);
  return fraction;
}
