import { describe, expect, it } from 'vitest';
import {
  box,
  capsule,
  cone,
  cylinder,
  overlap,
  plane,
  pointAt,
  polygon,
  ray,
  raycastShape,
  sphere,
} from '../../../src/geometry';
import { colliderOf } from '../../../src/geometry/shapes';
import { HUGE } from '../../../src/geometry/arithmetic';
import { Contact, gapAlong, separation, touches } from '../../../src/geometry/queries/contact';
import { blocksSight } from '../../../src/geometry/queries/cast';
import { createSpace } from '../../../src/geometry/space';
import { sweep } from '../../../src/geometry/queries/sweep';
import { add, axis, norm, posed, read, sub, unit } from '../oracle';

const at = (shape, position, facing?) => ({ shape, position, facing });
const crate = at(box([20, 20]), [50, 0]);
const ground = at(plane({ normal: [0, 1] }), [0, 0]);
const outline = (...flat) => polygon(flat.flatMap((x, i) => (i % 2 ? [] : [[x, flat[i + 1]]])));
const trough = at(outline(0, 0, 30, 0, 30, 20, 20, 20, 20, 10, 10, 10, 10, 20, 0, 20), [0, 0]);

const cast = (origin, direction, target, options?) => raycastShape(ray(origin, direction), target, options);
const isBlocked = (from, to, wall) => blocksSight(...posed(wall), from, unit(sub(to, from)), norm(sub(to, from)));

function swept(a, delta, b) {
  const contact = new Contact();
  const time = sweep(...posed(a), delta, ...posed(b), contact);
  return { time, point: read(contact.point, delta.length), normal: read(contact.normal, delta.length) };
}

