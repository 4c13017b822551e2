import { describe, expect, test } from 'vitest';
import { box, capsule, cmd, createWorld, overlap, plane, polygon, sphere } from 'rx-combat';
import { arena, ball, collect, crate, zone } from '../test/fight';
import { spec } from '../test/support/spec';

const at = (world, id = 'ball') => world.snapshot.get(id).position;
const near = (position) => position.map((x) => expect.closeTo(x, 6));
const kill = (target) => cmd.damage({ target, amount: 1 });

describe('collision$ and collisionEnd$', () => {
  spec('a body that keeps pressing collides once', (marbles) => {
    const world = arena([ball({ velocity: [300, 0] }), crate()]);
    marbles(world, {
      collision$:    ['------c', { c: { a: 'ball', b: 'crate', point: [40, 0], normal: [1, 0], depth: 0 } }],
      collisionEnd$: '-'.repeat(100),
    });
    expect(world.snapshot.get('ball')).toMatchObject({ position: [35, 0], velocity: [300, 0] });
  });

  spec('a touch lasts while a body rests, ends when it leaves and begins again', (marbles) => {
    marbles(arena([ball({ position: [35, 0] }), crate()]), {
      input:         ['--b-f---', { b: cmd.setVelocity('ball', [-300, 0]), f: cmd.setVelocity('ball', [300, 0]) }],
      collision$:     'c----c--',
      collisionEnd$: ['--e-----', { e: { a: 'ball', b: 'crate', normal: [1, 0], depth: 0, reason: 'left' } }],
    });
  });

  spec('a static body is always b, and otherwise a has the lower id', (marbles) => {
    const world = arena([ball({ id: 'z', position: [35, 0] }), ball({ id: 'y', position: [25, 0] }), crate({ id: 'a' })]);
    marbles(world, { collision$: ['(ms)', { m: { a: 'y', b: 'z', normal: [1, 0] }, s: { a: 'z', b: 'a', normal: [1, 0] } }] });
  });

  spec('a body that starts inside a static is pushed out, and the depth says how far', (marbles) => {
    const world = arena([ball({ position: [38, 0] }), crate()]);
    marbles(world, { collision$: ['c-', { c: { normal: [1, 0], depth: 3 } }] });
    expect(at(world)).toEqual([35, 0]);
  });

  for (const [what, command, reason] of [
    ['the body despawns', cmd.despawn('ball'), 'despawned'],
    ['the static despawns', cmd.despawn('crate'), 'despawned'],
    ['the body teleports', cmd.teleport('ball', [0, 0]), 'left'],
    ['the static teleports', cmd.teleport('crate', [90, 0]), 'left'],
    ['a mask changes', cmd.set('ball', { mask: [] }), 'left'],
    ['the body shrinks', cmd.set('ball', { shape: sphere(1) }), 'left'],
    ['the body loses its shape', cmd.set('ball', { shape: null }), 'left'],
    ['the static becomes a trigger', cmd.set('crate', { trigger: true }), 'left'],
    ['the body becomes static', cmd.set('ball', { body: 'static' }), 'left'],
  ]) {
    spec(`a touch ends once when ${what}`, (marbles) => {
      marbles(arena([ball({ position: [35, 0] }), crate()]), {
        input:         ['--x--', { x: command }],
        collision$:     'c----',
        collisionEnd$: ['--e--', { e: { a: 'ball', b: 'crate', reason } }],
      });
    });
  }

  spec('points and triggers are not solid', (marbles) => {
    const world = arena([{ id: 'point', velocity: [600, 0] }, zone({ position: [0, 0], velocity: [600, 0] }), crate()]);
    marbles(world, { collision$: '----------' });
    expect([at(world, 'point'), at(world, 'zone')]).toEqual([[100, 0], [100, 0]]);
  });
});

