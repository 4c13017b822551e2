import { expect } from 'vitest';
import { cmd, type PathFunction, type Vec } from 'rx-combat';
import { flag, is, other, say, scene, wall, type Build, type Stage } from '../../test/ai/stage';

const endsAt = (x: number, y: number) => (world: Stage) =>
  expect(world.snapshot.get('me')?.position).toEqual([expect.closeTo(x), expect.closeTo(y)]);
const faces = (facing: Vec<2>) => (world: Stage) => expect(world.snapshot.get('me')?.facing).toEqual(facing);

/** Says `s` if a step succeeds, and `f` if it fails. */
const judged = (step: Build): Build => (b) =>
  b.select({ a: b.once(true, step(b), say(b, 's'), b.idle()), b: b.sequence(say(b, 'f'), b.idle()) });

const chosen = (c: { data: { readonly goal?: unknown } }) => (c.data.goal === undefined ? 'you' : String(c.data.goal) || null);
const choose = (goal: string) => cmd.set('me', { data: { goal } });

scene('moveTo succeeds on the tick that it arrives, and the next move loses no time',
  (b) => b.sequence(b.moveTo([30, 0]), say(b, 'a'), b.moveTo([30, 100], { speed: 200, within: 60 }), say(b, 'b'), b.idle()), {
  said: '---a-b-',
}, { then: endsAt(30, 40) });

scene('moveTo reads a point once',
  judged((b) => b.moveTo((c) => [c.position[0] + 30, 0])), {
  said: '---s-',
});

scene('one that is already there gives no order, but turns to its goal',
  judged((b) => b.moveTo('you', { within: 40 })), {
  said:  's--',
  moves: '---',
}, { entities: [other([0, 40])], then: faces([0, 1]) });

scene('with face: false it never turns',
  (b) => b.sequence(b.moveTo([0, 20], { face: false }), b.moveTo([0, 30], { within: 10, face: false }), say(b, 'a'), b.idle()), {
  said: '--a-',
}, { then: faces([1, 0]) });

scene('moveTo an entity ends when they touch',
  judged((b) => b.moveTo('you')), {
  said: '---s-',
}, { entities: [other([40, 0])], then: endsAt(30, 0) });

scene('moveTo follows a change of target',
  judged((b) => b.moveTo(chosen, { within: 20 })), {
  input: ['--c----', { c: choose('her') }],
  said:   '-----s-',
}, { entities: [other([90, 0]), other([20, 50], 'her')], then: endsAt(20, 30) });

scene('moveTo stops and fails when it has no target any more',
  judged((b) => b.moveTo(chosen)), {
  input: ['--c--', { c: choose('') }],
  said:   '--f--',
}, { entities: [other([90, 0])], then: endsAt(20, 0) });

scene('moveTo fails when its target despawns',
  judged((b) => b.moveTo('you')), {
  input: ['--d-', { d: cmd.despawn('you') }],
  said:   '--f-',
}, { entities: [other([90, 0])] });

scene('moveTo fails when another command takes over, and leaves that in force',
  judged((b) => b.moveTo([90, 0])), {
  input: ['--v-', { v: cmd.setVelocity('me', [0, 100]) }],
  said:   '--f-',
}, { then: endsAt(10, 20) });

scene('moveTo gives up after a second in which a wall let it get nowhere',
  judged((b) => b.moveTo([90, 0])), {
  said:  '--------------------f-',
  moves: '--------------------i-',
}, { entities: [wall(35)] });

scene('patience sets how long that takes, also behind an entity',
  judged((b) => b.moveTo('you', { patience: 0.2 })), {
  said: '----f-',
}, { entities: [wall(25), other([90, 0])] });

scene('being carried away from a point is no headway',
  judged((b) => b.moveTo([90, 0], { patience: 0.2 })), {
  input: ['p---', { p: cmd.modify('me', 'current', { push: [-300, 0] }) }],
  said:   '--f-',
});

scene('chasing one who is faster is not being blocked',
  judged((b) => b.moveTo('you', { patience: 0.2 })), {
  said: '--------',
}, { entities: [{ ...other([30, 0]), velocity: [200, 0] }], then: endsAt(70, 0) });

scene('being slowed or held is not being blocked',
  judged((b) => b.moveTo([32, 0], { patience: 0.2 })), {
  input: ['-h----s------', { h: cmd.modify('me', 'm', { timeScale: 0 }), s: cmd.modify('me', 'm', { speed: 0.05, duration: 0.4 }) }],
  said:   '------------s',
});

scene('under gravity a point high above is no block',
  judged((b) => b.moveTo([50, -5000], { patience: 0.2 })), {
  said: '-----s',
}, { gravity: [0, 1e-3] });

scene('one whose speed is 0 fails at once',
  judged((b) => b.moveTo([90, 0])), {
  said: 'f-',
}, { actor: { speed: 0 } });

scene('one whose speed becomes 0 fails then',
  judged((b) => b.moveTo([90, 0])), {
  input: ['--s-', { s: cmd.set('me', { speed: 0 }) }],
  said:   '--f-',
});

