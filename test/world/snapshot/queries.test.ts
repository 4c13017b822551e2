import { map } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { box, cmd, cone, createWorld, defineClip, eightWay, ray, sphere } from 'rx-combat';
import { arena, ball, collect, crate, hero, orc, zone } from '../../fight';
import { point, watcher } from './cast';

function after(ticks: number, ...entities: Parameters<typeof arena>[0]) {
  const world = arena(entities);
  world.step(ticks);
  return world.snapshot;
}

describe('who senses whom', () => {
  const sensors = { nose: { shape: sphere(20) }, eyes: { shape: cone({ range: 100, fovDegrees: 90 }) } };
  const snapshot = after(
    1,
    { id: 'dog', sensors },
    watcher({ shape: sphere(6) }, { id: 'mole', position: [15, 0] }),
    ...[point('a', [90, 0]), point('d', [10, 0]), point('b', [-10, 0]), point('far', [500, 0])],
  );

  it('sensed lists ids once each, nearest first and ties by id, for one sensor or all', () => {
    expect(snapshot.sensed('dog')).toEqual(['b', 'd', 'mole', 'a']);
    expect(snapshot.sensed('dog', 'eyes')).toEqual(['d', 'mole', 'a']);
    expect([snapshot.sensed('far'), snapshot.sensed('nobody', 'eyes')]).toEqual([[], []]);
  });

  it('sensedBy lists owners and sensors, nearest owner first', () => {
    expect(snapshot.sensedBy('d')).toEqual([
      { owner: 'mole', sensor: 'eyes' },
      { owner: 'dog', sensor: 'eyes' },
      { owner: 'dog', sensor: 'nose' },
    ]);
    expect(snapshot.sensedBy('b')).toEqual([{ owner: 'dog', sensor: 'nose' }]);
    expect([snapshot.sensedBy('far'), snapshot.sensedBy('nobody')]).toEqual([[], []]);
  });

  it('isSensed asks about everybody, or about one owner', () => {
    expect(['a', 'far', 'nobody'].map((id) => snapshot.isSensed(id))).toEqual([true, false, false]);
    expect(['dog', 'mole', 'nobody'].map((by) => snapshot.isSensed('a', by))).toEqual([true, false, false]);
  });

  it('asking about a sensor that does not exist is an error that lists those that do', () => {
    expect(() => snapshot.sensed('dog', 'ears')).toThrow(
      'snapshot.sensed: sensor is "ears" but "dog" has no such sensor. It has "nose", "eyes".',
    );
    expect(() => snapshot.sensed('far', 'constructor')).toThrow('has no such sensor. It has none.');
  });

  it('nothing is sensed before the first tick, or by a disabled sensor', () => {
    expect(after(0, watcher(), ball()).sensed('guard')).toEqual([]);
    expect(after(1, watcher({ enabled: false }), ball()).sensed('guard', 'eyes')).toEqual([]);
  });

  it('a sensor may be called __proto__', () => {
    const world = arena([
      { id: 'guard', sensors: { ['__proto__']: { shape: sphere(1) } } },
      ball({ position: [50, 0] }),
    ]);
    world.dispatch(cmd.setSensor('guard', '__proto__', { shape: sphere(50) }));
    world.step();
    expect(world.snapshot.sensed('guard', '__proto__')).toEqual(['ball']);
  });
});

describe('snapshot.lastKnownPosition', () => {
  const runner = point('a', [70, 0], { velocity: [600, 0] });
  const lastKnown = (ticks, guard) => after(ticks, guard, runner).lastKnownPosition('guard', 'a');

  it('follows a target in view, holds while it is remembered, and ends with the loss', () => {
    const guard = watcher({ memory: 2 / 60 });
    expect([2, 3, 5, 6].map((ticks) => lastKnown(ticks, guard))).toEqual([[90, 0], [100, 0], [100, 0], undefined]);
    expect(lastKnown(2, watcher())).toEqual([90, 0]);
    expect(lastKnown(2, watcher({}, { id: 'other' }))).toBeUndefined();
  });

  it('is from the sensor that saw it last', () => {
    const [near, far] = [80, 100].map((radius) => ({ shape: sphere(radius), memory: 9 }));
    for (const sensors of [
      { a: near, b: far },
      { a: far, b: near },
    ]) {
      expect([2, 6].map((ticks) => lastKnown(ticks, { id: 'guard', sensors }))).toEqual([
        [90, 0],
        [100, 0],
      ]);
    }
  });
});

