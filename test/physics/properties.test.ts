import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { colliderOf } from '../../src/geometry/collider';
import { Contact, separation } from '../../src/geometry/contact';
import { Pose } from '../../src/geometry/pose';
import { box, capsule, plane, polygon, sphere } from '../../src/geometry/shapes';
import { Scene } from './scene';
import { seeded } from './seeded';

const RUNS = Number(process.env.PHYSICS_RUNS ?? 6);
const ROOM = 30;

describe.each([2, 3, 4])('random scenes in %iD', (dimensions) => {
  const vector = (make) => Array.from({ length: dimensions }, (_, axis) => make(axis));
  const forSeeds = (check) =>
    fc.assert(
      fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => check(seeded(seed))),
      { seed: dimensions, numRuns: RUNS },
    );

  function distance(scene, a, atA, b, atB) {
    const [poseA, poseB] = [atA, atB].map((at) => new Pose().moveTo(at, 0, dimensions));
    return separation(colliderOf(a.shape, scene.space), poseA, colliderOf(b.shape, scene.space), poseB, new Contact());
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
    });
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
