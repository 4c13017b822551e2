import { cmd } from 'rx-combat';
import { map } from 'rxjs';
import { arena, hero } from '../test/fight';
import { spec } from '../test/support/spec';

const ticks = (n: number) => n / 60;
const ring = (add: number, duration?: number) => cmd.modify('hero', 'ring', { stats: { power: { add } }, duration });

spec('a stat reports each change, also when its modifier runs out', (marbles) => marbles(arena([hero({ stats: { power: 10 } })]), {
  input: ['a-a----b-u', { a: ring(5, ticks(3)), b: ring(1), u: cmd.unmodify('hero', 'ring') }],
  stat$: ['u----d-o-d', { u: { entity: 'hero', stat: 'power', previous: 10, value: 15 }, d: { value: 10 }, o: { value: 11 } }],
}));

spec('a derived stat changes with the one that it comes from', (marbles) => marbles(
  arena([hero({ stats: { power: 10, attack: { stat: 'power', times: 2, plus: 1 } } })]), {
  input: ['r   -s', { r: ring(5), s: cmd.set('hero', { stats: { power: 10, attack: 3 } }) }],
  stat$: ['(ap)-b', { a: { stat: 'attack', previous: 21, value: 31 }, p: { stat: 'power' }, b: { stat: 'attack', value: 3 } }],
}));

spec('swapping one amulet for another is one change, and costs no health on the way', (marbles) => {
  const amulet = (key: string, add: number) => cmd.modify('hero', key, { stats: { maxHealth: { add } } });
  const world = arena([hero()]);
  marbles(world, {
    input:  ['a-s-', { a: [amulet('old', 50), cmd.heal({ target: 'hero', amount: 50 })], s: [cmd.unmodify('hero', 'old'), amulet('new', 60)] }],
    stat$:  ['a-b-', { a: { previous: 100, value: 150 }, b: { previous: 150, value: 160 } }],
    health: [world.snapshot$.pipe(map((s) => s.get('hero')!.health)), 'aabb', { a: { current: 150, max: 150 }, b: { current: 150, max: 160 } }],
  });
});

spec('a pool waits for its delay, refills, and says when it is empty or full', (marbles) => {
  const world = arena([hero({ pools: { mana: { max: 3, perSecond: 60, delay: ticks(2) } } })]);
  marbles(world, {
    input: ['s--g---s-s------', { s: cmd.changePool('hero', 'mana', -2), g: cmd.changePool('hero', 'mana', 0) }],
    mana:  [world.snapshot$.pipe(map((s) => s.pool('hero', 'mana')!.current)), '1112333110001233', { 0: 0, 1: 1, 2: 2, 3: 3 }],
    pool$: ['----f----e----f-', { f: { entity: 'hero', pool: 'mana', type: 'full' }, e: { type: 'empty', current: 0, max: 3 } }],
  });
});

spec('rage starts empty, and drains from its delay after it last rose', (marbles) => {
  const world = arena([hero({ pools: { rage: { max: 3, start: 0, perSecond: -60, delay: ticks(2) } } })]);
  marbles(world, {
    input: ['-g------', { g: cmd.changePool('hero', 'rage', 9) }],
    rage:  [world.snapshot$.pipe(map((s) => s.pool('hero', 'rage')!.current)), '03332100', { 0: 0, 1: 1, 2: 2, 3: 3 }],
    pool$: ['-f----e-', { f: { type: 'full' }, e: { type: 'empty' } }],
  });
});

spec('a pool follows its stats from the tick on which they change', (marbles) => {
  const mana = { max: { stat: 'wit' }, perSecond: { stat: 'spirit', times: 60 }, start: 0 };
  const world = arena([hero({ stats: { wit: 9, spirit: 1 }, pools: { mana } })]);
  const change = (stat: string, add: number) => cmd.modify('hero', stat, { stats: { [stat]: { add } } });
  marbles(world, {
    input: ['-s--w-', { s: change('spirit', 1), w: change('wit', -4) }],
    mana:  [world.snapshot$.pipe(map((s) => s.pool('hero', 'mana')!.current)), '124655', { 1: 1, 2: 2, 4: 4, 5: 5, 6: 6 }],
    pool$: ['----f-', { f: { type: 'full', max: 5 } }],
  });
});

spec('a change to a pool that is not there is rejected', (marbles) => marbles(arena([hero()]), {
  input:     ['pg', { p: cmd.changePool('hero', 'mana', 1), g: cmd.changePool('ghost', 'mana', 1) }],
  rejected$: ['pg', { p: { reason: 'no pool' }, g: { reason: 'gone' } }],
}));