describe('snapshot.overlap and snapshot.nearest', () => {
  const { snapshot } = arena([
    hero({ tags: ['player'] }),
    orc({ position: [30, 0], layer: 'monsters' }),
    orc({ id: 'corpse', position: [0, 30], health: { current: 0, max: 1 } }),
    crate({ position: [-40, 0] }),
    zone({ position: [0, -20] }),
    point('dot', [0, 60]),
  ]);

  it.each([
    [undefined, ['crate', 'dot', 'hero', 'orc'], 'hero'],
    [{ triggers: true, dead: true }, ['corpse', 'crate', 'dot', 'hero', 'orc', 'zone'], 'hero'],
    [{ triggers: true, exclude: ['hero'] }, ['crate', 'dot', 'orc', 'zone'], 'zone'],
    [{ mask: ['monsters'] }, ['orc'], 'orc'],
    [{ tags: ['boss', 'player'] }, ['hero'], 'hero'],
    [{ faction: 'orcs' }, ['orc'], 'orc'],
    [{ faction: 'orcs', dead: true }, ['corpse', 'orc'], 'corpse'],
    [{ enemyOf: 'hero', dead: true }, ['orc'], 'orc'],
    [{ enemyOf: 'nobody' }, [], undefined],
  ])('with the filter %j they find %j, of which %s is nearest', (filter, all, nearest) => {
    expect(snapshot.overlap(sphere(60), [0, 0], filter)).toEqual(all);
    expect(snapshot.nearest([0, 0], filter)).toBe(nearest);
  });

  it('overlap counts a touch, and turns its shape to a facing', () => {
    expect([10, 9.999].map((radius) => snapshot.overlap(sphere(radius), [-60, 0]))).toEqual([['crate'], []]);
    expect(snapshot.overlap(cone({ range: 99, fovDegrees: 10 }), [0, 20], { facing: [0, 1] })).toEqual(['dot']);
  });

  it('nearest measures to positions, up to and including maxDistance', () => {
    expect([60, 59.999].map((maxDistance) => snapshot.nearest([-100, 0], { maxDistance }))).toEqual([
      'crate',
      undefined,
    ]);
    const { snapshot: offset } = arena([crate({ shape: box([90, 90]) }), point('dot', [-20, 0])]);
    expect(offset.nearest([0, 0])).toBe('dot');
  });
});

describe('an old snapshot', () => {
  const ask = (snapshot) => ({
    ray: snapshot.raycastAll(ray([-50, 0], [1, 0])),
    cast: snapshot.shapeCast(sphere(2), ray([20, 0], [1, 0])),
    overlap: snapshot.overlap(sphere(60), [0, 0]),
    nearest: snapshot.nearest([100, 0]),
    sight: snapshot.lineOfSight([0, 0], [200, 0]),
    sensed: [snapshot.sensed('guard'), snapshot.sensedBy('ball'), snapshot.lastKnownPosition('guard', 'ball')],
    volumes: [snapshot.sensors(), snapshot.hurtboxes()],
  });
  const create = (rules?) =>
    arena([watcher(), ball({ position: [20, 0], velocity: [60, 0], health: 1 }), crate()], { rules });

  it('answers as it did, after everything in it has gone, after a restore and after dispose', () => {
    const world = create();
    const start = world.snapshot;
    world.step(3);
    const old = world.snapshot;
    const answers = ask(old);
    expect(answers).toMatchObject({ overlap: ['ball', 'crate', 'guard'], nearest: 'crate', sight: false });
    world.dispatch(old.ids().map((id) => cmd.despawn(id)));
    world.step();
    world.dispatch(cmd.spawn(crate({ id: 'ball', position: [0, 500] })));
    world.step(100);
    expect(ask(world.snapshot).overlap).toEqual([]);
    expect(ask(old)).toEqual(answers);
    world.restore(start);
    world.step();
    world.dispose();
    expect(ask(old)).toEqual(answers);
  });

  it('can be asked from inside a rule without disturbing the present', () => {
    const curious = create({ nosy: (rule) => rule.tick$.pipe(map(() => (ask(start), []))) });
    const [start, plain] = [curious.snapshot, create()];
    for (const world of [curious, plain]) world.step(30);
    expect(ask(curious.snapshot)).toEqual(ask(plain.snapshot));
  });

  it('of an event shows the round that made the event', () => {
    const world = create();
    const deaths = collect(world.death$);
    world.dispatch(cmd.damage({ target: 'ball', amount: 1 }));
    world.step(9);
    expect(deaths[0].snapshot.raycast(ray([0, 0], [1, 0]), { dead: true })).toMatchObject({
      entity: 'ball',
      distance: 15,
    });
  });
});

