import { filter, map } from 'rxjs';
import { expect } from 'vitest';
import { cmd, defineClip, sphere } from 'rx-combat';
import { arena, hero, orc, slash } from '../test/fight';
import { spec } from '../test/support/spec';

const play = (clip: string) => cmd.play('hero', clip);
const cues = {
  s: { type: 'start' },
  o: { type: 'hitboxEnable', name: 'blade' },
  c: { type: 'hitboxDisable', name: 'blade' },
  m: { type: 'marker' },
  l: { type: 'loop' },
  e: { type: 'end', reason: 'finished' },
  i: { type: 'end', reason: 'interrupted' },
};

spec('a clip starts, opens and closes its window, and ends', (marbles) => {
  marbles(arena([hero()]), {
    input:           ['p--   -----------------', { p: play('slash') }],
    animationEvent$: ['s--(om)-----c--------e-', cues],
  });
});

spec('markers at both ends fire once, inside the start and the end', (marbles) => {
  const markers = [{ name: 'first', at: 0, data: { sound: 'grunt' } }, { name: 'last', at: 0.3 }];
  marbles(arena([hero()], { clips: [{ name: 'shout', duration: 0.3, markers, data: 'loud' }] }), {
    input:           ['p', { p: play('shout') }],
    animationEvent$: ['(Sf)-----------------(ze)--', {
      ...cues,
      S: { type: 'start', clip: 'shout', data: 'loud' },
      f: { name: 'first', data: { sound: 'grunt' } },
      z: { name: 'last' },
    }],
  });
});

const walk = defineClip({ name: 'walk', duration: 0.11, loop: true, markers: [{ name: 'step', at: 0 }] });

spec('a loop carries its remainder over', (marbles) => {
  marbles(arena([hero()], { clips: [walk] }), {
    input:           ['p', { p: play('walk') }],
    animationEvent$: ['(sm)------(lm)------(lm)-----(lm)------(lm)-', cues],
  });
});

spec('a tick that jumps several cycles fires each of them', (marbles) => {
  marbles(arena([hero()], { clips: [walk] }), {
    input:           ['p', { p: cmd.play('hero', walk, { speed: 20 }) }],
    animationEvent$: ['(sm)(lmlmlm)', cues],
  });
});

spec('a time scale of 2 halves a clip', (marbles) => {
  marbles(arena([hero({ timeScale: 2 })]), {
    input:           ['p-   --------', { p: play('slash') }],
    animationEvent$: ['s-(om)--c---e', cues],
    hitboxSpawn$:    ['--h   -------'],
    hitboxDespawn$:  ['---   --x----'],
  });
});

spec('a time scale of 0 freezes a clip, and its blade stays sharp', (marbles) => {
  const world = arena([hero(), orc()]);
  marbles(world, {
    input:          ['p---f--n------t--------------', {
      p: play('slash'),
      f: cmd.set('hero', { timeScale: 0 }),
      n: cmd.spawn(orc({ id: 'newcomer', position: [30, 30] })),
      t: cmd.set('hero', { timeScale: 1 }),
    }],
    hit$:           ['---o---n---------------------', { o: { target: 'orc' }, n: { target: 'newcomer' } }],
    hitboxDespawn$: ['-------------------x---------'],
    cues: [world.animationEvent$.pipe(filter((e) => e.type === 'marker' || e.type === 'end')),
                     '---m------------------------e', cues],
  });
});

spec('stop interrupts the clip and closes its hitbox', (marbles) => {
  marbles(arena([hero()]), {
    input:           ['p---   -x   -', { p: play('slash'), x: cmd.stop('hero') }],
    animationEvent$: ['s--(om)-(ci)-', cues],
    hitboxDespawn$:  ['----   -x   -', { x: { reason: 'interrupted' } }],
  });
});

spec('a stop on the tick that a window would open comes first', (marbles) => {
  marbles(arena([hero()]), {
    input:           ['p--x-x', { p: play('slash'), x: cmd.stop('hero') }],
    animationEvent$: ['s--i--', cues],
    hitboxSpawn$:    ['------'],
  });
});

spec('a rule that replays a clip on its end swings again', (marbles) => {
  const world = arena([hero(), orc()], {
    rules: { again: (rule) => rule.animationEvent$.pipe(filter((e) => e.type === 'end'), map(() => play('slash'))) },
  });
  marbles(world, {
    input: ['p', { p: play('slash') }],
    hit$:  ['---h--------------   ---h'],
    ends:  [world.animationEvent$.pipe(filter((e) => e.type === 'start' || e.type === 'end')),
            's-----------------(es)---', cues],
  });
});

spec('ifPlaying decides what a second play does', (marbles) => {
  marbles(arena([hero()], { clips: [{ name: 'idle', duration: 1 }, { name: 'run', duration: 1 }] }), {
    input: ['pgcCp', {
      p: play('idle'),
      g: cmd.play('hero', 'run', { ifPlaying: 'ignore' }),
      c: cmd.play('hero', 'idle', { ifPlaying: 'continue' }),
      C: cmd.play('hero', 'run', { ifPlaying: 'continue' }),
    }],
    animationEvent$: ['a--(ib)(ia)', { ...cues, a: { type: 'start', clip: 'idle' }, b: { type: 'start', clip: 'run' } }],
  });
});

spec('a clip with no hitboxes spawns none', (marbles) => {
  marbles(arena([hero(), orc()], { clips: [walk] }), { input: ['p', { p: play('walk') }], hitboxSpawn$: '----------' });
});

spec('a clip registered at run time replaces the old one from its next play', (marbles) => {
  const world = arena([hero(), orc()]);
  marbles(world, { input: ['p-', { p: play('slash') }], hit$: '--' });
  world.registerClip({ ...slash, hitboxes: [{ name: 'blade', from: 0, to: 0.1, shape: sphere(60), damage: 1 }] });
  marbles(world, {
    input:   ['---p', { p: play('slash') }],
    damage$: ['-o-n', { o: { amount: 10 }, n: { amount: 1 } }],
  });
  expect(world.snapshot.clips().map(({ name }) => name)).toEqual(['slash']);
});
