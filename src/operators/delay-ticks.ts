import { identity, Observable, tap, type MonoTypeOperatorFunction } from 'rxjs';
import { integerFrom, name, object, optional, parseArgument } from '../check';
import type { Snapshot } from '../world';
import { seal } from '../world/kernel/events';
import { storesOf, type Clock, type KeyOptions } from './clock';

/** The row of a tick counts the values that are due on it. Each value has a row of its own. */
type Row<T> = number | { readonly value: T; readonly isEvent: boolean };

function hasSnapshot(value: unknown): value is { readonly snapshot: Snapshot } {
  return typeof value === 'object' && value !== null && 'snapshot' in value;
}

/**
 * Puts each value off until the `tick$` that is `ticks` ticks later, keeping their order.
 * With a rule's clock the values must be JSON, and an event comes back with the `snapshot` of the tick it arrives on.
 *
 *     source$               a-(bc)----
 *     delayTicks(3, rule)   ---a-(bc)-
 *
 * @example rule.death$.pipe(delayTicks(120, rule, { key: 'corpse' }), map((e) => cmd.despawn(e.entity)))
 */
export function delayTicks<T>(ticks: number, clock: Clock, options: KeyOptions = {}): MonoTypeOperatorFunction<T> {
  parseArgument('delayTicks', 'ticks', integerFrom(0), ticks);
  const { key } = parseArgument('delayTicks', 'options', object<KeyOptions>({ key: optional(name) }), options);
  const openStore = storesOf<Row<T>>('delayTicks', clock, key);
  if (ticks === 0) return identity;

  return (source) =>
    new Observable<T>((subscriber) => {
      const waiting = openStore();
      const countAt = (tick: number): number => (waiting.get(`${tick}`) as number | undefined) ?? 0;
      let isSourceDone = false;
      const completeIfDone = (): void => {
        if (isSourceDone && waiting.entries().length === 0) subscriber.complete();
      };

      const release = (now: { readonly tick: number }): void => {
        for (let i = 0, count = countAt(now.tick); i < count; i++) {
          const { value, isEvent } = waiting.get(`${now.tick}/${i}`) as Exclude<Row<T>, number>;
          waiting.set(`${now.tick}/${i}`, undefined);
          const lostSnapshot = isEvent && !hasSnapshot(value) && hasSnapshot(now);
          subscriber.next(lostSnapshot ? seal({ ...(value as T & object) }, now.snapshot) : value);
        }
        waiting.set(`${now.tick}`, undefined);
        completeIfDone();
      };
      const error = (thrown: unknown): void => subscriber.error(thrown);
      subscriber.add(clock.tick$.pipe(tap(release)).subscribe({ error, complete: () => subscriber.complete() }));

      const hold = (value: T): void => {
        const due = clock.tick + ticks;
        waiting.set(`${due}/${countAt(due)}`, { value, isEvent: hasSnapshot(value) });
        waiting.set(`${due}`, countAt(due) + 1);
      };
      return source.pipe(tap(hold)).subscribe({
        error,
        complete() {
          isSourceDone = true;
          completeIfDone();
        },
      });
    });
}