describe('placed volumes', () => {
  const [blade, head] = [box([20, 2]), sphere(3)];
  const quarterTurn = [
    [0, 1],
    [-1, 0],
  ];

  it('sensors lists the enabled sensors of the living, by name, where they are and as they are turned', () => {
    const sensors = {
      rear: { shape: blade, direction: [0, 1] },
      eyes: { shape: head, offset: [5, 0] },
      off: { shape: head, enabled: false },
    } as const;
    const snapshot = after(
      0,
      { id: 'guard', position: [10, 0], facing: [0, 2], sensors },
      watcher({}, { id: 'corpse', health: { current: 0, max: 1 } }),
    );
    expect(snapshot.sensors()).toEqual([
      { owner: 'guard', name: 'eyes', shape: head, position: [10, 5], axes: quarterTurn },
      {
        owner: 'guard',
        name: 'rear',
        shape: blade,
        position: [10, 0],
        axes: [
          [-1, 0],
          [0, -1],
        ],
      },
    ]);
  });

  it("hurtboxes lists an entity's own, or else its unturned body, and none for what cannot be hurt", () => {
    const hurtboxes = { head: { shape: head, offset: [9, 0], multiplier: 2 }, arm: { shape: blade } } as const;
    const snapshot = after(
      0,
      hero({ facing: [0, 1] }),
      orc({ facing: [0, 1], hurtboxes }),
      crate(),
      point('dot', [0, 0], { health: 1 }),
    );
    expect(snapshot.hurtboxes()).toMatchObject([
      {
        owner: 'hero',
        name: 'body',
        position: [0, 0],
        axes: [
          [1, 0],
          [0, 1],
        ],
        multiplier: 1,
      },
      { owner: 'orc', name: 'arm', position: [50, 0], axes: quarterTurn, multiplier: 1 },
      { owner: 'orc', name: 'head', position: [50, 9], multiplier: 2 },
    ]);
  });

  it("a clip's hurtbox replaces the one of its name while it is open, and can be shot outside the body", () => {
    const lean = defineClip({
      name: 'lean',
      duration: 1,
      hurtboxes: [{ name: 'head', from: 0, to: 0.5, shape: head, offset: [0, 90] }],
    });
    const world = arena([hero({ hurtboxes: { head: { shape: head }, legs: { shape: blade } } })], { clips: [lean] });
    const shootAt = (y) =>
      world.snapshot.hitscan({ origin: [-50, y], direction: [1, 0] }).map(({ hurtbox }) => hurtbox);
    world.dispatch(cmd.play('hero', 'lean'));
    world.step();
    expect([90, 2, 0].map(shootAt)).toEqual([['head'], [], ['legs']]);
    world.step(30);
    expect([90, 2].map(shootAt)).toEqual([[], ['head']]);
  });

  function hitboxOf(facing, placement) {
    const world = arena([hero({ facing })]);
    world.dispatch(cmd.spawnHitbox({ owner: 'hero', id: 'cut', name: 'blade', shape: blade, damage: 4, ...placement }));
    world.step();
    return world.snapshot.hitboxes()[0];
  }

  it('hitboxes lists the live ones, turned or mirrored with their owner', () => {
    expect(hitboxOf([0, 1], { offset: [10, 1] })).toEqual({
      ...{
        id: 'cut',
        owner: 'hero',
        source: 'hero',
        name: 'blade',
        shape: blade,
        position: [-1, 10],
        axes: quarterTurn,
      },
      attack: { damage: 4, damageType: 'physical', tags: [] },
    });
    expect(hitboxOf([-1, 9], { offset: [10, 1], turn: 'mirror' })).toMatchObject({
      position: [-10, 1],
      axes: [
        [-1, 0],
        [0, 1],
      ],
    });
  });

  it('an eight-way table snaps to the nearest compass point', () => {
    const offsets = eightWay(10);
    Object.values(offsets).forEach((offset, k) => {
      for (const degrees of [45 * k - 22, 45 * k + 22]) {
        const facing = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
        const { position, axes } = hitboxOf(facing, { offsets });
        expect(position).toEqual(offset);
        expect(axes[0][0] * offset[0] + axes[0][1] * offset[1]).toBeCloseTo(10, 12);
      }
    });
  });

  it.each([
    [
      [0, 1, 0],
      [
        [0, 1, 0],
        [-1, 0, 0],
        [0, 0, 1],
      ],
    ],
    [
      [0, -1, 0],
      [
        [0, -1, 0],
        [1, 0, 0],
        [0, 0, 1],
      ],
    ],
    [
      [-1, 0, 0],
      [
        [-1, 0, 0],
        [0, 1, 0],
        [0, 0, -1],
      ],
    ],
    [
      [-1, 0, 0, 0],
      [
        [-1, 0, 0, 0],
        [0, 1, 0, 0],
        [0, 0, -1, 0],
        [0, 0, 0, 1],
      ],
    ],
  ])('the degenerate facing %j has the axes %j', (facing, axes) => {
    const world = createWorld({
      dimensions: facing.length,
      entities: [{ facing, sensors: { eyes: { shape: head } } }],
    });
    expect(world.snapshot.sensors()[0].axes).toEqual(axes);
  });
});