describe('speed', () => {
  spec('a body that crosses a zone within a tick enters and exits on it', (marbles) => {
    marbles(arena([ball({ velocity: [6000, 0] }), zone()]), { triggerEnter$: 'e-', triggerStay$: '--', triggerExit$: 'x-' });
  });

  spec('a thin wall stops it, and the zone behind reports nothing', (marbles) => {
    const world = arena([ball({ velocity: [6000, 0] }), zone(), crate({ position: [20, 0], shape: box([2, 100]) })]);
    marbles(world, { collision$: 'c-', triggerEnter$: '--' });
    expect(at(world)).toEqual([14, 0]);
  });

  spec('a trigger follows the bend in a deflected path, not the line between its ends', (marbles) => {
    const world = arena([
      ball({ position: [0, 50], velocity: [12000, -12000] }),
      { id: 'floor', shape: plane({ normal: [0, 1] }) },
      zone({ id: 'bend', position: [45, 5] }),
      zone({ id: 'line', position: [80, 35] }),
    ]);
    marbles(world, { triggerEnter$: ['e', { e: { trigger: 'bend' } }] });
  });

  spec('two bodies that fly at each other meet in the middle', (marbles) => {
    const world = arena([
      ball({ id: 'a', position: [-50, 0], velocity: [6000, 0] }),
      ball({ id: 'b', position: [50, 0], velocity: [-6000, 0] }),
    ]);
    marbles(world, { collision$: ['c', { c: { a: 'a', b: 'b', point: [0, 0], normal: [1, 0] } }] });
    expect([at(world, 'a'), at(world, 'b')]).toEqual([[-5, 0], [5, 0]]);
  });
});

describe('bodies on one point', () => {
  spec('two part in one tick, whichever is listed first', (marbles) => {
    const [first, second] = [['a', 'b'], ['b', 'a']].map((ids) => {
      const world = arena(ids.map((id) => ball({ id })));
      marbles(world, { collision$: ['c', { c: { depth: 10, normal: (normal) => Math.hypot(...normal) === 1 } }] });
      return [at(world, 'a'), at(world, 'b')];
    });
    expect(Math.hypot(first[0][0] - first[1][0], first[0][1] - first[1][1])).toBe(10);
    expect(second).toEqual(first);
  });

  test('2,000 spread out until none is deep in another', () => {
    const world = arena(Array.from({ length: 2000 }, () => ({ shape: sphere(5) })));
    world.step(60);
    const places = world.snapshot.entities().map(({ position }) => position);
    expect(places.flat().every(Number.isFinite)).toBe(true);
    let least = Infinity;
    places.forEach(([x, y], i) => {
      for (let j = 0; j < i; j++) least = Math.min(least, (x - places[j][0]) ** 2 + (y - places[j][1]) ** 2);
    });
    expect(Math.sqrt(least)).toBeGreaterThan(5);
  });
});

describe('the kinds of body', () => {
  const pin = (fields?) => ball({ id: 'pin', position: [20, 0], ...fields });

  spec('dynamic bodies share a push', (marbles) => {
    const world = arena([ball({ velocity: [300, 0] }), pin()]);
    marbles(world, { collision$: '-c----', collisionEnd$: '------' });
    expect([at(world), at(world, 'pin')]).toEqual([[20, 0], [30, 0]]);
  });

  spec('a kinematic body pushes and is not slowed', (marbles) => {
    const world = arena([ball({ body: 'kinematic', velocity: [300, 0] }), pin()]);
    marbles(world, { collision$: '-c----', collisionEnd$: '------' });
    expect([at(world), at(world, 'pin')]).toEqual([[30, 0], [40, 0]]);
  });

  spec('a kinematic body passes through a static, and says so', (marbles) => {
    marbles(arena([ball({ body: 'kinematic', velocity: [600, 0] }), crate()]), {
      collision$:    '---c----',
      collisionEnd$: '------e-',
    });
  });

  spec('an external body sweeps from one sync to the next, and ignores its velocity', (marbles) => {
    const world = arena([ball({ body: 'external', velocity: [600, 0] }), pin()]);
    marbles(world, { input: ['--s-', { s: cmd.sync('ball', [100, 0]) }], collision$: '--c-' });
    expect([at(world), at(world, 'pin')]).toEqual([[100, 0], [110, 0]]);
  });

  for (const body of ['static', 'kinematic', 'external']) {
    spec(`nothing pushes a body that is ${body}`, (marbles) => {
      const world = arena([ball({ velocity: [300, 0] }), pin({ body })]);
      marbles(world, { collision$: '-c---' });
      expect([at(world), at(world, 'pin')]).toEqual([[10, 0], [20, 0]]);
    });
  }

  spec('static bodies do not report each other', (marbles) => {
    marbles(arena([crate(), crate({ id: 'twin' })]), { collision$: '--' });
  });
});

