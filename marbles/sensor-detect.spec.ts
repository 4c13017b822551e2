import { describe, expect, test } from 'vitest';
import { box, capsule, cmd, cone, createWorld, cylinder, sphere } from 'rx-combat';
import { arena, ball, collect, crate, zone } from '../test/fight';
import { spec } from '../test/support/spec';
import { named, point, wall, watcher } from '../test/world/snapshot/cast';

const view = cone({ range: 200, fovDegrees: 90 });

describe('sensorDetect$', () => {
  spec('an entity is detected once, on the tick on which its edge first touches the sensor', (marbles) =>
    marbles(arena([watcher(), ball({ position: [120, 0], velocity: [-300, 0] })]), {
      sensorDetect$: ['--d---', { d: { owner: 'guard', sensor: 'eyes', entity: 'ball' } }],
    }));

  spec('what is there from the start is detected on tick 1, and a newcomer on the tick it spawns', (marbles) =>
    marbles(arena([watcher(), point('a', [50, 0])]), {
      input:         ['--s-', { s: cmd.spawn(point('b', [0, 50])) }],
      sensorDetect$: ['a-b-', named],
    }));

  spec('only final positions count: what crosses a sensor within a tick is missed', (marbles) =>
    marbles(arena([watcher(), point('a', [-200, 50], { velocity: [24000, 0] })]), { sensorDetect$: '---' }));

  spec('walls, triggers, the dead and the owner are not detected, but every kind of mover is', (marbles) =>
    marbles(
      arena([
        watcher({}, { shape: sphere(5) }),
        crate(),
        zone(),
        point('corpse', [0, 20], { health: { current: 0, max: 1 } }),
        point('a', [0, 30], { body: 'kinematic' }),
        point('b', [0, 40], { body: 'external' }),
      ]),
      { sensorDetect$: ['(ab)-', named] },
    ));

  spec('several sensors on one entity each report, in the order of owner, sensor and entity', (marbles) => {
    const sensors = { nose: { shape: sphere(20) }, eyes: { shape: view } };
    const targets = [point('c', [-10, 0]), point('b', [10, 0]), point('a', [150, 0])];
    marbles(arena([{ id: 'dog', sensors }, watcher({ shape: sphere(1) }, { id: 'cat', position: [150, 0] }), ...targets]), {
      sensorDetect$: ['(012345)', {
        0: { owner: 'cat', sensor: 'eyes', entity: 'a' },
        1: { owner: 'dog', sensor: 'eyes', entity: 'a' },
        2: { owner: 'dog', sensor: 'eyes', entity: 'b' },
        3: { owner: 'dog', sensor: 'eyes', entity: 'cat' },
        4: { owner: 'dog', sensor: 'nose', entity: 'b' },
        5: { owner: 'dog', sensor: 'nose', entity: 'c' },
      }],
    });
  });

  spec('a trap that is static, or a trigger, can still sense', (marbles) =>
    marbles(arena([watcher({}, { id: 'a', body: 'static' }), watcher({}, { id: 'b', trigger: true, shape: sphere(1) }), ball({ position: [50, 0] })]), {
      sensorDetect$: ['(ab)', { a: { owner: 'a' }, b: { owner: 'b' } }],
    }));

  spec('the dead sense nothing until they are revived', (marbles) =>
    marbles(arena([watcher({}, { health: { current: 0, max: 1 } }), point('a', [50, 0])]), {
      input:         ['--r-', { r: cmd.revive('guard') }],
      sensorDetect$: ['--a-', named],
    }));
});

