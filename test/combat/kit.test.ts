import fc from 'fast-check';
import { expect, test } from 'vitest';
import { abilityStatus, activeEffects, applyEffect, armour, cmd, combatKit, createWorld, dispel } from 'rx-combat';
import {
  behavior,
  box,
  hitReactions,
  perform,
  sphere,
  useAbility,
  type CombatKitOptions,
  type Command,
} from 'rx-combat';
import { NEVER } from 'rxjs';
import { collect } from '../fight';
import { strike } from './dojo';
import { foe, kitWorld, mage, spells } from './mage';

test("the game's rules and stages come after the kit's, and replace those of the same name or maker", () => {
  const { rules, resolve } = combatKit({
    rules: { mine: () => NEVER, feel: hitReactions(), holdStunned: false, threat: false },
    resolve: { damage: { last: (damage) => damage, plate: armour() } },
  });
  expect(Object.keys(rules)).toEqual(['poise', 'checkDimensions', 'mine', 'feel', 'threat']);
  expect(Object.keys(resolve.damage)).toEqual(['invulnerability', 'resistances', 'effects', 'last', 'plate']);
});

test('it installs what its content needs, so a strict world has nothing to say', () => {
  const grab = strike('grab', { tags: ['throw'] });
  const world = kitWorld({
    effects: [{ name: 'all', absorb: 1, threat: 2, healingTaken: 2 }],
    abilities: [{ name: 'bow', clip: strike('bow') }],
    moves: { buttons: { throw: [grab] } },
    comboScaling: {},
  });
  world.step();
  expect(world.snapshot.clips().map(({ name }) => name)).toEqual(['bow', 'grab']);
});

test('a shape of another world is refused before the first tick', () => {
  const projectiles = [{ name: 'brick', speed: 1, shape: box([1, 1, 1]) }];
  expect(() => kitWorld({ projectiles })).toThrow('combatKit: projectiles.brick.shape.size is [1, 1, 1]');
});

test('a behaviour begins no attack in a stun, and takes up the fight when it ends', () => {
  const world = createWorld({
    dimensions: 2,
    behaviors: { brute: behavior<2>((b) => b.play('jab')) },
    entities: [mage({ behavior: 'brute' })],
    ...combatKit({ clips: [strike('jab')] }),
  });
  const events = collect(world.animationEvent$);
  world.dispatch(cmd.modify('mage', 'net', { tags: ['stunned'], duration: 1 }));
  world.step(63);
  expect(events.filter(({ type }) => type === 'start').map(({ tick }) => tick)).toEqual([61]);
});

test('a kit without clips leaves those of its world alone', () => {
  const world = createWorld({ dimensions: 2, clips: [strike('jab')], ...combatKit() });
  expect(world.snapshot.clip('jab')).toBeDefined();
});

test.each<[unknown, string]>([
  [{ efects: [] }, 'Did you mean "effects"?'],
  [{ guard: true }, 'combatKit: guard is true'],
  [{ effects: [{ name: 'a', onStart: [{ heal: 1, of: 'damage' }] }] }, 'effects.a.onStart[0].of needs a damage'],
  [{ effects: [{ name: 'a', onStart: [{ emit: 'death' }] }] }, 'effects.a.onStart[0].emit cannot be emitted'],
  [{ effects: [{ name: 'a', onStart: { damage: 1 } }] }, 'a function, or a list of actions'],
  [{ effects: [{ name: 'curse', onEnd: [{ dispel: 'cures' }] }] }, 'Did you mean "curse"?'],
  [{ abilities: [{ name: 'a', period: 1 }] }, 'abilities.a.castTime is missing'],
  [{ abilities: [{ name: 'a', onFinish: [{ hitbox: { name: 'ring' } }] }] }, 'onFinish[0].hitbox.shape is missing'],
  [{ clips: [], moves: { buttons: { a: ['jab'] } } }, 'moves.buttons.a[0] is "jab"'],
])('%j is refused', (options, message) => {
  expect(() => combatKit(options as CombatKitOptions)).toThrow(message);
});

test("an effect's data, with what it was applied with, is on its events, its modifier and its listing", () => {
  const world = kitWorld({ effects: [{ name: 'mark', timeScale: 0.5, data: { icon: 'eye', rank: 1 } }] });
  const events = collect(world.effect$);
  world.dispatch(applyEffect('orc', 'mark', { data: { rank: 2 } }));
  world.step();
  const data = { icon: 'eye', rank: 2 };
  expect(world.snapshot.get('orc')?.modifiers['effect:mark']).toEqual({ timeScale: 0.5, data });
  expect([events[0]?.data, activeEffects(world.snapshot, 'orc')[0]?.data]).toEqual([data, data]);
});

test('a shield is as strong as its caster was, for each stack', () => {
  const world = kitWorld({ effects: [{ name: 'ward', stacking: 'add', absorb: { stat: 'power', times: 2 } }] });
  world.dispatch(applyEffect('orc', 'ward', { source: 'mage', stacks: 2 }));
  world.step();
  world.dispatch(cmd.despawn('mage'), cmd.damage({ target: 'orc', amount: 45 }));
  world.step();
  expect(world.snapshot.get('orc')?.health?.current).toBe(95);
});

