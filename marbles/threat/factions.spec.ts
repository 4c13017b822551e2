import { cmd, sphere } from 'rx-combat';
import { arena, hero, orc } from '../../test/fight';
import { spec } from '../../test/support/spec';

const s = cmd.hitscan({ source: 'hero', origin: [0, 0], direction: [1, 0], damage: 1 });
const w = cmd.spawnHitbox({ owner: 'hero', name: 'spin', shape: sphere(60), damage: 1, duration: 0 });
const target = { h: { target: 'hero' }, 0: { target: null } };

spec('allied factions neither hit nor target each other', (marbles) => marbles(arena([hero(), orc()], { alliances: [['players', 'elves', 'orcs']] }), {
  input:  ['sw', { s, w }],
  hit$:    '--',
  aggro$:  '--',
}));

spec('an ally of an ally is no ally', (marbles) => marbles(arena([hero(), orc()], { alliances: [['players', 'elves'], ['elves', 'orcs']] }), {
  input:  ['sw', { s, w }],
  hit$:    'hh',
  aggro$: ['h-', target],
}));

spec('peace clears the tables, and war fills them again with those in sight', (marbles) => marbles(arena([hero(), orc()]), {
  input:  ['sps-w-', { s, p: cmd.setAlliance('players', 'orcs', true), w: cmd.setAlliance('orcs', 'players', false) }],
  hit$:    'h-----',
  aggro$: ['h0--h-', target],
}));

spec('one who changes sides in plain sight is forgiven, and minded again', (marbles) => marbles(arena([hero(), orc()]), {
  input:  ['-o-p-', { o: cmd.set('hero', { faction: 'orcs' }), p: cmd.set('hero', { faction: 'players' }) }],
  aggro$: ['h0-h-', target],
}));

spec('friendly fire lets blows land on allies, but never on their owner, and makes no threat', (marbles) => marbles(arena([hero(), orc({ faction: 'players' })]), {
  input:   ['s(fs)w(ns)', { s, w, f: cmd.setFriendlyFire(true), n: cmd.setFriendlyFire(false) }],
  damage$: ['-o   o-', { o: { target: 'orc' } }],
  aggro$:   '-',
}));
