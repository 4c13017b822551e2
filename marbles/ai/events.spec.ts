import { filter, map, merge } from 'rxjs';
import { behavior, cmd, defineEvent, sphere, throttleTicks } from 'rx-combat';
import { flag, is, other, say, scene, speak, type Data } from '../../test/ai/stage';

const hurt = (amount: number, target = 'me', source = 'you') => cmd.damage({ target, source, amount });
const you = { entities: [other([50, 0])] };
const twin = { entities: [{ ...other([50, 0]), behavior: 'act' }] };

scene('on runs its steps on the tick of an event, and keeps the event until they end',
  (b) => b.on((me) => me.damage$, b.wait(0.2), b.do((c) => speak(c, String(c.event.amount)))), {
  input: ['-3-----', { 3: hurt(3) }],
  said:   '---3---',
}, you);

scene('a new event starts the steps again, and of several on one tick the last counts',
  (b) => b.on((me) => me.damage$, b.play('swing'), b.do((c) => speak(c, String(c.event.amount)))), {
  input: ['3-(21)----', { 1: hurt(1), 2: hurt(2), 3: hurt(3) }],
  clips:  's-(is)--f-',
  said:   '--   ---1-',
}, you);

scene('an event whose steps are skipped leaves the running ones alone',
  (b) => b.on((me) => me.damage$, b.cooldown(9, b.wait(0.3), b.do((c) => speak(c, String(c.event.amount))))), {
  input: ['3-2--', { 2: hurt(2), 3: hurt(3) }],
  said:   '---3-',
}, you);

scene('an event that comes while an earlier branch runs is dropped',
  (b) => b.select({ a: b.while(is('x'), b.idle()), b: b.on((me) => me.damage$, b.wait(0.2)), c: b.idle() }), {
  input: ['xd-o-d--', { x: flag('x'), o: flag(), d: hurt(1) }],
  state:  'a--c-b-c',
}, you);

scene('each on gives its own event to the steps inside it',
  (b) => b.on((me) => me.damage$,
    b.race(b.on((me) => me.heal$, b.do((c) => speak(c, c.event.kind.charAt(0)))), b.idle()),
    b.do((c) => speak(c, c.event.kind.charAt(0)))), {
  input: ['-(dh)-', { d: hurt(5), h: cmd.heal({ target: 'me', amount: 1 }) }],
  said:   '-(hd)-',
}, you);

scene("me's streams carry what happens to the entity, not what it does to others",
  (b) => b.on((me) => me.damage$, b.do((c) => speak(c, c.id.charAt(0)))), {
  input: ['m-y-(my)', { m: hurt(1), y: hurt(1, 'you', 'me') }],
  said:   'm-y-(my)',
}, twin);

scene('me.as picks another field, and me.id is the entity in the pipe',
  (b) => b.on((me) => me.as('source').damage$.pipe(filter((e) => e.target !== me.id)), b.do((c) => speak(c, c.id.charAt(0)))), {
  input: ['d-s-', { d: hurt(1), s: hurt(1, 'me', 'me') }],
  said:   'y---',
}, twin);

scene('a sensor event is for its owner, a collision for both, and a rejection for the entity commanded',
  (b) => b.on((me) => merge(me.sensorDetect$, me.collision$, me.rejected$), b.do((c) => speak(c, c.id.charAt(0)))), {
  input: ['--t-   -r-', { t: cmd.teleport('you', [9, 0]), r: cmd.revive('you') }],
  said:   'm-(my)--y-',
}, { ...twin, actor: { sensors: { eyes: { shape: sphere(99) } } } });

const alarm = defineEvent<{ entity?: string }>('alarm');

scene("a game's own event reaches the entity that it names through me",
  (b) => b.on((me) => me.on(alarm), b.do((c) => speak(c, c.id.charAt(0)))), {
  input: ['-y-a-', { y: cmd.emit(alarm, { entity: 'you' }), a: cmd.emit(alarm, {}) }],
  said:   '-y---',
}, twin);

scene("a stream of the rule reaches all who have the behaviour, whatever it emits",
  (b) => b.on((_, rule) => rule.on(alarm).pipe(map(() => undefined)), b.do((c) => speak(c, c.id.charAt(0)))), {
  input: ['-   a-(xa)', { a: cmd.emit(alarm, {}), x: cmd.set('you', { behavior: null }) }],
  said:   '-(my)-m',
}, twin);

scene('a stateful operator keeps state for each entity by me.id',
  (b) => b.on((me, rule) => me.damage$.pipe(throttleTicks(3, rule, { key: 'ouch', by: () => me.id })), b.do((c) => speak(c, c.id.charAt(0)))), {
  input: ['mymmy', { m: hurt(1), y: hurt(1, 'you') }],
  said:   'my-my',
}, twin);

const shouter = behavior<2, Data>((b) => b.sequence(b.wait(0.1), b.do(cmd.noise({ position: [7, 0], radius: 99 })), b.idle()));

scene('what another behaviour does is heard on the next tick',
  (b) => b.on((me) => me.noise$, b.do((c) => speak(c, String(c.event.position[0])))), {
  said: '--7---',
}, { actor: { hearing: true }, behaviors: { shouter }, entities: [{ id: 'you', behavior: 'shouter' }] });

scene('a newer event takes the place of one that was waiting',
  (b) => b.on((me) => me.noise$, b.do((c) => speak(c, String(c.event.position[0])))), {
  input: ['--n-', { n: cmd.noise({ position: [2, 0], radius: 99 }) }],
  said:   '--2-',
}, { actor: { hearing: true }, behaviors: { shouter }, entities: [{ id: 'you', behavior: 'shouter' }] });

scene('an entity hears the events of the tick on which it gets its behaviour',
  (b) => b.on((me) => merge(me.spawn$, me.damage$), b.do((c) => speak(c, c.event.kind.charAt(0)))), {
  input: ['-s-(bd)', { s: cmd.spawn({ behavior: 'act' }), b: cmd.set('you', { behavior: 'act' }), d: hurt(1, 'you') }],
  said:   '-s-d',
}, you);

scene('waitFor succeeds on the next event after it starts',
  (b) => b.sequence(b.wait(0.2), b.waitFor((me) => me.damage$.pipe(map((e) => e.snapshot))), say(b, 'a'), b.idle()), {
  input: ['d-d--d-', { d: hurt(1) }],
  said:   '-----a-',
}, you);

scene('a loop of on answers every event beside other work',
  (b) => b.parallel(b.moveTo([50, 0]), b.loop(b.on((me) => me.damage$, say(b, 'a')))), {
  input: ['-d-dd-', { d: hurt(1) }],
  said:   '-a-aa-',
  moves:  '-----a',
});
