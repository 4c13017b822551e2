/** Hulls, meshes and turned bodies, against plain arithmetic on every one of their triangles. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { box, capsule, cmd, createWorld, defineMesh, hull, mesh, overlap, ray, sphere } from '../../../src';
import { Pose } from '../../../src/geometry/pose';
import { Contact, separation } from '../../../src/geometry/queries/contact';
import { colliderOf } from '../../../src/geometry/shapes';
import { bodyCollider } from '../../../src/geometry/shapes/body';
import { createSpace } from '../../../src/geometry/space';
import { about, grid, soup } from '../meshes';
import { add, dot, norm, randomFrom, sub, times, unit } from '../oracle';

const forSeeds = (numRuns, check) =>
  fc.assert(
    fc.property(fc.integer(), (seed) => void check(randomFrom(seed))),
    { seed: 17, numRuns: numRuns * Number(process.env.RUNS ?? 1), endOnFailure: true },
  );
const cross = (a, b) => [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
const vector = (random, size) => [random() * size, random() * size, random() * size];
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const corners = (size) => many(8, (i) => size.map((side, axis) => (i & (1 << axis) ? side / 2 : -side / 2)));

/** Rodrigues' formula. */
function turned(point, axis, degrees) {
  const [k, angle] = [unit(axis), (degrees * Math.PI) / 180];
  const across = add(times(point, Math.cos(angle)), cross(k, point), Math.sin(angle));
  return add(across, k, dot(k, point) * (1 - Math.cos(angle)));
}

/** Every three of the points that have all the others on one side. */
function skinOf(points) {
  return points.flatMap((a, i) =>
    points.slice(0, i).flatMap((b, j) =>
      points.slice(0, j).flatMap((c) => {
        const normal = cross(sub(b, a), sub(c, a));
        const heights = points.map((point) => dot(sub(point, a), normal));
        if (norm(normal) < 1e-9) return [];
        return Math.max(...heights) < 1e-9 ? [[a, b, c]] : Math.min(...heights) > -1e-9 ? [[a, c, b]] : [];
      }),
    ),
  );
}

/** Cramer's rule. */
function rayAt([a, b, c], origin, direction) {
  const volume = (x, y, z) => dot(x, cross(y, z));
  const [u, v, from] = [sub(b, a), sub(c, a), sub(origin, a)];
  const whole = volume(u, v, direction);
  const [s, t] = [volume(from, v, direction) / whole, volume(u, from, direction) / whole];
  const along = -volume(u, v, from) / whole;
  return s >= 0 && t >= 0 && s + t <= 1 && along >= 0 ? along : Infinity;
}

/** The least of a convex function from 0 to 1, by cutting off thirds. */
function least(measure) {
  let [low, high] = [0, 1];
  for (let step = 0; step < 40; step++) {
    const third = (high - low) / 3;
    if (measure(low + third) < measure(high - third)) high -= third;
    else low += third;
  }
  return measure(low);
}

function pointGap(triangle, point) {
  const [a, b, c] = triangle;
  const normal = unit(cross(sub(b, a), sub(c, a)));
  const toEdges = triangle.map((from, i) => {
    const edge = sub(triangle[(i + 1) % 3], from);
    return norm(sub(add(from, edge, Math.min(1, Math.max(0, dot(sub(point, from), edge) / dot(edge, edge)))), point));
  });
  return Math.min(...toEdges, rayAt(triangle, point, normal), rayAt(triangle, point, times(normal, -1)));
}

