import { cmd, defineClip, hitReactions, sphere, type HitReactionOptions } from 'rx-combat';
import { hero, orc } from '../../test/fight';
import { dojo, during, ON, tagOf, ticks, xOf } from '../../test/combat/dojo';
import { spec } from '../../test/support/spec';

// Each blade first reaches only the other, and then the body behind it.
const swing = (name: string, priority: number) => defineClip<2>({ name, duration: ticks(6), hitboxes: [
  { name, ...during(1, 3), shape: sphere(6), offset: [22, 0], damage: 10, clashes: true, priority },
  { name, ...during(3, 5), shape: sphere(6), offset: [45, 0], damage: 10, clashes: true, priority },
] });
const duel = (options: HitReactionOptions) =>
  dojo([hero(), orc()], { clips: [swing('light', 0), swing('heavy', 1)], rules: { reactions: hitReactions(options) } });
const input = { e: [cmd.play('hero', 'light'), cmd.play('orc', 'light')], u: [cmd.play('hero', 'heavy'), cmd.play('orc', 'light')] };

spec('equal blades clash once, both freeze and recoil, and neither swing hits afterwards', (marbles) => {
  const world = duel({ hitstop: ticks(2), pushback: 2, knockbackTime: ticks(2) });
  marbles(world, {
    input:                                     ['e---------', input],
    hitboxClash$:                               '-c--------',
    hit$:                                       '----------',
    frozen: [tagOf(world, 'hero', 'hitstop'),   '.===......', ON],
    hero:   [xOf(world, 'hero'),                'aaaabccccc', { a: 0, b: -1, c: -2 }],
    orc:    [xOf(world, 'orc'),                 'aaaabccccc', { a: 50, b: 51, c: 52 }],
  });
});

spec('the stronger blade goes on to hit, and only the weaker is stunned', (marbles) => {
  const world = duel({ clashStun: ticks(3) });
  marbles(world, {
    input:                                    ['u------', input],
    hit$:                                     ['---h---', { h: { source: 'hero' } }],
    hero: [tagOf(world, 'hero', 'stunned'),    '.......', ON],
    orc:  [tagOf(world, 'orc', 'stunned'),     '.====..', ON],
  });
});
