import { cmd, defineClip } from 'rx-combat';
import { flag, is, say, scene } from '../../test/ai/stage';

const switches = { x: flag('x'), o: flag() };

scene('while repeats its steps, and stops them on the tick that its condition fails',
  (b) => b.while(is('x'), b.play('swing')), {
  input: ['-x--   -o--', switches],
  clips:  '-s--(fs)i--',
});

scene('a sequence goes on after a while',
  (b) => b.sequence(b.while((c) => !c.data['x'], say(b, 'a')), say(b, 'b'), b.idle()), {
  input: ['--x-', switches],
  said:   'aab-',
});

scene('a while whose steps are skipped gives way to later branches',
  (b) => b.select({ a: b.while(true, b.cooldown(0.5, b.play('bow'))), b: b.idle() }), {
  state: 'a-b--a-b',
});

scene('when asks only at the start',
  (b) => b.when(is('x'), b.play('swing')), {
  input: ['-xo---', switches],
  clips:  '-s--f-',
});

scene('once runs one time, even if it is interrupted',
  (b) => b.select({ a: b.while(is('y'), b.idle()), b: b.once(is('x'), b.idle()), c: b.idle() }), {
  input: ['-x-y-x-', { ...switches, y: flag('x', 'y') }],
  state:  'cb-a-c-',
});

scene('once is not spent by steps that could not start',
  (b) => b.once(true, b.face((c) => (c.data['x'] ? [0, 9] : null)), say(b, 'a')), {
  input: ['--x--', switches],
  said:   '--a--',
});

scene('once is spent by steps that did something before they failed',
  (b) => b.once(true, say(b, 'a'), b.face(null)), {
  said: 'a--',
});

scene('a cooldown runs from the start of its steps, and outlasts their branch',
  (b) => b.select({ a: b.while(is('x'), b.idle()), b: b.cooldown(0.6, b.play('swing')), c: b.idle() }), {
  input: ['-xo-------', switches],
  state:  'bac---b--c',
});

scene('forget clears cooldowns and once marks',
  (b) => b.sequence(b.when(is('x'), b.forget()), b.once(true, say(b, 'a')), b.cooldown(9, say(b, 'b'))), {
  input: ['   ---   xo-', switches],
  said:   '(ab)--(ab)--',
});

scene('waitUntil succeeds on the tick that its condition holds',
  (b) => b.sequence(b.waitUntil(true), say(b, 'a'), b.waitUntil((c) => c.position[0] >= 30), say(b, 'b'), b.idle()), {
  said: 'a-b-',
}, { actor: { velocity: [100, 0] } });

scene('a condition sees health on the tick that it changes',
  (b) => b.once((c) => c.health.current < c.health.max / 2, say(b, 'a')), {
  input: ['---d--d-', { d: cmd.damage({ target: 'me', amount: 30 }) }],
  said:   '------a-',
});

scene('an entity with no health is never low on it',
  (b) => b.once((c) => c.health.current > 1e15, say(b, 'a')), {
  said: 'a-',
}, { actor: { health: undefined } });

scene('a condition sees a tag come and go, whether from a modifier or from a clip',
  (b) => b.while((c) => c.hasTag('open'), say(b, 'a')), {
  input: ['--m---p-------', { m: cmd.modify('me', 'm', { tags: ['open'], duration: 0.2 }), p: cmd.play('me', 'gap') }],
  said:   '--aa-----aa---',
}, { clips: [defineClip({ name: 'gap', duration: 0.7, windows: [{ tag: 'open', from: 0.3, to: 0.5 }] })] });

scene('a condition sees another entity come near',
  (b) => b.once((c) => c.distanceTo('you') <= 20 && c.distanceTo(null) === Infinity && c.distanceTo(c.home) === 0, say(b, 'a')), {
  said: '---a-',
}, { entities: [{ id: 'you', position: [60, 0], velocity: [-100, 0] }] });
