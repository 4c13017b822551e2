/** Where a stateful operator gets its time from, and where it keeps its state. */
import { isObservable, type Observable } from 'rxjs';
import { callable, mustBe, name, optional, parseArgument, type Fields } from '../check';
import type { RuleContext, TableStore } from '../streams/rule';
import { isInsideRule } from '../streams/rulebook';

/**
 * A `world` or a `rule`. With a world, an operator keeps its state in the subscription, like any RxJS operator.
 * With a rule it keeps JSON state in the snapshot, so that a restore works in mid-cooldown.
 */
export interface Clock {
  readonly tick: number;
  readonly tick$: Observable<{ readonly tick: number }>;
}

export interface KeyOptions {
  /** Names the state within its rule. A rule's clock needs it. */
  readonly key?: string;
}

export interface GroupOptions<T> extends KeyOptions {
  /** Keeps separate state for each result, such as each entity. Default: one state for all. */
  readonly by?: (value: T) => string | number | null;
}

export function groupFields<T>(): Fields<GroupOptions<T>> {
  return { key: optional(name), by: optional(callable()) };
}

export function groupOf<T>(value: T, by: GroupOptions<T>['by']): string {
  return by ? String(by(value)) : '';
}

function isRule(clock: Clock): clock is Clock & Pick<RuleContext, 'name' | 'table'> {
  return 'table' in clock;
}

function localStore<T>(): TableStore<T> {
  const rows = new Map<string, T>();
  return {
    get: (key) => rows.get(key),
    set: (key, row) => void (row === undefined ? rows.delete(key) : rows.set(key, row)),
    entries: () => [...rows],
  };
}

/** Checks a clock at once, and returns what gives each subscription its store. */
export function storesOf<T>(
  operator: string,
  clock: Clock,
  key: string | undefined,
  perEntity = false,
): () => TableStore<T> {
  parseArgument(
    operator,
    'clock',
    () => {
      if (!isObservable(clock?.tick$)) throw mustBe(clock, 'the rule that it is used in, or a world');
    },
    clock,
  );
  if (isRule(clock)) {
    const table = `${clock.name}/${parseArgument(operator, 'options.key', name, key)}`;
    return () => clock.table({ name: table, perEntity });
  }
  return () => {
    if (!isInsideRule(clock)) return localStore();
    throw new Error(
      `${operator}: clock is a world, but this is inside a rule, whose state a restore would then lose. ` +
        `Pass the rule and a key: ${operator}(…, rule, { key: 'name' }).`,
    );
  };
}
