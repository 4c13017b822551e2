import { map } from 'rxjs';
import { expect, test } from 'vitest';
import { cmd, defineEvent, defineState, defineTable } from 'rx-combat';
import { arena, collect, hero, orc } from '../test/fight';
import { spec } from '../test/support/spec';

const hurt = (target: string, source?: string) => cmd.damage({ target, source, amount: 1 });

spec('an entity hears the events that name it, once each', (marbles) => {
  const world = arena([hero(), orc({ sensors: {}, threat: undefined }), orc({ id: 'imp', position: [500, 0], threat: undefined })]);
  marbles(world, {
    input: ['abcd', { a: hurt('orc', 'hero'), b: hurt('imp', 'orc'), c: hurt('hero', 'hero'), d: cmd.revive('imp') }],
    hero:  [world.entity('hero').damage$, 'd-d-'],
    orc:   [world.entity('orc').damage$,  'dd--'],
    imp:   [world.entity('imp').events$,  '-d-r', { d: { kind: 'damage' }, r: { kind: 'rejected' } }],
  });
});

spec('the streams of an entity outlive it', (marbles) => {
  const world = arena([hero()]);
  marbles(world, {
    input: ['xsd', { x: cmd.despawn('hero'), s: cmd.spawn(hero()), d: hurt('hero') }],
    hero:  [world.entity('hero').damage$, '--d'],
  });
});

test('ids that objects have fields for are ordinary text', () => {
  const ids = ['__proto__', 'constructor', 'toString'];
  const world = arena(ids.map((id) => ({ id, health: 5 })));
  const heard = ids.map((id) => collect(world.entity(id).damage$));
  world.dispatch(ids.map((id) => hurt(id)));
  world.step();
  expect(heard.map((events) => events.map(({ target }) => target))).toEqual(ids.map((id) => [id]));
});

test('one subscriber leaving does not take the others of that entity with it', () => {
  const world = arena([hero()]);
  const leaver = world.entity('hero').damage$.subscribe();
  const heard = collect(world.entity('hero').damage$);
  leaver.unsubscribe();
  world.dispatch(hurt('hero'));
  world.step();
  expect(heard).toHaveLength(1);
});

const looted = defineEvent<{ entity: string; gold: number }>('looted');
const purse = defineState('purse', 100);
const hauls = defineTable<number>('hauls', { perEntity: true });

spec('a game adds events and state of its own', (marbles) => {
  const world = arena([hero(), orc({ health: 1 })], {
    rules: {
      drop: (rule) => rule.death$.pipe(map((e) => cmd.emit(looted, { entity: e.killer!, gold: 7 }))),
      bank: (rule) => rule.on(looted).pipe(map((e) => cmd.setState(purse, e.snapshot.state(purse) + e.gold))),
    },
  });
  marbles(world, {
    input: ['-k-', { k: hurt('orc', 'hero') }],
    all:   [world.on(looted),                '-l-', { l: { kind: 'looted', tick: 2, gold: 7, cause: { rule: 'drop' } } }],
    hero:  [world.entity('hero').on(looted), '-l-'],
    orc:   [world.entity('orc').on(looted),  '---'],
    purse: [world.snapshot$.pipe(map((s) => s.state(purse))), 'abb', { a: 100, b: 107 }],
  });
});

spec('through rule.state each event sees what the one before it wrote', (marbles) => {
  const world = arena([], {
    rules: {
      bank: (rule) => rule.on(looted).pipe(map((e) => (rule.state(purse).set(rule.state(purse).get() + e.gold), []))),
    },
  });
  marbles(world, {
    input: ['(ll)l', { l: cmd.emit(looted, { entity: 'hero', gold: 1 }) }],
    purse: [world.snapshot$.pipe(map((s) => s.state(purse))), 'ab', { a: 102, b: 103 }],
  });
});

spec('the rows of a per-entity table go with their entities', (marbles) => {
  const world = arena([hero(), orc()]);
  marbles(world, {
    input: ['sdx', {
      s: ['orc', 'hero', 'nobody'].map((id) => cmd.setRow(hauls, id, 3)),
      d: cmd.despawn('hero'),
      x: cmd.setRow(hauls, 'orc', undefined),
    }],
    rows: [world.snapshot$.pipe(map((s) => s.rows(hauls))), 'abc', { a: [['hero', 3], ['orc', 3]], b: [['orc', 3]], c: [] }],
  });
});
