import { expect } from 'vitest';
import { behavior, cmd } from 'rx-combat';
import { flag, is, say, scene, type Data } from '../../test/ai/stage';

scene('a sequence starts each step on the tick that the last one ends',
  (b) => b.sequence(say(b, 'a'), b.wait(0.2), say(b, 'b'), b.play('swing'), say(b, 'c'), b.idle()), {
  said: 'a-b--c---',
});

scene('a behaviour that ends starts again on the same tick',
  (b) => b.sequence(say(b, 'a'), b.wait(0.3)), {
  said: 'a--a--a',
});

scene('a sequence passes over a step that is skipped, and fails with one that fails',
  (b) => b.sequence(b.when(false, say(b, 'x')), say(b, 'a'), b.wait(0.2), b.moveTo(null), say(b, 'y')), {
  said: 'a-a-a',
});

scene('a sequence of steps that are all skipped is skipped',
  (b) => b.select({ a: b.sequence(b.when(false, b.idle()), b.when(false, b.idle())), b: b.idle() }), {
  state: 'b--',
});

scene('a loop that takes no time makes one pass a tick, however deeply it is nested',
  (b) => b.loop(b.loop(b.while(true, b.wait(0), say(b, 'a')))), {
  said: 'aaaa',
});

scene('a loop whose steps are all skipped keeps its branch',
  (b) => b.select({ a: b.loop(b.when(is('x'), say(b, 'x'))), b: b.idle() }), {
  input: ['--x-o-', { x: flag('x'), o: flag() }],
  said:   '--xx--',
  state:  'a-----',
});

scene('a loop ends when a step fails',
  (b) => b.select({ a: b.once(true, b.loop(b.play('bow'))), b: b.idle() }), {
  input: ['---s--', { s: cmd.stop('me') }],
  state:  'a--b--',
});

scene('try lets a sequence go on after a failure',
  (b) => b.sequence(b.try(b.play('swing'), say(b, 'x')), say(b, 'a'), b.idle()), {
  input: ['-s---', { s: cmd.stop('me') }],
  said:   '-a---',
});

scene('parallel ends when all of its nodes have',
  (b) => b.sequence(b.parallel(b.moveTo([40, 0]), b.play('bow'), b.when(false, b.idle())), say(b, 'a'), b.idle()), {
  clips: 's-f---',
  moves: '----a-',
  said:  '----a-',
});

scene('when one node of a parallel fails, the others stop',
  (b) => b.select({ a: b.once(true, b.parallel(b.play('swing'), b.moveTo([90, 0]))), b: b.idle() }), {
  input: ['--s--', { s: cmd.stop('me') }],
  moves:  '--i--',
  state:  'a-b--',
});

scene('a parallel that fails as it starts leaves nothing running',
  (b) => b.sequence(b.try(b.parallel(b.moveTo([90, 0]), b.play('swing'), b.face(null))), b.idle()), {
  moves: 'i----',
  clips: '(si)----',
});

scene('a race ends with the first node to end, and stops the rest',
  (b) => b.sequence(b.race(b.when(false, b.idle()), b.moveTo([90, 0]), b.wait(0.2)), say(b, 'a'), b.idle()), {
  moves: '--i-',
  said:  '--a-',
});

scene('a wait rounds up to whole ticks, and reads its length once',
  (b) => b.sequence(b.wait((c) => (c.data['x'] ? 0.1 : 0.25)), say(b, 'a')), {
  input: ['-x----', { x: flag('x') }],
  said:   '---aaa',
});

scene('a timeout stops its steps and fails',
  (b) => b.select({ a: b.once(true, b.timeout(0.3, b.moveTo([90, 0]), say(b, 'x'))), b: b.idle() }), {
  moves: '---i-',
  state: 'a--b-',
  said:  '-----',
}, { then: (world) => expect(world.snapshot.get('me')?.position).toEqual([30, 0]) });

scene('steps that end on the very tick of their timeout are in time',
  (b) => b.sequence(b.timeout(0.3, b.wait(0.1), b.play('bow')), say(b, 'a'), b.idle()), {
  said: '---a-',
});

const chant = (word: string, every: number) =>
  behavior<2, Data>((b) => b.cooldown(every, say(b, word)));
const shared = chant('a', 0.4);

scene('a behaviour is a node, and keeps separate state wherever it is used',
  (b) => b.parallel(b.loop(shared), b.sequence(b.wait(0.1), b.loop(shared)), b.sequence(b.wait(0.2), b.loop(chant('b', 9)))), {
  said: 'aab-aa--a',
});
