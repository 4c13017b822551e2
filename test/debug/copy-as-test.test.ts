// @vitest-environment happy-dom
import fc from 'fast-check';
import { filter, map } from 'rxjs';
import { expect, test, vi } from 'vitest';
import { cmd, createWorld, defineEvent, type Dimensions } from 'rx-combat';
import { playScript, type Scene } from '../../examples/scene';
import { arena, hero, orc, slash } from '../fight';
import * as cast from './cast';
import { usePage } from './dom';
import { mount } from './mount';
import { runCopied } from './run-copied';

usePage();

const OWN_WORLD = { test: { imports: "import { make } from './game';", world: 'make()' } };
const runWith = (make: () => unknown, source: string) => runCopied(source, { './game': { make } });

function duel(ticks: number, options = {}) {
  const make = (foe = orc()) => arena([hero({ data: { gold: 0 } }), foe]);
  const world = make();
  const ui = mount(world, options);
  world.dispatch(cmd.play('hero', 'slash'));
  world.step(ticks);
  return { make, world, ...ui };
}

test('it reads as a spec written by hand, and fails when the game changes', () => {
  const { inspector, make } = duel(6, {
    test: { ...OWN_WORLD.test, runner: 'node:test', title: 'a slash' },
    entity: 'orc',
  });
  const source = inspector.toTest();
  expect(source).toBe(`import { test } from 'node:test';
import { expectMarbles } from 'rx-combat/testing';
import { make } from './game';

test('a slash, ticks 1 to 6, for orc', () => {
  const world = make();
  // prettier-ignore
  expectMarbles(world, {
    input:                                            ['a-----', { a: { type: 'play', id: 'hero', clip: 'slash' } }],
    hit$: [world.entity('orc').hit$,                   '---a--', { a: { source: 'hero', target: 'orc', hurtbox: 'body' } }],
    damage$: [world.entity('orc').damage$,             '---a--', { a: { source: 'hero', damageType: 'physical', target: 'orc', amount: 10, requested: 10 } }],
    death$: [world.entity('orc').death$,               '------'],
    aggro$: [world.entity('orc').aggro$,               'a-----', { a: { entity: 'orc', target: 'hero', previous: null, reason: 'acquired' } }],
    sensorDetect$: [world.entity('orc').sensorDetect$, 'a-----', { a: { owner: 'orc', sensor: 'eyes', entity: 'hero' } }],
  });
});
`);
  expect(runWith(make, source)).toEqual(['a slash, ticks 1 to 6, for orc']);
  expect(() => runWith(() => make(orc({ health: 10 })), source)).toThrow('The marbles do not match');
});

test('a world with the standard rules needs no help, and the range is the one on show', () => {
  const { world, inspector } = duel(60);
  world.dispatch(
    cmd.play('hero', 'slash'),
    cmd.edit<{ gold: number }>('hero', (data) => data.gold++),
    cmd.face('ghost', [0, 1]),
  );
  world.step(10);
  expect(runCopied(inspector.toTest())).toEqual(['the fight, ticks 21 to 70']);
  inspector.scrubTo(0);
  expect(runCopied(inspector.toTest())).toEqual(['the fight, ticks 1 to 49']);
  expect(inspector.toTest()).not.toContain('rules of its own');
});

test('a world with other rules says that the test needs them', () => {
  const changed = arena([hero(), orc()], { rules: { targets: (rule) => rule.think$.pipe(map(() => [])) } });
  for (const world of [cast.skirmish(), changed as never]) {
    const { inspector } = mount(world);
    world.step(5);
    expect(inspector.toTest()).toContain('// This world has rules of its own');
  }
});

test('any range of a fight passes, under any filter', () => {
  const world = cast.skirmish();
  const { inspector } = mount(world, OWN_WORLD);
  world.step(100);
  const entities = fc.constantFrom(undefined, 'hero', 'orc', 'lava', cast.MARKUP, 'nobody');
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 100 }), fc.nat(40), entities, (first, length, entity) => {
      inspector.entity = entity;
      expect(runWith(cast.skirmish, inspector.toTest({ first, last: first + length }))).toHaveLength(1);
    }),
    { seed: 3, numRuns: 30 },
  );
});

const scenes = import.meta.glob<Scene>('../../examples/*/scene.ts', { import: 'scene', eager: true });

test.each(Object.entries(scenes))('the second half of %s passes', (_, scene) => {
  const make = () => createWorld<Dimensions, unknown>(scene.options);
  const world = make();
  const { inspector } = mount(world, OWN_WORLD);
  playScript(scene, world, Math.min(scene.ticks, 400));
  expect(runWith(make, inspector.toTest({ first: world.tick >> 1, last: world.tick }))).toHaveLength(1);
});