describe('gravity', () => {
  const gravity = [0, -3600];
  const floor = { id: 'floor', shape: plane({ normal: [0, 1] }) };

  spec('a body falls, lands, loses its fall and keeps its walk', (marbles) => {
    const world = arena([ball({ position: [0, 12], velocity: [60, 0] }), floor], { gravity });
    marbles(world, { collision$: ['---c------', { c: { point: [3.25, 0], normal: [0, -1] } }], collisionEnd$: '-' });
    expect(world.snapshot.get('ball')).toMatchObject({ position: [10, 5], velocity: [60, 0] });
  });

  spec('a jump leaves the floor and comes back', (marbles) => {
    marbles(arena([ball({ position: [0, 5] }), floor], { gravity }), {
      input:         ['-j------', { j: cmd.setVelocity('ball', [0, 180]) }],
      collision$:    ['c----c--', { c: { point: [0, 0], normal: [0, -1], depth: 0 } }],
      collisionEnd$:  '-e------',
    });
  });

  spec('a body walks off a ledge', (marbles) => {
    const walker = ball({ shape: box([10, 10]), position: [50, 15], velocity: [240, 0] });
    const world = arena([walker, crate()], { gravity });
    marbles(world, { collision$: 'c-----', collisionEnd$: '----e-' });
    expect(at(world)[1]).toBeLessThan(15);
  });

  spec('a stack stands still', (marbles) => {
    const ids = ['a', 'b', 'c'];
    const world = arena([floor, ...ids.map((id, i) => ({ id, shape: box([10, 10]), position: [0, 5 + 10 * i] }))], { gravity });
    marbles(world, { collision$: '(ccc)', collisionEnd$: '-'.repeat(30) });
    expect(ids.map((id) => at(world, id))).toEqual([near([0, 5]), near([0, 15]), near([0, 25])]);
  });

  spec('a lift carries what stands on it', (marbles) => {
    const world = arena([ball({ position: [50, 15] }), crate({ body: 'kinematic', velocity: [0, 60] })], { gravity });
    marbles(world, { collision$: 'c', collisionEnd$: '----------' });
    expect(at(world)).toEqual(near([50, 25]));
  });

  test('it pulls only dynamic solids and points, by their gravityScale', () => {
    const kinds = [{}, { shape: undefined }, { gravityScale: 2 }, { gravityScale: 0 }, { body: 'kinematic' }, { body: 'external' }, { trigger: true }];
    const world = arena(kinds.map((fields, i) => ball({ id: `${i}`, position: [20 * i, 0], ...fields })), { gravity });
    world.step();
    expect(kinds.map((_, i) => at(world, `${i}`)[1])).toEqual([-1, -1, -2, 0, 0, 0, 0]);
  });
});

describe('layers and masks', () => {
  for (const body of ['static', 'dynamic']) {
    for (const [own, other, diagram] of [
      [undefined,  undefined,    '------c-'],
      [['walls'],  ['players'],  '------c-'],
      [['walls'],  ['orcs'],     '--------'],
      [['orcs'],   ['players'],  '--------'],
      [[],         undefined,    '--------'],
    ]) {
      const outcome = diagram.includes('c') ? 'meets' : 'passes through';
      spec(`a player with the mask ${JSON.stringify(own)} ${outcome} a ${body} wall with ${JSON.stringify(other)}`, (marbles) => {
        const world = arena([ball({ velocity: [300, 0], layer: 'players', mask: own }), crate({ body, layer: 'walls', mask: other })]);
        marbles(world, { collision$: diagram });
        expect(at(world)[0] < 40).toBe(outcome === 'meets');
      });
    }
  }
});

