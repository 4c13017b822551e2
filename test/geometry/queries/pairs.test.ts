import { describe, it } from 'vitest';
import { Contact, gapAlong, separation, touches } from '../../../src/geometry/queries/contact';
import { sweep } from '../../../src/geometry/queries/sweep';
import {
  add,
  axis,
  CONCAVE,
  dot,
  forAll,
  insist,
  kindsIn,
  norm,
  posed,
  read,
  solidOf,
  sub,
  times,
  unit,
} from '../oracle';

const CLOSE = 1e-7;

function measure(a, b) {
  const contact = new Contact();
  const distance = separation(...posed(a), ...posed(b), contact);
  return { distance, point: read(contact.point, a.position.length), normal: read(contact.normal, a.position.length) };
}

const moved = (placed, by, amount) => ({ ...placed, position: add(placed.position, by, amount) });
const gapOn = (A, B, normal) => -B.extent(times(normal, -1)) - A.extent(normal);

/** The closest that bouncing between the two shapes gets, from many starts. The true distance is no greater. */
function closestByBouncing(A, B, make, around) {
  let closest = Infinity;
  for (let start = 0; start < 12; start++) {
    let p = A.project(add(around, make.direction(), make.size() * 3));
    for (let bounce = 0; bounce < 12; bounce++) p = A.project(B.project(p));
    closest = Math.min(closest, B.distanceTo(p));
  }
  return closest;
}

/** The shallowest overlap that climbing from random directions finds. The true depth is no greater. */
function widestGapByClimbing(A, B, make, found) {
  let widest = -Infinity;
  for (let start = 0; start < 4; start++) {
    let normal = start === 0 ? found : unit(make.direction());
    let gap = gapOn(A, B, normal);
    for (let step = 1; step > 1e-4; step *= 0.8) {
      const next = unit(normal.map((x) => x + make.random() * step));
      if (gapOn(A, B, next) > gap) [normal, gap] = [next, gapOn(A, B, next)];
    }
    widest = Math.max(widest, gap);
  }
  return widest;
}