scene('one with no speed fails, and rejected$ says why',
  judged((b) => b.moveTo([90, 0])), {
  rejected$: ['r--', { r: { reason: 'no speed' } }],
  said:       '-f-',
}, { actor: { speed: undefined } });

/** Round the end of `wall(15, 40)`, with both ends listed, as many libraries do. */
const round: PathFunction<2> = (from, to) => [from, ...(from[0] < 30 ? [[0, 30] as const, [40, 30] as const] : []), to];

scene('moveTo takes its way from a path function',
  judged((b) => b.moveTo([40, 0], { path: round })), {
  moves: '---a---a--a-',
  said:  '----------s-',
}, { entities: [wall(15, 40)], then: endsAt(40, 0) });

scene('with a path, a goal behind a wall is not yet within reach',
  judged((b) => b.moveTo('you', { path: round, within: 45, replan: 9 })), {
  said: '--------s-',
}, { entities: [wall(15, 40), other([40, 0])] });

scene('moveTo fails if there is no path',
  judged((b) => b.moveTo([40, 0], { path: () => undefined })), {
  said: 'f-',
});

scene('the path to an entity is found afresh every half second',
  judged((b) => b.moveTo('you', { path: (_, to) => (to[1] === 0 ? [] : null) })), {
  input: ['-t-----', { t: cmd.teleport('you', [500, 1]) }],
  said:   '-----f-',
  moves:  '-----i-',
}, { entities: [other([500, 0])] });

scene('new paths do not hide a block',
  judged((b) => b.moveTo('you', { path: () => [], replan: 0.1, patience: 0.3 })), {
  said: '---f-',
}, { entities: [wall(5), other([90, 0])] });

scene('a last waypoint under the feet of its target is passed over',
  judged((b) => b.moveTo('you', { path: () => [[41, 0]] })), {
  said: '---s-',
}, { entities: [{ ...other([40, 0]), body: 'kinematic' }] });

scene('moveAway runs straight away until it is interrupted',
  (b) => b.while((c) => !c.data['x'], b.moveAway('you')), {
  input: ['---------------x--', { x: flag('x') }],
  moves:  '---i--i--i--i--i--',
}, { entities: [other([12, 16])], then: endsAt(-90, -120) });

scene('moveAway aims afresh as its pursuer moves',
  (b) => b.moveAway('you'), {
  input: ['-t----', { t: cmd.teleport('you', [-30, -50]) }],
  moves:  '---i--',
}, { entities: [other([50, 0])], then: endsAt(-30, 20) });

scene('moveAway succeeds at its distance, and stops there',
  judged((b) => b.moveAway([-20, 0], { distance: 60 })), {
  said: '----s--',
}, { then: endsAt(40, 0) });

scene('from on top of the danger it runs the way it faces, however much it is hastened',
  (b) => b.moveAway([0, 0]), {
  input: ['m--', { m: cmd.modify('me', 'haste', { speed: 10 }) }],
  moves:  '-aa',
}, { actor: { facing: [0, 1] }, then: endsAt(0, 200) });

scene('moveAway fails when it is cornered',
  judged((b) => b.moveAway([-20, 0], { patience: 0.4 })), {
  said: '----f-',
}, { entities: [wall(5)] });

scene('moveAway stops and fails when there is nobody to run from',
  judged((b) => b.moveAway(chosen)), {
  input: ['--c--', { c: choose('') }],
  said:   '--f--',
}, { entities: [other([-50, 0])], then: endsAt(20, 0) });

scene('a patrol goes round its points without a lost tick',
  (b) => b.patrol([[0, 0], [30, 0], [30, 40]]), {
  moves: '---a---a----a--a',
}, { then: endsAt(30, 0) });

scene('a patrol pauses at each point',
  (b) => b.patrol((c) => [[20, 0], c.home], { pause: 0.3 }), {
  moves: '--a----a----a',
});

scene('after an interruption a patrol goes on to the point it was heading for',
  (b) => b.select({ a: b.while(is('x'), b.idle()), b: b.patrol([[20, 0], [20, 40]]) }), {
  input: ['---x-o---', { x: flag('x'), o: flag() }],
  moves:  '--ai----a',
}, { then: endsAt(20, 40) });

scene('a patrol that cannot reach a point goes on to the next',
  (b) => b.patrol([[90, 0], [0, 30]], { patience: 0.2 }), {
  moves: '--i--a',
}, { entities: [wall(5)] });

scene('a patrol of one point stands there, and goes back if it is moved',
  (b) => b.select({ a: b.patrol([[0, 0]]) }), {
  input: ['---t----', { t: cmd.teleport('me', [20, 0]) }],
  moves:  '-----a--',
  state:  'a-------',
});

scene('face turns at once to a point or an entity',
  judged((b) => b.sequence(b.face([0, 0]), b.face([5, 5]), b.face('you'))), {
  said: 's-',
}, { entities: [other([0, -30])], then: faces([0, -1]) });

scene('face fails if there is nobody to face',
  judged((b) => b.face('you')), {
  said: 'f-',
});