/** A turned static of one of the three kinds, with its triangles in the world. */
function anyBody(random, kind) {
  const [position, axis, degrees] = [vector(random, 1), vector(random, 1), random() > -0.6 ? 180 * random() : 0];
  const place = (point) => add(position, turned(point, axis, degrees));
  const size = vector(random, 3).map((side) => Math.abs(side) + 0.2);
  // Whole numbers give points that are repeated, in line and in one plane.
  const round = random() > 0 ? Math.round : Number;
  const cloud = [...corners([1, 1, 1]).slice(2, 7), ...many(7, () => vector(random, 2).map(round))];
  const loose = many(12, () => vector(random, 2)).map((middle) => many(3, () => add(middle, vector(random, 1.5))));
  const meshes = { it: defineMesh(soup(loose.flat(2))) };
  const shape = { box: box(size), hull: hull(cloud), mesh: mesh('it') }[kind];
  const own = kind === 'mesh' ? loose : skinOf(kind === 'box' ? corners(size) : cloud);
  const triangles = own.map((triangle) => triangle.map(place));
  const body = { id: 'it', body: 'static', position, shape, rotation: about(axis, degrees) };
  const holds = (point) =>
    kind !== 'mesh' && triangles.every(([a, b, c]) => dot(sub(point, a), cross(sub(b, a), sub(c, a))) < 0);
  return {
    body,
    meshes,
    triangles,
    holds,
    snapshot: createWorld({ dimensions: 3, meshes, entities: [body] }).snapshot,
  };
}

const KINDS = ['box', 'hull', 'mesh'];

test.each(KINDS)('rays and sight meet a %s where they first meet one of its triangles', (kind) =>
  forSeeds(25, (random) => {
    const { snapshot, triangles, holds } = anyBody(random, kind);
    for (let i = 0; i < 20; i++) {
      const [origin, goal] = [vector(random, 5), vector(random, 2)];
      const direction = unit(sub(goal, origin));
      const distances = triangles.map((triangle) => rayAt(triangle, origin, direction));
      const first = Math.min(...distances);
      const hit = snapshot.raycast(ray(origin, direction), { solid: false });
      expect(hit?.distance ?? Infinity).toBeCloseTo(first, 7);
      expect(snapshot.lineOfSight(origin, goal)).toBe(!holds(origin) && first > norm(sub(goal, origin)));
      if (!hit) continue;
      const [a, b, c] = triangles[distances.indexOf(first)];
      const normal = unit(cross(sub(b, a), sub(c, a)));
      expect(dot(hit.normal, normal)).toBeCloseTo(-Math.sign(dot(normal, direction)), 7);
    }
  }),
);

test.each(KINDS)('a ball or a capsule is as far from a %s as from its nearest triangle', (kind) =>
  forSeeds(8, (random) => {
    const { snapshot, body, meshes, triangles, holds } = anyBody(random, kind);
    const space = createSpace(3);
    const collider = bodyCollider(body.shape, body.rotation, kind === 'mesh' ? meshes.it : undefined, space);
    const at = (position) => new Pose().moveTo(position, 0, 3);
    for (let i = 0; i < 6; i++) {
      const [position, radius, to] = [vector(random, 3), 0.6 + random() / 2, vector(random, i % 2 ? 2 : 0)];
      const shape = i % 2 ? capsule({ radius, from: [0, 0, 0], to }) : sphere(radius);
      const gaps = triangles.map((triangle) =>
        i % 2 ? least((share) => pointGap(triangle, add(position, to, share))) : pointGap(triangle, position),
      );
      const core = holds(position) ? 0 : Math.min(...gaps);
      expect(snapshot.overlap(shape, position)).toEqual(core < radius ? ['it'] : []);
      if (core < 1e-4) continue;
      const [own, contact] = [colliderOf(shape, space), new Contact()];
      expect(separation(own, at(position), collider, at(body.position), contact)).toBeCloseTo(core - radius, 5);
      expect(separation(collider, at(body.position), own, at(position), contact)).toBeCloseTo(core - radius, 5);
    }
  }),
);

