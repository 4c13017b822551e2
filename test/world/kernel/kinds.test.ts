/** Entities of one kind share their traits, and a reused id or slot must not pass for the entity that had it before. */
import { expect, test } from 'vitest';
import { box, cmd, sphere } from 'rx-combat';
import { arena, ball, collect, hero, orc } from '../../fight';

test('entities of one kind share their parts, and those that differ in anything do not', () => {
  const [eyes, ears] = [{ shape: sphere(9) }, { shape: sphere(4) }];
  const kinds = [
    { sensors: { eyes, ears } },
    { sensors: { ears, eyes } },
    { sensors: { eyes } },
    { sensors: { eyes: { ...eyes, mask: [] } } },
    { tags: ['a'] },
    { tags: ['a', 'b'] },
    { tags: ['b', 'a'] },
    { threat: {} },
    ...Array.from({ length: 40 }, (_, i) => ({ shape: box([1, i + 1]) })),
  ];
  const { snapshot } = arena(
    kinds.flatMap((kind, i) => ['a', 'b'].map((copy) => ({ id: `${100 + i}${copy}`, ...kind }))),
  );
  for (const [i, kind] of kinds.entries()) {
    const [[field, value]] = Object.entries(kind);
    expect(JSON.stringify(snapshot.get(`${100 + i}a`)[field])).toBe(JSON.stringify(value));
    expect(snapshot.get(`${100 + i}b`)[field]).toBe(snapshot.get(`${100 + i}a`)[field]);
  }
});

test('a change to one leaves the others of its kind alone', () => {
  const world = arena([orc({ id: 'a' }), orc({ id: 'b', position: [0, 99] })]);
  const before = world.snapshot;
  world.dispatch(cmd.set('a', { faction: 'players' }), cmd.setSensor('a', 'eyes', { enabled: false }));
  world.step();
  expect(world.snapshot.get('b')).toEqual(before.get('b'));
  const changed = world.snapshot;
  world.dispatch(cmd.set('b', { home: [1, 2] }));
  world.step();
  expect(world.snapshot.changedSince(changed)).toEqual(['b']);
  expect(['a', 'b'].map((id) => world.snapshot.get(id).home)).toEqual([
    [50, 0],
    [1, 2],
  ]);
});

test('one that is spawned again just as it was counts as changed', () => {
  const world = arena([]);
  const spawn = cmd.spawn(ball());
  const after = (command) => (world.dispatch(command), world.step(), world.snapshot);
  const first = after(spawn);
  after(cmd.despawn('ball'));
  expect(after(spawn).changedSince(first)).toEqual(['ball']);
});

test('a chase follows an id to its new entity, and never a stranger in its old place', () => {
  const world = arena([hero({ speed: 60 }), ball({ position: [500, 0] })]);
  const ends = collect(world.moveEnd$);
  world.dispatch(cmd.moveTo('hero', 'ball'));
  world.step();
  world.dispatch(cmd.despawn('ball'), cmd.spawn(ball({ position: [1, 500] })));
  world.step();
  expect(world.snapshot.get('hero').velocity).toEqual([0, 60]);
  world.dispatch(cmd.spawn(ball({ id: 'stranger', position: [-500, 0] })), cmd.despawn('ball'));
  world.step();
  expect(ends).toMatchObject([{ tick: 3, reason: 'lost' }]);
});

test('worlds that keep one id in different places each find their own', () => {
  const [small, large] = [arena([orc()]), arena([ball(), hero(), orc({ health: 7 })])];
  const healths = [small, large, small, large].map(({ snapshot }) => snapshot.get('orc').health.max);
  expect(healths).toEqual([30, 7, 30, 7]);
  expect(small.snapshot.has('ball') || small.snapshot.has('hero')).toBe(false);
});
