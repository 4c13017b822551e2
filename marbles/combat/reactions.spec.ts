import { expect } from 'vitest';
import { box, cmd, guard, hitReactions, parry, type HitReactionOptions } from 'rx-combat';
import { crate, hero, orc } from '../../test/fight';
import { DIGITS, dojo, during, ON, shot, strike, tagOf, ticks, xOf } from '../../test/combat/dojo';
import { spec } from '../../test/support/spec';
import { filter, map } from 'rxjs';

const clips = [
  strike('jab'),
  strike('smash', { data: { hitstop: ticks(3), hitstun: ticks(1), knockback: 0 } }),
  strike('armoured', {}, { windows: [{ tag: 'immune:hitstun', ...during(0, 4) }, { tag: 'immune:knockback', ...during(0, 4) }] }),
];
const ring = (options: HitReactionOptions, entities = [hero(), orc()]) =>
  dojo(entities, { clips, rules: { reactions: hitReactions(options) }, resolve: { hit: { parry: parry(), guard: guard() } } });
const p = cmd.play('hero', 'jab');
const moved = (world: ReturnType<typeof ring>, id = 'orc', from = 50) => xOf(world, id).pipe(map((x) => Math.abs(x! - from)));
const ends = (world: ReturnType<typeof ring>, id: string) => world.entity(id).animationEvent$.pipe(filter((e) => e.type === 'end'));

spec('hitstop freezes attacker and victim for exactly its ticks, and the fist still hits once', (marbles) => {
  const world = ring({ hitstop: ticks(2) }, [hero(), orc({ velocity: [60, 0] })]);
  marbles(world, {
    input:                      ['p-------', { p }],
    hit$:                        '-h------',
    orc:  [moved(world),         '12223456', DIGITS],
    hero: [ends(world, 'hero'),  '------e-'],
  });
});

spec('a shot that lands before the move freezes for as many ticks, and not its shooter', (marbles) => {
  const world = ring({ hitstop: ticks(2) }, [hero({ velocity: [60, 0] }), orc({ velocity: [60, 0] })]);
  marbles(world, {
    input:                     ['-s---', { s: shot() }],
    orc:  [moved(world),        '11123', DIGITS],
    hero: [xOf(world, 'hero'),  '12345', DIGITS],
  });
});

spec('hitstun and knockback wait for the thaw', (marbles) => {
  const world = ring({ hitstop: ticks(2), hitstun: ticks(4), knockback: 6, knockbackTime: ticks(3) });
  marbles(world, {
    input:                                     ['p---------', { p }],
    stunned: [tagOf(world, 'orc', 'stunned'),   '.=======..', ON],
    orc:     [moved(world),                     '0000246666', DIGITS],
  });
});

spec('hitstun stops the victim\'s swing and its walk', (marbles) => {
  const world = ring({ hitstun: ticks(2) }, [hero(), orc({ velocity: [60, 0] })]);
  marbles(world, {
    input:                   ['pq---', { p, q: cmd.play('orc', 'jab') }],
    hit$:                    ['-h---', { h: { source: 'hero' } }],
    end: [ends(world, 'orc'), '-i---', { i: { reason: 'interrupted' } }],
    orc: [moved(world),       '12223', DIGITS],
  });
});

spec('knockback follows the hit\'s direction, and a wall stops it', (marbles) => {
  const world = ring({ knockback: 50 }, [hero(), orc({ position: [30, 40] }), orc({ id: 'cornered', position: [40, -30] }),
    crate({ position: [70, -50], shape: box([20, 100]) })]);
  marbles(world, { input: ['p--------', { p }], hit$: '-(hh)' });
  expect(world.snapshot.get('orc')?.position).toEqual([expect.closeTo(60), expect.closeTo(80)]);
  expect(world.snapshot.get('cornered')?.position[0]).toBeCloseTo(48);
});

spec('the knockbacks of one tick add up, and a later one takes over', (marbles) => {
  const world = ring({ knockback: 2, knockbackTime: ticks(2) }, [hero(), orc({ health: 100 })]);
  marbles(world, {
    input:             ['(sb)-(ss)b--', { s: shot(), b: shot({}, [100, 0], [-1, 0]) }],
    orc: [moved(world), '0   02   100', DIGITS],
  });
});

spec('an attack\'s data outranks the defaults, and a trade freezes both for the longer hitstop', (marbles) => {
  const world = ring({ hitstop: ticks(1), hitstun: ticks(2) });
  marbles(world, {
    input:                                  ['(sq)-------', { s: cmd.play('hero', 'smash'), q: cmd.play('orc', 'jab') }],
    frozen: [tagOf(world, 'orc', 'hitstop'), '.   ====...', ON],
    hero:  [tagOf(world, 'hero', 'stunned'), '.   ======.', ON],
    orc:    [tagOf(world, 'orc', 'stunned'), '.   =====..', ON],
  });
});

spec('super armour takes the damage and swings on', (marbles) => {
  const world = ring({ hitstun: ticks(9), knockback: 9 });
  marbles(world, {
    input:             ['pa-', { p, a: cmd.play('orc', 'armoured') }],
    damage$:           ['-oh', { o: { target: 'orc' }, h: { target: 'hero' } }],
    orc: [moved(world), '000', DIGITS],
  });
});

spec('a guard costs blockstun and pushback, and holds through them', (marbles) => {
  const world = ring({ hitstun: 1, blockstun: ticks(3), pushback: 2, knockbackTime: ticks(1) });
  marbles(world, {
    input:                                    ['(gp)-(us)---', { p, g: cmd.modify('orc', 'guard', { tags: ['guard'] }), u: cmd.unmodify('orc', 'guard'), s: shot({ data: { pushback: 0, blockstun: 0 } }) }],
    hitBlocked$:                               '-   gg   ---',
    held: [tagOf(world, 'orc', 'blockstun'),   '.   ==   ==.', ON],
    orc:  [moved(world),                       '0   02   222', DIGITS],
  });
});

spec('a parry stuns one who swung, but not one who shot', (marbles) => {
  const world = ring({ hitstun: 1, parryStun: ticks(2) }, [hero(), orc({ tags: ['parry'] })]);
  marbles(world, {
    input:                                 ['sp----', { p, s: shot() }],
    hitBlocked$:                           ['p-p---', { p: { reason: 'parry' } }],
    hero: [tagOf(world, 'hero', 'stunned'), '..===.', ON],
    orc:  [tagOf(world, 'orc', 'stunned'),  '......', ON],
  });
});

spec('a blow that is blocked for another reason is not felt', (marbles) => {
  const world = dojo([hero(), orc()], { clips, rules: { reactions: hitReactions({ hitstop: 1 }) }, resolve: { hit: { miss: () => ({ blocked: 'miss' }) } } });
  marbles(world, { input: ['p--', { p }], hitBlocked$: '-b-', frozen: [tagOf(world, 'hero', 'hitstop'), '...', ON] });
});
