/** Slow, plain geometry that shares no code or method with the library: angles, reflections and projections. */
import fc from 'fast-check';
import { box, capsule, cone, cylinder, plane, polygon, sphere } from '../../src/geometry';
import { colliderOf } from '../../src/geometry/shapes';
import { Pose } from '../../src/geometry/pose';
import { createSpace } from '../../src/geometry/space';

export const add = (a, b, k = 1) => Array.from(a, (x: number, i) => x + k * b[i]);
export const sub = (a, b) => add(a, b, -1);
export const times = (a, k) => Array.from(a, (x: number) => x * k);
export const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
export const norm = (a) => Math.hypot(...a);
export const unit = (a) => times(a, 1 / norm(a));
export const axis = (n, k, length = 1) => Array.from({ length: n }, (_, i) => (i === k ? length : 0));
const clamp = (x, low, high) => Math.min(high, Math.max(low, x));

/** A seeded stream of numbers from −1 to 1. */
export function randomFrom(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 31 - 1;
  };
}

/** The local axes of something that has a facing or is mirrored, with +y up. */
export function axesOf({ position, facing, mirrored }) {
  const n = position.length;
  const axes = position.map((_, k) => axis(n, k));
  if (mirrored) axes[0][0] = -1;
  if (!facing) return axes;
  const f = unit(facing);
  if (n === 2) return [f, [-f[1], f[0]]];
  if (n === 3) {
    const yaw = Math.atan2(f[2] + 0, f[0] + 0);
    const pitch = Math.atan2(f[1], Math.hypot(f[0], f[2]));
    const top = [-Math.sin(pitch) * Math.cos(yaw), Math.cos(pitch), -Math.sin(pitch) * Math.sin(yaw)];
    return [f, top, [-Math.sin(yaw), 0, Math.cos(yaw)]];
  }
  const halfway = f[0] === -1 ? axis(n, 2) : unit(add(f, axes[0]));
  const reflect = (v, normal) => add(v, normal, -2 * dot(v, normal));
  return axes.map((v) => reflect(reflect(v, axes[0]), halfway));
}

function ontoSegment(p, from, to) {
  const edge = sub(to, from);
  return add(from, edge, clamp(dot(sub(p, from), edge) / dot(edge, edge) || 0, 0, 1));
}

const ontoBall = (p, centre, radius) => add(centre, sub(p, centre), Math.min(1, radius / norm(sub(p, centre))));
const endsOf = (shape, n) =>
  shape.from ? [shape.from, shape.to] : [-1, 1].map((side) => axis(n, 1, side * (shape.height / 2 - shape.radius)));

function projectLocal(shape, p) {
  const n = p.length;
  switch (shape?.type) {
    case undefined:
      return times(p, 0);
    case 'sphere':
      return ontoBall(p, times(p, 0), shape.radius);
    case 'box':
      return p.map((x, i) => clamp(x, -shape.size[i] / 2, shape.size[i] / 2));
    case 'capsule':
      return ontoBall(p, ontoSegment(p, ...endsOf(shape, n)), shape.radius);
    case 'plane':
      return add(p, shape.normal, -Math.max(0, dot(p, shape.normal) - shape.distance));
    case 'cylinder':
      return add(
        ontoBall(p, axis(n, 1, p[1]), shape.radius),
        axis(n, 1, clamp(p[1], -shape.height / 2, shape.height / 2) - p[1]),
      );
    case 'cone': {
      const half = (shape.fovDegrees * Math.PI) / 360;
      const across = [0, ...p.slice(1)];
      if (Math.atan2(norm(across), p[0]) <= half) return ontoBall(p, times(p, 0), shape.range);
      const edge = add(axis(n, 0, Math.cos(half)), norm(across) ? unit(across) : axis(n, 1), Math.sin(half));
      return ontoSegment(p, times(p, 0), times(edge, shape.range));
    }
    default: {
      let winding = 0;
      const candidates = shape.points.map((to, i) => {
        const from = shape.points.at(i - 1);
        const [u, v] = [sub(from, p), sub(to, p)];
        winding += Math.atan2(u[0] * v[1] - u[1] * v[0], dot(u, v));
        return ontoSegment(p, from, to);
      });
      if (Math.abs(winding) > 6) return p;
      return candidates.reduce((a, b) => (norm(sub(a, p)) < norm(sub(b, p)) ? a : b));
    }
  }
}

function localExtent(shape, d) {
  switch (shape?.type) {
    case undefined:
      return 0;
    case 'sphere':
      return shape.radius;
    case 'box':
      return dot(shape.size, d.map(Math.abs)) / 2;
    case 'capsule':
      return Math.max(...endsOf(shape, d.length).map((end) => dot(end, d))) + shape.radius;
    case 'plane':
      return norm(sub(d, shape.normal)) < 1e-9 ? shape.distance : Infinity;
    case 'cylinder':
      return (Math.abs(d[1]) * shape.height) / 2 + norm(d.filter((_, i) => i !== 1)) * shape.radius;
    case 'cone': {
      const beyond = Math.atan2(norm(d.slice(1)), d[0]) - (shape.fovDegrees * Math.PI) / 360;
      return shape.range * Math.max(0, Math.cos(Math.max(0, beyond)));
    }
    default:
      return Math.max(...shape.points.map((point) => dot(point, d)));
  }
}

