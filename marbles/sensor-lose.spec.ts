import { describe } from 'vitest';
import { box, cmd, cone, sphere } from 'rx-combat';
import { arena } from '../test/fight';
import { spec } from '../test/support/spec';
import { named, point, wall, watcher } from '../test/world/snapshot/cast';

const goTo = (x: number, y = 0) => cmd.teleport('a', [x, y]);

describe('sensorLose$', () => {
  spec('what walks out is lost, with the last position at which it was seen', (marbles) =>
    marbles(arena([watcher(), point('a', [85, 0], { velocity: [300, 0] })]), {
      sensorLose$: ['---l-', { l: { owner: 'guard', sensor: 'eyes', entity: 'a', reason: 'left', lastPosition: [100, 0] } }],
    }));

  spec('a target that teleports behind a wall is lost on that tick, where it last stood', (marbles) =>
    marbles(arena([watcher({ shape: cone({ range: 200, fovDegrees: 90 }), lineOfSight: true }), point('a', [100, 0]), wall('wall', [100, 60], [10, 40])]), {
      input:       ['----t-', { t: goTo(150, 90) }],
      sensorLose$: ['----l-', { l: { reason: 'left', lastPosition: [100, 0] } }],
    }));

  spec("a sensor's losses come before its detections, each in the order of id", (marbles) => {
    const world = arena([watcher(), point('c', [10, 0]), point('b', [20, 0]), point('a', [500, 0])]);
    world.step();
    marbles(world, {
      input:   ['t    ', { t: cmd.teleport('guard', [500, 10]) }],
      events$: ['(bca)', { b: { kind: 'sensorLose', entity: 'b' }, c: { kind: 'sensorLose', entity: 'c' }, a: { kind: 'sensorDetect' } }],
    });
  });

  for (const [who, ids] of [['the target', ['a']], ['the owner', ['guard']], ['both', ['a', 'guard']]] as const) {
    const pair = () => arena([watcher({ memory: 1 }, { health: 1 }), point('a', [10, 0], { health: 1 })]);

    spec(`there is one loss, at once, on the despawn of ${who}`, (marbles) =>
      marbles(pair(), {
        input:       ['--x--', { x: ids.map((id) => cmd.despawn(id)) }],
        sensorLose$: ['--l--', { l: { reason: 'despawned', lastPosition: [10, 0] } }],
      }));

    spec(`there is one loss on the death of ${who}, and none on the despawn after it`, (marbles) =>
      marbles(pair(), {
        input:       ['--k-x-', { k: ids.map((target) => cmd.damage({ target, amount: 1 })), x: ids.map((id) => cmd.despawn(id)) }],
        sensorLose$: ['--l---', { l: { reason: 'died', lastPosition: [10, 0] } }],
      }));
  }

  spec('an entity that turns static, or into a trigger, is lost', (marbles) =>
    marbles(arena([watcher(), point('a', [10, 0]), point('b', [20, 0], { shape: sphere(1) })]), {
      input:       ['-st', { s: cmd.set('a', { body: 'static' }), t: cmd.set('b', { trigger: true }) }],
      sensorLose$: ['-ab', named],
    }));
});

describe('loseShape', () => {
  const moves = { i: goTo(100), m: goTo(110), e: goTo(120), o: goTo(121) };

  spec('a target on the edge flickers without one', (marbles) =>
    marbles(arena([watcher(), point('a', [500, 0])]), {
      input:         ['imim', moves],
      sensorDetect$: ['a-a-', named],
      sensorLose$:   ['-a-a', named],
    }));

  spec('with one, it is held until it leaves the larger shape, and found again only in the smaller', (marbles) =>
    marbles(arena([watcher({ loseShape: sphere(120) }), point('a', [500, 0])]), {
      input:         ['mimimeomi', moves],
      sensorDetect$: ['-a------a', named],
      sensorLose$:   ['------l--', { l: { lastPosition: [120, 0] } }],
    }));

  spec('it turns with the owner, and the sensor still holds what only its own shape touches', (marbles) =>
    marbles(arena([watcher({ loseShape: box([400, 10]) }, { facing: [0, 1] }), point('a', [90, 0])]), {
      input:       ['--yx', { y: goTo(0, 190), x: goTo(190, 0) }],
      sensorLose$: ['---l', { l: { lastPosition: [0, 190] } }],
    }));

  spec('it does not see through walls', (marbles) =>
    marbles(arena([watcher({ loseShape: sphere(120), lineOfSight: true }), point('a', [90, 0]), wall('wall', [100, 0], [2, 50])]), {
      input:       ['-m', moves],
      sensorLose$: ['-a', named],
    }));
});

describe('memory', () => {
  const forgetful = (eyes = {}) => arena([watcher({ memory: 3 / 60, ...eyes }), point('a', [10, 0]), point('b', [20, 0])]);

  spec('the loss comes that long after the target goes out of view, and says where it was last seen', (marbles) =>
    marbles(forgetful(), {
      input:       ['-no----', { n: goTo(50), o: goTo(500) }],
      sensorLose$: ['-----l-', { l: { entity: 'a', reason: 'left', lastPosition: [50, 0] } }],
    }));

  spec('a target that returns in time is neither lost nor detected again, and is remembered afresh', (marbles) =>
    marbles(forgetful(), {
      input:         ['-    o--io---', { o: goTo(500), i: goTo(70) }],
      sensorDetect$: ['(ab) --------', named],
      sensorLose$:   ['-    -------l', { l: { lastPosition: [70, 0] } }],
    }));

  spec('each target has its own deadline, which the loss of another leaves alone', (marbles) =>
    marbles(arena([watcher({ memory: 3 / 60 }), point('a', [10, 0]), point('b', [20, 0]), point('c', [30, 0])]), {
      input:       ['-abc--', { a: goTo(500), b: cmd.teleport('b', [500, 0]), c: cmd.despawn('c') }],
      sensorLose$: ['---cab', { a: { lastPosition: [10, 0] }, b: { lastPosition: [20, 0] }, c: { lastPosition: [30, 0] } }],
    }));

  spec('a remembered target that despawns is lost where it was last seen, not where it is', (marbles) =>
    marbles(forgetful(), {
      input:       ['-ox---', { o: goTo(500), x: cmd.despawn('a') }],
      sensorLose$: ['--l---', { l: { reason: 'despawned', lastPosition: [10, 0] } }],
    }));

  spec('the lose shape does not bring back what is only remembered', (marbles) =>
    marbles(forgetful({ loseShape: sphere(120) }), {
      input:       ['-om--', { o: goTo(500), m: goTo(110) }],
      sensorLose$: ['----l', { l: { lastPosition: [10, 0] } }],
    }));

  spec('with everyTicks, it runs from the look that misses the target to the first look after the deadline', (marbles) =>
    marbles(forgetful({ everyTicks: 2 }), {
      input:       ['-o------', { o: goTo(500) }],
      sensorLose$: ['------a-', named],
    }));
});
