/** The operators are ordinary RxJS operators: here they run with no world at all, one frame a tick. */
import { debounceTime, interval, map, take } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { expect, test } from 'vitest';
import { delayTicks, markers, scanState, throttleTicks, toDamage, toHitboxes } from 'rx-combat';

function virtually(run: (helpers: Parameters<Parameters<TestScheduler['run']>[0]>[0], clock) => void) {
  const scheduler = new TestScheduler((actual, expected) => expect(actual).toEqual(expected));
  const clock = {
    get tick() {
      return scheduler.now();
    },
    tick$: interval(1).pipe(take(20), map(() => ({ tick: scheduler.now() }))),
  };
  scheduler.run((helpers) => run(helpers, clock));
}

test('toDamage mixes with the time operators of RxJS', () => {
  virtually(({ cold, expectObservable }) => {
    const h = { source: 'hero', target: 'orc', attack: { damage: 10, damageType: 'fire', tags: [] } };
    const hit$ = cold('-hh----h---|', { h });
    expectObservable(hit$.pipe(toDamage(), map((c) => c.amount), debounceTime(2))).toBe('----d----d-|', { d: 10 });
  });
});

test('the stateful operators take any clock', () => {
  virtually(({ cold, expectObservable }, clock) => {
    const source = cold('-abc-d|');
    expectObservable(source.pipe(throttleTicks(3, clock))).toBe('-a---d|');
    expectObservable(source.pipe(delayTicks(2, clock))).toBe('---abc-(d|)');
    expectObservable(source.pipe(scanState((all, x) => all + x, '', clock))).toBe('-abc-d|', { a: 'a', b: 'ab', c: 'abc', d: 'abcd' });
  });
});

test('they pass on empty, never, an error and an unsubscription', () => {
  virtually(({ cold, expectObservable, expectSubscriptions }, clock) => {
    for (const operator of [toHitboxes(), markers(), throttleTicks(2, clock), delayTicks(2, clock), scanState(Math.max, 0, clock)]) {
      for (const diagram of ['|', '--#']) expectObservable(cold(diagram).pipe(operator)).toBe(diagram);
      const never = cold('-');
      expectObservable(never.pipe(operator), '^--!').toBe('-');
      expectSubscriptions(never.subscriptions).toBe('^--!');
    }
  });
});
