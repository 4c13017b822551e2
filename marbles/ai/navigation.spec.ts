import { cmd } from 'rx-combat';
import { navigation } from 'rx-combat/navigation';
import { other, say, scene, wall } from '../../test/ai/stage';

const path = navigation({ radius: 5 });

scene('with nothing in the way, a path is one move',
  (b) => b.sequence(b.moveTo([30, 0], { path }), say(b, 'a'), b.idle()), {
  moves: '---a-',
  said:  '---a-',
});

scene('a wall is rounded by its two corners, each cut off by two waypoints',
  (b) => b.sequence(b.moveTo([30, 0], { path }), say(b, 'a'), b.idle()), {
  moves: '---aa-aa--a-',
  said:  '----------a-',
}, { entities: [wall(10, 40)] });

scene('a walker turns on the tick that a wall goes',
  (b) => b.sequence(b.moveTo([40, 0], { path }), say(b, 'a'), b.idle()), {
  input: ['-x-----', { x: cmd.despawn('wall') }],
  moves:  '-i----a',
  said:   '------a',
}, { entities: [wall(15)] });

scene('a move fails on the tick that its goal is walled in',
  (b) => b.select({ a: b.moveTo([90, 0], { path }), b: b.idle() }), {
  input: ['--w-x-', { w: cmd.spawn(wall(85)), x: cmd.despawn('wall') }],
  state:  'a-b-a-',
});

scene('a chase fails at its next plan once its quarry has despawned',
  (b) => b.select({ a: b.moveTo('you', { path, replan: 0.1 }), b: b.idle() }), {
  input: ['--x-', { x: cmd.despawn('you') }],
  state:  'a-b-',
}, { entities: [wall(15), other([90, 0])] });

scene('a lock is let go on the tick that its race ends',
  (b) => b.sequence(b.race(b.lockOn('you'), b.wait(0.3)), b.idle()), {
  lockEnd$: '---e-',
}, { entities: [other([0, 90])] });
