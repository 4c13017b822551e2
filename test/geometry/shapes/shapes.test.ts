import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from '../../../src/check';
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
import { areaOf, convexPieces, cornersOf } from '../../../src/geometry/shapes/outline';
import { isVolumeOnly, shape } from '../../../src/geometry/shapes';
import { insist, randomFrom, solidOf } from '../oracle';

const pairs = (...flat) => flat.flatMap((x, i) => (i % 2 ? [] : [[x, flat[i + 1]]]));
const triangle = polygon(pairs(0, 0, 4, 0, 0, 3));
const examples = [
  sphere(1),
  box([1, 2]),
  capsule({ radius: 1, height: 2 }),
  capsule({ radius: 1, from: [0, 0], to: [0, 0] }),
  plane({ normal: [1, 3], distance: -2 }),
  triangle,
  cone({ range: 1, fovDegrees: 360 }),
  cylinder({ radius: 1, height: 1 }),
];

describe('a shape', () => {
  it.each(examples)('of type $type is frozen JSON that reads back the same', (example) => {
    expect(Object.isFrozen(example)).toBe(true);
    expect(parse('test', shape, example)).toBe(example);
    expect(parse('test', shape, JSON.parse(JSON.stringify(example)))).toEqual(example);
  });

  it('keeps nothing that it was given', () => {
    const size: [number, number] = [1, 2];
    const made = box(size);
    size[0] = 9;
    expect(made).toEqual({ type: 'box', size: [1, 2] });
  });

  it('is a volume only if it is a cone or a cylinder', () => {
    expect(examples.filter(isVolumeOnly).map(({ type }) => type)).toEqual(['cone', 'cylinder']);
  });

  it('that is a plane has a unit normal, and by default passes through its position', () => {
    expect(plane({ normal: [0, 2] })).toEqual({ type: 'plane', normal: [0, 1], distance: 0 });
  });
});

describe('bad input is named', () => {
  const origin = { position: [0, 0] };
  const loose = (value) => value;
  it.each<[string, () => unknown]>([
    ['sphere: radius is 0 but must be a number above 0.', () => sphere(0)],
    ['box: size[1] is -1 but must be a number above 0.', () => box([1, -1])],
    ['box: size is 3 but must be an array of 2, 3 or 4 numbers', () => box(loose(3))],
    ['capsule: height is 1 but must be at least twice the radius, 2.', () => capsule({ radius: 1, height: 1 })],
    ['capsule: to is missing', () => capsule(loose({ radius: 1, from: [0, 0] }))],
    ['capsule: height is 4 but is not a known field.', () => capsule(loose({ radius: 1, height: 4, to: [0, 0] }))],
    ['plane: normal is [0, 0] but must be a direction', () => plane({ normal: [0, 0] })],
    ['cone: fovDegrees is 361 but must be an angle above 0 and up to 360.', () => cone({ range: 1, fovDegrees: 361 })],
    ['cone: the argument is 200 but must be an object. Write cone({ range, fovDegrees }).', () => cone(loose(200))],
    ['cylinder: type is "cone"', () => cylinder(loose({ type: 'cone', radius: 1, height: 1 }))],
    ['but must be at least 3 points that are not all on one line.', () => polygon(pairs(0, 0, 1, 1, 2, 2))],
    ['polygon: points[0] is [0, 0, 0] but must be an array of 2', () => polygon(loose([[0, 0, 0]]))],
    ['must not cross or touch itself', () => polygon(pairs(0, 0, 2, 2, 2, 0, 0, 2))],
    ['must not cross or touch itself', () => polygon(pairs(0, 0, 4, 0, 4, 4, 2, 0, 0, 4))],
    ['has 10001 points but can have 10000 at most.', () => polygon(Array(10_001).fill([0, 0]))],
    ['is "ball" but must be a shape.', () => parse('test', shape, 'ball')],
    ['type is "circle" but must be one of "sphere"', () => parse('test', shape, { type: 'circle' })],
    ['size is [1, 2] but must be an array of 3', () => parse('test', shape, box([1, 2]), { dimensions: 3 })],
    [
      'overlap: a.shape is a polygon, which is 2D',
      () => overlap(loose({ shape: triangle, position: [0, 0, 0] }), origin),
    ],
    ['overlap: b.shape is a cylinder, which needs 3 or 4', () => overlap(origin, { ...origin, shape: examples[7] })],
    ['overlap: b.position is [0, 0, 0] but must be an array of 2', () => overlap(origin, { position: [0, 0, 0] })],
    ['ray: direction is [0, 0] but must be a direction', () => ray([0, 0], [0, 0])],
    ['pointAt: distance is NaN', () => pointAt(ray([0, 0], [1, 0]), NaN)],
    ['raycastShape: options.maxDistance is -1', () => raycastShape(ray([0, 0], [1, 0]), origin, { maxDistance: -1 })],
    [
      'options.hollow is true but is not a known',
      () => raycastShape(ray([0, 0], [1, 0]), origin, loose({ hollow: true })),
    ],
  ])('%s', (message, call) => expect(call).toThrow(message));
});

