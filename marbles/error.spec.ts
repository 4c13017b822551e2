import { filter, map, NEVER, of, Subject, throwError } from 'rxjs';
import { expect, test, vi } from 'vitest';
import { block, cmd, defineTable, type Rule } from 'rx-combat';
import { arena, collect, hero, orc } from '../test/fight';
import { spec } from '../test/support/spec';

const p = cmd.play('hero', 'slash');
const flaky: Rule<2> = (rule) =>
  rule.tick$.pipe(
    map(({ tick }) => {
      if (tick >= 2 && tick <= 4) throw new Error(`oops ${tick}`);
      return cmd.heal({ target: 'hero', amount: 1 });
    }),
  );

spec('a rule that throws is named, resubscribed, and stops no other', (marbles) => {
  marbles(arena([hero(), orc()], { rules: { flaky } }), {
    input:  ['p----', { p }],
    error$: ['-eee-', { e: { rule: 'flaky', error: expect.any(Error) } }],
    heal$:  ['h---h'],
    hit$:   ['---h-'],
  });
});

test('with nobody on error$ itself, step finishes its ticks and then throws the first', () => {
  const world = arena([hero(), orc()], { rules: { flaky } });
  const events = collect(world.events$);
  expect(() => world.step(10)).toThrow('oops 2');
  expect(world.tick).toBe(10);
  expect(events.filter(({ kind }) => kind === 'error')).toHaveLength(3);
  expect(() => world.step()).not.toThrow();
});

spec('a rule can listen for errors and answer them', (marbles) => {
  const world = arena([hero()], { rules: { flaky, report: (rule) => rule.error$.pipe(map(() => cmd.spawn({}))) } });
  marbles(world, { spawn$: '-sss-' });
});

spec('a bad command from a rule is an error, and those emitted with it are dropped', (marbles) => {
  const sloppy = (rule) => rule.tick$.pipe(map(() => [cmd.despawn('hero'), cmd.teleport('hero', [0, 0, 0])]));
  marbles(arena([hero()], { rules: { sloppy } }), {
    error$:   ['ee', { e: { rule: 'sloppy', error: { message: expect.stringMatching(/^sloppy: command.position is \[0, 0, 0\]/) } } }],
    despawn$: ['--'],
  });
});

spec('a stage that throws or returns nonsense is named, and the attempt goes on', (marbles) => {
  const world = arena([hero(), orc()], {
    resolve: { hit: { blunt: () => block('') }, damage: { drain: (damage) => ({ ...damage, amount: NaN }) } },
  });
  marbles(world, {
    input:   ['p---', { p }],
    error$:  ['---(hd)', { h: { rule: 'resolve.hit.blunt' }, d: { rule: 'resolve.damage.drain' } }],
    damage$: ['---d', { d: { amount: 10 } }],
  });
});

test('a rule that emits outside a tick is an error', () => {
  const button = new Subject<void>();
  const world = arena([hero()], { rules: { impatient: () => button.pipe(map(() => p)) } });
  const errors = collect(world.error$);
  button.next();
  expect(errors).toMatchObject([{ rule: 'impatient', error: { message: expect.stringMatching(/emitted outside a tick/) } }]);
  world.step();
  expect(world.snapshot.get('hero')?.clip).toBeUndefined();
});

test('a rule that cannot start makes createWorld throw', () => {
  expect(() => arena([], { rules: { eager: () => of(p) } })).toThrow('rule "eager": it emitted outside a tick');
  expect(() => arena([], { rules: { empty: () => undefined } })).toThrow(
    'rule "empty": it returned undefined but must return an Observable of commands.',
  );
});

test('a rule that cannot start again is tried once a tick', () => {
  const fragile: Rule<2> = (rule) =>
    rule.tick === 0 || rule.tick > 2
      ? flaky(rule).pipe(filter(() => rule.tick > 4))
      : throwError(() => new Error('not now'));
  const world = arena([hero()], { rules: { fragile } });
  const [errors, heals] = [collect(world.error$), collect(world.heal$)];
  world.step(5);
  expect(errors.map(({ error }) => (error as Error).message)).toEqual(['oops 2', 'not now', 'not now', 'oops 4']);
  expect(heals.map(({ tick }) => tick)).toEqual([5]);
});

test('a listener that has left no longer keeps errors from being thrown', () => {
  const world = arena([hero()], { rules: { flaky } });
  world.error$.subscribe().unsubscribe();
  world.entity('hero').error$.subscribe().unsubscribe();
  expect(() => world.step(2)).toThrow('oops 2');
});

test('a loop through several rules names them all, and no rule that merely answers it', () => {
  const on = (stream: 'heal$' | 'damage$', answer): Rule<2> => (rule) => rule[stream].pipe(map(() => answer));
  const [hurt, mend] = [cmd.damage({ target: 'hero', amount: 1 }), cmd.heal({ target: 'hero', amount: 1 })];
  const world = arena([hero()], { rules: { wound: on('heal$', hurt), cheer: on('heal$', cmd.halt('hero')), mend: on('damage$', mend) } });
  const errors = collect(world.error$);
  world.dispatch(hurt);
  world.step();
  expect(errors).toMatchObject([{ rule: 'mend, wound' }]);
});

spec('a rule that fails at every error it hears cannot hold the tick up', (marbles) => {
  const panic = (rule) => rule.error$.pipe(map(() => cmd.despawn('')));
  marbles(arena([hero()], { rules: { flaky, panic } }), { error$: [`-(${'e'.repeat(33)})`], tick$: 'tt' });
});

test('a rule that writes state outside a tick, or under a bad key, is told so', () => {
  const table = defineTable('notes');
  expect(() => arena([], { rules: { a: (rule) => (rule.table(table).set('k', 1), NEVER) } })).toThrow(
    'rule "a": it wrote state outside a tick. Start from one of the rule\'s streams, and wait with delayTicks or cmd.after rather than a timer.',
  );
  const careless = (rule) => rule.tick$.pipe(map(() => rule.table(table).set(7, 1)));
  expect(() => arena([], { rules: { careless } }).step()).toThrow('careless: key is 7 but must be a string.');
});

test('a world that cannot start frees its physics', () => {
  const dispose = vi.fn();
  expect(() => arena([], { physics: () => ({ setBody() {}, step() {}, dispose }), rules: { eager: () => of(p) } })).toThrow();
  expect(dispose).toHaveBeenCalledOnce();
});