describe('a ray', () => {
  const ball = at(sphere(5), [20, 0]);

  it('is normalised, and measures real distances', () => {
    expect(ray([1, 1], [0, 49])).toEqual({ origin: [1, 1], direction: [0, 1] });
    expect(pointAt(ray([0, 0], [3, 4]), 10)).toEqual([6, 8]);
    expect(raycastShape({ origin: [0, 0], direction: [7, 0] }, ball)?.distance).toBe(15);
  });

  it('misses what is beside it or behind it', () => {
    expect(cast([0, 5.001], [1, 0], ball)).toBeUndefined();
    expect(cast([0, 0], [-1, 0], ball)).toBeUndefined();
  });

  it('hits a sphere at a tangent', () => {
    expect(cast([0, 5], [1, 0], ball)).toEqual({ distance: 20, point: [20, 5], normal: [0, 1] });
  });

  it('grazes the top of a crate, even at exactly its greatest distance', () => {
    const hit = { distance: 40, point: [40, 10], normal: [-1, 0] };
    expect(cast([0, 10], [1, 0], crate)).toEqual(hit);
    expect(cast([0, 10], [1, 0], crate, { maxDistance: 40 })).toEqual(hit);
    expect(cast([0, 10], [1, 0], crate, { maxDistance: Infinity })).toEqual(hit);
    expect(cast([0, 10], [1, 0], crate, { maxDistance: 39.999 })).toBeUndefined();
    expect(cast([0, 10.001], [1, 0], crate)).toBeUndefined();
  });

  it('hits at 0 from inside a solid, or else where it leaves', () => {
    expect(cast([50, 0], [1, 0], crate)).toEqual({ distance: 0, point: [50, 0], normal: [-1, 0] });
    expect(cast([50, 0], [1, 0], crate, { solid: false })).toEqual({ distance: 10, point: [60, 0], normal: [-1, 0] });
    expect(cast([50, 0], [1, 0], crate, { solid: false, maxDistance: 9 })).toBeUndefined();
  });

  it('that enters at its very origin has the normal of that face', () => {
    expect(cast([40, 0], [1, 1], crate)).toEqual({ distance: 0, point: [40, 0], normal: [-1, 0] });
  });

  it('leaves a concave polygon at its outline, never at a seam', () => {
    expect(cast([1, 5], [1, 0], trough, { solid: false })).toEqual({ distance: 29, point: [30, 5], normal: [-1, 0] });
    expect(cast([1, 15], [1, 0], trough, { solid: false })?.distance).toBe(9);
    expect(cast([15, 15], [1, 0], trough)).toEqual({ distance: 5, point: [20, 15], normal: [-1, 0] });
  });

  it('hits a plane from either side, and misses when parallel', () => {
    expect(cast([0, 4], [0, -1], ground)).toEqual({ distance: 4, point: [0, 0], normal: [0, 1] });
    expect(cast([0, -4], [0, 1], ground)).toEqual({ distance: 4, point: [0, 0], normal: [0, -1] });
    expect(cast([0, 4], [1, 0], ground)).toBeUndefined();
    expect(cast([0, -4], [1, 0], ground)).toBeUndefined();
    expect(cast([0, -4], [0, -1], ground)).toBeUndefined();
    expect(cast([3, 0], [1, 0], ground)).toEqual({ distance: 0, point: [3, 0], normal: [0, 1] });
  });

  it.each(
    [0, 1, 2, 3].flatMap((k) => [
      [k, 1],
      [k, -1],
    ]),
  )('hits the face of a 4D box on axis %i, side %i', (k, side) => {
    expect(cast(axis(4, k, 50 * side), axis(4, k, -side), at(box([2, 4, 6, 8]), [0, 0, 0, 0]))).toEqual({
      distance: 49 - k,
      point: axis(4, k, (k + 1) * side),
      normal: axis(4, k, side),
    });
  });

  it.each([
    ['capsule', capsule({ radius: 10, height: 60 }), 40],
    ['cylinder', cylinder({ radius: 10, height: 60 }), 40],
    ['cone', cone({ range: 10, fovDegrees: 90 }), 50],
    ['wide cone', cone({ range: 10, fovDegrees: 270 }), 50],
    ['point', undefined, 50],
  ])('hits a %s at a round distance exactly', (_, shape, distance) => {
    expect(cast([0, 0, 0], [1, 0, 0], at(shape, [50, 0, 0]))).toEqual({
      distance,
      point: [distance, 0, 0],
      normal: [-1, 0, 0],
    });
  });

  it('hits a small sphere from a million away', () => {
    expect(cast([-1e6, 0.06], [1, 0], at(sphere(0.1), [0, 0]))?.point[0]).toBeCloseTo(-0.08, 8);
  });

  it('finds a capsule standing along the up that it is given', () => {
    const post = at(capsule({ radius: 1, height: 10 }), [0, 0, 0]);
    expect(cast([0, 0, 20], [0, 0, -1], post, { up: [0, 0, 3] })?.distance).toBe(15);
    expect(cast([0, 0, 20], [0, 0, -1], post)?.distance).toBe(19);
  });
});

describe('sight', () => {
  it('does not pass between tiles that share a corner or an edge', () => {
    for (const position of [
      [5, -5],
      [-5, 5],
    ]) {
      expect(isBlocked([-20, -20], [20, 20], at(box([10, 10]), position))).toBe(true);
      expect(isBlocked([-20, 0], [20, 0], at(box([10, 10]), position))).toBe(true);
    }
  });

  it('passes through a slit as thin as a hair', () => {
    for (const side of [1, -1])
      expect(isBlocked([-20, 0], [20, 0], at(box([10, 10]), [0, 5.0000001 * side]))).toBe(false);
  });

  it('is not blocked by contact at either end', () => {
    expect(isBlocked([40, 0], [0, 7], crate)).toBe(false);
    expect(isBlocked([0, 7], [40, 0], crate)).toBe(false);
    expect(isBlocked([0, 7], [900, -1e-10], ground)).toBe(false);
    expect(isBlocked([10, 15], [20, 15], trough)).toBe(false);
  });

  it('runs along a floor that both ends stand on', () => {
    expect(isBlocked([-9, 0], [9, 0], ground)).toBe(false);
    expect(isBlocked([41, 10], [59, 10], crate)).toBe(false);
    expect(isBlocked([1, 0], [29, 0], trough)).toBe(false);
    expect(isBlocked([0.1, -0.3], [0.7, -2.1], at(plane({ normal: [3, 1] }), [0, 0]))).toBe(false);
  });

  it('is blocked through the inside, wherever the ends are', () => {
    expect(isBlocked([40, 0], [60, 0], crate)).toBe(true);
    expect(isBlocked([0, 0], [50, 0], crate)).toBe(true);
    expect(isBlocked([50, 0], [0, 0], crate)).toBe(true);
    expect(isBlocked([0, 1], [5, -1], ground)).toBe(true);
    expect(isBlocked([0, 0], [10, 10], trough)).toBe(true);
  });
});

