import { map } from 'rxjs';
import { describe, expect, test } from 'vitest';
import * as rx from 'rx-combat';
import { activeEffects, applyEffect, behavior, box, cmd, createWorld, launch, sphere, useAbility } from 'rx-combat';
import { collect } from '../../fight';

const OLD = {
  clips: 'chop',
  rules: 'regen',
  stages: 'plate',
  behaviors: 'brute',
  effects: 'poison',
  abilities: 'bolt',
  projectiles: 'arrow',
};
const NEW = {
  clips: 'hack',
  rules: 'mend',
  stages: 'mail',
  behaviors: 'ogre',
  effects: 'venom',
  abilities: 'spark',
  projectiles: 'dart',
};
const KINDS = Object.keys(OLD);
const saved = (kind, names) => (kind === 'stages' ? `damage.${names[kind]}` : names[kind]);
const rename = Object.fromEntries(KINDS.map((kind) => [kind, { [saved(kind, OLD)]: saved(kind, NEW) }]));

function game(names) {
  const chop = rx.defineClip({
    name: names.clips,
    duration: 1,
    hitboxes: [{ name: 'axe', from: 0.05, to: 0.9, rehitEvery: 0.3, shape: sphere(30), damage: 3 }],
  });
  const poison = rx.defineEffect({
    name: names.effects,
    duration: 1,
    period: 0.25,
    speed: 0.5,
    onPeriod: (e) => cmd.damage({ target: e.entity, amount: 5 }),
  });
  const bolt = rx.defineAbility({
    name: names.abilities,
    castTime: 0.5,
    cooldown: 2,
    onFinish: () => cmd.damage({ target: 'dummy', amount: 7 }),
  });
  const arrow = rx.defineProjectile({ name: names.projectiles, shape: sphere(2), speed: 300, damage: 11 });
  const regen = (rule) =>
    rule.tick$.pipe(
      rx.throttleTicks(50, rule, { key: 'beat' }),
      map(() => cmd.heal({ target: 'dummy', amount: 1 })),
    );
  const world = createWorld({
    dimensions: 2,
    clips: [chop],
    entities: [
      { id: 'hero', position: [0, 100] },
      { id: 'dummy', position: [200, 100], shape: sphere(5), health: 500, velocity: [10, 0] },
      { id: 'orc', position: [190, 110], behavior: names.behaviors, speed: 9 },
    ],
    behaviors: { [names.behaviors]: behavior((b) => b.sequence(b.play(chop), b.use(bolt), b.moveTo([0, 0]))) },
    rules: {
      [names.rules]: regen,
      effects: rx.effects([poison]),
      abilities: rx.abilities([bolt]),
      shots: rx.projectiles([arrow]),
      decay: rx.threatDecay(),
    },
    resolve: { damage: { [names.stages]: (damage) => ({ ...damage, amount: damage.amount - 1 }) } },
    strict: true,
  });
  const orders = [applyEffect('dummy', poison), useAbility('hero', bolt), launch(arrow, { source: 'hero' })];
  world.dispatch(
    orders,
    [...orders, cmd.play('hero', chop), cmd.spawn({ behavior: names.behaviors, speed: 1 })].map((order) =>
      cmd.after(1.5, order),
    ),
  );
  return world;
}

function savedAt(ticks) {
  const world = game(OLD);
  world.step(ticks);
  return world.save();
}

function outcome(world) {
  const [damages, rejected] = [collect(world.damage$), collect(world.rejected$)];
  world.step(240);
  return {
    damages: damages.map(({ tick, amount }) => [tick, amount]),
    rejected,
    at: world.snapshot.entities().map((e) => e.position),
    health: world.snapshot.get('dummy').health,
  };
}

test.each([1, 10, 45, 70, 100])('a game saved on tick %i goes on under new names exactly as under the old', (ticks) => {
  const [same, patched] = [game(OLD), game(NEW)];
  same.restore(savedAt(ticks));
  patched.restore(savedAt(ticks), { rename });
  expect(outcome(patched)).toEqual(outcome(same));
  game(NEW).restore(patched.save());
});

