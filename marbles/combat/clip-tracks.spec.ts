import { map } from 'rxjs';
import { expect } from 'vitest';
import { box, cmd, defineClip, sphere, type Clip, type HitboxWindow } from 'rx-combat';
import { crate, hero, orc } from '../../test/fight';
import { DIGITS, dojo, during, ON, tagOf, ticks, xOf } from '../../test/combat/dojo';
import { spec } from '../../test/support/spec';

const blade = (from: number, to: number, more: Partial<HitboxWindow<2>> = {}): HitboxWindow<2> =>
  ({ name: 'blade', ...during(from, to), shape: sphere(60), damage: 1, ...more });
const stage = (tracks: Partial<Clip<2>>, entities = [hero(), orc()]) =>
  dojo(entities, { clips: [defineClip<2>({ name: 'move', duration: ticks(8), ...tracks })] });
const p = cmd.play('hero', 'move');
const freeze = cmd.modify('hero', 'freeze', { timeScale: 0, duration: ticks(2) });

spec('a multi-hit hitbox hits again at its interval', (marbles) => marbles(stage({ hitboxes: [blade(1, 8, { rehitEvery: ticks(3) })] }), {
  input: ['p---------', { p }],
  hit$:   '-h--h--h--',
}));

spec('that interval is clip time, so a freeze adds no hits', (marbles) => marbles(stage({ hitboxes: [blade(1, 8, { rehitEvery: ticks(3) })] }), {
  input: ['p-f---------', { p, f: freeze }],
  hit$:   '-h----h--h--',
}));

spec('a hitbox outside any clip repeats by the world\'s clock', (marbles) => marbles(stage({}), {
  input: ['s-------', { s: cmd.spawnHitbox({ owner: 'hero', name: 'aura', shape: sphere(60), rehitEvery: ticks(2), duration: ticks(5) }) }],
  hit$:   'h-h-h---',
}));

spec('windows with a gap between them are two swings', (marbles) => marbles(stage({ hitboxes: [blade(1, 2), blade(3, 4)] }), {
  input: ['p----', { p }],
  hit$:   '-h-h-',
}));

spec('a group is one swing across a gap, and the next play swings afresh', (marbles) =>
  marbles(stage({ hitboxes: [blade(1, 2, { group: 'a' }), blade(3, 4, { group: 'a' })] }), {
    input: ['p----p----', { p }],
    hit$:   '-h----h---',
  }));

spec('overlapping windows land only their strongest blow, unless their groups differ', (marbles) =>
  marbles(stage({ hitboxes: [blade(1, 3), blade(1, 3, { damage: 5 }), blade(4, 6, { group: 'left' }), blade(4, 6, { group: 'right' })] }), {
    input:   ['p-----', { p }],
    damage$: ['-5--(11)-', { 1: { amount: 1 }, 5: { amount: 5 } }],
  }));

spec('each cycle of a loop is a new swing', (marbles) => marbles(stage({ duration: ticks(3), loop: true, hitboxes: [blade(0, 3)] }), {
  input: ['p------', { p }],
  hit$:   'h--h--h',
}));

spec('a hitbox that grows and moves from frame to frame is one swing', (marbles) => marbles(stage({ hitboxes: [
  blade(1, 2, { shape: sphere(5), offset: [20, 0] }),
  blade(2, 3, { shape: box([40, 4]), offset: [30, 0] }),
  blade(3, 4, { shape: box([100, 4]), offset: [50, 0] }),
] }, [hero(), orc(), orc({ id: 'far', position: [100, 0] })]), {
  input: ['p----', { p }],
  hit$:  ['--of-', { o: { target: 'orc' }, f: { target: 'far' } }],
}));

spec('a swing with a limit strikes only its first targets', (marbles) => marbles(stage({}, [hero(), orc(), orc({ id: 'zed', position: [0, 50] })]), {
  input: ['s--', { s: cmd.spawnHitbox({ owner: 'hero', name: 'jab', shape: sphere(60), maxTargets: 1, rehitEvery: ticks(2) }) }],
  hit$:  ['o-o', { o: { target: 'orc' } }],
}));

