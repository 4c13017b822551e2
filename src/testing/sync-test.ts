/**
 * Finds state that a restore does not bring back. One world runs undisturbed. A twin runs each tick from a save and
 * from a snapshot, and then rolls back several ticks and runs those again. It must do the same every time.
 *
 * A restore resets what a rule keeps in its pipe, which one tick shows. It leaves a variable outside the pipe as it is,
 * and that shows only when a tick from before the variable changed runs again.
 */
import { callable, integerFrom, object, optional, parseArgument } from '../check';
import type { Dimensions } from '../geometry/vector';
import type { Commands, Snapshot } from '../world';
import { worldOptions, type WorldOptions } from '../world-options';
import { assertSameRun } from './same-run';
import { watchWorld, type Run } from './watched-world';

export interface SyncTestOptions<D extends Dimensions = Dimensions, Data = unknown> {
  /** How many ticks to run. Hidden state shows only once it matters, so play through every rule. */
  readonly ticks: number;
  /** The commands for the tick after this snapshot. It is called once a tick. Default: none. */
  script?(snapshot: Snapshot<D, Data>): Commands<D, Data>;
  /** The longest rollback to try: a session's `maxPredictionTicks`. A longer one finds more, and takes longer. Default: 8. */
  readonly rollbackTicks?: number;
}

/** A tick that may be rolled back. */
interface PastTick {
  readonly expected: Run;
  /** The twin, at the end of the tick before. */
  start: Snapshot;
}

/**
 * How far to roll back after a tick: the whole way, and then each shorter way in turn. One length alone would miss a
 * variable that repeats at that interval.
 */
function rollbackLengths(tick: number, longest: number): number[] {
  if (longest <= 2) return longest === 2 ? [2] : [];
  return [longest, 2 + (tick % (longest - 2))];
}

const syncTestOptions = object<SyncTestOptions>({
  ticks: integerFrom(1),
  script: optional(callable()),
  rollbackTicks: optional(integerFrom(1)),
});

/**
 * Checks that a game survives saves and rollbacks, by loading a save before every tick and rolling back after it.
 * It works in any test runner.
 *
 * @param world - What `createWorld` takes.
 * @throws On the first tick that a restore changes, naming the rule, behaviour or stage and the fields that differ.
 * @example syncTest(options, { ticks: 600, script: ({ tick }) => (tick % 30 ? [] : cmd.play('hero', 'slash')) })
 */
export function syncTest<D extends Dimensions, Data = unknown>(
  world: WorldOptions<D, Data>,
  options: SyncTestOptions<NoInfer<D>, NoInfer<Data>>,
): void {
  const checked = parseArgument('syncTest', 'world', worldOptions, world);
  const { ticks, script, rollbackTicks = 8 } = parseArgument('syncTest', 'options', syncTestOptions, options);
  const [original, stepOriginal] = watchWorld(checked);
  const [twin, stepTwin] = watchWorld(checked);
  /** Oldest first. */
  const past: PastTick[] = [];
  const rollBack = (undone: readonly PastTick[]): void => {
    const { start } = undone[0]!;
    const note = `This was in a rollback from tick ${twin.tick} to tick ${start.tick}.`;
    twin.restore(start);
    for (const tick of undone) {
      tick.start = twin.snapshot;
      assertSameRun(tick.expected, stepTwin(tick.expected.commands), note);
    }
  };
  try {
    while (original.tick < ticks) {
      const before = original.snapshot;
      const commands = script?.(before) ?? [];
      const expected = stepOriginal(commands);
      twin.restore(original.save(before));
      const start = twin.snapshot;
      assertSameRun(expected, stepTwin(commands));
      twin.restore(start);
      assertSameRun(expected, stepTwin(commands));
      if (past.push({ expected, start }) > rollbackTicks) past.shift();
      for (const length of rollbackLengths(twin.tick, past.length)) rollBack(past.slice(-length));
    }
  } finally {
    original.dispose();
    twin.dispose();
  }
}