test.each([
  "it's",
  '"',
  '`${x}`',
  'two\nlines\r\u2028',
  '\\',
  "\\'",
  '*/ //',
  '__proto__',
  '</script>',
  '\ud800',
  "\nimport { a } from 'b';",
])('the name %j stays a name', (name) => {
  const world = arena([hero({ id: name }), orc()], { clips: [{ ...slash, name }] });
  const { inspector } = mount(world, { entity: name });
  world.dispatch(cmd.play(name, name));
  world.step(2);
  world.dispatch(cmd.emit(defineEvent(name), { entity: name, [name]: { [name]: name } }));
  world.step(5);
  const source = inspector.toTest({ first: 3, last: 7 });
  expect(source).toContain('.on({ kind:');
  expect(runCopied(source)).toEqual([`the fight, ticks 3 to 7, for ${name}`]);
});

test('a rollback leaves no trace, and a jump to another state is repeated', () => {
  const { world, inspector, make } = duel(2, OWN_WORLD);
  const before = world.snapshot;
  world.step(5);
  world.restore(before);
  world.step(3);
  expect(inspector.toTest()).not.toContain('restore');
  const other = make(orc({ health: 3 }));
  other.dispatch(cmd.after(0.05, cmd.play('hero', 'slash')));
  other.step(5);
  world.restore(other.snapshot);
  world.step(5);
  expect(inspector.toTest()).toMatch(/expectMarbles\(.*world\.restore\(savedAtTick5\(\)\).*killer: 'hero'/s);
  expect(runWith(make, inspector.toTest())).toHaveLength(1);
});

test('clips that were registered along the way are registered at the same ticks', () => {
  for (const options of [{}, OWN_WORLD]) {
    const { world, inspector, make } = duel(20, options);
    world.registerClip({ ...slash, hitboxes: [{ ...slash.hitboxes![0]!, from: 0.1 }] });
    world.dispatch(cmd.play('hero', 'slash'));
    world.step(20);
    world.registerClip({ name: 'bow', duration: 1 });
    for (const [first, last] of [
      [1, 40],
      [3, 10],
      [23, 40],
    ] as const) {
      const source = inspector.toTest({ first, last });
      expect([runWith(make, source).length, source.includes('rules of its own')]).toEqual([1, false]);
    }
  }
});

test("a rule's errors are expected, and those of a dispatched recipe are not", () => {
  const fail = (): never => {
    throw new Error('no mana');
  };
  const make = () =>
    arena([hero()], {
      rules: {
        cast: (rule) =>
          rule.tick$.pipe(
            filter(({ tick }) => tick === 2),
            map(fail),
          ),
      },
    });
  const world = make();
  const { inspector } = mount(world, { ...OWN_WORLD, entity: 'hero' });
  world.error$.subscribe();
  world.dispatch(cmd.edit('hero', fail));
  world.step(3);
  expect(inspector.toTest()).toMatch(/error\$: +\['-a-', \{ a: \{ rule: 'cast' \} \}\]/);
  expect(runWith(make, inspector.toTest())).toHaveLength(1);
});

test('a row can have more marbles than there are letters', () => {
  const world = arena([]);
  const { inspector } = mount(world);
  world.dispatch(Array.from({ length: 20_100 }, (_, n) => cmd.emit(defineEvent('n'), { n })));
  world.step();
  expect(runCopied(inspector.toTest())).toEqual(['the fight, tick 1']);
});

test('the button copies it, and shows it even if the clipboard is closed', async () => {
  const { inspector, click, find, details } = duel(10);
  const write = vi
    .spyOn(navigator.clipboard, 'writeText')
    .mockResolvedValueOnce()
    .mockRejectedValueOnce(new Error('denied'));
  click('Copy as test');
  await expect.poll(details).toContain('Copied. It covers ticks 1 to 10.');
  expect([inspector.paused, write.mock.calls]).toEqual([true, [[inspector.toTest()]]]);
  click('Copy as test');
  await expect.poll(details).toContain('copy it from here');
  expect(find<HTMLTextAreaElement>('textarea').value).toBe(inspector.toTest());
});

test('a range outside the history is refused in words', async () => {
  const { world, inspector, click, details } = duel(0);
  click('Copy as test');
  await expect.poll(details).toContain('the history holds no tick yet');
  world.step(5);
  expect(() => inspector.toTest({ first: 8, last: 9 })).toThrow(
    'the range is ticks 8 to 9, but the history holds ticks 1 to 5',
  );
});
