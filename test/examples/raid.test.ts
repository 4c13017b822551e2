import { describe, expect, test } from 'vitest';
import { cmd, createWorld, vec } from 'rx-combat';
import { bot } from '../../examples/raid/bots';
import { kits, toCommands, type Intent } from '../../examples/raid/party';
import { scene } from '../../examples/raid/scene';
import { playScript } from '../../examples/scene';
import { collect } from '../fight';

const members = [...kits.keys()];

describe('the scripted raid', () => {
  const world = createWorld(scene.options);
  const phases = collect(world.entity('ogre').behavior$);
  const aggro = collect(world.aggro$);
  const spawns = collect(world.spawn$);
  const deaths = collect(world.death$);
  const heals = collect(world.heal$);
  const uses = collect(world.ability$);
  playScript(scene, world);
  const phase = (name: string) => phases.find(({ state }) => state === name)!;

  test('the ogre is pulled too far, goes home, and sleeps at full health', () => {
    expect(phases.slice(0, 4).map(({ state }) => state)).toEqual(['sleep', 'fight', 'evade', 'sleep']);
    expect(phase('evade').snapshot.get('ogre')?.health?.current).toBeLessThan(1500);
    expect(phases[3]!.snapshot.get('ogre')).toMatchObject({
      position: [expect.closeTo(620), expect.closeTo(250)],
      health: { current: 1500 },
    });
  });

  test('the rogue overtakes the tank, who taunts the ogre back', () => {
    const turns = aggro.filter(({ entity }) => entity === 'ogre').map(({ target, reason }) => `${target} ${reason}`);
    expect(turns.slice(0, 5)).toEqual([
      'mage acquired',
      'null leash',
      'tank acquired',
      'rogue overtaken',
      'tank taunt',
    ]);
  });

  test('at half health the ogre summons two whelps, and only then starts to stamp', () => {
    expect(phases.slice(4).map(({ state }) => state)).toEqual(['fight', 'summon', 'frenzy', null]);
    const { current } = phase('summon').snapshot.get('ogre')!.health!;
    expect(current).toBeLessThanOrEqual(750);
    expect(current).toBeGreaterThan(690);
    expect(spawns.map(({ entity, tick }) => [entity, tick])).toEqual(
      ['whelp1', 'whelp2'].map((id) => [id, phase('summon').tick + 60]),
    );
    expect(uses.find(({ ability }) => ability === 'stamp')?.tick).toBeGreaterThanOrEqual(phase('frenzy').tick);
  });

  test('the healer keeps everybody alive until the whelps and the ogre are dead', () => {
    expect(deaths.map(({ entity }) => entity).sort()).toEqual(['ogre', 'whelp1', 'whelp2']);
    const healed = heals.filter(({ source, target }) => source === 'healer' && target === 'tank');
    expect(healed.reduce((sum, { amount }) => sum + amount, 0)).toBeGreaterThan(300);
  });
});

test('four bots win by themselves', () => {
  const world = createWorld(scene.options);
  playScript(
    { ...scene, script: (snapshot) => members.flatMap((id) => toCommands(snapshot, id, bot(snapshot, id))) },
    world,
  );
  expect(world.snapshot.get('ogre')?.alive).toBe(false);
});

test('a leash in the second phase takes the whelps away, and the next attempt summons them again', () => {
  const world = createWorld(scene.options);
  const whelps = () => world.snapshot.ids({ behavior: 'whelp' });
  const enrage = () => {
    world.dispatch(cmd.damage({ source: 'tank', target: 'ogre', amount: 800 }));
    world.step(62);
  };
  enrage();
  expect(whelps()).toHaveLength(2);
  world.dispatch(cmd.teleport('ogre', [270, 250]));
  world.step(240);
  expect(whelps()).toEqual([]);
  enrage();
  expect(whelps()).toHaveLength(2);
});

describe('an intent', () => {
  const { snapshot } = createWorld(scene.options);

  test('moves a member at its own speed, however long its direction', () => {
    const world = createWorld(scene.options);
    world.dispatch(toCommands(snapshot, 'tank', { move: [3000, -4000] }));
    world.step();
    expect(vec.length(world.snapshot.get('tank')!.velocity)).toBeCloseTo(140);
  });

  test.each<[string, string, Intent]>([
    ["for another's ability", 'mage', { ability: 'taunt' }],
    ['for one who is not in the party', 'ogre', { move: [1, 0] }],
    ['that asks for nothing', 'tank', {}],
  ])('%s does nothing', (_, id, intent) => {
    expect(toCommands(snapshot, id, intent)).toEqual([]);
  });

  test('does not move the dead', () => {
    const world = createWorld(scene.options);
    world.dispatch(toCommands(snapshot, 'mage', { move: [1, 0] }), cmd.damage({ target: 'mage', amount: 999 }));
    world.step();
    expect(toCommands(world.snapshot, 'mage', { move: [1, 0] })).toEqual([]);
    expect(world.snapshot.get('mage')?.velocity).toEqual([0, 0]);
  });
});

test('the keyboard moves the tank, and its taunt finds the nearest enemy', () => {
  const world = createWorld(scene.options);
  const press = (held: string[], pressed: string[]) => {
    world.dispatch(scene.keyboard!.play(world.snapshot, { held: new Set(held), pressed: new Set(pressed) }));
    world.step();
  };
  for (let tick = 0; tick < 140; tick++) press(['KeyD'], []);
  expect(world.snapshot.get('ogre')?.target).toBeNull();
  press([], ['KeyK']);
  expect(world.snapshot.get('ogre')?.target).toBe('tank');
});
