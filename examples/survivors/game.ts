/** One hero against a horde and a boss. The weapons, the gear and the boss's storm are all data for `combatKit`. */
import { map, merge } from 'rxjs';
import { applyEffect, behavior, cmd, combatKit, sphere } from 'rx-combat';
import type { EffectDefinition, EntityDefinition, Rule, Vec, WorldOptions } from 'rx-combat';
import { navigation } from 'rx-combat/navigation';
import { walls } from '../top-down';
import { grave, ruins } from './level';

const power = { stat: 'power' };

export const spark = { name: 'spark', shape: sphere(2), speed: 110, lifetime: 7, damage: 1, swarm: true };
export const bolt = {
  name: 'bolt',
  shape: sphere(4),
  speed: 520,
  lifetime: 1,
  damage: power,
  pierce: { stat: 'pierce' },
  swarm: true,
};

const attacks: EffectDefinition[] = [
  {
    name: 'wand',
    givenTo: ['hero'],
    period: 0.25,
    liveStats: true,
    onPeriod: [{ launch: 'bolt', count: { stat: 'bolts' }, spreadDegrees: 24, around: { radius: 260, count: 1 } }],
  },
  { name: 'storm', givenTo: ['boss'], period: 0.2, onPeriod: [{ launch: 'spark', count: { stat: 'sparks' } }] },
];

/** Each piece is an effect that never ends. */
const gear: [Vec<2>, EffectDefinition][] = [
  [[800, 690], { name: 'ring', stats: { power: { percent: 100 }, pierce: { add: 2 } } }],
  [[615, 600], { name: 'prism', stats: { bolts: { add: 4 } } }],
  [[985, 600], { name: 'garlic', period: 0.3, liveStats: true, onPeriod: [{ blast: { radius: 30, damage: power } }] }],
  [[360, 400], { name: 'fang', onDamageDealt: [{ heal: 0.005, of: 'damage', on: 'source' }] }],
  [[1240, 400], { name: 'boots', speed: 1.3, stats: { armour: { add: 1 }, critChance: { add: 0.2 } } }],
];

const items = gear.map(([position, { name }]): EntityDefinition<2> => {
  return { id: name, position, shape: sphere(12), trigger: true, mask: ['hero'] };
});

const pickUp: Rule<2> = (rule) =>
  rule.triggerEnter$.pipe(
    map(({ trigger, entity }) => [applyEffect(entity, trigger, { source: entity }), cmd.despawn(trigger)]),
  );

const rise: Rule<2> = (rule) =>
  merge(
    rule.death$.pipe(map((e) => (e.snapshot.hasTag(e.entity, 'ghoul') ? cmd.after(0.3, cmd.revive(e.entity)) : []))),
    rule.revive$.pipe(map(({ entity, snapshot }) => cmd.teleport(entity, snapshot.get(entity)!.home))),
  );

const paths = navigation({ radius: 5 });
const hunt = behavior<2>((b) => b.moveTo('hero', { path: paths, replan: 1 }));
const roam = behavior<2>((b) =>
  b.patrol([
    [860, 300],
    [740, 300],
    [800, 220],
  ]),
);

const ghoul = (index: number): EntityDefinition<2> => ({
  id: `ghoul ${index + 1}`,
  position: grave(index),
  shape: sphere(5),
  faction: 'undead',
  tags: ['ghoul'],
  health: 35,
  speed: 45 + 5 * (index % 6),
  crowd: true,
  touch: { damage: 6 },
  haltOnDeath: true,
  behavior: 'hunt',
});

/** @param sparks - How many shots are in each of the boss's rings. */
export const survivors = (ghouls: number, sparks: number): WorldOptions<2> => ({
  dimensions: 2,
  behaviors: { hunt, roam },
  entities: [
    ...walls(ruins),
    ...items,
    {
      id: 'hero',
      position: [800, 740],
      shape: sphere(9),
      layer: 'hero',
      faction: 'living',
      tags: ['hero'],
      health: 400,
      speed: 150,
      weight: 20,
      haltOnDeath: true,
      stats: { power: 10, bolts: 1 },
    },
    {
      id: 'lich',
      position: [800, 220],
      shape: sphere(26),
      body: 'kinematic',
      faction: 'undead',
      tags: ['boss'],
      health: 900,
      speed: 12,
      haltOnDeath: true,
      stats: { sparks },
      behavior: 'roam',
    },
    ...Array.from({ length: ghouls }, (_, index) => ghoul(index)),
  ],
  ...combatKit<2>({
    projectiles: [bolt, spark],
    effects: [...attacks, ...gear.map(([, effect]) => effect)],
    invulnerableAfterHit: ({ id }) => (id === 'hero' ? 0.1 : 0),
    rules: { pickUp, rise },
  }),
});

export const options = survivors(2000, 290);
