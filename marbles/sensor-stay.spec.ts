import { describe, expect, test } from 'vitest';
import { cmd, sphere } from 'rx-combat';
import { arena, collect } from '../test/fight';
import { spec } from '../test/support/spec';
import { named, point, watcher } from '../test/world/snapshot/cast';

const away = cmd.teleport('a', [500, 0]);

describe('sensorStay$', () => {
  spec('a stay comes on every tick between the detection and the loss', (marbles) =>
    marbles(arena([watcher({ shape: sphere(10) }), point('a', [-20, 0], { velocity: [300, 0] })]), {
      sensorDetect$: ['-a------', named],
      sensorStay$:   ['--ssss--', { s: { owner: 'guard', sensor: 'eyes', entity: 'a' } }],
      sensorLose$:   ['------a-', named],
    }));

  spec('stays are in the order of id', (marbles) =>
    marbles(arena([watcher(), point('c', [10, 0]), point('b', [20, 0])]), {
      input:       ['- s    -    ', { s: cmd.spawn(point('a', [30, 0])) }],
      sensorStay$: ['- (bc) (abc)', named],
    }));

  spec('there is no stay on the tick of a despawn', (marbles) =>
    marbles(arena([watcher(), point('a', [10, 0])]), {
      input:       ['---x-', { x: cmd.despawn('a') }],
      sensorStay$: ['-aa--', named],
    }));

  spec("a newcomer that takes a despawned entity's id starts with a detection", (marbles) =>
    marbles(arena([watcher(), point('a', [10, 0])]), {
      input:         ['--x-', { x: [cmd.despawn('a'), cmd.spawn(point('a', [20, 0]))] }],
      sensorLose$:   ['--a-', named],
      sensorDetect$: ['a-a-', named],
      sensorStay$:   ['-a-a', named],
    }));

  spec('a sensor that looks every third tick stays on the ticks between', (marbles) =>
    marbles(arena([watcher({ everyTicks: 3 }), point('a', [10, 0])]), {
      input:       ['-----o--', { o: away }],
      sensorStay$: ['--aaaaa-', named],
      sensorLose$: ['-------a', named],
    }));

  spec('what is only remembered stays too', (marbles) =>
    marbles(arena([watcher({ memory: 3 / 60 }), point('a', [10, 0])]), {
      input:       ['--o----', { o: away }],
      sensorStay$: ['-aaaa--', named],
    }));

  spec("an entity's own streams carry the stays of what it senses, and of what senses it", (marbles) => {
    const world = arena([watcher(), point('a', [10, 0]), point('b', [20, 0])]);
    marbles(world, {
      guard: [world.entity('guard').sensorStay$, '- (ab)', named],
      b:     [world.entity('b').sensorStay$,     '- b   ', named],
    });
  });

  test("stays are not among a tick's events", () => {
    const world = arena([watcher(), point('a', [10, 0])]);
    const [ticks, stays] = [collect(world.tick$), collect(world.sensorStay$)];
    world.step(2);
    expect(ticks.map(({ events }) => events.map(({ kind }) => kind))).toEqual([['sensorDetect'], []]);
    expect(stays).toHaveLength(1);
  });
});