describe('a cone', () => {
  const sees = (fovDegrees, position, shape?) =>
    overlap(at(cone({ range: 200, fovDegrees }), axis(position.length, 0, 0)), at(shape, position)) !== undefined;

  it('sees whatever pokes into it, up to its round cap', () => {
    expect([sees(90, [100, 110], sphere(12)), sees(90, [100, 120], sphere(12))]).toEqual([true, false]);
    expect([sees(90, [100, 100]), sees(90, [0, 0]), sees(90, [150, 140])]).toEqual([true, true, false]);
    expect([sees(360, [-200, 0]), sees(360, [-200.001, 0])]).toEqual([true, false]);
  });

  it.each([3, 4])('of 270° in %iD misses what fits in its dent, by however little', (n) => {
    const corner = 10 * Math.sqrt(n - 1);
    const cube = box(Array(n).fill(20));
    const drum = capsule({ radius: 10, from: axis(n, 0, -30), to: axis(n, 0, 0) });
    for (const [shape, flush] of [
      [cube, 10 + corner],
      [drum, 10 * Math.SQRT2],
    ] as const) {
      expect(sees(270, axis(n, 0, -flush - 1e-6), shape)).toBe(false);
      expect(sees(270, axis(n, 0, -flush + 1e-6), shape)).toBe(true);
    }
  });
});

describe('an overlap', () => {
  const square = outline(-10, -10, 10, -10, 10, 10, -10, 10);
  const flatSided = [box([20, 20]), square];
  const all = [...flatSided, sphere(10), capsule({ radius: 10, height: 50 })];

  it('has a point in both, a normal from the first to the second and a depth', () => {
    expect(overlap(at(sphere(5), [0, 0]), at(box([20, 20]), [13, 0]))).toEqual({
      point: [3, 0],
      normal: [1, 0],
      depth: 2,
    });
  });

  it('is exact for round numbers, from flush to deep', () => {
    for (const a of all) {
      for (const b of all) {
        expect(overlap(at(a, [0, 0]), at(b, [20, 0]))).toMatchObject({ normal: [1, 0], depth: 0 });
        expect(overlap(at(a, [0, 0]), at(b, [-17, 0], [-1, 0]))).toMatchObject({ normal: [-1, 0], depth: 3 });
        expect(overlap(at(a, [0, 0]), at(b, [20.000001, 0]))).toBeUndefined();
        expect(separation(...posed(at(a, [0, 0])), ...posed(at(b, [60, 0])), new Contact())).toBe(40);
        expect(swept(at(a, [0, 0]), [100, 0], at(b, [60, 0]))).toMatchObject({ time: 0.4, normal: [1, 0] });
      }
    }
  });

  it('of shapes in one place has the normal +x', () => {
    for (const a of all) {
      for (const b of all) expect(overlap(at(a, [7, 7]), at(b, [7, 7]))).toMatchObject({ normal: [1, 0], depth: 20 });
    }
  });

  it('can be one corner', () => {
    for (const a of flatSided) {
      for (const b of flatSided)
        expect(overlap(at(a, [0, 0]), at(b, [20, 20]))).toMatchObject({ point: [10, 10], depth: 0 });
    }
  });

  it('survives the rounding of a position at 1e9', () => {
    expect(touches(...posed(at(sphere(0.1), [1e9 + 0.1, 0])), ...posed(at(sphere(0.2), [1e9 + 0.4, 0])))).toBe(true);
    expect(touches(...posed(at(sphere(0.1), [1e9 + 0.1, 0])), ...posed(at(sphere(0.2), [1e9 + 0.40001, 0])))).toBe(
      false,
    );
  });

  it('takes a ball out of a concave polygon by its outline', () => {
    expect(overlap(trough, at(sphere(1), [7, 6]))).toMatchObject({ normal: [0.6, 0.8], depth: 6 });
  });

  it('with a plane holds at any depth behind it', () => {
    expect(overlap(ground, at(sphere(1), [0, -1000]))).toMatchObject({ normal: [0, 1], depth: 1001 });
    expect(overlap(ground, at(plane({ normal: [0, -1] }), [0, 5]))).toBeUndefined();
    expect(overlap(ground, at(plane({ normal: [1, 0] }), [5, 5]))).toMatchObject({ point: [5, 0], depth: 1e100 });
  });

  it('follows the up that it is given', () => {
    const pair = [at(cylinder({ radius: 1, height: 10 }), [0, 0, 0]), at(undefined, [0, 0, 5])] as const;
    expect([overlap(...pair), overlap(...pair, { up: [0, 0, 1] })?.depth]).toEqual([undefined, 0]);
  });
});

