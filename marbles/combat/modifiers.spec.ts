import { filter } from 'rxjs';
import { expect } from 'vitest';
import { cmd } from 'rx-combat';
import { hero } from '../../test/fight';
import { DIGITS, dojo, ON, tagOf, ticks, xOf } from '../../test/combat/dojo';
import { spec } from '../../test/support/spec';

const runner = () => dojo([hero({ velocity: [120, 0] })]);

spec('a slow and a freeze multiply, and neither undoes the other', (marbles) => {
  const world = runner();
  marbles(world, {
    input: ['sf---u', { s: cmd.modify('hero', 'slow', { speed: 0.5 }), f: cmd.modify('hero', 'freeze', { timeScale: 0, duration: ticks(2) }), u: cmd.unmodify('hero', 'slow') }],
    x: [xOf(world, 'hero'), '111235', DIGITS],
  });
});

spec('a modifier replaces the one of its key, duration and all', (marbles) => {
  const world = runner();
  marbles(world, {
    input: ['ab---u', { a: cmd.modify('hero', 'key', { tags: ['old'], duration: ticks(2) }), b: cmd.modify('hero', 'key', { tags: ['new'], duration: ticks(3) }), u: cmd.unmodify('hero', 'key') }],
    old: [tagOf(world, 'hero', 'old'), '=.....', ON],
    new: [tagOf(world, 'hero', 'new'), '.===..', ON],
    rejected$: '-',
  });
});

spec('a push moves one who cannot walk, and leaves its velocity alone', (marbles) => {
  const world = runner();
  marbles(world, {
    input: ['p--', { p: cmd.modify('hero', 'shove', { speed: 0, push: [60, 0], duration: ticks(2) }) }],
    x: [xOf(world, 'hero'), '124', DIGITS],
  });
  expect(world.snapshot.get('hero')?.velocity).toEqual([120, 0]);
});

spec('a slow holds back a moveTo, which still stops on its mark', (marbles) => {
  const world = dojo([hero({ speed: 240 })]);
  marbles(world, {
    input: ['(sm)---', { s: cmd.modify('hero', 'slow', { speed: 0.5 }), m: cmd.moveTo('hero', [5, 0]) }],
    x: [xOf(world, 'hero'), '2455', DIGITS],
    moveEnd$: '--a-',
  });
});

spec('a time scale hurries a clip for as long as it lasts', (marbles) => {
  const world = runner();
  marbles(world, {
    input: ['ph------------', { p: cmd.play('hero', 'slash'), h: cmd.modify('hero', 'haste', { timeScale: 2, duration: ticks(5) }) }],
    end: [world.animationEvent$.pipe(filter(({ type }) => type === 'end')), '-------------e'],
  });
});

spec('a root does not stop a fall', (marbles) => {
  const world = dojo([hero()], { gravity: [3600, 0] });
  marbles(world, { input: ['r--', { r: cmd.modify('hero', 'root', { speed: 0 }) }], x: [xOf(world, 'hero'), '136', DIGITS] });
});