describe('shapes', () => {
  spec('a cone sees an edge that pokes in, its own side and its apex, but nothing past its round cap', (marbles) =>
    marbles(
      arena([
        watcher({ shape: view }),
        point('a', [100, 110], { shape: sphere(12), body: 'kinematic' }),
        point('beside', [100, 120], { shape: sphere(12), body: 'kinematic' }),
        point('b', [100, 100]),
        point('c', [0, 0]),
        point('beyond', [150, 140]),
      ]),
      { sensorDetect$: ['(abc)', named] },
    ));

  spec('a cone of 360° sees its full range behind it', (marbles) =>
    marbles(arena([watcher({ shape: cone({ range: 200, fovDegrees: 360 }) }), point('a', [-200, 0]), point('b', [-200.001, 0])]), {
      sensorDetect$: ['a', named],
    }));

  spec('a cone turns with its owner', (marbles) =>
    marbles(arena([watcher({ shape: view }), point('a', [0, 100]), point('b', [-100, 0])]), {
      input:         ['-s-w', { s: cmd.face('guard', [0, 1]), w: cmd.face('guard', [-1, 0]) }],
      sensorDetect$: ['-a-b', named],
    }));

  spec('a box turns with its owner, and not as its bounds', (marbles) =>
    marbles(arena([watcher({ shape: box([200, 10]) }), point('a', [60, 60]), point('b', [60, -60])]), {
      input:         ['-t-', { t: cmd.face('guard', [1, 1]) }],
      sensorDetect$: ['-a-', named],
    }));

  spec('a cylinder is centred on its owner, with a round side and flat ends', (marbles) =>
    marbles(
      createWorld({
        dimensions: 3,
        entities: [
          { id: 'tower', sensors: { range: { shape: cylinder({ radius: 8, height: 10 }) } } },
          { id: 'a', position: [8, 5, 0] },
          { id: 'b', position: [0, -5, -8] },
          { id: 'above', position: [0, 5.01, 0] },
          { id: 'corner', position: [6, 0, 6] },
        ],
      }),
      { sensorDetect$: ['(ab)', named] },
    ));

  spec("a cylinder stands along the world's up", (marbles) =>
    marbles(
      createWorld({
        dimensions: 3,
        up: [0, 0, 1],
        entities: [
          { id: 'tower', sensors: { range: { shape: cylinder({ radius: 1, height: 10 }) } } },
          { id: 'a', position: [0, 0, 5] },
          { id: 'b', position: [0, 5, 0] },
        ],
      }),
      { sensorDetect$: ['a', named] },
    ));

  spec('a 4D cone loses sight of what steps aside along w', (marbles) =>
    marbles(
      createWorld({
        dimensions: 4,
        entities: [
          { id: 'guard', sensors: { eyes: { shape: view } } },
          { id: 'a', position: [10, 0, 0, 8], velocity: [0, 0, 0, 60] },
        ],
      }),
      {
        sensorDetect$: ['a---', named],
        sensorLose$:   ['--a-', { a: { lastPosition: [10, 0, 0, 10] } }],
      },
    ));
});

describe('offset and direction', () => {
  spec('an offset turns with the owner', (marbles) =>
    marbles(arena([watcher({ shape: sphere(5), offset: [50, 0] }), point('a', [50, 0]), point('b', [0, 50])]), {
      input:         ['-t', { t: cmd.face('guard', [0, 1]) }],
      sensorDetect$: ['ab', named],
    }));

  spec("a direction is relative to the owner's facing, and does not turn the offset", (marbles) =>
    marbles(
      arena([
        watcher({ shape: cone({ range: 30, fovDegrees: 10 }), offset: [100, 0], direction: [-1, 0] }),
        point('a', [80, 0]),
        point('b', [0, 80]),
        point('ahead', [120, 0]),
      ]),
      {
        input:         ['-t', { t: cmd.face('guard', [0, 1]) }],
        sensorDetect$: ['ab', named],
      },
    ));
});

describe('filters', () => {
  const crowd = [
    point('a', [10, 0], { tags: ['player'] }),
    point('b', [20, 0], { tags: ['pet', 'hidden'] }),
    point('c', [30, 0], { layer: 'air', mask: [] }),
  ];

  spec('include asks for any one of its tags', (marbles) =>
    marbles(arena([watcher({ include: ['player', 'pet'] }), ...crowd]), { sensorDetect$: ['(ab)', named] }));

  spec('exclude wins over include', (marbles) =>
    marbles(arena([watcher({ include: ['player', 'pet'], exclude: ['hidden'] }), ...crowd]), { sensorDetect$: ['a', named] }));

  spec("a mask is one-way, and the owner's own mask plays no part", (marbles) =>
    marbles(arena([watcher({ mask: ['air'] }, { mask: [] }), ...crowd]), { sensorDetect$: ['c', named] }));

  spec("a modifier's tag hides an entity for as long as it lasts", (marbles) =>
    marbles(arena([watcher({ exclude: ['hidden'] }), point('a', [10, 0])]), {
      input:         ['-c---', { c: cmd.modify('a', 'cloak', { tags: ['hidden'], duration: 2 / 60 }) }],
      sensorDetect$: ['a--a-', named],
      sensorLose$:   ['-a---', named],
    }));
});