it("an entity's view has its modifiers by key, and their tags, which filters see too", () => {
  const world = arena([hero({ tags: ['player'] })]);
  world.dispatch(cmd.modify('hero', 'cloak', { tags: ['hidden'] }));
  world.step();
  expect(world.snapshot.get('hero')).toMatchObject({
    tags: ['player', 'hidden'],
    modifiers: { cloak: { tags: ['hidden'] } },
  });
  expect(world.snapshot.nearest([9, 9], { tags: ['hidden'] })).toBe('hero');
});

describe('bad input is named', () => {
  const snapshot = arena([crate()]).snapshot;
  const east = ray([0, 0], [1, 0]);

  it.each<[string, () => unknown]>([
    [
      'snapshot.raycast: ray.direction is [0, 0] but must be a direction',
      () => snapshot.raycast({ origin: [0, 0], direction: [0, 0] }),
    ],
    [
      'snapshot.raycast: ray.origin is [0, 0, 0] but must be an array of 2',
      () => snapshot.raycast(ray([0, 0, 0], [1, 0, 0])),
    ],
    ['snapshot.raycast: ray is [0, 0] but must be an object', () => snapshot.raycast([0, 0], [1, 0])],
    ['snapshot.raycast: ray.origin[0] is NaN', () => snapshot.raycast({ ...east, origin: [NaN, 0] })],
    [
      'snapshot.raycast: ray.maxDistance is 5 but is not a known field',
      () => snapshot.raycast({ ...east, maxDistance: 5 }),
    ],
    ['snapshot.raycast: ray is missing', () => snapshot.raycast()],
    ['ray: origin[1] is "1" but must be a finite number', () => ray([0, '1'], [1, 0])],
    ['ray: origin is missing', () => ray(undefined, [1, 0])],
    ['ray: direction is [1, 0, 0] but must be an array of 2', () => ray([0, 0], [1, 0, 0])],
    ['snapshot.raycast: options.maxDistance is NaN', () => snapshot.raycast(east, { maxDistance: NaN })],
    [
      'snapshot.raycastAll: options.exclude is "hero" but must be an array. Write ["hero"].',
      () => snapshot.raycastAll(east, { exclude: 'hero' }),
    ],
    [
      'snapshot.shapeCast: options.solid is false but is not a known field',
      () => snapshot.shapeCast(sphere(1), east, { solid: false }),
    ],
    ['snapshot.overlap: shape is 5 but must be a shape', () => snapshot.overlap(5, [0, 0])],
    ['snapshot.overlap: position is missing', () => snapshot.overlap(sphere(1))],
    ['snapshot.nearest: position[1] is Infinity', () => snapshot.nearest([0, Infinity])],
    ['snapshot.lineOfSight: to is [1] but must be an array of 2', () => snapshot.lineOfSight([0, 0], [1])],
    ['snapshot.hitscan: options.pierce is true', () => snapshot.hitscan({ ...east, pierce: true })],
  ])('%s', (message, call) => expect(call).toThrow(message));
});
