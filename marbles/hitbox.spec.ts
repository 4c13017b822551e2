import { map } from 'rxjs';
import { expect } from 'vitest';
import { box, cmd, defineClip, eightWay, markers, sphere, standardRules, type Placement, type Vec } from 'rx-combat';
import { arena, hero, orc } from '../test/fight';
import { spec } from '../test/support/spec';

const p = cmd.play('hero', 'slash');

spec('a hitbox is open for its window', (marbles) => {
  marbles(arena([hero()]), {
    input:          ['p---------', { p }],
    hitboxSpawn$:   ['---s------', { s: { owner: 'hero', name: 'blade', position: [24, 0] } }],
    hitboxDespawn$: ['---------x', { x: { owner: 'hero', name: 'blade', reason: 'disabled' } }],
  });
});

const placements: [string, Omit<Placement<2>, 'shape'>, facing: Vec<2>, position: Vec<2>][] = [
  ['turns with its owner', { offset: [24, 5] }, [0, 1], [-5, 24]],
  ['turns right round', { offset: [24, 5] }, [-1, 0], [-24, -5]],
  ['mirrors without turning', { offset: [24, 5], turn: 'mirror' }, [-1, 1], [-24, 5]],
  ['snaps to the south of an 8-way table', { offsets: eightWay(24) }, [0.2, 1], [0, 24]],
  ['snaps to the north-west', { offsets: eightWay(24) }, [-1, -0.8], [-24 * Math.SQRT1_2, -24 * Math.SQRT1_2]],
];
for (const [how, placement, facing, position] of placements) {
  spec(`a hitbox ${how}`, (marbles) => {
    marbles(arena([hero({ facing })]), {
      input:        ['o', { o: cmd.spawnHitbox({ owner: 'hero', name: 'fist', shape: box([4, 4]), ...placement }) }],
      hitboxSpawn$: ['s', { s: { position } }],
    });
  });
}

for (const [reason, end] of [
  ['died', cmd.damage({ target: 'hero', amount: 100 })],
  ['despawned', cmd.despawn('hero')],
  ['interrupted', p],
] as const) {
  spec(`a hitbox goes with its play: ${reason}`, (marbles) => {
    marbles(arena([hero()]), {
      input:          ['p----e--', { p, e: end }],
      hitboxSpawn$:   ['---s----'],
      hitboxDespawn$: ['-----x--', { x: { reason } }],
    });
  });
}

for (const first of [true, false]) {
  spec(`a stop in answer to a marker leaves no hitbox, from a rule ${first ? 'before' : 'after'} toHitboxes`, (marbles) => {
    const feint = (rule) => rule.animationEvent$.pipe(markers('whoosh'), map(() => cmd.stop('hero')));
    const open = standardRules.hitboxes;
    const world = arena([hero(), orc()], { rules: { hitboxes: false, ...(first ? { feint, open } : { open, feint }) } });
    marbles(world, { input: ['p---', { p }], hit$: '----' });
    expect(world.snapshot.hitboxes()).toEqual([]);
  });
}

spec('a clip that passes within a tick still hits once', (marbles) => {
  marbles(arena([hero({ timeScale: 20 }), orc()]), {
    input:          ['p--', { p }],
    hitboxSpawn$:   ['-s-'],
    hit$:           ['-h-'],
    hitboxDespawn$: ['-x-'],
  });
});

spec('a window between two ticks hits on the later', (marbles) => {
  const jab = defineClip({ name: 'jab', duration: 0.1, hitboxes: [{ name: 'fist', from: 0.02, to: 0.03, shape: sphere(60) }] });
  marbles(arena([hero(), orc()], { clips: [jab] }), { input: ['p---', { p: cmd.play('hero', jab) }], hit$: '--h-' });
});

spec('a hitbox of its own lasts for its duration, or until it is despawned', (marbles) => {
  const open = (name: string, duration?: number) => cmd.spawnHitbox({ owner: 'hero', name, shape: sphere(9), duration });
  marbles(arena([hero()]), {
    input:          ['o----c', { o: [open('flash', 0), open('burst', 0.05), open('aura')], c: cmd.despawnHitbox('hero', 'aura') }],
    hitboxDespawn$: ['f--b-a', { f: { name: 'flash' }, b: { name: 'burst', reason: 'finished' }, a: { name: 'aura' } }],
  });
});
