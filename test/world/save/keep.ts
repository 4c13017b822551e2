/** A small world that uses every field of the save format. The fixtures were made from it, so leave it as it is. */
import { map } from 'rxjs';
import { behavior, box, cmd, cone, createWorld, defineClip, defineState, defineTable, sphere } from 'rx-combat';
import { delayTicks, scanState, throttleTicks, type Commands, type Snapshot, type WorldOptions } from 'rx-combat';

type Data = Record<string, unknown>;

export const score = defineState('score', 0);
export const notes = defineTable<string>('notes', { perEntity: true });

export const chop = defineClip({
  name: 'chop',
  duration: 0.5,
  hitboxes: [{ name: 'axe', from: 0.05, to: 0.3, shape: sphere(30), offset: [20, 0], damage: 7.1 }],
});

const dance = defineClip({ name: 'dance', duration: 0.11, loop: true, markers: [{ name: 'step', at: 0 }] });

export const options: WorldOptions<2, Data> = {
  dimensions: 2,
  seed: 7,
  alliances: [['players', 'pets']],
  clips: [chop, dance],
  entities: [
    { id: 'hero', shape: sphere(10), faction: 'players', health: 100, speed: 90, data: { gold: 3 } },
    {
      id: 'orc',
      position: [40, 3],
      facing: [-3, 1],
      shape: sphere(10),
      faction: 'orcs',
      health: 60,
      speed: 50,
      threat: { meleeRange: 30 },
      behavior: 'brute',
      sensors: {
        eyes: { shape: cone({ range: 150, fovDegrees: 120 }), lineOfSight: true },
        nose: { shape: sphere(80), everyTicks: 3, memory: 1 },
      },
    },
    { id: 'dog', position: [60, 60], velocity: [0, 200], shape: sphere(4), faction: 'pets', health: 5 },
    { id: 'cart', position: [-200, 0], shape: box([10, 10]), body: 'external' },
    { id: 'crab', position: [-80, 30], velocity: [0, 33], shape: sphere(5), hurtboxes: { top: { shape: sphere(2) } } },
    { id: 'wall', position: [-80, 45], shape: box([40, 10]), body: 'static' },
    { id: 'lava', position: [0, 0], shape: sphere(25), trigger: true, mask: ['default'] },
  ],
  behaviors: {
    brute: behavior((b) =>
      b.select({
        fight: b.while(
          (c) => c.target,
          b.wait(0.1),
          b.moveTo((c) => c.target, { within: 25 }),
          b.play('chop'),
        ),
        rest: b.idle(),
      }),
    ),
  },
  rules: {
    burn: (rule) =>
      rule.entity('lava').triggerStay$.pipe(
        throttleTicks(30, rule, { key: 'burn', by: (e) => e.entity }),
        delayTicks(15, rule, { key: 'smoulder' }),
        map((e) => cmd.damage({ target: e.entity, amount: 1 / 3, damageType: 'fire' })),
      ),
    score: (rule) =>
      rule.damage$.pipe(
        scanState((sum, e) => sum + e.amount, 0, rule, { key: 'sum' }),
        map((sum) => cmd.setState(score, sum)),
      ),
  },
  resolve: { damage: { armour: (damage) => ({ ...damage, amount: damage.amount * 0.9 }) } },
};

const moves: Record<number, Commands<2, Data>> = {
  1: [cmd.play('hero', 'chop'), cmd.play('crab', 'dance', { speed: 1.5 }), cmd.setRow(notes, 'orc', 'angry')],
  2: [
    cmd.after(1, cmd.heal({ target: 'hero', amount: 2 }), { key: 'potion', owner: 'hero' }),
    cmd.after(0.5, cmd.spawn({ position: [9, -70], shape: sphere(3) })),
  ],
  3: cmd.modify('hero', 'slow', { speed: 0.5, timeScale: 0.75, tags: ['chilled'], duration: 0.8 }),
  5: cmd.spawnHitbox({ owner: 'cart', name: 'spikes', shape: box([12, 12]), damage: 1, duration: 2 }),
  8: [cmd.edit<Data>('hero', (data) => (data.gold = 4)), cmd.setTarget('orc', 'hero', { duration: 0.5 })],
  20: cmd.sync('cart', [-190, 0]),
  40: cmd.moveTo('hero', [0, -60]),
  70: cmd.despawn('dog'),
  90: cmd.play('hero', 'chop'),
};

export const script = ({ tick }: Snapshot<2, Data>): Commands<2, Data> => moves[tick + 1] ?? [];

export type Keep = ReturnType<typeof createWorld<2, Data>>;

export function play(world: Keep, until: number): Keep {
  while (world.tick < until) {
    world.dispatch(script(world.snapshot));
    world.step();
  }
  return world;
}

export const keep = (tick = 0, changes?: Partial<WorldOptions<2, Data>>): Keep =>
  play(createWorld({ ...options, ...changes }), tick);