spec('a hitbox command that cannot apply says why', (marbles) => marbles(stage({}), {
  input: ['aaxnp(kw)', {
    a: cmd.spawnHitbox({ owner: 'hero', id: 'aura', name: 'aura', shape: sphere(1) }), x: cmd.despawnHitbox('hero', 'aura'), n: cmd.despawnHitbox('hero', 'aura'),
    p: cmd.spawnHitbox({ owner: 'hero', name: 'late', shape: sphere(1), play: 7 }), k: cmd.damage({ target: 'hero', amount: 100 }),
    w: cmd.after(ticks(1), cmd.spawnHitbox({ owner: 'hero', name: 'ghost', shape: sphere(1) })),
  }],
  hitboxDespawn$: ['--x----', { x: { reason: 'disabled' } }],
  rejected$:      ['-u-ni-d', { u: { reason: 'id in use' }, n: { reason: 'no such hitbox' }, i: { reason: 'interrupted' }, d: { reason: 'dead' } }],
}));

spec('hurtbox windows duck under a blow and then stick out a limb', (marbles) => marbles(stage({ hurtboxes: [
  { name: 'body', ...during(1, 3), shape: sphere(4), offset: [0, 8] },
  { name: 'arm', ...during(3, 4), shape: sphere(4), offset: [20, 0], multiplier: 2 },
] }), {
  input: ['(ps)-----', { p, s: cmd.spawnHitbox({ owner: 'orc', name: 'beam', shape: box([200, 2]), damage: 1, rehitEvery: ticks(1) }) }],
  hit$:  ['b   --abb', { b: { hurtbox: 'body' }, a: { hurtbox: 'arm', attack: { damage: 2 } } }],
}));

spec('a tag window includes its start and not its end, and goes with an interruption', (marbles) => {
  const world = stage({ windows: [{ tag: 'parry', ...during(1, 3) }] });
  marbles(world, {
    input:                               ['p---p-s', { p, s: cmd.stop('hero') }],
    tag: [tagOf(world, 'hero', 'parry'),  '.==..=.', ON],
  });
});

spec('root motion covers its distance evenly, and waits in a freeze', (marbles) => {
  const world = stage({ motion: [{ ...during(1, 4), move: [6, 0] }] });
  marbles(world, { input: ['p--f----', { p, f: freeze }], x: [xOf(world, 'hero'), '00222466', DIGITS] });
});

spec('a wall stops root motion, however fast', (marbles) => {
  const world = stage({ motion: [{ ...during(0, 2), move: [1000, 0] }] }, [hero(), crate({ position: [20, 0], shape: box([2, 100]) })]);
  marbles(world, { input: ['p---', { p }], x: [xOf(world, 'hero'), '0777', DIGITS], collision$: '-c--' });
});

spec('root motion turns or mirrors with the facing, and repeats in a loop', (marbles) => {
  const lunge = { ...during(0, 2), move: [4, 2] } as const;
  for (const [turn, end] of [['rotate', [-8, -4]], ['mirror', [-8, 4]]] as const) {
    const world = stage({ duration: ticks(2), loop: true, motion: [{ ...lunge, turn }] }, [hero({ facing: [-1, 0] })]);
    marbles(world, { input: ['p----', { p }], x: [xOf(world, 'hero').pipe(map((x) => -x!)), '02468', DIGITS] });
    expect(world.snapshot.get('hero')?.position).toEqual(end.map((part) => expect.closeTo(part)));
  }
});

spec('frames and cancels are there to be read, and change nothing by themselves', (marbles) => {
  const world = stage({ duration: ticks(3), frames: [{ frame: 4, ...during(0, 2) }, { frame: 5, ...during(2, 3) }], cancels: [during(0, 3)] });
  const frame = world.snapshot$.pipe(map((now) => {
    const clip = now.get('hero')?.clip;
    return clip?.definition.frames?.find(({ from, to }) => from <= clip.time && clip.time < to)?.frame ?? 0;
  }));
  marbles(world, { input: ['p---', { p }], frame: [frame, '4450', DIGITS], animationEvent$: 's--e' });
});