describe.each([2, 3, 4])('in %iD', (n) => {
  describe.each(kindsIn(n).flatMap((a) => kindsIn(n).map((b) => [a, b])))('a %s and a %s', (kindA, kindB) => {
    const isConvex = !CONCAVE.includes(kindA) && !CONCAVE.includes(kindB);
    const isRound = n > 2 && /cone|cylinder/.test(kindA + kindB);
    const runs = n > 2 && !isConvex ? 4 : 12;

    it('are as far apart, or as deep in each other, as can be proved', () => {
      forAll(n, runs, (make) => {
        const [a, b] = [make.placed(kindA), make.placed(kindB)];
        const [A, B] = [solidOf(a), solidOf(b)];
        const found = measure(a, b);
        const { distance, point, normal } = found;
        const check = (holds, rule, ...more) => insist(holds, rule, a, b, found, ...more);

        check(Number.isFinite(distance) && Math.abs(norm(normal) - 1) < 1e-12, 'finite, with a unit normal');
        check(touches(...posed(a), ...posed(b)) === distance <= 1e-9, 'touching is a distance of 0 or less');
        const half = Math.max(0, distance) / 2;
        check(A.distanceTo(add(point, normal, -half)) < CLOSE, 'the point is in a, or half the gap from it');
        check(B.distanceTo(add(point, normal, half)) < CLOSE, 'the point is in b, or half the gap from it');
        if (distance === -1e100) return;
        if (!isConvex) {
          if (distance > 0) check(distance < closestByBouncing(A, B, make, a.position) + CLOSE, 'nothing is nearer');
          return;
        }
        const gap = gapOn(A, B, normal);
        check(Math.abs(gap - distance) < CLOSE, 'a slab as thick as the distance lies between them', gap);
        check(Math.abs(gapAlong(...posed(a), ...posed(b), normal) - gap) < CLOSE, 'gapAlong measures that slab');
        if (distance >= 0) return;
        const widest = widestGapByClimbing(A, B, make, normal);
        check(widest < distance + CLOSE - (isRound ? distance * 1e-3 : 0), 'no way out is shorter', widest);
      });
    });

    it('touch when a gap is closed to nothing, and not a hair before', () => {
      forAll(n, runs, (make) => {
        const [a, b] = [make.placed(kindA), make.placed(kindB)];
        const { distance, normal } = measure(a, b);
        if (distance === -1e100 || (!isConvex && distance < 1e-6)) return;
        const [near, flush] = [moved(b, normal, 2e-8 - distance), moved(b, normal, -distance)];
        insist(!touches(...posed(a), ...posed(near)), 'a hair apart', a, near);
        if (distance < 0 && isRound) return;
        insist(touches(...posed(a), ...posed(flush)), 'flush', a, flush);
        insist(Math.abs(measure(a, flush).distance) < CLOSE, 'flush at a distance of 0', a, flush, measure(a, flush));
      });
    });

    it('meet in a sweep at the first moment that they touch', () => {
      forAll(n, runs, (make) => {
        const b = make.placed(kindB);
        const delta = times(make.direction(), 8 * make.size());
        const a = moved(make.placed(kindA), delta, make.pick([-0.5, -0.5, -1, 0]));
        const contact = new Contact();
        const time = sweep(...posed(a), delta, ...posed(b), contact);
        const [point, normal] = [read(contact.point, n), read(contact.normal, n)];
        const check = (holds, rule, ...more) => insist(holds, rule, a, delta, b, time, point, normal, ...more);

        check(time === Infinity || (time >= 0 && time <= 1), 'a fraction or a miss');
        check((time === 0) === touches(...posed(a), ...posed(b)), '0 means touching at the start');
        if (time <= 1) {
          const [A, B] = [solidOf(moved(a, delta, time)), solidOf(b)];
          check(A.distanceTo(point) < CLOSE && B.distanceTo(point) < CLOSE, 'the point is in both');
          if (time === 0) return;
          check(Math.abs(norm(normal) - 1) < 1e-12 && dot(normal, delta) > -1e-3, 'a unit normal that opposes it');
          if (isConvex) check(Math.abs(gapOn(A, B, normal)) < 1e-6, 'the normal parts them', gapOn(A, B, normal));
        }
        // No step that is as long as the gap can skip a touch.
        const end = Math.min(time, 1);
        for (let t = 0, steps = 0; t < end && steps < 12; steps++) {
          const { distance } = measure(moved(a, delta, t), b);
          check(distance > (time > 1 ? 0 : -CLOSE), 'no touch comes earlier', t);
          t += Math.max(distance / norm(delta), end / 12);
        }
        if (time > 1) check(!touches(...posed(moved(a, delta, 1)), ...posed(b)), 'a miss ends apart');
      });
    });
  });

  it('spheres, boxes and capsules give mirrored results in a mirror, bit for bit', () => {
    const flip = (v) => v && [0 - v[0], ...v.slice(1)];
    const reflect = ({ shape, position, facing }) => ({
      shape: shape.from ? { ...shape, from: flip(shape.from), to: flip(shape.to) } : shape,
      position: flip(position),
      facing: flip(facing),
    });
    forAll(n, 1500, (make) => {
      const [a, b] = [0, 1].map(() => {
        const { shape, position, facing } = make.placed(make.pick(['sphere', 'box', 'capsule']));
        // The shortest rotation to a facing is not the mirror image of that to its reflection, except in 2D.
        return { shape, position, facing: n === 2 && !shape.from && facing?.[1] ? facing : undefined };
      });
      const found = measure(a, b);
      // Exact ties between ways out: shapes level along x, and a centre on a capsule's core.
      const isOnCore = Math.abs(found.distance + a.shape.radius + b.shape.radius) < CLOSE;
      if (found.distance < 0 && (a.position[0] === b.position[0] || (isOnCore && a.shape.type !== b.shape.type)))
        return;
      const mirrored = measure(reflect(a), reflect(b));
      const expected = { distance: found.distance, point: flip(found.point), normal: flip(found.normal) };
      insist(JSON.stringify(mirrored) === JSON.stringify(expected), 'separation', a, b, mirrored, expected);
      const delta = add(sub(b.position, a.position), make.vector(2));
      const time = sweep(...posed(a), delta, ...posed(b), new Contact());
      insist(time === sweep(...posed(reflect(a)), flip(delta), ...posed(reflect(b)), new Contact()), 'sweep', a, b);
    });
  });

  it('a pair at 1e9 is measured as it is at the origin', () => {
    forAll(n, 150, (make) => {
      const [a, b] = [0, 1].map(() => {
        const placed = make.placed(make.pick(kindsIn(n)));
        return { ...placed, position: placed.position.map((x) => Math.round(x * 64) / 64) };
      });
      const far = (placed) => moved(placed, axis(n, 0), 1e9);
      const [here, there] = [measure(a, b), measure(far(a), far(b))];
      insist(Math.abs(here.distance - there.distance) < 1e-6, 'the same distance', a, b, here, there);
    });
  });
});