describe('the dead', () => {
  spec('stop blocking, and block again when revived', (marbles) => {
    const orc = ball({ id: 'orc', position: [10, 0], health: 1 });
    marbles(arena([ball(), orc]), {
      input:         ['-k-r-', { k: kill('orc'), r: cmd.revive('orc') }],
      collision$:     'c--c-',
      collisionEnd$: ['-e---', { e: { reason: 'died' } }],
    });
  });

  spec('pass through the living and still meet statics', (marbles) => {
    const world = arena([ball({ velocity: [300, 0], health: 1 }), ball({ id: 'orc', position: [20, 0] }), crate()]);
    marbles(world, {
      input:      ['k-------', { k: kill('ball') }],
      collision$: ['------c-', { c: { b: 'crate' } }],
    });
    expect([at(world), at(world, 'orc')]).toEqual([[35, 0], [20, 0]]);
  });

  spec('keep touching the static that they died on', (marbles) => {
    marbles(arena([ball({ position: [35, 0], health: 1 }), crate()]), {
      input:         ['-k--', { k: kill('ball') }],
      collision$:     'c---',
      collisionEnd$:  '----',
    });
  });

  spec('a wall that dies lets bodies through', (marbles) => {
    const world = arena([ball({ position: [35, 0], velocity: [300, 0] }), crate({ health: 1 })]);
    marbles(world, { input: ['-k-', { k: kill('crate') }], collisionEnd$: ['-e-', { e: { reason: 'died' } }] });
    expect(at(world)).toEqual([45, 0]);
  });
});

describe.each([2, 3, 4])('in %iD', (dimensions) => {
  const v = (x, y = 0, rest = 0) => [x, y, rest, rest].slice(0, dimensions);
  /** Each reaches 5 along x, either way. */
  const shapes = {
    sphere: sphere(5),
    box: box(v(10, 10, 10)),
    'upright capsule': capsule({ radius: 5, height: 16 }),
    'lying capsule': capsule({ radius: 2, from: v(-3), to: v(3) }),
    ...(dimensions === 2 && {
      'convex polygon': polygon([[-5, -2], [0, -5], [5, -2], [5, 2], [0, 5], [-5, 2]]),
      'concave polygon': polygon([[-5, -5], [5, -5], [5, 5], [0, 2], [-5, 5]]),
    }),
  };

  for (const [name, shape] of Object.entries(shapes)) {
    spec(`a ${name} stops at every shape, and stops one that comes at it`, (marbles) => {
      for (const other of [...Object.values(shapes), plane({ normal: v(-1), distance: 5 })]) {
        for (const body of other.type === 'plane' ? ['static', 'kinematic'] : ['static', 'kinematic', 'dynamic']) {
          const isOncoming = body === 'dynamic';
          const entities = [
            { id: 'a', shape, position: v(isOncoming ? -15 : -25), velocity: v(240) },
            { id: 'b', shape: other, body, position: v(isOncoming ? 15 : -5), velocity: v(isOncoming ? -240 : 0) },
          ];
          const world = createWorld({ dimensions, entities });
          marbles(world, { collision$: ['--c--', { c: { normal: near(v(1)) } }], collisionEnd$: '-----' });
          expect(at(world, 'a')).toEqual(near(v(isOncoming ? -5 : -15)));
          expect(overlap({ shape, position: at(world, 'a') }, { shape: other, position: at(world, 'b') })?.depth).toBeCloseTo(0, 6);
        }
      }
    });
  }

  const tiles = (shape) => Array.from({ length: 12 }, (_, i) => ({ body: 'static', shape, position: v(16 * i) }));
  const floors = {
    'a row of boxes': tiles(box(v(16, 16, 16))),
    'one long box': [{ body: 'static', shape: box(v(400, 16, 400)) }],
    ...(dimensions === 2 && {
      'a row of triangles': tiles(polygon([[-8, 8], [0, -8], [8, 8]])),
      'the pieces of a concave polygon': [{
        body: 'static',
        shape: polygon([[200, 8], [-16, 8], ...Array.from({ length: 28 }, (_, i) => [8 * i - 16, i % 2 ? -8 : 4])]),
      }],
    }),
  };

  for (const [floor, statics] of Object.entries(floors)) {
    test.each([['box', 13], ['sphere', 13], ['upright capsule', 16], ['lying capsule', 10]])(
      `a %s slides along ${floor} without catching`,
      (name, height) => {
        const slider = { id: 'ball', shape: shapes[name], position: v(0, height), velocity: v(120, -60) };
        const world = createWorld({ dimensions, entities: [slider, ...statics] });
        const collisions = collect(world.collision$);
        world.step(60);
        expect(at(world)).toEqual(v(120, height));
        expect(new Set(collisions.map(({ normal }) => normal.join()))).toEqual(new Set([v(0, -1).join()]));
      },
    );
  }
});
