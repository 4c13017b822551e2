import { expect, test } from 'vitest';
import { cmd, inFaction, markers, withTag } from 'rx-combat';
import { arena, ball, crate, hero, orc, zone } from '../test/fight';
import { spec } from '../test/support/spec';

const hurt = (target: string, source: string) => cmd.damage({ target, source, amount: 1 });

spec('withTag and inFaction ask about the subject of an event, or about a named field', (marbles) => {
  const world = arena([hero({ tags: ['player'] }), orc()]);
  marbles(world, {
    input:  ['hon', { h: hurt('hero', 'orc'), o: hurt('orc', 'hero'), n: hurt('orc', 'nobody') }],
    player: [world.damage$.pipe(withTag('player')),           'd--'],
    by:     [world.damage$.pipe(withTag('player', 'source')), '-d-'],
    orcs:   [world.damage$.pipe(inFaction('orcs')),           '-dd'],
    byOrcs: [world.damage$.pipe(inFaction('orcs', 'source')), 'd--'],
    ticks:  [world.tick$.pipe(withTag('player')),             '---'],
  });
});

spec('the subject is the entity, either side of a collision, or the owner', (marbles) => {
  const world = arena([ball({ tags: ['round'], velocity: [1200, 0] }), crate({ tags: ['wood'] }), zone({ tags: ['hot'] })]);
  marbles(world, {
    input: ['p---', { p: cmd.play('ball', 'slash') }],
    round: [world.triggerEnter$.pipe(withTag('round')), '-e--'],
    hot:   [world.triggerEnter$.pipe(withTag('hot')),   '----'],
    a:     [world.collision$.pipe(withTag('round')),    '-c--'],
    b:     [world.collision$.pipe(withTag('wood')),     '-c--'],
    owner: [world.hitboxSpawn$.pipe(withTag('round')),  '---s'],
  });
});

spec('they still know an entity on the tick that it despawns', (marbles) => {
  const world = arena([ball({ tags: ['round'], position: [50, 0] }), zone(), hero()]);
  marbles(world, {
    input: ['-d', { d: [cmd.despawn('ball'), cmd.despawn('hero')] }],
    exits: [world.triggerExit$.pipe(withTag('round')), '-x'],
  });
});

spec('markers keeps those of one name, or all', (marbles) => {
  const world = arena([hero()]);
  marbles(world, {
    input:  ['p----', { p: cmd.play('hero', 'slash') }],
    all:    [world.animationEvent$.pipe(markers()),         '---m-'],
    whoosh: [world.animationEvent$.pipe(markers('whoosh')), '---m-'],
    blade:  [world.animationEvent$.pipe(markers('blade')),  '-----'],
  });
});

test('their arguments are checked', () => {
  expect(() => withTag(['a'])).toThrow('withTag: tag is ["a"] but must be a string that is not empty.');
  expect(() => withTag('a', 1)).toThrow('withTag: field is 1');
  expect(() => inFaction('')).toThrow('inFaction: faction is ""');
  expect(() => inFaction('a', 1)).toThrow('inFaction: field is 1');
  expect(() => markers(1)).toThrow('markers: name is 1');
});