/** What the oracle knows of a `{ shape, position, facing, mirrored }`. */
export function solidOf(placed) {
  const { shape, position } = placed;
  const axes = axesOf(placed);
  const toLocal = (v) => axes.map((a) => dot(a, v));
  const project = (p) =>
    projectLocal(shape, toLocal(sub(p, position))).reduce((sum, x, k) => add(sum, axes[k], x), position);
  return {
    /** The nearest point of the shape. */
    project,
    distanceTo: (p) => norm(sub(project(p), p)),
    /** How far the shape extends along a unit direction. */
    extent: (d) => dot(position, d) + localExtent(shape, toLocal(d)),
  };
}

/** The collider and the pose that the library takes for the same thing. */
export function posed({ shape, position, facing, mirrored }) {
  const space = createSpace(position.length);
  const pose = new Pose().moveTo(position, 0, position.length);
  if (facing) pose.turnTo(facing, 0, space);
  if (mirrored) pose.mirrorBy([-1], 0);
  return [colliderOf(shape, space), pose] as const;
}

export const read = (numbers, n): number[] => numbers.slice(0, n).map((x) => x + 0);

export const CONCAVE = ['wide cone', 'concave polygon'];
export const kindsIn = (n) => [
  ...['point', 'sphere', 'box', 'capsule', 'plane', 'cone', 'wide cone'],
  ...(n === 2 ? ['polygon', 'concave polygon'] : ['cylinder']),
];

const LETTERS = [
  [-2, -2, 2, -2, 2, 0, 0, 0, 0, 2, -2, 2],
  [-3, -2, 3, -2, 3, 2, 1, 2, 1, 0, -1, 0, -1, 2, -3, 2],
  [-2, -2, 0, 0, 2, -2, 0, 3],
];

/**
 * Makes random things. On a `grid`, numbers are small and whole, so faces are flush, corners meet and centres
 * coincide. With a `spread`, sizes run from 0.1 to 1000.
 */
export function makerOf(seed, n, style) {
  const random = randomFrom(seed);
  const onGrid = style === 'grid';
  const pick = (choices) => choices[Math.floor(((random() + 1) / 2) * choices.length)];
  const number = (limit) => (onGrid ? Math.round(random() * limit) + 0 : random() * limit);
  const size = () => (onGrid ? pick([1, 2, 3]) : style === 'spread' ? 10 ** (1 + 2 * random()) : 1.7 + 1.5 * random());
  const vector = (limit) => Array.from({ length: n }, () => number(limit));
  const direction = () => {
    for (;;) {
      const v = onGrid && random() > 0 ? axis(n, pick([...Array(n).keys()]), pick([1, -1])) : vector(1);
      if (norm(v) > 0.1) return v;
    }
  };
  const ring = (count, radius) =>
    Array.from({ length: count }, (_, i) => {
      const angle = ((i + random() * 0.2) / count) * 2 * Math.PI;
      return times([Math.cos(angle), Math.sin(angle)], radius());
    });
  const pairs = (flat) => flat.flatMap((x, i) => (i % 2 ? [] : [[x, flat[i + 1]]]));
  const outline = (points) => polygon(random() > 0 ? points : points.reverse());
  const shapes = {
    point: () => undefined,
    sphere: () => sphere(size()),
    box: () => box(vector(1).map(() => 2 * size())),
    capsule: (radius = size()) =>
      random() > 0
        ? capsule({ radius, height: 2 * radius + 2 * size() })
        : capsule({ radius, from: vector(size()), to: vector(size()) }),
    plane: () => plane({ normal: direction(), distance: number(2) }),
    cone: () => cone({ range: 2 * size(), fovDegrees: onGrid ? pick([60, 90, 180, 360]) : 90.5 + 89.5 * random() }),
    'wide cone': () => cone({ range: 2 * size(), fovDegrees: onGrid ? pick([240, 270]) : 270 + 89 * random() }),
    cylinder: () => cylinder({ radius: size(), height: 2 * size() }),
    polygon: (radius = size()) =>
      outline(onGrid ? pairs([-1, -1, size(), -1, size() - 1, 1, -1, 1]) : ring(pick([3, 4, 7]), () => radius)),
    'concave polygon': () => outline(onGrid ? pairs(pick(LETTERS)) : ring(pick([5, 9, 14]), size)),
  };
  const placed = (kind) => {
    const turn = pick([{}, {}, { facing: direction() }, { facing: direction() }, { mirrored: true }]);
    return { shape: shapes[kind](), position: vector(style === 'spread' ? size() : pick([1, 3, 5])), ...turn };
  };
  return { style, random, pick, size, vector, direction, placed };
}

/** Checks a property of random things, in all three styles. GEOMETRY_EFFORT multiplies the runs, for a long soak. */
export function forAll(n, runs, property: (make: ReturnType<typeof makerOf>) => void) {
  const numRuns = runs * Number(process.env.GEOMETRY_EFFORT ?? 1);
  const cases = fc.noBias(fc.noShrink(fc.tuple(fc.integer(), fc.constantFrom('plain', 'grid', 'spread'))));
  fc.assert(
    fc.property(cases, ([seed, style]) => property(makerOf(seed, n, style))),
    { seed: 7 + n, numRuns, includeErrorInReport: true },
  );
}

/** Fails with everything that is needed to repeat the case. Far cheaper than `expect` in a hot loop. */
export function insist(holds, rule, ...evidence) {
  if (!holds) throw new Error(`${rule}: ${JSON.stringify(evidence)}`);
}