describe.each(KINDS)('%s that a patch has taken away', (kind) => {
  const patched = () => game({ ...OLD, [kind]: NEW[kind] });

  test('refuse the save at once, and change nothing', () => {
    const world = patched();
    const before = world.snapshot;
    expect(() => world.restore(savedAt(10))).toThrow(new RegExp(`^restore: .*${OLD[kind]}`));
    expect(world.snapshot).toBe(before);
  });

  test('can be dropped, and leave no trace', () => {
    for (const drop of [true, { [kind]: [saved(kind, OLD)] }]) {
      const world = patched();
      world.restore(savedAt(10), { drop });
      world.step();
      expect(world.save()).not.toContain(OLD[kind]);
      expect(outcome(world).rejected).toEqual([]);
    }
  });
});

test('a dropped effect takes its slow with it, and a dropped clip its hitbox', () => {
  const world = game({ ...OLD, effects: 'venom', clips: 'hack' });
  world.restore(savedAt(10), { drop: true });
  expect([
    activeEffects(world.snapshot, 'dummy'),
    world.snapshot.get('dummy')!.modifiers,
    world.snapshot.hitboxes('orc'),
  ]).toEqual([[], {}, []]);
});

test('a snapshot of another world is checked and patched as its save would be', () => {
  const [old, world] = [game(OLD), game({ ...OLD, effects: 'venom' })];
  old.step(10);
  expect(() => world.restore(old.snapshot)).toThrow(/effects include "poison"/);
  world.restore(old.snapshot, { rename: { effects: rename['effects'] } });
  expect(activeEffects(world.snapshot, 'dummy')).toMatchObject([{ name: 'venom' }]);
});

test.each<[object, RegExp]>([
  [{ rename: { efects: {} } }, /options.rename.efects/],
  [{ rename: { effects: { poison: 'vemon' } } }, /"vemon", which this world lacks.*it has "poison"/],
  [{ drop: ['poison'] }, /options.drop is \["poison"\]/],
  [{ keep: ['nobody'] }, /options.keep is "nobody"/],
])('%j is refused', (options, message) => {
  expect(() => game(OLD).restore(savedAt(10), options)).toThrow(message);
});

describe('keep', () => {
  const level = (id, x, more?) => ({
    id,
    position: [x, 0],
    shape: box([10, 10]),
    body: 'static',
    tags: ['level'],
    ...more,
  });
  const shrine = level('shrine', 60, { trigger: true });
  const make = (...walls) =>
    createWorld({ dimensions: 2, entities: [{ id: 'hero', shape: sphere(1), health: 9 }, shrine, ...walls] });
  const old = make(level('moved', 200), level('removed', 300));
  old.dispatch(cmd.teleport('hero', [60, 0]), cmd.damage({ target: 'hero', amount: 4 }), cmd.spawn({ tags: ['loot'] }));
  old.step();

  test.each([[['shrine', 'moved', 'removed', 'added']], [(entity) => entity.tags.includes('level')]])(
    'takes the level from the patched world',
    (keep) => {
      const world = make(level('moved', 210), level('added', 400, { health: 5 }));
      world.restore(old.save(), { keep });
      const entered = collect(world.triggerEnter$);
      world.step();
      const rows = world.snapshot.entities().map(({ id, position, health }) => [id, position[0], health?.current]);
      expect(rows).toEqual([
        ['#1', 0, undefined],
        ['added', 400, 5],
        ['hero', 60, 5],
        ['moved', 210, undefined],
        ['shrine', 60, undefined],
      ]);
      expect([entered, world.snapshot.raycast(rx.ray([100, 0], [1, 0]))!.distance]).toEqual([[], 105]);
    },
  );

  test('does not mistake one generated id for another', () => {
    const world = make(level(undefined, 500));
    world.restore(old.save(), { keep: (entity) => entity.tags.includes('level') });
    expect(world.snapshot.entities().map(({ id, tags }) => `${id} ${tags}`)).toEqual([
      '#1 loot',
      '#2 level',
      'hero ',
      'shrine level',
    ]);
  });
});
