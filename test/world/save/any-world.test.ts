import fc from 'fast-check';
import { from, mergeMap } from 'rxjs';
import { expect, test } from 'vitest';
import { box, cmd, cone, createWorld, defineClip, sphere, type Command } from 'rx-combat';
import { collect, slash } from '../../fight';

const spin = defineClip({
  name: 'spin',
  duration: 0.07,
  loop: true,
  hitboxes: [{ name: 'arm', from: 0, to: 0.04, shape: sphere(25), damage: 4, rehitEvery: 0.02 }],
  motion: [{ from: 0, to: 0.07, move: [3, 1] }],
});

const IDS = ['a', 'b', 'c', 'd', '__proto__'];
const pick = fc.constantFrom;
const id = pick(...IDS);
const point = fc.tuple(fc.integer({ min: -30, max: 30 }), fc.integer({ min: -30, max: 30 }));
const seconds = pick(0.01, 0.05, 0.2);
const sensor = fc.record({
  shape: pick(sphere(25), cone({ range: 60, fovDegrees: 100 })),
  everyTicks: pick(1, 1, 3),
  memory: pick(0, 0, 0.1),
  enabled: pick(true, true, false),
});
const traits = {
  shape: pick(sphere(8), box([14, 9])),
  body: pick('dynamic', 'dynamic', 'dynamic', 'static', 'kinematic', 'external'),
  trigger: pick(false, false, false, true),
  faction: pick('red', 'blue'),
  sensors: fc.record({ eyes: sensor }),
  timeScale: pick(1, 1, 0, 2.5),
};
const entity = fc.record({ ...traits, position: point, health: pick(10), speed: pick(200), threat: pick({}) });

const made = <Args extends unknown[]>(
  make: (...args: Args) => unknown,
  ...args: { [K in keyof Args]: fc.Arbitrary<Args[K]> }
) => fc.tuple<Args>(...args).map((values) => make(...values) as Command<2, Record<string, unknown>>);

const now = fc.oneof(
  made((id, fields) => cmd.spawn({ id, ...fields }), id, entity),
  made(cmd.despawn, id),
  made((id, fields) => cmd.set(id, fields), id, fc.record({ ...traits, threat: pick({}, null) }, { requiredKeys: [] })),
  made((id, [x, y]) => cmd.setVelocity(id, [x * 9, y * 9]), id, point),
  made((id, to) => cmd.teleport(id, to), id, point),
  made((id, to) => cmd.sync(id, to), id, point),
  made((id, to) => cmd.moveTo(id, to), id, fc.oneof(id, point)),
  made((id, clip) => cmd.play(id, clip), id, pick('slash', 'spin')),
  made((target, source) => cmd.damage({ target, source, amount: 6 }), id, id),
  made((id) => cmd.revive(id), id),
  made((id, duration) => cmd.modify(id, 'slow', { timeScale: 0.3, push: [5, 0], duration }), id, seconds),
  made((id, fields) => cmd.setSensor(id, 'eyes', fields), id, sensor),
  made((id, target, duration) => cmd.setTarget(id, target, { duration }), id, id, seconds),
  made((id, source) => cmd.addThreat(id, source, 3), id, id),
  made((allied) => cmd.setAlliance('red', 'blue', allied), fc.boolean()),
  made(
    (owner, duration) => cmd.spawnHitbox({ owner, name: 'aura', shape: sphere(20), damage: 1, duration }),
    id,
    seconds,
  ),
);
const command = fc.oneof(
  { weight: 6, arbitrary: now },
  made(
    (wait, later, owner, key) => cmd.after(wait, later, { owner, key }),
    seconds,
    now,
    fc.option(id, { nil: undefined }),
    pick('k', undefined),
  ),
);
const commands = fc.array(command, { maxLength: 3 });

test('whatever the commands, a world that is reloaded from a save after every tick is the same as one that is not', () => {
  const ticks = fc.array(fc.record({ early: commands, late: commands }), { minLength: 25, maxLength: 25 });
  const cast = fc.array(entity, { minLength: 5, maxLength: 5 });
  const property = fc.property(cast, ticks, fc.boolean(), (cast, ticks, falls) => {
    const make = () =>
      createWorld({
        dimensions: 2,
        gravity: falls ? [0, 300] : undefined,
        clips: [slash, spin],
        entities: cast.map((fields, i) => ({ id: IDS[i], ...fields })),
        rules: { late: (rule) => rule.act$.pipe(mergeMap(({ tick }) => from(ticks[tick - 1]!.late))) },
      });
    const [steady, reloaded] = [make(), make()];
    const [expected, actual] = [collect(steady.events$), collect(reloaded.events$)];
    for (const { early } of ticks) {
      reloaded.restore(reloaded.save());
      for (const world of [steady, reloaded]) {
        world.dispatch(early);
        world.step();
      }
      expect(reloaded.save()).toBe(steady.save());
    }
    expect(JSON.stringify(actual)).toBe(JSON.stringify(expected));
  });
  fc.assert(property, { seed: 5, numRuns: Number(process.env.RUNS ?? 60), endOnFailure: true });
});