/** The widest gap between the shadows of two solids, given as triangles, on their normals and across their edges. */
function shadowGap(first, second) {
  const edges = (triangles) => triangles.flatMap(([a, b, c]) => [sub(b, a), sub(c, b), sub(a, c)]);
  const normals = [...first, ...second].map(([a, b, c]) => cross(sub(b, a), sub(c, a)));
  const across = edges(first).flatMap((edge) => [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map((side) => cross(edge, side))); // prettier-ignore
  const [own, theirs] = [first.flat(), second.flat()];
  const gaps = [...normals, ...across].flatMap((axis) => {
    if (norm(axis) < 1e-9) return [];
    const [a, b] = [own, theirs].map((points) => points.map((point) => dot(point, axis) / norm(axis)));
    return Math.max(Math.min(...a) - Math.max(...b), Math.min(...b) - Math.max(...a));
  });
  return Math.max(...gaps);
}

test.each(KINDS)('a box that is cast at a %s stops where no gap is left between them', (kind) =>
  forSeeds(6, (random) => {
    const { snapshot, triangles } = anyBody(random, kind);
    const size = vector(random, 1).map((side) => Math.abs(side) + 0.1);
    const skin = skinOf(corners(size)).filter((_, i) => i % 2);
    const gapAt = (position) => {
      const placed = skin.map((triangle) => triangle.map((corner) => add(corner, position)));
      placed.push(...[[1, 2], [2, 4], [4, 1], [3, 5], [6, 7]].map((two) => [0, ...two].map((i) => add(corners(size)[i], position)))); // prettier-ignore
      return kind === 'mesh'
        ? Math.min(...triangles.map((one) => shadowGap([one], placed)))
        : shadowGap(triangles, placed);
    };
    const origin = times(unit(vector(random, 1)), 9);
    const direction = unit(sub(vector(random, 1.5), origin));
    const distance = snapshot.shapeCast(box(size), ray(origin, direction))?.distance;
    if (distance !== undefined) expect(gapAt(add(origin, direction, distance))).toBeCloseTo(0, 6);
    for (const share of [0.5, 0.7, 0.9, 0.99]) {
      expect(gapAt(add(origin, direction, (distance ?? 12) * share))).toBeGreaterThan(0);
    }
  }),
);

test('a hull of many points holds them all, and nothing beyond them', () =>
  forSeeds(4, (random) => {
    const onBall = many(300, () => unit(vector(random, 1)).map(Math.fround));
    const inBlock = many(300, () => turned(vector(random, 2).map(Math.round), [1, 2, 3], 40).map(Math.fround));
    for (const points of [onBall, inBlock]) {
      const solid = { shape: hull(points), position: [0, 0, 0] };
      for (const position of points) expect(overlap(solid, { shape: sphere(1e-8), position })).toBeDefined();
      for (const way of many(50, () => unit(vector(random, 1)))) {
        const position = times(way, Math.max(...points.map((point) => dot(point, way))) + 1e-5);
        expect(overlap(solid, { position })).toBeUndefined();
      }
    }
  }));

test.each([sphere(0.3), capsule({ radius: 0.3, height: 1.2 }), box([0.6, 1, 0.6])])(
  'a $type thrown about in a rough bowl never sinks into it, and a restore changes nothing',
  (shape) =>
    forSeeds(3, (random) => {
      const heightAt = (x, z) => (Math.max(Math.abs(x), Math.abs(z)) > 3.5 ? 500 : Math.max(0, random()) / 2);
      const meshes = { bowl: defineMesh(grid(8, 1, heightAt)) };
      const bodies = many(3, (i) => ({ id: `body ${i}`, shape, position: [i - 1, 2, random()] }));
      const entities = [{ id: 'bowl', shape: mesh('bowl') }, ...bodies];
      const [world, other] = [entities, [...entities].reverse()].map((listed) =>
        createWorld({ dimensions: 3, gravity: [0, -20, 0], meshes, entities: listed }),
      );
      const space = createSpace(3);
      const bowl = bodyCollider(entities[0].shape, undefined, meshes.bowl, space);
      for (let tick = 0; tick < 80; tick++) {
        const [x, y, z] = vector(random, tick % 32 ? 6 : 90);
        const shove = cmd.setVelocity(`body ${tick % 3}`, [x, -Math.abs(y), z]);
        if (tick % 10 === 5) other.restore(other.save());
        for (const each of [world, other]) {
          if (tick % 4 === 0) each.dispatch(shove);
          each.step();
        }
        for (const { id } of bodies) {
          const { position } = world.snapshot.get(id);
          const gap = separation(
            colliderOf(shape, space),
            new Pose().moveTo(position, 0, 3),
            bowl,
            new Pose(),
            new Contact(),
          );
          expect(gap).toBeGreaterThan(-1e-6);
          expect(
            world.snapshot.raycast(ray(position, [0, -1, 0]), { exclude: bodies.map((body) => body.id) }),
          ).toBeDefined();
        }
      }
      expect(other.snapshot.hash()).toBe(world.snapshot.hash());
    }),
  60_000,
);
