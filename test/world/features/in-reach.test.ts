import { expect, test } from 'vitest';
import { box, cmd, createWorld, sphere } from 'rx-combat';
import { seeded } from '../../../bench/measure';

/** Eighty attackers, as one side or as several allied ones that are each too small to be sifted. */
function hitsOf(dimensions, sides) {
  const random = seeded(dimensions);
  const vector = (size) => Array.from({ length: dimensions }, () => size * (random() - 0.5));
  const mover = (id, speed) => ({
    id,
    body: 'kinematic',
    position: vector(240 / dimensions ** 2),
    velocity: vector(speed),
    facing: vector(1),
  });
  const attackers = Array.from({ length: 80 }, (_, i) => ({
    ...mover(`a${i}`, i % 9 === 0 ? 600 : 20),
    faction: sides[i % sides.length],
    shape: sphere(0.3),
    touch: i % 2 === 0 ? { rehitEvery: 0.05 } : undefined,
  }));
  const targets = Array.from({ length: 30 }, (_, i) => ({
    ...mover(`t${i}`, i % 5 === 0 ? 600 : 20),
    shape: box(vector(0).map(() => 1 + 2 * random())),
    health: 1,
    hurtboxes: i % 3 === 0 ? { far: { shape: sphere(2), offset: vector(12) } } : undefined,
  }));
  const world = createWorld({ dimensions, alliances: [['red', 'pink']], entities: [...attackers, ...targets] });
  const hits = [];
  world.hit$.subscribe(({ tick, source, target }) => hits.push(`${tick} ${source} ${target}`));
  for (const reach of [2, 16]) {
    world.dispatch(
      attackers.map(({ id }) =>
        cmd.spawnHitbox({ owner: id, name: 'blade', shape: sphere(0.5), offset: vector(reach) }),
      ),
    );
    world.step(10);
  }
  return hits;
}

test.each([2, 3, 4])(
  'in %dD, a horde hits just those that smaller bands would',
  (dimensions) => {
    const hits = hitsOf(dimensions, ['red', 'pink']);
    expect(hits.length).toBeGreaterThan(10);
    expect(hitsOf(dimensions, ['red'])).toEqual(hits);
  },
  30_000,
);
