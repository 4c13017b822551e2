import { cmd, grabs, press, throwEvent, throws } from 'rx-combat';
import { hero, orc } from '../../test/fight';
import { dojo, ON, strike, tagOf, ticks } from '../../test/combat/dojo';
import { spec } from '../../test/support/spec';

const mat = (breakWindow: number) =>
  dojo([hero(), orc()], {
    clips: [strike('toss', { tags: ['throw'] })],
    rules: { throws: throws({ breakWindow, breakStun: ticks(2) }) },
    resolve: { hit: { grabs: grabs() } },
  });
const keys = { t: cmd.play('hero', 'toss'), p: press('orc', 'throw') };
const types = { g: { type: 'grab' }, l: { type: 'land' }, b: { type: 'break' } };

spec('a throw holds for its window and then lands, unless its victim breaks it', (marbles) => {
  const world = mat(ticks(4));
  marbles(world, {
    input:                                    ['t-------t--p---', keys],
    hitBlocked$:                              ['-g-------g-----', { g: { reason: 'grabbed' } }],
    throws:  [world.on(throwEvent),            '-g---l---g-b---', types],
    hit$:                                     ['-----h---------', { h: { attack: { tags: ['thrown', 'unblockable'] } } }],
    held:    [tagOf(world, 'orc', 'grabbed'),  '.====....==....', ON],
    stunned: [tagOf(world, 'hero', 'blockstun'), '...........==..', ON],
  });
});

spec('with no window a throw lands as it grabs', (marbles) => {
  const world = mat(0);
  marbles(world, { input: ['t--', keys], throws: [world.on(throwEvent), '-(gl)-', types], hit$: '-h-' });
});
