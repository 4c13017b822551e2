import { expect, test } from 'vitest';
import { behaviorState, cmd } from 'rx-combat';
import { flag, is, say, scene, stage, type Build } from '../../test/ai/stage';
import { collect } from '../../test/fight';

const switches = { x: flag('x'), y: flag('y'), z: flag('x', 'y'), o: flag() };

scene('earlier branches interrupt later ones, and never the other way round',
  (b) => b.select({ a: b.while(is('x'), b.idle()), b: b.while(is('y'), b.idle()), c: b.idle() }), {
  input: ['-yzxzyo', switches],
  state:  'cba--bc',
});

scene('an interrupted branch stops its move and its clip before the new one starts its own',
  (b) => b.select({
    a: b.once(is('x'), b.parallel(b.moveTo([20, 20]), b.play('bow')), b.idle()),
    b: b.parallel(b.moveTo([90, 0]), b.play('swing')),
  }), {
  input: ['--   x---', switches],
  clips:  's-(is)-f-',
  moves:  '--   i-a-',
});

scene('an interrupted branch leaves alone a move and a clip that are no longer its own',
  (b) => b.select({ a: b.while(is('x'), b.idle()), b: b.parallel(b.moveTo([90, 0]), b.play('swing')) }), {
  input: ['--   x---', { x: [flag('x'), cmd.moveTo('me', [10, 30]), cmd.play('me', 'bow')] }],
  clips:  's-(is)-f-',
  moves:  '--   i-a-',
});

scene('an earlier branch that cannot start interrupts nothing',
  (b) => b.select({ a: b.moveTo('nobody'), b: b.play('swing') }), {
  clips: 's--(fs)',
  state: 'b---',
});

scene('a branch that takes no time is reported, and runs once on its tick',
  (b) => b.select({ a: b.when(is('x'), say(b, 'a')), b: b.idle() }), {
  input: ['-x-o-', switches],
  said:   '-aa--',
  state:  'ba-b-',
});

scene('a select succeeds with its branch',
  (b) => b.sequence(b.select({ a: b.wait(0.2), b: say(b, 'x') }), say(b, 'a'), b.idle()), {
  said:  '--a-',
  state: 'a-_-',
});

scene('a select fails if a branch failed and none could run, and is skipped if none applied',
  (b) => b.sequence(b.select({ a: b.when(is('x'), b.face(null)), b: b.when(false, b.idle()) }), say(b, 'a')), {
  input: ['--x-o', switches],
  said:   'aa--a',
});

scene('behavior$ names a branch within a branch, and the one before',
  (b) => b.select({ fight: b.parallel(b.idle(), b.select({ near: b.while(is('x'), b.idle()), far: b.idle() })) }), {
  input:     ['--x-', switches],
  behavior$: ['f-n-', {
    f: { entity: 'me', state: 'fight.far', previous: null },
    n: { entity: 'me', state: 'fight.near', previous: 'fight.far' },
  }],
}, { then: ({ snapshot }) => expect(['me', 'nobody'].map((id) => behaviorState(snapshot, id))).toEqual(['fight.near', null]) });

scene('utility runs the highest score; a tie goes to the running branch, then the earlier; 0 rules a branch out',
  (b) => b.utility({ a: [(c) => Number(c.data['a'] ?? 1), b.idle()], b: [(c) => Number(c.data['b'] ?? 1), b.idle()] }), {
  input: ['-1-2-3-4', { 1: scores(1, 2), 2: scores(2, 2), 3: scores(3, 2), 4: scores(0, -1) }],
  state:  'ab---a-_',
});

scene('with a margin, a rival must outscore the running branch by more than that',
  (b) => b.utility({ a: [5, b.idle()], b: [(c) => Number(c.data['b'] ?? 1), b.idle()] }, { margin: 2 }), {
  input: ['-1-2-3-4', { 1: scores(0, 7), 2: scores(0, 7.5), 3: scores(0, 3), 4: scores(0, 2.5) }],
  state:  'a--b---a',
});

scene('utility falls back on the next best when the best cannot start',
  (b) => b.utility({ a: [1, b.idle()], b: [9, b.cooldown(0.4, b.wait(0.1))], c: [2, b.idle()] }), {
  state: 'bc--bc',
});

scene('random holds its draw to the end, never draws a weight of 0, and draws again if a branch cannot start',
  (b) => b.random({
    a: [(c) => (c.data['x'] ? 0 : 1), b.wait(0.3)],
    b: [(c) => (c.data['x'] ? 1 : 0), b.wait(0.3)],
    c: [1000, b.when(false, b.idle())],
  }), {
  input: ['-x--o---', switches],
  state:  'a--b--a-',
});

function scores(a: number, b: number) {
  return cmd.set('me', { data: { a, b } });
}

function draws(seed: number, id = 'me'): string {
  const build: Build = (b) => b.random({ a: [6, say(b, 'a')], b: [3, say(b, 'b')], c: [1, say(b, 'c')] });
  const world = stage(build, { seed, actor: { id } });
  const snapshots = collect(world.snapshot$);
  world.step(2000);
  return snapshots.map((snapshot) => behaviorState(snapshot, id)).join('');
}

test('random draws in proportion to the weights, by the seed and the entity alone', () => {
  const drawn = draws(1);
  const share = (name: string) => [...drawn].filter((letter) => letter === name).length / drawn.length;
  for (const [name, expected] of Object.entries({ a: 0.6, b: 0.3, c: 0.1 })) expect(Math.abs(share(name) - expected)).toBeLessThan(0.035);
  expect(draws(1)).toBe(drawn);
  expect(draws(2)).not.toBe(drawn);
  expect(draws(1, 'you')).not.toBe(drawn);
});
