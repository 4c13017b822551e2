/** Seeded terrain, checked by plain plane geometry that shares no code with the library. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { box, capsule, cmd, createWorld, defineMesh, mesh, polygon, sphere } from 'rx-combat';

const RUNS = Number(process.env.RUNS ?? 25);
const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);

/** Each has its shape, and the core and radius that the oracle measures. */
const FIGURES = {
  capsule: { shape: () => capsule({ radius: 0.4, height: 1.8 }), half: [0, 0.5], radius: 0.4 },
  sphere: { shape: () => sphere(0.5), half: [0, 0], radius: 0.5 },
  box: { shape: (dimensions) => box([0.8, 1.6, 0.8].slice(0, dimensions)), half: [0.4, 0.8], radius: 0 },
};

/** A skyline from left to right: flats, slopes, and risers that are quite upright. */
const skyline = fc
  .array(
    fc.oneof(
      fc.tuple(between(0.2, 3), between(-2, 2)),
      fc.tuple(between(0.2, 2), fc.constant(0)),
      fc.tuple(fc.constant(0), between(-0.6, 0.6)),
    ),
    { minLength: 6, maxLength: 14 },
  )
  .map((legs) => {
    const points = [
      [-3, 60],
      [-3, 0],
      [0, 0],
    ];
    for (const [run, rise] of legs) {
      const [[beforeX], [x, y]] = points.slice(-2);
      if (run > 0 || (x !== beforeX && rise !== 0)) points.push([x + run, y + rise]);
    }
    const [x, y] = points.at(-1);
    return [...points, [x + 2, y], [x + 2, 60]];
  });

/** The same ground as separate columns, as one concave outline, or as a 3D mesh. */
const BUILDS = {
  columns(points) {
    const sides = [-3.5, points.at(-1)[0] + 0.5].map((x) => ({
      body: 'static',
      shape: box([1, 200]),
      position: [x, 0],
    }));
    const tops = points.slice(1).flatMap((to, i) => (to[0] > points[i][0] ? [[points[i], to]] : []));
    return {
      dimensions: 2,
      entities: [
        ...sides,
        ...tops.map(([a, b]) => ({ body: 'static', shape: polygon([a, b, [b[0], -60], [a[0], -60]]) })),
      ],
    };
  },
  outline(points) {
    const right = points.at(-1)[0] + 1;
    return {
      dimensions: 2,
      entities: [{ body: 'static', shape: polygon([...points, [right, 60], [right, -60], [-4, -60], [-4, 60]]) }],
    };
  },
  mesh(points) {
    const vertices = points.flatMap(([x, y]) => [x, y, -4, x, y, 5]);
    const indices = points.slice(1).flatMap((_, i) => [0, 1, 2, 1, 2, 3].map((corner) => 2 * i + corner));
    return {
      dimensions: 3,
      meshes: { ground: defineMesh({ vertices, indices }) },
      entities: [{ shape: mesh('ground') }],
    };
  },
};

function toSegment([x, y], [ax, ay], [bx, by]) {
  const share = Math.max(
    0,
    Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1)),
  );
  return Math.hypot(x - ax - share * (bx - ax), y - ay - share * (by - ay));
}

const heightAt = (points, x) => {
  const i = points.findIndex((point) => point[0] > x);
  return i < 1
    ? Infinity
    : points[i - 1][1] +
        ((x - points[i - 1][0]) / (points[i][0] - points[i - 1][0])) * (points[i][1] - points[i - 1][1]);
};

/** Whether a figure, made smaller by `slack`, is wholly above a skyline. */
function isClear(points, { half, radius }, [x, y], slack) {
  const [wide, low] = radius > 0 ? [0, y - half[1]] : [half[0] - slack, y - half[1] + slack];
  const corners = [
    [x - wide, low],
    [x + wide, low],
  ];
  if (corners.some((corner) => corner[1] < heightAt(points, corner[0]))) return false;
  if (radius === 0) return !points.some((point) => Math.abs(point[0] - x) < wide && point[1] > low);
  const core = [
    [x, low],
    [x, y + half[1]],
  ];
  return points
    .slice(1)
    .every(
      (to, i) =>
        Math.min(...core.map((end) => toSegment(end, points[i], to)), toSegment(to, ...core)) >= radius - slack,
    );
}

const setting = fc.record({
  points: skyline,
  build: fc.constantFrom(...Object.keys(BUILDS)),
  figure: fc.constantFrom(...Object.keys(FIGURES)),
  stepHeight: fc.constantFrom(0, 0.3, 0.55),
});

