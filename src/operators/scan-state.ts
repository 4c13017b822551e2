import { defer, map, type OperatorFunction } from 'rxjs';
import { callable, flag, object, optional, parseArgument } from '../check';
import { groupFields, groupOf, storesOf, type Clock, type GroupOptions } from './clock';

export interface ScanStateOptions<T> extends GroupOptions<T> {
  /** With a rule's clock: `by` gives an entity's id, and its state goes when it despawns. Default: false. */
  readonly perEntity?: boolean;
}

/**
 * RxJS's `scan`, with state that a restore brings back. Emits each new state.
 *
 *     source$                          -x-(xx)--x
 *     scanState((n) => n + 1, 0, rule) -1-(23)--4
 *
 * @example rule.death$.pipe(scanState((kills) => kills + 1, 0, rule, { key: 'kills', by: (e) => e.killer }))
 */
export function scanState<T, S>(
  reduce: (state: S, value: T) => S,
  seed: S,
  clock: Clock,
  options: ScanStateOptions<T> = {},
): OperatorFunction<T, S> {
  parseArgument('scanState', 'reduce', callable(), reduce);
  const parser = object<ScanStateOptions<T>>({ ...groupFields<T>(), perEntity: optional(flag) });
  const { key, by, perEntity } = parseArgument('scanState', 'options', parser, options);
  const openStore = storesOf<S>('scanState', clock, key, perEntity);
  return (source) =>
    defer(() => {
      const states = openStore();
      return source.pipe(
        map((value) => {
          const group = groupOf(value, by);
          const previous = states.get(group);
          const state = reduce(previous === undefined ? seed : previous, value);
          states.set(group, state);
          return state;
        }),
      );
    });
}
