import { map } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { cmd, createWorld, sphere } from 'rx-combat';
import { arena, crate, hero } from '../test/fight';
import { spec } from '../test/support/spec';
import { named, point, watcher } from '../test/world/snapshot/cast';

const listener = (id: string, x: number, fields = {}) => point(id, [x, 0], { hearing: true, ...fields });
const bang = cmd.noise({ position: [0, 0], radius: 100 });

describe('noise$', () => {
  spec('a noise is heard once, on its own tick, with where it was, who made it and its data', (marbles) =>
    marbles(arena([listener('a', 50)]), {
      input:  ['-n-', { n: cmd.noise({ position: [1, 2], radius: 60, source: 'thief', data: { sound: 'vase' } }) }],
      noise$: ['-h-', { h: { entity: 'a', position: [1, 2], radius: 60, source: 'thief', data: { sound: 'vase' } } }],
    }));

  spec('it reaches every listener whose shape its sphere touches, in the order of id', (marbles) =>
    marbles(arena([listener('c', 10), listener('b', 100), listener('a', -110, { shape: sphere(10) }), listener('far', 100.01)]), {
      input:  ['n    ', { n: bang }],
      noise$: ['(abc)', { ...named, a: { entity: 'a', source: null } }],
    }));

  spec('those with sensors hear, unless they are deaf, and the rest do not', (marbles) =>
    marbles(arena([watcher({}, { id: 'a' }), watcher({}, { id: 'deaf', hearing: false }), point('barrel', [5, 0])]), {
      input:  ['n', { n: bang }],
      noise$: ['a', named],
    }));

  spec('it passes through walls, and reaches listeners that are static or triggers', (marbles) =>
    marbles(arena([crate(), listener('a', 80), listener('b', 85, { body: 'static' }), listener('c', 90, { trigger: true, shape: sphere(1) })]), {
      input:  ['n    ', { n: bang }],
      noise$: ['(abc)', named],
    }));

  spec('neither its maker nor the dead hear it', (marbles) =>
    marbles(arena([listener('a', 10), listener('maker', 0), listener('corpse', 20, { health: { current: 0, max: 1 } })]), {
      input:  ['n', { n: cmd.noise({ position: [0, 0], radius: 100, source: 'maker' }) }],
      noise$: ['a', named],
    }));

  spec('it finds listeners where the other commands of its round leave them', (marbles) =>
    marbles(arena([listener('a', 500), listener('b', 10), listener('gone', 20)]), {
      input:  ['n   ', { n: [bang, cmd.teleport('a', [5, 0]), cmd.teleport('b', [500, 0]), cmd.spawn(listener('c', 5)), cmd.despawn('gone')] }],
      noise$: ['(ac)', named],
    }));

  spec('a rule can turn a cry of pain into a noise, and a listener can answer it, all on one tick', (marbles) => {
    const world = arena([hero(), listener('a', 50)], {
      rules: {
        cry: (rule) => rule.damage$.pipe(map((e) => cmd.noise({ position: [0, 0], radius: 80, source: e.target }))),
        look: (rule) => rule.entity('a').noise$.pipe(map((e) => cmd.moveTo('a', e.position, { speed: 60, within: 48 }))),
      },
    });
    marbles(world, {
      input:    ['-d--', { d: cmd.damage({ target: 'hero', amount: 1 }) }],
      noise$:   ['-h--', { h: { entity: 'a', source: 'hero' } }],
      moveEnd$: ['--a-', named],
    });
  });

  spec('in 4D it spreads along w too', (marbles) =>
    marbles(
      createWorld({
        dimensions: 4,
        entities: [
          { id: 'a', position: [3, 0, 0, 4], hearing: true },
          { id: 'b', position: [3, 0, 0, 5], hearing: true },
        ],
      }),
      {
        input:  ['n', { n: cmd.noise({ position: [0, 0, 0, 0], radius: 5 }) }],
        noise$: ['a', named],
      },
    ));

  test('a noise needs a radius above 0', () => {
    expect(() => cmd.noise({ position: [0, 0], radius: 0 })).toThrow('cmd.noise: radius is 0 but must be a number above 0');
  });
});
