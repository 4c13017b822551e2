import { filter } from 'rxjs';
import { cmd, combos, comboScaling, defineClip, guard, hitReactions, moves, press } from 'rx-combat';
import type { EntityDefinition, HitReactionOptions, MovesOptions } from 'rx-combat';
import { hero, orc } from '../../test/fight';
import { dojo, during, shot, strike, ticks } from '../../test/combat/dojo';
import { spec } from '../../test/support/spec';

const clips = [
  strike('jab', {}, { duration: ticks(6), cancels: [
    { ...during(1, 5), on: 'hit', into: ['cross'] },
    { ...during(1, 5), on: 'hit', into: ['special'], priority: 1 },
    { ...during(1, 5), on: 'block', into: ['retreat'] },
    { ...during(4, 5), into: ['dodge'] },
  ] }),
  strike('cross', {}, { cancels: [{ ...during(2, 4) }] }),
  strike('special'),
  ...['retreat', 'dodge'].map((name) => defineClip({ name, duration: ticks(3) })),
  defineClip({ name: 'idle', duration: 1, loop: true }),
];
const buttons = { punch: ['jab', 'cross', 'retreat'], special: ['special'], dodge: ['dodge'] };
const keys = { p: press('hero', 'punch'), s: press('hero', 'special'), d: press('hero', 'dodge') };
const played = Object.fromEntries(clips.map(({ name }) => [name[0], { clip: name }]));

function ring(foe: EntityDefinition<2, Record<string, unknown>> = {}, options: Partial<MovesOptions> = {}, reactions: HitReactionOptions = {}) {
  const world = dojo([hero(), orc({ health: 1000, ...foe })], {
    clips,
    rules: { moves: moves({ buttons, buffer: ticks(2), ...options }), reactions: hitReactions(reactions) },
    resolve: { hit: { guard: guard() } },
  });
  return [world, world.animationEvent$.pipe(filter(({ type }) => type === 'start'))] as const;
}
const away = { position: [500, 0] } as const;

spec('a press plays on its own tick, and a hit opens the cancel into the next move', (marbles) => {
  const [world, starts] = ring();
  marbles(world, { input: ['pp-----', keys], hit$: '-h-h---', starts: [starts, 'j-c----', played] });
});

spec('a guarded blow opens another cancel', (marbles) => {
  const [world, starts] = ring({ tags: ['guard'] });
  marbles(world, { input: ['pp-----', keys], starts: [starts, 'j-r----', played] });
});

spec('a whiff opens neither, and the hit of an earlier play does not count', (marbles) => {
  const [world, starts] = ring();
  marbles(world, {
    input:           ['p-----(tp)p-------', { ...keys, t: cmd.teleport('orc', away.position) }],
    starts: [starts,  'j-----j   --------', played],
  });
});

spec('a window that is always open lets a whiff out, from its start to just before its end', (marbles) => {
  const [world, starts] = ring(away, { buffer: 0 });
  marbles(world, { input: ['p--dd--p----d-', keys], starts: [starts, 'j---d--j------', played] });
});

spec('a press waits in the buffer for its ticks and no longer', (marbles) => {
  const [world, starts] = ring(away);
  marbles(world, { input: ['p---p----p----', keys], starts: [starts, 'j-----j-------', played] });
});

spec('the buffer survives a hitstop that is longer than it', (marbles) => {
  const [world, starts] = ring({}, { buffer: ticks(1) }, { hitstop: ticks(5) });
  marbles(world, { input: ['pp------', keys], hit$: '-h------', starts: [starts, 'j------c', played] });
});

spec('the window of higher priority wins, and the press that it passed over is dropped', (marbles) => {
  const [world, starts] = ring({}, { buffer: 1 });
  marbles(world, { input: ['p(ps)--------', keys], starts: [starts, 'j-   s-------', played] });
});

spec('presses are taken oldest first, and a window that names no clips leads into any', (marbles) => {
  const [world, starts] = ring({}, { buffer: 1 });
  marbles(world, { input: ['(ppd)-----', keys], starts: [starts, 'j    -c-d-', played] });
});

spec('a loop never stands in the way, a stun does, and the dead press nothing', (marbles) => {
  const [world, starts] = ring(away);
  marbles(world, {
    input:          ['id--(td)--k(dr)-', { ...keys, i: cmd.play('hero', 'idle'), t: cmd.modify('hero', 'stun', { tags: ['stunned'], duration: ticks(2) }),
                                           k: cmd.damage({ target: 'hero', amount: 100 }), r: cmd.after(ticks(1), cmd.revive('hero')) }],
    starts: [starts, 'id---   -d--   -', played],
  });
});

const tally = (grace?: number, hitstun = ticks(3), health = 1000) =>
  dojo([hero(), orc({ health })], {
    rules: { reactions: hitReactions({ hitstun }), combos: combos({ grace }) },
    resolve: { hit: { scaling: comboScaling({ perHit: 0.25, minimum: 0.4 }) } },
  });
const counts = { 1: { type: 'hit', count: 1 }, 2: { count: 2 }, 3: { count: 3 }, 4: { count: 4 }, e: { type: 'end' } };
const s = shot();

spec('a combo lasts while its target is stunned, and each hit is weaker, down to a floor', (marbles) => marbles(tally(), {
  input:   ['s-s-ss----s', { s }],
  combo$:  ['1-2-34--e-1', { ...counts, e: { type: 'end', entity: 'hero', target: 'orc', count: 4, damage: 26.5 } }],
  damage$: ['a-b-cd----a', { a: { amount: 10 }, b: { amount: 7.5 }, c: { amount: 5 }, d: { amount: 4 } }],
}));

spec('a hit on the first tick that the target is free starts a new combo', (marbles) => marbles(tally(), {
  input:   ['s--s', { s }],
  combo$:  ['1--(e1)', counts],
  damage$: ['a--a', { a: { amount: 10 } }],
}));

spec('with a grace a combo needs no stun, and hits of one round count in turn', (marbles) => marbles(tally(ticks(2), 0), {
  input:   ['(ss)-s---', { s }],
  combo$:  ['(12)-3--e', counts],
  damage$: ['(ab)-c---', { a: { amount: 10 }, b: { amount: 7.5 }, c: { amount: 5 } }],
}));

spec('a death ends a combo, and a blow from nobody is no part of one', (marbles) => marbles(tally(0, 1, 25), {
  input:  ['sns', { s, n: cmd.hitscan({ origin: [25, 0], direction: [1, 0], damage: 10 }) }],
  combo$: ['1-(2e)', counts],
}));
