import { defer, filter, finalize, type MonoTypeOperatorFunction } from 'rxjs';
import { integerFrom, object, parseArgument } from '../check';
import { groupFields, groupOf, storesOf, type Clock, type GroupOptions } from './clock';

/** Cooldowns that have run out are forgotten once in this many ticks. */
const SWEEP_TICKS = 64;

/**
 * Lets a value through, then drops the others for `ticks` ticks.
 *
 *     source$                  xxxx--x-xx
 *     throttleTicks(3, rule)   x--x--x--x
 *
 * @example rule.triggerStay$.pipe(throttleTicks(30, rule, { key: 'burn', by: (e) => e.entity }))
 */
export function throttleTicks<T>(
  ticks: number,
  clock: Clock,
  options: GroupOptions<T> = {},
): MonoTypeOperatorFunction<T> {
  parseArgument('throttleTicks', 'ticks', integerFrom(0), ticks);
  const { key, by } = parseArgument('throttleTicks', 'options', object(groupFields<T>()), options);
  const openStore = storesOf<number>('throttleTicks', clock, key);
  // A restore can put a world's clock back before the last value, which then has not happened.
  const isCooling = (last: number | undefined): boolean =>
    last !== undefined && last <= clock.tick && clock.tick < last + ticks;

  return (source) =>
    defer(() => {
      const lastPassed = openStore();
      const sweeper = clock.tick$.subscribe(({ tick }) => {
        if (tick % SWEEP_TICKS !== 0) return;
        for (const [group, last] of lastPassed.entries()) if (!isCooling(last)) lastPassed.set(group, undefined);
      });
      return source.pipe(
        filter((value) => {
          const group = groupOf(value, by);
          if (isCooling(lastPassed.get(group))) return false;
          lastPassed.set(group, clock.tick);
          return true;
        }),
        finalize(() => sweeper.unsubscribe()),
      );
    });
}
