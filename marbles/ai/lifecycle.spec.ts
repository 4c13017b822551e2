import { expect } from 'vitest';
import { map } from 'rxjs';
import { behavior, cmd } from 'rx-combat';
import { say, scene, speak, type Build, type Data } from '../../test/ai/stage';

const busy: Build = (b) => b.select({ a: b.sequence(b.once(true, say(b, 'o')), b.parallel(b.moveTo([900, 0]), b.play('swing'))) });
const kill = cmd.damage({ target: 'me', amount: 100 });
const life = { k: kill, r: cmd.revive('me'), d: cmd.despawn('me'), s: cmd.spawn({ id: 'me', behavior: 'act', speed: 100 }) };

scene('the dead do nothing, and start afresh when revived', busy, {
  input: ['-k--r-', life],
  state:  'a_--a-',
  said:   'o---o-',
});

scene('a death and a revival on one tick also start afresh', busy, {
  input: ['--   k-', life],
  state:  'a-(_a)-',
  said:   'o-   o-',
}, { rules: { phoenix: (rule) => rule.death$.pipe(map(({ entity }) => cmd.revive(entity))) } });

scene('a spawned entity acts on its first tick, and inherits nothing from the last with its id', busy, {
  input: ['-d-s-(ds)-', life],
  said:   'o--o-   o-',
  state:  'a--a-   a-',
});

const walker = behavior<2, Data>((b) => b.select({ w: b.sequence(b.moveTo([20, 20]), b.idle()) }));
const become = (name: string | null) => cmd.set('me', { behavior: name });

scene('taking a behaviour away stops what it started', busy, {
  input: ['--n-a', { n: become(null), a: become('act') }],
  state:  'a-_-a',
  moves:  '--i--',
  clips:  's-i-s',
  said:   'o---o',
}, { then: (world) => expect(world.snapshot.get('me')?.position).toEqual([20, 0]) });

scene('a new behaviour stops what the old one started, then starts, whichever is listed first', busy, {
  input:     ['--w--a-w', { w: become('walker'), a: become('act') }],
  behavior$: ['a-w--b-w', { a: { state: 'a' }, w: { state: 'w', previous: 'a' }, b: { state: 'a', previous: 'w' } }],
  moves:      '--i-a--i',
  clips:      's-i--s-i',
}, { behaviors: { walker } });

scene('a behaviour that takes itself away is stopped on the next tick',
  (b) => b.select({ a: b.parallel(b.moveTo([900, 0]), b.sequence(b.wait(0.1), b.do(become(null)))) }), {
  state: 'a-_-',
  moves: '--i-',
});

scene('entities take their turns in order of id, whenever they joined',
  (b) => b.do((c) => speak(c, c.id.charAt(0))), {
  input: ['-(za)', { a: cmd.spawn({ id: 'a', behavior: 'act' }), z: cmd.spawn({ id: 'z', behavior: 'act' }) }],
  said:   'm(amz)',
});

scene('an entity whose function throws loses its turn, and nobody else does',
  (b) => b.sequence(b.play('bow'), b.do((c) => (c.id === 'a' && c.snapshot.tick < 5 ? cmd.heal({ target: 'a', amount: -1 }) : speak(c, c.id.charAt(0)))), b.idle()), {
  error$: ['--e--', { e: { rule: 'behaviors.act' } }],
  said:    '--m--',
}, { entities: [{ id: 'a', behavior: 'act' }] });

scene('a pipe that throws is reported, and costs no step its ending',
  (b) => b.parallel(
    b.sequence(b.moveTo([20, 0]), say(b, 'a')),
    b.loop(b.on((me, rule) => rule.think$.pipe(map(({ tick }) => tick === 3 && me.id)), b.wait(0))),
  ), {
  error$: ['--e-', { e: { rule: 'behaviors.act' } }],
  said:    '--a-',
});

scene('so is a pipe that throws after the turns',
  (b) => b.parallel(b.select({ a: b.idle() }), b.waitFor((me, rule) => rule.behavior$.pipe(map(() => me.id))), b.sequence(b.wait(0.2), say(b, 'a'))), {
  error$: 'e---',
  said:   '--a-',
});
