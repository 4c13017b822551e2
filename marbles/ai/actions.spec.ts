import { expect } from 'vitest';
import { abilities, cmd, defineAbility, defineClip } from 'rx-combat';
import { flag, is, other, say, scene } from '../../test/ai/stage';

scene('play succeeds on the tick that its clip finishes, at the speed it is given',
  (b) => b.sequence(b.play('swing'), say(b, 'a'), b.play(() => 'bow', { speed: 2 }), say(b, 'b'), b.idle()), {
  said: '---ab-',
});

scene('play waits out a hitstop',
  (b) => b.sequence(b.play('swing'), say(b, 'a'), b.idle()), {
  input: ['-h-----', { h: cmd.modify('me', 'hitstop', { timeScale: 0, duration: 0.2 }) }],
  said:   '-----a-',
});

scene('play fails if another clip cuts it short',
  (b) => b.select({ a: b.once(true, b.play('swing')), b: b.idle() }), {
  input: ['-p---', { p: cmd.play('me', 'bow') }],
  state:  'ab---',
});

scene("with ifPlaying: 'ignore', play fails while another clip runs",
  (b) => b.select({ a: b.play('swing', { ifPlaying: 'ignore' }), b: b.idle() }), {
  input: ['p---', { p: cmd.play('me', 'bow') }],
  state:  'b-a-',
});

const spin = defineClip({ name: 'spin', duration: 0.2, loop: true });

scene('a looping clip plays until its branch is interrupted',
  (b) => b.select({ a: b.while(is('x'), b.idle()), b: b.sequence(b.play(spin), say(b, 'x')) }), {
  input: ['-----x', { x: flag('x') }],
  said:   '------',
}, { clips: [spin], then: (world) => expect(world.snapshot.get('me')?.clip).toBeUndefined() });

scene('do issues one command, several or none',
  (b) => b.sequence(b.do(cmd.damage({ target: 'me', amount: 1 })), b.do([]), b.wait(0.1), b.do((c) => [2, 3].map((amount) => cmd.heal({ target: c.id, amount }))), b.idle()), {
  damage$: 'd--',
  heal$:   '-(hh)-',
});

const jab = defineAbility({ name: 'jab', target: 'enemy', range: 60, cooldown: 0.4 });
const pray = defineAbility({ name: 'pray', castTime: 0.4, interruptOn: ['damage'] });
const armed = { rules: { abilities: abilities([jab, pray]) }, actor: { threat: {} }, entities: [other([50, 0])] };
const uses = {
  j: { ability: 'jab', type: 'start', target: 'you' },
  J: { ability: 'jab', type: 'finish' },
  p: { ability: 'pray', type: 'start' },
  P: { ability: 'pray', type: 'finish' },
  i: { ability: 'pray', type: 'interrupt' },
};

scene('use succeeds when its cast finishes',
  (b) => b.sequence(b.use(pray, [3, 4]), say(b, 'a'), b.idle()), {
  ability$: ['p---P-', { ...uses, p: { type: 'start', point: [3, 4] } }],
  said:      '----a-',
}, armed);

scene('an ability with no cast time takes one tick',
  (b) => b.sequence(b.use(jab, 'you'), say(b, 'a'), b.idle()), {
  said: '-a-',
}, armed);

scene('use is skipped, with no refusal, until it has a target, is in range and has cooled down',
  (b) => b.use(jab), {
  input:    ['-   t---   ---f---   n', { t: cmd.setTarget('me', 'you'), f: cmd.teleport('you', [61, 0]), n: cmd.teleport('you', [60, 0]) }],
  ability$: ['-(jJ)---(jJ)------(jJ)', uses],
}, armed);

scene('use does not fall back on its target when its function finds nobody',
  (b) => b.use(jab, () => undefined), {
  input:    ['t--', { t: cmd.setTarget('me', 'you') }],
  ability$:  '---',
}, armed);

scene('use fails if its cast is interrupted',
  (b) => b.select({ a: b.once(true, b.use(pray)), b: b.idle() }), {
  input: ['--d-', { d: cmd.damage({ target: 'me', amount: 1 }) }],
  state:  'a-b-',
}, armed);

scene('an earlier branch interrupts a cast, even to use another ability, but only if it can',
  (b) => b.select({ a: b.once(true, b.use(jab)), b: b.parallel(b.idle(), b.use(pray)) }), {
  input:    ['--    t-', { t: cmd.setTarget('me', 'you') }],
  ability$: ['p-(ijJ)p', uses],
}, armed);

scene('use fails rather than hangs in a world without the rule for abilities',
  (b) => b.select({ a: b.once(true, b.use(pray)), b: b.idle() }), {
  state: 'ab-',
});
