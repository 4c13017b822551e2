import { describe, expect, test } from 'vitest';
import { box, cmd, cylinder, sphere } from 'rx-combat';
import { arena } from '../test/fight';
import { spec } from '../test/support/spec';
import { named, point, watcher } from '../test/world/snapshot/cast';

const eyes = (fields) => cmd.setSensor('guard', 'eyes', fields);
const dog = () =>
  arena([{ id: 'guard', sensors: { eyes: { shape: sphere(100) }, nose: { shape: sphere(100) } } }, point('a', [50, 0])]);
const sensors = { e: { sensor: 'eyes' }, n: { sensor: 'nose' } };

describe('cmd.setSensor', () => {
  spec('a sensor that starts disabled detects on the tick it is enabled', (marbles) =>
    marbles(arena([watcher({ enabled: false }), point('a', [50, 0])]), {
      input:         ['--e-', { e: eyes({ enabled: true }) }],
      sensorDetect$: ['--a-', named],
    }));

  spec('disabling loses everything at once, in the order of id, whatever its memory', (marbles) =>
    marbles(arena([watcher({ memory: 9 }), point('b', [50, 0]), point('a', [60, 0])]), {
      input:       ['- -    d    -', { d: eyes({ enabled: false }) }],
      sensorStay$: ['- (ab) -    -', named],
      sensorLose$: ['- -    (ab) -', { a: { entity: 'a', reason: 'disabled', lastPosition: [60, 0] }, b: { entity: 'b' } }],
    }));

  spec("disabling leaves the owner's other sensors alone", (marbles) =>
    marbles(dog(), {
      input:       ['-d-', { d: eyes({ enabled: false }) }],
      sensorLose$: ['-e-', sensors],
      sensorStay$: ['-nn', sensors],
    }));

  spec('shrinking loses what is now outside, and growing detects what is now inside', (marbles) =>
    marbles(arena([watcher(), point('a', [50, 0]), point('b', [90, 0]), point('c', [150, 0])]), {
      input:         ['-    s-g   ', { s: eyes({ shape: sphere(50) }), g: eyes({ shape: sphere(150) }) }],
      sensorDetect$: ['(ab) --(bc)', named],
      sensorLose$:   ['-    l--   ', { l: { entity: 'b', reason: 'left', lastPosition: [90, 0] } }],
    }));

  spec('the fields that are not named keep their values', (marbles) =>
    marbles(arena([watcher({ exclude: ['ghost'] }), point('a', [150, 0]), point('b', [150, 0], { tags: ['ghost'] })]), {
      input:         ['-g', { g: eyes({ shape: sphere(150) }) }],
      sensorDetect$: ['-a', named],
    }));

  spec('a sensor told to look less often still knows where it last saw its target', (marbles) =>
    marbles(arena([watcher(), point('a', [80, 0], { velocity: [600, 0] })]), {
      input:       ['-s---', { s: eyes({ everyTicks: 6 }) }],
      sensorLose$: ['----l', { l: { lastPosition: [90, 0] } }],
    }));

  spec('taking memory away forgets at the next look', (marbles) =>
    marbles(arena([watcher({ memory: 9 }), point('a', [50, 0])]), {
      input:       ['-o-f', { o: cmd.teleport('a', [500, 0]), f: eyes({ memory: 0 }) }],
      sensorLose$: ['---l', { l: { lastPosition: [50, 0] } }],
    }));
});

describe('cmd.clearSensor', () => {
  spec('one sensor loses what it senses, and finds it again at its next look', (marbles) =>
    marbles(dog(), {
      input:         ['-    c-   ', { c: cmd.clearSensor('guard', 'nose') }],
      sensorLose$:   ['-    l-   ', { l: { sensor: 'nose', reason: 'cleared', lastPosition: [50, 0] } }],
      sensorDetect$: ['(en) n-   ', sensors],
      sensorStay$:   ['-    e(en)', sensors],
    }));

  spec('with no name, every sensor is cleared', (marbles) =>
    marbles(dog(), {
      input:       ['-c   ', { c: cmd.clearSensor('guard') }],
      sensorLose$: ['-(en)', sensors],
    }));

  spec('memory is wiped, with no second loss when it would have run out', (marbles) =>
    marbles(arena([watcher({ memory: 3 / 60 }), point('a', [50, 0])]), {
      input:         ['-oc---', { o: cmd.teleport('a', [500, 0]), c: cmd.clearSensor('guard') }],
      sensorLose$:   ['--l---', { l: { reason: 'cleared', lastPosition: [50, 0] } }],
      sensorDetect$: ['a-----', named],
    }));
});

describe('cmd.set', () => {
  spec('replacing the sensors loses what the removed ones sensed, and keeps what the rest do', (marbles) =>
    marbles(dog(), {
      input:         ['-    s', { s: cmd.set('guard', { sensors: { nose: { shape: sphere(60) }, toString: { shape: sphere(60) } } }) }],
      sensorLose$:   ['-    l', { l: { sensor: 'eyes', reason: 'disabled' } }],
      sensorDetect$: ['(en) t', { ...sensors, t: { sensor: 'toString' } }],
    }));
});

describe('a mistake', () => {
  spec('a command for a sensor that does not exist is rejected, with those that do', (marbles) =>
    marbles(dog(), {
      input:       ['sc', { s: cmd.setSensor('guard', 'ears', { enabled: false }), c: cmd.clearSensor('guard', 'ears') }],
      rejected$:   ['rr', { r: { reason: 'sensor is "ears" but "guard" has no such sensor. It has "eyes", "nose".' } }],
      sensorLose$: '--',
    }));

  test.each([
    [{ everyTicks: 0 }, 'everyTicks is 0 but must be a whole number, 1 or more'],
    [{ everyTicks: 1.5 }, 'everyTicks is 1.5'],
    [{ memory: -1 }, 'memory is -1'],
    [{ direction: [0, 0] }, 'direction is [0, 0] but must be a direction'],
    [{ offset: [0, 1, 0] }, 'offset is [0, 1, 0] but must be an array of 2'],
    [{ shape: cylinder({ radius: 1, height: 1 }) }, 'shape is a cylinder, which needs 3 or 4 dimensions'],
    [{ loseShape: box([1, 1, 1]) }, 'loseShape.size is [1, 1, 1]'],
    [{ include: 'player' }, 'include is "player" but must be an array. Write ["player"].'],
    [{ lineOfSight: 'yes' }, 'lineOfSight is "yes" but must be true, false or { targetOffset }'],
    [{ lineOfSight: null }, 'lineOfSight is null but must be true, false or { targetOffset }'],
    [{ lineOfSight: { offset: [0, 1] } }, 'lineOfSight.offset is [0, 1] but is not a known field'],
    [{ range: 5 }, 'range is 5 but is not a known field'],
  ])('%j is refused in a definition and in a command', (fields: object, message) => {
    expect(() => arena([watcher(fields)])).toThrow(`sensors.eyes.${message}`);
    expect(() => dog().dispatch(eyes(fields))).toThrow(message);
  });
});
