import { map } from 'rxjs';
import { expect } from 'vitest';
import { box, cmd, combatKit, createWorld, defineEvent } from 'rx-combat';
import { spec } from '../test/support/spec';

/** At 10 ticks a second, a jump of 0.4 is in the air for four ticks. */
const stage = (fields = {}, others = [], options = {}) =>
  createWorld({
    dimensions: 2,
    tickRate: 10,
    gravity: [0, -20],
    entities: [
      { id: 'hero', shape: box([1, 2]), position: [0, 1], character: {}, health: 1, ...fields },
      { id: 'floor', body: 'static', shape: box([4, 2]), position: [0, -1] },
      ...others,
    ],
    ...options,
  });

const jump = cmd.jump('hero', { height: 0.4 });

spec('one who spawns on the ground lands, and each take-off has its landing', (marbles) => {
  marbles(stage(), {
    input:    ['-j-----', { j: jump }],
    takeOff$: ['-t-----', { t: { entity: 'hero', ground: 'floor', reason: 'jumped' } }],
    land$:    ['a----b-', { a: { ground: 'floor', speed: 0 }, b: { ground: 'floor' } }],
  });
});

for (const [reason, command] of [
  ['left', cmd.walk('hero', [30, 0])],
  ['left', cmd.teleport('hero', [0, 9])],
  ['launched', cmd.setVelocity('hero', [0, 9])],
  ['launched', cmd.modify('hero', 'geyser', { push: [0, 9] })],
  ['despawned', cmd.despawn('floor')],
  ['despawned', cmd.despawn('hero')],
]) {
  spec(`${command.type} of ${command.id} is a take-off that says ${reason}`, (marbles) => {
    marbles(stage(), { input: ['-c-', { c: command }], takeOff$: ['-t-', { t: { ground: 'floor', reason } }] });
  });
}

spec('a jump that comes too early waits for the ground, for as long as jumpBuffer', (marbles) => {
  marbles(stage({ character: { jumpBuffer: 0.2 } }), {
    input:     ['-jj----j----j-', { j: jump }],
    takeOff$:   '-t-----t----t-',
    rejected$: ['----r---------', { r: { reason: 'airborne' } }],
  });
  marbles(stage({ character: { jumpBuffer: 0.2 } }), {
    input:     ['-j--j--', { j: jump }],
    takeOff$:   '-t----t',
    rejected$:  '-------',
  });
});

spec('walk ends a moveTo, and death ends a walk', (marbles) => {
  const world = stage({ speed: 1 });
  marbles(world, {
    input:    ['mwk-', { m: cmd.moveTo('hero', [9, 0]), w: cmd.walk('hero', [-1, 0]), k: cmd.damage({ target: 'hero', amount: 1 }) }],
    moveEnd$: ['-e--', { e: { reason: 'interrupted' } }],
  });
  expect(world.snapshot.get('hero')).toMatchObject({ position: [0, 1], velocity: [0, 0] });
});

spec('crush comes on each tick of a squeeze', (marbles) => {
  const press = { id: 'press', body: 'kinematic', shape: box([4, 2]), position: [0, 3.25], velocity: [0, -1] };
  marbles(stage({}, [press]), { crush$: ['--cc', { c: { entity: 'hero', by: 'press', against: 'floor' } }] });
});

spec('only a character walks and jumps', (marbles) => {
  marbles(stage({ character: undefined }), {
    input:     ['wj', { w: cmd.walk('hero', [1, 0]), j: jump }],
    rejected$: ['rr', { r: { reason: 'not a character' } }],
  });
});

spec("a game's own event called land stays apart from the world's", (marbles) => {
  const land = defineEvent('land');
  const rules = { claim: (rule) => rule.takeOff$.pipe(map(({ entity }) => cmd.emit(land, { owner: entity }))) };
  const world = stage({}, [], { rules });
  marbles(world, {
    input: ['-j----', { j: jump }],
    land$:  'l----l',
    own:   [world.on(land), '-o----', { o: { kind: 'land', owner: 'hero' } }],
    mine:  [world.entity('hero').on(land), '-o----'],
  });
});

spec('under combatKit the stunned do not jump, but can be launched', (marbles) => {
  marbles(stage({}, [], combatKit({})), {
    input:    ['s-j-v-', { s: cmd.modify('hero', 'net', { tags: ['stunned'] }), j: jump, v: cmd.setVelocity('hero', [0, 9]) }],
    takeOff$: ['----t-', { t: { reason: 'launched' } }],
  });
});