describe('lineOfSight', () => {
  spec('a wall hides what is behind it, but only from a sensor that needs sight', (marbles) =>
    marbles(arena([{ id: 'guard', sensors: { eyes: { shape: view, lineOfSight: true }, nose: { shape: view } } }, crate(), point('a', [80, 0])]), {
      input:         ['--x', { x: cmd.despawn('crate') }],
      sensorDetect$: ['n-e', { n: { sensor: 'nose' }, e: { sensor: 'eyes' } }],
    }));

  for (const [what, fields] of [
    ['a dynamic body', { body: 'dynamic' }],
    ['a kinematic body', { body: 'kinematic' }],
    ['a static trigger', { trigger: true }],
    ['a wall that has been destroyed', { health: { current: 0, max: 1 } }],
  ] as const) {
    spec(`${what} hides nothing`, (marbles) =>
      marbles(arena([watcher({ lineOfSight: true, exclude: ['prop'] }), crate({ tags: ['prop'], ...fields }), point('a', [80, 0])]), {
        sensorDetect$: ['a', named],
      }));
  }

  spec("a wall hides even if it is outside the sensor's mask", (marbles) =>
    marbles(arena([watcher({ lineOfSight: true, mask: ['default'] }), crate({ layer: 'walls' }), point('a', [80, 0])]), {
      sensorDetect$: '--',
    }));

  spec("a static turret's own shape never blocks its sight", (marbles) =>
    marbles(arena([watcher({ lineOfSight: true }, { shape: box([30, 30]), body: 'static' }), point('a', [80, 0])]), {
      sensorDetect$: ['a', named],
    }));

  spec('mere contact with a wall, at either end, does not block', (marbles) =>
    marbles(arena([watcher({ lineOfSight: true }), wall('behind', [-5, 0], [10, 10]), crate(), point('a', [40, 0])]), {
      sensorDetect$: ['a', named],
    }));

  spec("sight runs to the target's position, so an edge that sticks out past a wall is not seen", (marbles) =>
    marbles(arena([watcher({ lineOfSight: true }), crate(), ball({ position: [90, 0], shape: box([2, 100]) })]), {
      sensorDetect$: '--',
    }));

  spec('an eye offset and a targetOffset see a torso over a low wall, and neither does alone', (marbles) => {
    const [offset, lineOfSight] = [[0, 1.6, 0], { targetOffset: [0, 1.2, 0] }] as const;
    const sensors = {
      both: { shape: view, offset, lineOfSight },
      eyeOnly: { shape: view, offset, lineOfSight: true },
      torsoOnly: { shape: view, lineOfSight },
    };
    const world = createWorld({
      dimensions: 3,
      entities: [
        { id: 'guard', sensors },
        { id: 'wall', position: [5, 0.5, 0], shape: box([1, 1, 10]), body: 'static' },
        { id: 'thief', position: [10, 0, 0], shape: capsule({ radius: 0.4, from: [0, 0.4, 0], to: [0, 1.4, 0] }) },
      ],
    });
    marbles(world, { sensorDetect$: ['b-', { b: { sensor: 'both' } }] });
  });
});

describe('everyTicks', () => {
  spec('a sensor notices arrivals and departures only when it looks', (marbles) =>
    marbles(arena([watcher({ everyTicks: 4 }), point('a', [50, 0])]), {
      input:         ['---o---i---', { o: cmd.teleport('a', [500, 0]), i: cmd.teleport('a', [60, 0]) }],
      sensorDetect$: ['--a-------a', named],
      sensorLose$:   ['------l----', { l: { lastPosition: [50, 0] } }],
    }));

  const guards = Array.from({ length: 60 }, (_, i) => watcher({ everyTicks: 6, include: ['thief'] }, { id: `guard ${i}` }));
  const firstLooks = (owners: typeof guards) => {
    const world = arena([...owners, point('a', [50, 0], { tags: ['thief'] })]);
    const detections = collect(world.sensorDetect$);
    world.step(12);
    return detections.map(({ tick, owner }) => ({ tick, owner }));
  };

  test('owners take turns, the same number on every tick', () => {
    expect(firstLooks(guards).map(({ tick }) => tick)).toEqual(guards.map((_, i) => 1 + Math.floor(i / 10)));
  });

  test('turns do not depend on the order in which the owners were listed', () => {
    expect(firstLooks(guards.toReversed())).toEqual(firstLooks(guards));
  });
});
