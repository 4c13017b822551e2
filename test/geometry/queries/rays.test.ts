import { describe, it } from 'vitest';
import { boundsOf } from '../../../src/geometry/shapes';
import { Contact } from '../../../src/geometry/queries/contact';
import { blocksSight, castRay } from '../../../src/geometry/queries/cast';
import { add, axis, CONCAVE, dot, forAll, insist, kindsIn, norm, posed, read, solidOf, sub, unit } from '../oracle';

const CLOSE = 1e-7;

/** Steps along the ray by the distance to the shape, which cannot skip it. Returns how far is certainly clear. */
function clearUpTo(solid, origin, direction, limit) {
  let t = 0;
  for (let step = 0; step < 300 && t < limit; step++) {
    const gap = solid.distanceTo(add(origin, direction, t));
    if (gap < 1e-11) return { t, hasHit: true };
    t += gap;
  }
  return { t, hasHit: false };
}

function randomRay(make, target) {
  const origin = add(target.position, make.vector(2 * make.size()));
  const aim = add(sub(target.position, origin), make.vector(make.size()));
  return { origin, direction: unit(make.random() > 0 && norm(aim) > 0 ? aim : make.direction()) };
}

describe.each([2, 3, 4])('in %iD', (n) => {
  describe.each(kindsIn(n))('a %s', (kind) => {
    it('has the tightest bounds', () => {
      forAll(n, 60, (make) => {
        const target = make.placed(kind);
        const [min, max] = [Array(4).fill(0), Array(4).fill(0)];
        boundsOf(...posed(target), min, max);
        for (let i = 0; i < n; i++) {
          for (const [bound, sign] of [
            [-min[i], -1],
            [max[i], 1],
          ]) {
            const extent = Math.min(1e100, solidOf(target).extent(axis(n, i, sign)));
            // Rounding in a turn can leave a plane not quite square to an axis.
            const isRoughlySquare = kind === 'plane' && target.facing && bound === 1e100;
            insist(isRoughlySquare || Math.abs(bound - extent) < CLOSE, 'bounds', target, i, bound, extent);
          }
        }
      });
    });

    it('blocks sight if, and only if, it is in the way', () => {
      forAll(n, 80, (make) => {
        const target = make.placed(kind);
        const solid = solidOf(target);
        const { origin, direction } = randomRay(make, target);
        const length = 3 * make.size();
        const gapAt = (t) => solid.distanceTo(add(origin, direction, t));
        const isBlocked = blocksSight(...posed(target), origin, direction, length);
        const { t, hasHit } = clearUpTo(solid, origin, direction, length + 1e-3);
        const check = (holds, rule) => insist(holds, rule, target, origin, direction, length);
        if (t > length + 1e-4) check(!isBlocked, 'clear');
        else if (hasHit && t < length - 1e-4 && gapAt(0) > CLOSE && gapAt(length) > CLOSE) check(isBlocked, 'blocked');
      });
    });

    if (kind === 'plane') {
      it('is hit where the ray crosses it, from either side', () => {
        forAll(n, 150, (make) => {
          const target = make.placed(kind);
          const solid = solidOf(target);
          const { origin, direction } = randomRay(make, target);
          const out = new Contact();
          const distance = castRay(...posed(target), origin, direction, 1e6, make.random() > 0, out);
          const [point, normal] = [read(out.point, n), read(out.normal, n)];
          const isBehind = (p) => solid.distanceTo(p) < 1e-9;
          const check = (holds, rule) => insist(holds, rule, target, origin, direction, distance);
          if (distance > 1e6) return check(isBehind(origin) === isBehind(add(origin, direction, 1e5)), 'one side');
          check(isBehind(add(point, normal, 1e-6)) !== isBehind(add(point, normal, -1e-6)), 'on the surface');
          check(dot(normal, direction) < 1e-12, 'the normal faces the ray');
        });
      });
      return;
    }

    it('is hit where the ray first reaches it', () => {
      forAll(n, 150, (make) => {
        const target = make.placed(kind);
        const solid = solidOf(target);
        const { origin, direction } = randomRay(make, target);
        const out = new Contact();
        const distance = castRay(...posed(target), origin, direction, Infinity, true, out);
        const [point, normal] = [read(out.point, n), read(out.normal, n)];
        const { t, hasHit } = clearUpTo(solid, origin, direction, 1e5);
        const check = (holds, rule) => insist(holds, rule, target, origin, direction, distance, normal, t);

        check(distance > t - 1e-3 && (!hasHit || distance < t + CLOSE), 'at the distance that stepping finds');
        if (distance === Infinity) return;
        check(norm(sub(point, add(origin, direction, distance))) < CLOSE, 'the point is on the ray');
        check(solid.distanceTo(point) < CLOSE, 'the point is on the shape');
        check(Math.abs(norm(normal) - 1) < 1e-12 && dot(normal, direction) < 1e-6, 'a unit normal facing the ray');
        if (distance === 0) return;
        if (!CONCAVE.includes(kind))
          check(solid.extent(normal) < dot(point, normal) + 1e-5, 'it is all behind the normal');
        // Off a corner of a dent, the other side is nearer.
        else if (make.style !== 'grid')
          check(solid.distanceTo(add(point, normal, 1e-6)) > 0.99e-6, 'the normal is square');
      });
    });

    it('is left where the ray first runs out of it', () => {
      forAll(n, 80, (make) => {
        const target = make.placed(kind);
        const solid = solidOf(target);
        const origin = solid.project(add(target.position, make.vector(make.size())));
        const direction = unit(make.direction());
        const out = new Contact();
        const distance = castRay(...posed(target), origin, direction, Infinity, false, out);
        const normal = read(out.normal, n);
        const gapAt = (t) => solid.distanceTo(add(origin, direction, t));
        const check = (holds, rule) => insist(holds, rule, target, origin, direction, distance, normal);

        check(Number.isFinite(distance), 'it leaves');
        for (let k = 0; k <= 20; k++) check(gapAt((distance * k) / 20) < CLOSE, 'inside until then');
        check(gapAt(distance + 1e-4) > 0, 'outside just after');
        check(Math.abs(norm(normal) - 1) < 1e-12 && dot(normal, direction) < 1e-6, 'a unit normal facing the ray');
      });
    });
  });
});
