import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cmd, createWorld, defineClip, frameData, grabs, guard, hitReactions, moves, press, sphere } from 'rx-combat';
import { throws, type Clip, type HitReactionOptions } from 'rx-combat';
import { collect } from '../fight';
import { during, ticks } from './dojo';

const answer = defineClip({ name: 'answer', duration: 1 });
const fist = { name: 'fist', shape: sphere(50), damage: 1 };

/** Red plays the clip on tick 1. Both then press a button on every tick, and the first to come out shows who is free. */
function observe(clip: Clip<2>, reactions: HitReactionOptions, tickRate: number, blueTags: string[]) {
  const world = createWorld({
    dimensions: 2,
    tickRate,
    clips: [clip, answer],
    entities: [{ id: 'red' }, { id: 'blue', position: [30, 0], facing: [-1, 0], health: 1e6, tags: blueTags }],
    rules: {
      moves: moves({ buttons: { go: [answer] }, buffer: 0 }),
      reactions: hitReactions(reactions),
      throws: throws(),
    },
    resolve: { hit: { grabs: grabs(), guard: guard() } },
  });
  const contacts: number[] = [];
  const free: Record<string, number> = {};
  for (const stream of [world.hit$, world.hitBlocked$]) {
    stream.subscribe(({ tick }) => {
      contacts.push(tick);
      delete free['blue'];
      world.dispatch(cmd.stop('blue'));
    });
  }
  world.animationEvent$.subscribe(({ type, entity, clip: name, tick }) => {
    if (type === 'start' && name === 'answer') free[entity] ??= tick;
  });
  world.dispatch(cmd.play('red', clip));
  while (!(free['red'] && free['blue'])) {
    world.step();
    world.dispatch(press('red', 'go'), press('blue', 'go'));
  }
  return { firstContact: contacts[0], advantage: free['blue'] - free['red'] };
}

/** The ticks on which the clip's hitboxes catch a new target, and the tick on which it ends. */
function whiff(clip: Clip<2>, tickRate: number) {
  const world = createWorld({ dimensions: 2, tickRate, clips: [clip], entities: [{ id: 'red' }] });
  const hits = collect(world.hit$);
  world.dispatch(cmd.play('red', clip));
  do {
    world.dispatch(cmd.spawn({ position: [30, 0], health: 1 }));
    world.step();
  } while (world.snapshot.get('red')?.clip);
  return { last: hits.at(-1)!.tick, over: world.tick };
}

test('a jab of 4, 3 and 11 ticks with 18 of hitstun and 10 of blockstun is +5 and −3', () => {
  const jab = defineClip({ name: 'jab', duration: ticks(18), hitboxes: [{ ...fist, ...during(4, 7) }] });
  expect(frameData([jab, answer], { hitstun: ticks(18), blockstun: ticks(10) })).toEqual({
    jab: { startup: 4, active: 3, recovery: 11, total: 18, onHit: 5, onBlock: -3 },
    answer: { startup: 60, active: 0, recovery: 0, total: 60 },
  });
});

test('a throw has an advantage on hit, and none on block', () => {
  const toss = defineClip({ name: 'toss', duration: 0.5, hitboxes: [{ ...fist, ...during(4, 7), tags: ['throw'] }] });
  const reactions = { hitstop: 0.1, hitstun: 0.7 };
  const { onHit, onBlock } = frameData([toss], reactions)['toss']!;
  expect([onHit, onBlock]).toEqual([observe(toss, reactions, 60, ['guard']).advantage, undefined]);
});

test('for any move, the table says what the simulation does', () => {
  const hundredths = (min: number, max: number) => fc.integer({ min, max }).map((count) => count / 100);
  const stuns = fc.record(
    { hitstop: hundredths(0, 8), hitstun: hundredths(0, 30), blockstun: hundredths(0, 30) },
    { requiredKeys: [] },
  );
  const window = fc.record({
    from: hundredths(0, 20),
    length: hundredths(1, 12),
    damage: fc.integer({ min: 1, max: 3 }),
    group: fc.constantFrom(undefined, undefined, 'a', 'b'),
    rehitEvery: fc.constantFrom(undefined, undefined, 0.03, 0.05),
    data: stuns,
  });
  const windows = fc.array(window, { minLength: 1, maxLength: 3 });
  const property = fc.property(
    windows,
    hundredths(0, 15),
    stuns,
    fc.constantFrom(30, 60),
    (own, rest, usual, tickRate) => {
      const hitboxes = own.map(({ length, ...more }) => ({ ...fist, ...more, to: more.from + length }));
      const clip = defineClip<2>({
        name: 'move',
        duration: Math.max(...hitboxes.map(({ to }) => to)) + rest,
        hitboxes,
      });
      const data = frameData([clip], usual, { tickRate })['move']!;
      const [hit, guarded] = [observe(clip, usual, tickRate, []), observe(clip, usual, tickRate, ['guard'])];
      const { last, over } = whiff(clip, tickRate);
      expect(data).toEqual({
        startup: hit.firstContact! - 1,
        active: Math.min(last + 1, over) - hit.firstContact!,
        recovery: Math.max(0, over - last - 1),
        total: over - 1,
        onHit: hit.advantage,
        onBlock: guarded.advantage,
      });
    },
  );
  fc.assert(property, { seed: 3, numRuns: 60 });
}, 120_000);

test('bad input is refused with its field', () => {
  expect(() => frameData([answer], { hitstun: -1 })).toThrow(/frameData.*reactions\.hitstun/);
  expect(() => frameData([answer], {}, { tickRate: 0 })).toThrow(/options\.tickRate/);
  expect(() => frameData([{ name: 'jab' } as Clip])).toThrow(/duration/);
});