const orders = fc.array(
  fc.record({
    speed: fc.oneof(between(-9, 9), between(-300, 300)),
    jump: fc.option(between(0.1, 3)),
    ticks: fc.integer({ min: 1, max: 25 }),
  }),
  { minLength: 3, maxLength: 8 },
);

function worldOf({ points, build, figure, stepHeight }, others = 0, reverse = false) {
  const { dimensions, entities, meshes } = BUILDS[build](points);
  const vector = (x, y) => [x, y, 0].slice(0, dimensions);
  const walkers = Array.from({ length: 1 + others }, (_, i) => ({
    id: i === 0 ? 'hero' : `other${i}`,
    shape: FIGURES[figure].shape(dimensions),
    character: { stepHeight },
    weight: 1 + i,
    position: vector(-2 + 0.3 * i, 1 + 2 * i),
  }));
  const all = [...walkers, ...entities.map((entity, i) => ({ id: `ground${i}`, ...entity }))];
  const world = createWorld({ dimensions, meshes, gravity: vector(0, -20), entities: reverse ? all.reverse() : all });
  const play = (list, afterTick = () => {}) => {
    for (const { speed, jump, ticks } of list) {
      world.dispatch(
        walkers.map(({ id }, i) => cmd.walk(id, vector(speed / (1 + i), 0))),
        jump ? cmd.jump('hero', { height: jump }) : [],
      );
      for (let tick = 0; tick < ticks; tick++) {
        world.step();
        afterTick();
      }
    }
  };
  return { world, play, ids: walkers.map(({ id }) => id), at: (id = 'hero') => world.snapshot.get(id).position };
}

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 16, numRuns: RUNS });

test('a character never sinks into the ground or passes through it, alone or in a scrum', () => {
  check(setting, orders, fc.constantFrom(0, 3), (given, list, others) => {
    const { play, at, ids } = worldOf(given, others);
    play(list, () => {
      for (const id of ids)
        if (!isClear(given.points, FIGURES[given.figure], at(id), 1e-4))
          throw new Error(`${id} is in the ground at ${at(id)}`);
    });
  });
}, 600_000);

test('one that has ground touches it, and once it is at rest it never moves again', () => {
  check(setting, orders, (given, list) => {
    const { world, play, at } = worldOf(given);
    play([...list, { speed: 0, ticks: 200 }], () => {
      if (world.snapshot.ground('hero'))
        expect(isClear(given.points, FIGURES[given.figure], [at()[0], at()[1] - 0.01], 1e-9)).toBe(false);
    });
    const [rest, events] = [at(), []];
    expect(world.snapshot.ground('hero')).toBeDefined();
    world.changes$.subscribe((event) => events.push(event));
    play([{ speed: 0, ticks: 20 }], () => expect(at()).toEqual(rest));
    expect(events).toEqual([]);
  });
}, 600_000);

test('a steep face is never climbed: no walk gains height on it, and no jump more than its own', () => {
  check(setting, between(51, 88), orders, (given, degrees, list) => {
    const run = 30 / Math.tan((degrees * Math.PI) / 180);
    const pieces = Array.from({ length: 101 }, (_, i) => [(run * i) / 100, 0.3 * i]);
    const points = [[-3, 60], [-3, 0], ...pieces, [run + 2, 30], [run + 2, 60]];
    const { world, play, at } = worldOf({ ...given, points });
    play([{ speed: 0, ticks: 30 }]);
    const [, floor] = at();
    let highest = 0;
    for (const order of list) {
      highest = Math.max(highest, order.jump ?? 0);
      play([{ ...order, speed: Math.abs(order.speed) }], () => {
        expect(at()[1] - floor).toBeLessThan(highest + 1e-4);
        if (world.snapshot.ground('hero')) expect(at()[1]).toBeCloseTo(floor, 4);
      });
    }
  });
}, 600_000);

test('neither the order of the entities nor a save on any tick changes a hash', () => {
  check(setting, orders, (given, list) => {
    const [plain, disturbed] = [worldOf(given, 2), worldOf(given, 2, true)];
    plain.play(list);
    disturbed.play(list, () => disturbed.world.tick % 5 === 0 && disturbed.world.restore(disturbed.world.save()));
    expect(disturbed.world.snapshot.hash()).toBe(plain.world.snapshot.hash());
  });
}, 600_000);
