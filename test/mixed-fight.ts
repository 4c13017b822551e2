/** A side view in which every feature meets every other, driven by seeded commands. */
import { applyEffect, box, capsule, cmd, combatKit, defineClip, launch, press, sphere, stick } from 'rx-combat';
import { useAbility, type Command, type EntityDefinition, type WorldOptions } from 'rx-combat';

const limb = { shape: box([1.2, 0.5]), offset: [0.8, 0], from: 0.05, to: 0.15 } as const;
const swing = (name: string, hitbox: object) =>
  defineClip<2>({ name, duration: 0.25, hitboxes: [{ name, ...limb, damage: { stat: 'power' }, ...hitbox }] });
const arc = [
  { at: 0.05, rotation: 1 },
  { at: 0.15, rotation: -1 },
];
const clips = [
  swing('slash', { clashes: true, keys: arc, stoppedBy: ['default'] }),
  swing('upper', { data: { launch: [1, 7], stunUntilLanding: true } }),
  swing('sweep', { tags: ['low'], data: { poise: 15 } }),
  swing('throw', { tags: ['throw'], data: { launch: [-3, 4] } }),
];
const shot = { shape: sphere(0.2), speed: 9, lifetime: 1, damage: 2, homing: 90, reflectedBy: ['guard'] };
const EFFECTS = ['burn', 'float', 'slow', 'ghost', 'daze', 'giant'];
const ABILITIES = ['bolt', 'hail', 'beam'];

export const mixedKit = () =>
  combatKit({
    moves: {
      buttons: Object.fromEntries(clips.map((clip) => [clip.name, [{ clip, cost: { mana: 1 } }]])),
      stances: { guard: '14', crouching: '123' },
      rooted: true,
    },
    reactions: { hitstop: 0.04, hitstun: 0.15, knockback: 0.4, pushback: 0.3, clashStun: 0.1, cornerPush: true },
    juggleLimit: 3,
    comboScaling: {},
    throws: { pushback: 1 },
    effects: [
      { name: 'burn', duration: 0.6, period: 0.2, stacking: 'add', onPeriod: [{ damage: { stat: 'power' } }] },
      { name: 'float', duration: 0.3, gravityScale: 0 },
      { name: 'slow', duration: 0.4, timeScale: 0.5 },
      { name: 'ghost', duration: 0.3, mask: ['default'] },
      { name: 'daze', duration: 0.2, tags: ['stunned'] },
      { name: 'giant', duration: 0.5, stats: { maxHealth: { percent: 50 }, power: { add: 2 }, wits: { add: 5 } } },
    ],
    projectiles: [
      { name: 'bolt', ...shot, clashes: true, onHit: [{ apply: 'burn' }] },
      { name: 'hail', ...shot, swarm: true, pierce: 1, onEnd: [{ blast: { radius: 0.6, damage: 1 } }] },
    ],
    abilities: [
      { name: 'bolt', cooldown: 0.2, cost: { mana: 3 }, onFinish: [{ launch: 'bolt' }] },
      { name: 'hail', charges: 2, cooldown: 0.5, onFinish: [{ launch: 'hail', count: 3, spreadDegrees: 30 }] },
      { name: 'beam', castTime: 0.3, period: 0.1, onPeriod: [{ damage: 1, chain: { jumps: 2, range: 3 } }] },
    ],
  });

export const FIGHTERS = ['ann', 'bob', 'cy', 'di'];

function fighter(id: string): EntityDefinition<2> {
  const place = FIGHTERS.indexOf(id);
  return {
    id,
    faction: place % 2 ? 'red' : 'blue',
    position: [place * 1.3 - 2, 1],
    facing: [place % 2 ? -1 : 1, 0],
    shape: place < 2 ? capsule({ radius: 0.4, height: 1.6 }) : box([0.7, 1.4]),
    layer: 'fighters',
    character: { stepHeight: 0.3 },
    weight: 1 + place,
    health: 60,
    stats: { power: 3, wits: 10, critChance: 0.2, armour: 1 },
    pools: { mana: { max: { stat: 'wits', times: 2 }, perSecond: 8, delay: 0.1 }, poise: { max: 20, perSecond: 5 } },
  };
}

export function mixedFight(): WorldOptions<2> {
  const slime = { shape: sphere(0.25), crowd: true, health: 15, faction: 'slimes', touch: { damage: 1 } };
  return {
    dimensions: 2,
    gravity: [0, -20],
    seed: 7,
    entities: [
      { id: 'floor', body: 'static', shape: box([12, 1]), position: [0, -0.5] },
      { id: 'left', body: 'static', shape: box([1, 30]), position: [-5, 0] },
      { id: 'right', body: 'static', shape: box([1, 30]), position: [5, 0] },
      { id: 'ramp', body: 'static', shape: box([3, 0.5]), position: [3.8, 0.2], rotation: 0.4 },
      { id: 'ledge', body: 'static', shape: box([2, 0.1]), position: [0, 1.9], oneWay: true },
      { id: 'lift', body: 'kinematic', shape: box([1.5, 0.2]), position: [-3.6, 0.1] },
      { id: 'urn', shape: box([0.5, 0.5]), position: [2.8, 2], hittable: true },
      ...FIGHTERS.map(fighter),
      ...[0, 1, 2].map((i): EntityDefinition<2> => ({ id: `slime${i}`, position: [i * 0.3, 3], ...slime })),
    ],
    ...mixedKit(),
  };
}

/** What one fighter does for a roll from 0 to 1. */
export function mixedCommands(id: string, roll: number): Command<2>[] {
  const pick = <T>(all: readonly T[]): T => all[Math.floor(roll * 9973) % all.length]!;
  const [other, way] = [pick(FIGHTERS.filter((one) => one !== id)), pick([-1, 0, 1, 1, -1])];
  const choices = [
    () => [cmd.walk(id, [way * 4, 0], { face: true })],
    () => [cmd.jump(id, { height: 2.2 })],
    () => [pick([cmd.drop(id), cmd.cutJump(id), cmd.revive(id)])],
    () => [press(id, pick(clips).name)],
    () => [press(id, pick(clips).name), cmd.lockOn(id, other)],
    () => [stick(id, [way, pick([0, -1, 0])])],
    () => [useAbility(id, pick(ABILITIES), { target: other })],
    () => [applyEffect(id, pick(EFFECTS), { source: other })],
    () => [launch(pick(['bolt', 'hail']), { source: id, target: other })],
    () => [cmd.setVelocity('lift', [0, way / 2]), cmd.set('lift', { rotation: way / 20 })],
    () => ((roll * 7919) % 1 < 0.1 ? [cmd.despawn(id), cmd.after(0.1, cmd.spawn(fighter(id)))] : []),
  ];
  return roll < 0.15 ? choices[Math.floor((roll / 0.15) * choices.length)]!() : [];
}