test('each charge comes back after the cooldown that it was spent with', () => {
  const dash = { name: 'dash', charges: 2, cooldown: { stat: 'power', times: 0.1 } };
  const world = kitWorld({ abilities: [dash] });
  world.dispatch(useAbility('mage', dash));
  world.step();
  world.dispatch(cmd.modify('mage', 'mud', { stats: { power: { multiply: 2 } } }), useAbility('mage', dash));
  const statusAfter = (ticks: number) => (world.step(ticks), abilityStatus(world.snapshot, 'mage', dash));
  expect([30, 30, 119, 1].map(statusAfter)).toMatchObject([
    { charges: 0, cooldown: 0.5 },
    { charges: 1, cooldown: 2 },
    { charges: 1 },
    { charges: 2, cooldown: 0 },
  ]);
});

test('a chance is rolled for each entity, and each time', () => {
  const crowd = Array.from({ length: 200 }, (_, i) => foe(`foe${i}`, 20 * i));
  const { snapshot } = kitWorld({}, [mage(), ...crowd]);
  const action = { damage: 1, chance: 0.25, around: { radius: 1e4 } };
  const targets = perform(snapshot, [action, action], { source: 'mage' }).map((one) => 'target' in one && one.target);
  expect(targets.length).toBeGreaterThan(70);
  expect(targets.length).toBeLessThan(130);
  expect(new Set(targets).size).toBeGreaterThan(0.75 * targets.length);
});

test('damage as a hit can be guarded, and plain damage cannot', () => {
  const world = kitWorld({}, [mage(), foe('orc', 50, { tags: ['guard'] })]);
  world.dispatch(
    perform(world.snapshot, [{ damage: 1 }, { damage: 10, asHit: true }], { source: 'mage', target: 'orc' }),
  );
  world.step();
  expect(world.snapshot.get('orc')?.health?.current).toBe(99);
});

test('any fight under the kit is free of errors, and the same in any listing order and with a restore on every tick', () => {
  const stats = { power: 10, critChance: 0.3, maxHealth: { stat: 'power', times: 8 } };
  const pools = { mana: { max: { stat: 'power', times: 6 }, perSecond: 60 }, poise: { max: 25, perSecond: 9 } };
  const ids = ['a', 'b', 'c', 'd'];
  const entities = ids.map((id, i) =>
    foe(id, 25 * i, { faction: `side${i % 2}`, stats, pools, velocity: [0, 6 * i], tags: i < 2 ? ['elite'] : [] }),
  );
  const options: CombatKitOptions<2> = {
    ...spells,
    reactions: { hitstun: 0.05, knockback: 5 },
    invulnerableAfterHit: 0.03,
    poise: { stagger: 0.1, onBreak: [{ drain: { mana: 9 } }] },
    effects: [
      { name: 'burn', duration: 0.2, period: 0.05, stacking: 'independent', onPeriod: [{ damage: { stat: 'power' } }] },
      { name: 'stun', duration: 0.1, tags: ['stunned'], stats: { power: { percent: -30 } } },
      { name: 'thorns', givenTo: ['elite'], onDamageTaken: [{ damage: 0.5, of: 'damage', on: 'source' }] },
      { name: 'bomb', duration: 0.1, onEnd: [{ blast: { radius: 40, damage: 9 } }, { launch: 'fireball' }] },
    ],
    abilities: [
      ...spells.abilities,
      {
        name: 'beam',
        castTime: 0.2,
        period: 0.05,
        cost: { mana: 30 },
        onPeriod: [{ damage: 4, asHit: true, chain: { jumps: 2, range: 60 } }],
      },
      {
        name: 'nova',
        cooldown: { stat: 'power', times: 0.01 },
        onFinish: [
          { apply: 'stun', chance: 0.5, around: { radius: 60 } },
          { hitbox: { name: 'ring', shape: sphere(30), damage: 5, duration: 0.1 } },
        ],
      },
    ],
  };
  const id = fc.constantFrom(...ids);
  const command: fc.Arbitrary<Command<2>> = fc.oneof(
    {
      weight: 4,
      arbitrary: fc
        .tuple(id, fc.constantFrom('cast', 'beam', 'nova'), id)
        .map(([a, name, target]) => useAbility(a, name, { target })),
    },
    {
      weight: 3,
      arbitrary: fc
        .tuple(id, fc.constantFrom('burn', 'stun', 'bomb'), id)
        .map(([a, name, source]) => applyEffect(a, name, { source })),
    },
    fc.oneof(
      id.map((a) => dispel(a)),
      id.map((a) => cmd.revive(a)),
      id.map((a) => cmd.despawn(a)),
      fc.constantFrom(...entities).map((one) => cmd.spawn(one)),
    ),
  );
  let hurt = 0;
  const property = fc.property(
    fc.array(fc.array(command, { maxLength: 2 }), { minLength: 40, maxLength: 40 }),
    (ticks) => {
      const [world, other] = [kitWorld(options, entities), kitWorld(options, [...entities].reverse())];
      world.damage$.subscribe(() => hurt++);
      for (const commands of ticks) {
        for (const one of [world, other]) {
          one.dispatch(commands);
          one.step();
        }
        expect(other.snapshot.hash()).toBe(world.snapshot.hash());
        other.restore(other.save());
      }
    },
  );
  fc.assert(property, { seed: 19, numRuns: 15 });
  expect(hurt).toBeGreaterThan(200);
}, 120_000);
