import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../bench/measure';
import { colliderOf } from '../../../src/geometry/shapes';
import { Contact, separation } from '../../../src/geometry/queries/contact';
import { Pose } from '../../../src/geometry/pose';
import { box, capsule, plane, polygon, sphere } from '../../../src/geometry/shapes';
import { Scene } from './scene';

/** Set PHYSICS_RUNS to some hundreds after changing the solver. */
const RUNS = Number(process.env.PHYSICS_RUNS ?? 3);
const ROOM = 30;
/** By dimensions, a seed where two bodies meet on paths so bent that neither has gained on the other. */
const BENT_PATHS = { 2: [-357171469], 3: [1953861823], 4: [] };
const [poseA, poseB, contact] = [new Pose(), new Pose(), new Contact()];

describe.each([2, 3, 4])('random scenes in %iD', (dimensions) => {
  const vector = (make) => Array.from({ length: dimensions }, (_, axis) => make(axis));
  const forSeeds = (check, seeds = []) =>
    fc.assert(
      fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => check(seeded(seed))),
      { seed: dimensions, numRuns: RUNS + seeds.length, examples: seeds.map((seed) => [seed]) },
    );

  function distance(scene, a, atA, b, atB) {
    poseA.moveTo(atA, 0, dimensions);
    poseB.moveTo(atB, 0, dimensions);
    return separation(colliderOf(a.shape, scene.space), poseA, colliderOf(b.shape, scene.space), poseB, contact);
  }

  /** A room of thin walls with things in it that do not overlap. Its shapes are their own mirror images. */
  function room(random, { kinds = ['dynamic', 'dynamic', 'dynamic', 'static'], polygons = true } = {}) {
    const size = () => 2 + random() * 5;
    const shapes = [
      () => sphere(size()),
      () => sphere(size()),
      () => box(vector(() => 2 * size())),
      () => capsule({ radius: size() / 2 + 1, height: 10 + size() }),
    ];
    const notched = (x) =>
      polygon([
        [-x, -4],
        [0, -1],
        [x, -4],
        [x, 4],
        [-x, 4],
      ]);
    if (dimensions === 2 && polygons) shapes.push(() => notched(size()));
    const pick = (list) => list[Math.floor(random() * list.length)];
    const bodies = [
      {
        id: 'slope',
        body: 'static',
        shape: plane({ normal: vector((i) => [0, 1, 0.2, 0.1][i]), distance: -24 }),
        position: vector(() => 0),
      },
    ];
    for (let wall = 0; wall < 2 * dimensions; wall++) {
      const across = (inside, outside) => vector((axis) => (axis === wall >> 1 ? inside : outside));
      bodies.push({
        id: `wall${wall}`,
        body: 'static',
        shape: box(across(0.01, 3 * ROOM)),
        position: across(wall % 2 ? ROOM : -ROOM, 0),
      });
    }
    const scene = new Scene([], dimensions);
    for (let i = 0; i < 30; i++) {
      const body = {
        id: `${pick(['a', 'B', 'é'])}${i}`,
        body: pick(kinds),
        shape: pick(shapes)(),
        position: vector(() => (random() * 2 - 1) * 25),
      };
      if (bodies.every((other) => distance(scene, body, body.position, other, other.position) > 0)) bodies.push(body);
    }
    for (const body of bodies) scene.add(body);
    return scene;
  }

  function steer(scene, random) {
    const top = [0.5, 4, 30, 2000][Math.floor(random() * 4)];
    for (const body of scene.bodies.values()) {
      if (body.body === 'static' || random() < 0.3) continue;
      const speed = body.body === 'dynamic' ? top * random() : Math.min(top, 8);
      body.move = vector(() => (random() * 2 - 1) * speed);
    }
  }

  const positions = (scene) => Object.fromEntries([...scene.bodies].map(([id, body]) => [id, body.position]));
  const ofKind = (scene, kind) => [...scene.bodies.values()].filter(({ body }) => body === kind);

  it('never let a path into a static, whatever shoves it, and report each static touched at the end', () => {
    forSeeds((random) => {
      const scene = room(random, { kinds: ['dynamic', 'dynamic', 'dynamic', 'static', 'kinematic'] });
      for (let tick = 0; tick < 6; tick++) {
        steer(scene, random);
        const before = positions(scene);
        const { bends, touches } = scene.step();
        for (const body of ofKind(scene, 'kinematic')) {
          expect(body.position).toEqual(before[body.id].map((x, i) => x + (body.move?.[i] ?? 0)));
        }
        for (const body of ofKind(scene, 'dynamic')) {
          const fractions = [0, ...(bends[body.id] ?? []).map(({ fraction }) => fraction), 1];
          expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
          const corners = [before[body.id], ...(bends[body.id] ?? []).map(({ position }) => position), body.position];
          let least = Infinity;
          for (const solid of ofKind(scene, 'static')) {
            for (let leg = 1; leg < corners.length; leg++) {
              for (const share of [0.25, 0.5, 0.75, 1]) {
                const at = corners[leg].map((x, i) => x * share + corners[leg - 1][i] * (1 - share));
                least = Math.min(least, distance(scene, body, at, solid, solid.position));
              }
            }
            if (distance(scene, body, body.position, solid, solid.position) > 1e-10) continue;
            expect(touches).toHaveProperty([[body.id, solid.id].sort().join(' ')]);
          }
          expect(least).toBeGreaterThan(-1e-6);
          expect(Math.max(...body.position.map(Math.abs))).toBeLessThan(ROOM);
        }
      }
    });
  });

  it('never leave one dynamic body half way into another, and report each pair that touches', () => {
    forSeeds((random) => {
      const scene = room(random);
      const bodies = ofKind(scene, 'dynamic');
      const thickness = ({ shape }) => colliderOf(shape, scene.space).thickness;
      for (let tick = 0; tick < 6; tick++) {
        steer(scene, random);
        const { touches } = scene.step();
        for (const a of bodies) {
          for (const b of bodies.filter(({ id }) => id > a.id)) {
            const gap = distance(scene, a, a.position, b, b.position);
            expect(-gap).toBeLessThan((thickness(a) + thickness(b)) / 2 + 1e-6);
            if (gap <= 0) expect(touches).toHaveProperty([`${a.id} ${b.id}`]);
          }
        }
      }
    }, BENT_PATHS[dimensions]);
  });

  it('keep bodies in a tube in their order, at any speed', () => {
    forSeeds((random) => {
      const along = (x) => vector((axis) => (axis ? 0 : x));
      const shape = () => (random() < 0.5 ? sphere(0.5 + random() * 4) : box(vector(() => 1 + random() * 8)));
      const row = Array.from({ length: 12 }, (_, i) => ({
        id: `b${random()}`,
        shape: shape(),
        position: along(i * 10),
      }));
      const ends = [-20, 150].map((x) => ({
        id: `w${x}`,
        body: 'static',
        shape: box(vector(() => 9)),
        position: along(x),
      }));
      const scene = new Scene([...row, ...ends.filter(() => random() < 0.7)]);
      for (let tick = 0; tick < 8; tick++) {
        for (const { id } of row) scene.bodies.get(id).move = along((random() * 2 - 1) * 10 ** (random() * 4));
        scene.step();
        const places = row.map(({ id }) => scene.at(id)[0]);
        expect(places).toEqual(places.toSorted((a, b) => a - b));
      }
    });
  });

  it('give the same bits in a fresh engine with other slots, after any history', () => {
    forSeeds((random) => {
      const scene = room(random, { kinds: ['dynamic', 'dynamic', 'dynamic', 'static', 'external'] });
      for (let tick = 0; tick < 8; tick++) {
        if (tick % 3 === 0) steer(scene, random);
        for (const body of [...scene.bodies.values()]) {
          const [luck, position] = [random(), vector(() => (random() * 2 - 1) * 25)];
          if (luck < 0.02) scene.remove(body.id);
          else if (luck < 0.04) scene.add({ ...body, id: `${body.id}+${tick}`, position });
          else if (luck < 0.06) scene.add({ ...body, dead: !body.dead, layer: 'other' });
          else if (luck < 0.08) scene.add({ ...body, mask: body.mask ? undefined : ['other'] });
          else if (luck < 0.1 && body.body !== 'static') body.position = position;
        }
        const shuffled = [...scene.bodies.values()].map((body) => [random(), body]).sort(([a], [b]) => a - b);
        const fresh = new Scene(shuffled.map(([, body]) => body));
        expect(fresh.step()).toEqual(scene.step());
        expect(positions(fresh)).toEqual(positions(scene));
      }
    });
  });

  /** Slow bodies on a floor, which press down and towards its middle. */
  function crowd(random, shapeOf) {
    return Array.from({ length: 8 }, (_, i) => {
      const shape = shapeOf(1 + random());
      const position = vector((axis) =>
        axis === 0 ? 5 * i - 17 : axis === 1 ? (shape.height ?? 2 * shape.radius) / 2 : random() * 8 - 4,
      );
      return { id: `b${i}`, shape, position, move: position.map((x, axis) => (axis === 1 ? -0.1 : -x / 25)) };
    });
  }

  it('move the same on one floor, where there is a short cut, as on two in one place, where there is none', () => {
    forSeeds((random) => {
      const bodies = crowd(random, (radius) => (random() < 0.5 ? sphere(radius) : capsule({ radius, height: 5 })));
      const floor = {
        body: 'static',
        shape: box(vector(() => 100)),
        position: vector((axis) => (axis === 1 ? -50 : 0)),
      };
      const one = new Scene([...bodies, { ...floor, id: 'floor' }]);
      for (let tick = 0; tick < 12; tick++) {
        const two = new Scene([...one.bodies.values(), { ...floor, id: 'twin' }]);
        const [{ touches }, { touches: expected }] = [one.step(), two.step()];
        expect(Object.keys(touches).sort()).toEqual(
          Object.keys(expected)
            .filter((key) => !key.includes('twin'))
            .sort(),
        );
        for (const { id } of bodies) expect(one.at(id)).toEqual(two.at(id).map((x) => expect.closeTo(x, 6)));
      }
    });
  });

  it('move upright capsules, which have a short cut, as they do the same capsules given by their ends', () => {
    const ends = ({ radius, height }) => {
      const end = (sign) => vector((axis) => (axis === 1 ? sign * (height / 2 - radius) : 0));
      return capsule({ radius, from: end(-1), to: end(1) });
    };
    const roughly = (numbers) => numbers.map((x) => expect.closeTo(x, 5));
    forSeeds((random) => {
      const [a, b] = crowd(random, (radius) => capsule({ radius, height: 5 + random() * 4 }));
      const upright = new Scene([
        { ...a, move: a.position.map((x, i) => (b.position[i] - x) / 12) },
        { ...b, move: undefined },
      ]);
      for (let tick = 0; tick < 12; tick++) {
        const general = new Scene([...upright.bodies.values()].map((body) => ({ ...body, shape: ends(body.shape) })));
        const [touch, expected] = [upright, general].map((scene) => scene.step().touches['b0 b1']);
        expect(touch?.normal).toEqual(expected && roughly(expected.normal));
        expect(touch?.point[1]).toEqual(expected && expect.closeTo(expected.point[1], 0));
        expect(upright.at('b1')).toEqual(roughly(general.at('b1')));
      }
    });
  });

  it('mirror exactly', () => {
    const flip = (numbers) => numbers?.map((x, axis) => (axis ? x : 0 - x));
    forSeeds((random) => {
      const scene = room(random, { kinds: ['dynamic', 'dynamic', 'dynamic', 'static', 'kinematic'], polygons: false });
      for (let tick = 0; tick < 6; tick++) {
        steer(scene, random);
        const mirror = new Scene(
          [...scene.bodies.values()].map((body) => ({ ...body, position: flip(body.position), move: flip(body.move) })),
        );
        expect(Object.keys(mirror.step().touches).sort()).toEqual(Object.keys(scene.step().touches).sort());
        for (const [id, { position }] of scene.bodies) expect(flip(mirror.at(id))).toEqual(position);
      }
    });
  });
});