describe('a sweep', () => {
  it('never tunnels', () => {
    expect(swept(at(sphere(5), [0, 0]), [100, 0], at(box([2, 100]), [20, 0]))).toEqual({
      time: 0.14,
      point: [19, 0],
      normal: [1, 0],
    });
    expect(swept(at(sphere(5), [0, 50]), [0, -1e6], ground).time).toBe(45e-6);
  });

  it('counts a touch at its very end', () => {
    expect(swept(at(sphere(5), [30, 0]), [5, 0], crate).time).toBe(1);
    expect(swept(at(sphere(5), [30, 0]), [5 - 1e-10, 0], crate).time).toBe(1);
    expect(swept(at(sphere(5), [30, 0]), [5 - 1e-8, 0], crate).time).toBe(Infinity);
    expect(swept(at(sphere(5), [30, 0]), [0, 0], crate).time).toBe(Infinity);
  });

  it('goes round the corner of a box', () => {
    expect(swept(at(sphere(5), [0, 13]), [100, 0], crate)).toEqual({
      time: 0.36,
      point: [40, 10],
      normal: [0.8, -0.6],
    });
    expect(swept(at(sphere(5), [26, 4]), [20, 20], crate).time).toBe(Infinity);
  });

  it('along a floor finds the next tile, and no overlap across their seam', () => {
    const [slider, tile] = [at(box([10, 10]), [0, 13]), at(box([16, 16]), [16, 0])];
    expect(swept(slider, [6, 0], tile).time).toBe(0.5);
    expect(gapAlong(...posed(slider), ...posed(tile), [0, -1])).toBe(0);
    expect(gapAlong(...posed(slider), ...posed(ground), [1, 0])).toBe(-HUGE);
  });
});

describe('a collider', () => {
  it('is made once for each shape and space', () => {
    const ball = sphere(1);
    expect(createSpace(3, [0, 5, 0])).toBe(createSpace(3));
    expect(colliderOf(ball, createSpace(3))).toBe(colliderOf(ball, createSpace(3)));
    expect(colliderOf(ball, createSpace(2)).max).toEqual([1, 1, 0, 0]);
    expect(colliderOf(undefined, createSpace(2))).toMatchObject({ isBall: true, radius: 0, reach: 0 });
  });

  it('knows its reach and its thickness', () => {
    expect(posed(at(box([6, 8]), [0, 0]))[0]).toMatchObject({ reach: 5, thickness: 3 });
    expect(posed(ground)[0]).toMatchObject({ reach: HUGE, min: [-HUGE, -HUGE, 0, 0], max: [HUGE, 0, 0, 0] });
  });

  it('stands along a slanted up', () => {
    const up = unit([1, 2, 2]);
    const tower = at(cylinder({ radius: 1, height: 6 }), [0, 0, 0]);
    const lid = (height) => at(capsule({ radius: 1, height: 4 }), add([0, 0, 0], up, height));
    expect(overlap(tower, lid(4.5), { up })?.depth).toBeCloseTo(0.5, 9);
    expect(overlap(tower, lid(5.000001), { up })).toBeUndefined();
  });
});