describe('a polygon', () => {
  function expectCutUp(points) {
    const corners = cornersOf(polygon(points).points);
    const pieces = convexPieces(corners);
    for (const piece of pieces) insist(convexPieces(piece).length === 1, 'convex', points, piece);
    const area = pieces.reduce((sum, piece) => sum + areaOf(piece), 0);
    insist(Math.abs(area / areaOf(corners) - 1) < 1e-9, 'the same area', points);
    return pieces;
  }

  it('ignores repeated and collinear points, wherever its list starts', () => {
    const points = pairs(0, 0, 0, 0, 0.1, 0.3, 0.2, 0.6, 0.3, 0.9, 0.3, 0.9, -1, 0.9, -1, 0, -0.5, 0, 0, 0);
    points.forEach((_, start) => {
      const pieces = expectCutUp([...points.slice(start), ...points.slice(0, start)]);
      expect(pieces.map((piece) => piece.length)).toEqual([4]);
    });
  });

  it('is cut into convex pieces that cover it exactly', () => {
    const cases = fc.tuple(fc.integer(), fc.integer({ min: 4, max: 12 }), fc.constantFrom(1, 0.1));
    const property = fc.property(cases, ([seed, width, step]) => {
      // Random points are added to a triangle on a small grid, wherever the outline stays simple.
      const random = randomFrom(seed);
      const whole = (limit) => Math.floor(((random() + 1) / 2) * limit);
      let points = pairs(0, 0, width * step, 0, 0, width * step);
      for (let i = 0; i < 80; i++) {
        const next = points.toSpliced(whole(points.length), 0, [whole(width) * step, whole(width) * step]);
        try {
          points = cornersOf(polygon(next).points);
        } catch {
          continue;
        }
      }
      const solids = expectCutUp(points).map((piece) => solidOf({ shape: polygon(piece), position: [0, 0] }));
      const outline = solidOf({ shape: polygon(points), position: [0, 0] });
      for (let i = 0; i < 20; i++) {
        const probe = [0, 1].map(() => ((random() + 1) / 2) * width * step);
        const covers = solids.filter((solid) => solid.distanceTo(probe) === 0).length;
        insist(covers === (outline.distanceTo(probe) === 0 ? 1 : 0), 'covered once', points, probe);
      }
    });
    fc.assert(property, {
      seed: 1,
      numRuns: 60 * Number(process.env.GEOMETRY_EFFORT ?? 1),
      includeErrorInReport: true,
    });
  });

  it('can be a level of 10,000 points', () => {
    const hills = Array.from({ length: 9998 }, (_, x) => [x, 20 + 9 * Math.sin(x / 7) + (x % 2)]);
    expect(expectCutUp([...hills, [9997, 0], [0, 0]]).length).toBeLessThan(10_000);
    const coil = (gap) =>
      Array.from({ length: 5000 }, (_, i) => [Math.cos, Math.sin].map((f) => (50 + gap + i / 5) * f(i / 8)));
    expect(expectCutUp([...coil(0), ...coil(4).reverse()]).length).toBeLessThan(10_000);
  });
});
