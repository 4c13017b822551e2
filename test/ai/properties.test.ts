import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { abilities, behavior, behaviorState, cmd, defineAbility, sphere, type Commands } from 'rx-combat';
import { flag, is, other, say, stage, wall, type Build, type Data, type Stage } from './stage';

const pray = defineAbility({ name: 'pray', castTime: 0.3, cooldown: 0.5, interruptOn: ['damage'] });
const jab = defineAbility({ name: 'jab', target: 'enemy', range: 60, cooldown: 0.3 });

const leaves: Build[] = [
  (b) => b.wait(0.3),
  (b) => b.idle(),
  (b) => say(b, 'a'),
  (b) => b.forget(),
  (b) => b.play('swing'),
  (b) => b.play('bow', { ifPlaying: 'ignore' }),
  (b) => b.moveTo([40, 0], { patience: 0.3 }),
  (b) => b.moveTo([90, 0], { patience: 0.2 }),
  (b) => b.moveTo((c) => c.target, { within: 25, patience: 0.3 }),
  (b) => b.moveTo('you', { path: (from) => [[from[0], 30]], replan: 0.2 }),
  (b) => b.moveAway((c) => c.target, { patience: 0.4 }),
  (b) => b.moveAway('you', { distance: 60 }),
  (b) =>
    b.patrol(
      [
        [0, 0],
        [0, 30],
      ],
      { pause: 0.1 },
    ),
  (b) => b.patrol((c) => [c.home]),
  (b) => b.face('you'),
  (b) => b.use(pray),
  (b) => b.use(jab),
  (b) => b.waitFor((me) => me.noise$),
  (b) => b.waitUntil(is('y')),
  (b) => b.do((c) => cmd.noise({ position: c.home, radius: 99, source: c.id })),
];

const parents: ((first: Build, second: Build) => Build)[] = [
  (p, q) => (b) => b.select({ p: p(b), q: q(b) }),
  (p, q) => (b) => b.select({ q: b.while(is('x'), p(b)), r: q(b) }),
  (p, q) => (b) => b.random({ p: [1, p(b)], q: [2, q(b)] }),
  (p, q) => (b) => b.utility({ p: [90, p(b)], q: [(c) => c.health.current, q(b)] }),
  (p, q) => (b) => b.sequence(p(b), q(b)),
  (p, q) => (b) => b.sequence(p(b), q(b), p(b)),
  (p, q) => (b) => b.parallel(p(b), q(b)),
  (p, q) => (b) => b.race(p(b), q(b), b.wait(0.6)),
  (p, q) => (b) => b.loop(b.try(p(b)), q(b)),
  (p) => (b) => b.while((c) => c.target, p(b)),
  (p) => (b) => b.when((c) => c.hasTag('slow') || c.distanceTo('you') < 40, p(b)),
  (p) => (b) => b.once(is('y'), p(b)),
  (p) => (b) => b.cooldown(0.7, p(b)),
  (p) => (b) => b.timeout(0.4, p(b)),
  (p) => (b) => b.on((me) => me.damage$, p(b)),
  (p) => (b) => b.on((me) => me.noise$, p(b)),
];

function trees(depth: number): fc.Arbitrary<Build> {
  const leaf = fc.constantFrom(...leaves);
  if (depth === 0) return leaf;
  const child = trees(depth - 1);
  const branch = fc.tuple(fc.constantFrom(...parents), child, child).map(([parent, p, q]) => parent(p, q));
  return fc.oneof({ arbitrary: leaf, weight: 1 }, { arbitrary: branch, weight: 5 });
}

const bow = cmd.play('me', 'bow');
const happenings: Commands<2, Data>[] = [
  flag('x'),
  flag('y'),
  flag(),
  cmd.damage({ target: 'me', source: 'you', amount: 8 }),
  cmd.damage({ target: 'me', amount: 100 }),
  cmd.revive('me'),
  [cmd.despawn('twin'), cmd.spawn({ id: 'twin', behavior: 'act', speed: 70 })],
  cmd.spawn({ behavior: 'act', speed: 50, position: [0, -40] }),
  cmd.despawn('#1'),
  cmd.setTarget('me', 'you'),
  cmd.clearThreat('me'),
  cmd.despawn('you'),
  cmd.spawn(other([20, 40])),
  cmd.setVelocity('you', [0, 50]),
  cmd.teleport('me', [-20, 0]),
  cmd.halt('me'),
  bow,
  cmd.modify('me', 'slow', { speed: 0.5, tags: ['slow'], duration: 0.3 }),
  cmd.set('me', { behavior: null }),
  cmd.set('me', { behavior: 'act' }),
  cmd.set('me', { behavior: 'spare' }),
];
const scripts = fc.array(fc.option(fc.constantFrom(...happenings), { freq: 2 }), { minLength: 50, maxLength: 50 });

const worldOf = (tree: Build, spare: Build) =>
  stage(tree, {
    actor: { threat: {}, hearing: true },
    behaviors: { spare: behavior<2, Data>(spare) },
    entities: [
      wall(55),
      other([30, 30]),
      { id: 'twin', behavior: 'act', position: [-30, 0], shape: sphere(5), speed: 70, hearing: true },
    ],
    rules: { abilities: abilities([pray, jab]) },
  });

function record(world: Stage, script: readonly (Commands<2, Data> | null)[], between: () => void = () => {}): string[] {
  const log: string[] = [];
  world.events$.subscribe((event) => log.push(JSON.stringify(event)));
  for (const command of script) {
    world.dispatch(command ?? []);
    world.step();
    log.push(JSON.stringify(world.snapshot.rows({ name: 'behaviors', perEntity: true })));
    between();
  }
  return log;
}

const numRuns = 60;

describe('for any behaviour and any happenings', { timeout: 60_000 }, () => {
  // A restore gives every entity a turn, so this also shows that no entity ever oversleeps.
  test('a restore after every tick changes nothing', () => {
    const holds = fc.property(trees(3), trees(1), scripts, (tree, spare, script) => {
      const restored = worldOf(tree, spare);
      const expected = record(worldOf(tree, spare), script);
      expect(record(restored, script, () => restored.restore(restored.snapshot))).toEqual(expected);
    });
    fc.assert(holds, { seed: 4, numRuns, endOnFailure: true });
  });

  test('the state that another version saved runs on, and taking the behaviour away then leaves nothing running', () => {
    const holds = fc.property(
      trees(3),
      trees(3),
      scripts,
      fc.integer({ min: 1, max: 6 }),
      (old, current, script, ticks) => {
        const [before, after] = [worldOf(old, old), worldOf(current, current)];
        record(
          before,
          script.slice(0, 8).filter((command) => command !== bow),
        );
        after.restore(before.snapshot);
        after.step(ticks);
        after.dispatch(cmd.set('me', { behavior: null }));
        after.step();
        expect(after.snapshot.get('me')).toMatchObject({ destination: undefined, clip: undefined });
        expect(behaviorState(after.snapshot, 'me')).toBeNull();
      },
    );
    fc.assert(holds, { seed: 4, numRuns: 2 * numRuns, endOnFailure: true });
  });
});
