import rapier2d from '@dimforge/rapier2d-simd-compat';
import rapier3d from '@dimforge/rapier3d-simd-compat';
import { beforeAll, describe, expect, it } from 'vitest';
import { overlap, ray, raycastShape } from '../../../src/geometry';
import { Contact, separation } from '../../../src/geometry/queries/contact';
import { add, dot, insist, makerOf, norm, posed, solidOf, sub, unit } from '../oracle';

const CASES = 10_000;

/** Rapier works in 32 bits, and finds some results by iteration. */
const TOLERANCE = 2e-3;

const toRapier = ([x, y, z]) => ({ x, y, z });

describe.each([
  [2, rapier2d, ['sphere', 'box', 'capsule', 'polygon']],
  [3, rapier3d, ['sphere', 'box', 'capsule', 'cylinder']],
])('in %iD, beside Rapier', (n, R, kinds) => {
  beforeAll(() => R.init());

  function rotationOf([x, y, z] = [1, 0, 0]) {
    if (n === 2) return Math.atan2(y, x);
    const [yaw, pitch] = [-Math.atan2(z, x) / 2, Math.atan2(y, Math.hypot(x, z)) / 2];
    const { sin, cos } = Math;
    return { x: sin(yaw) * sin(pitch), y: sin(yaw) * cos(pitch), z: cos(yaw) * sin(pitch), w: cos(yaw) * cos(pitch) };
  }

  function shapeOf({ type, radius, size, height, points }) {
    if (type === 'sphere') return new R.Ball(radius);
    if (type === 'box') return new R.Cuboid(...size.map((side) => side / 2));
    if (type === 'capsule') return new R.Capsule(height / 2 - radius, radius);
    if (type === 'cylinder') return new R.Cylinder(height / 2, radius);
    return new R.ConvexPolygon(new Float32Array(points.flat()), false);
  }

  function randomShape(make) {
    for (;;) {
      const { shape, position, facing } = make.placed(make.pick(kinds));
      if (shape.from) continue;
      return [{ shape, position, facing }, shapeOf(shape), toRapier(position), rotationOf(facing)] as const;
    }
  }

  it('10,000 overlaps agree, except at the boundary', () => {
    const make = makerOf(1, n, 'plain');
    let overlaps = 0;
    for (let i = 0; i < CASES; i++) {
      const [a, shapeA, ...poseA] = randomShape(make);
      const [b, shapeB, ...poseB] = randomShape(make);
      const isOverlapping = overlap(a, b) !== undefined;
      if (isOverlapping) overlaps++;
      if (isOverlapping === shapeA.intersectsShape(...poseA, shapeB, ...poseB)) continue;
      const distance = separation(...posed(a), ...posed(b), new Contact());
      insist(Math.abs(distance) < TOLERANCE, 'disagreement', a, b, distance);
    }
    expect(overlaps).toBeGreaterThan(CASES / 5);
    expect(overlaps).toBeLessThan(CASES * 0.9);
  });

  it('10,000 rays agree, except where they graze', () => {
    const make = makerOf(2, n, 'plain');
    let agreed = 0;
    let otherNormals = 0;
    for (let i = 0; i < CASES; i++) {
      const [target, shape, ...pose] = randomShape(make);
      const origin = add(target.position, make.vector(8));
      const direction = unit(add(sub(target.position, origin), make.vector(2.5)));
      const solid = make.random() > 0;
      const ours = raycastShape(ray(origin, direction), target, { solid });
      const theirs = shape.castRayAndGetNormal(new R.Ray(toRapier(origin), toRapier(direction)), ...pose, 100, solid);
      const check = (holds) => insist(holds, 'disagreement', target, origin, direction, solid, ours, theirs);
      if (ours && theirs) {
        const slope = Math.abs(dot(ours.normal, direction));
        check(Math.abs(ours.distance - theirs.timeOfImpact) * slope < TOLERANCE);
        agreed++;
        const normal = Object.values(theirs.normal).slice(0, n);
        if (ours.distance > 0 && norm(sub(ours.normal, normal)) > 0.05) otherNormals++;
      } else if (theirs) check(solidOf(target).distanceTo(add(origin, direction, theirs.timeOfImpact)) < TOLERANCE);
      else if (ours) {
        const leaves = raycastShape(ray(ours.point, direction), target, { solid: false });
        const middle = { position: add(ours.point, direction, leaves.distance / 2) };
        check(separation(...posed(middle), ...posed(target), new Contact()) > -TOLERANCE);
      }
    }
    expect(agreed).toBeGreaterThan(CASES / 3);
    // A hit within the tolerance of an edge can take either side's normal.
    expect(otherNormals).toBeLessThan(CASES / 1000);
  });
});
