/**
 * Finds state that a restore does not bring back. One world runs undisturbed. A twin is restored before every tick,
 * from a save and then from a snapshot, and must do the same both times.
 */
import { isObservable, map, merge, type Observable } from 'rxjs';
import { callable, integerFrom, object, optional, parseArgument, show } from '../check';
import { createWorld, type World } from '../create-world';
import type { Dimensions } from '../geometry/vector';
import type { Rule, RuleContext } from '../streams/rule';
import { cmd, diffSnapshots, type Command, type Commands, type Snapshot } from '../world';
import { worldOptions, type WorldOptions } from '../world-options';

export interface SyncTestOptions<D extends Dimensions = Dimensions, Data = unknown> {
  /** How many ticks to run. Hidden state shows only once it matters, so play through every rule. */
  readonly ticks: number;
  /** The commands for the tick after this snapshot. It is called once a tick. Default: none. */
  script?(snapshot: Snapshot<D, Data>): Commands<D, Data>;
}

/** Something that a rule, a behaviour or a stage did. */
interface Deed {
  readonly who: string;
  readonly what: string;
}

/** An event, and what was done since the one before. */
interface Moment {
  readonly event: string;
  readonly deeds: readonly Deed[];
}

type Note = (who: string, what: string, value: unknown) => void;

function mapValues<T, U>(
  values: Readonly<Record<string, T>> = {},
  convert: (value: T, name: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, convert(value, name)]));
}

/** An edit's recipe is not JSON, so it is known by what it does. */
function watchCommand(who: string, command: Command, note: Note): Command {
  note(who, 'emitted', command);
  if (command?.type !== 'edit') return command;
  return cmd.edit(command.id, (data) => {
    command.recipe(data);
    note(who, `edited the data of ${show(command.id)} to`, data);
  });
}

/** The same rule, with its commands and its writes noted. */
function watchRule(who: string, rule: Rule, note: Note): Rule {
  const watchStore = (open: (definition: never) => { set(...values: never[]): void }) => (definition: never) => {
    const store = open(definition);
    const set = (...values: never[]): void => {
      note(who, `wrote to ${show((definition as { name: string }).name)}`, values);
      store.set(...values);
    };
    return { ...store, set };
  };
  return (context) => {
    const stores: object = { table: watchStore(context.table), state: watchStore(context.state) };
    const get = (target: RuleContext, key: string | symbol): unknown =>
      Reflect.get(Object.hasOwn(stores, key) ? stores : target, key);
    const commands$ = rule(new Proxy(context, { get }));
    if (!isObservable(commands$)) return commands$;
    return commands$.pipe(map((commands) => [commands].flat().map((command) => watchCommand(who, command, note))));
  };
}

function watchStages<Stage extends (...args: never[]) => unknown>(
  kind: string,
  stages: Readonly<Record<string, Stage>> | undefined,
  note: Note,
): Record<string, Stage> | undefined {
  const watch =
    (stage: Stage, name: string) =>
    (...args: never[]) => {
      const result = stage(...args);
      note(`${kind} stage ${show(name)}`, 'returned', result);
      return result;
    };
  return stages && (mapValues(stages, watch) as Record<string, Stage>);
}

/** A world, and a call that runs one tick and tells what happened in it. */
function watchWorld(options: WorldOptions): [World, (commands: Commands) => Moment[]] {
  let moments: Moment[] = [];
  let deeds: Deed[] = [];
  const note: Note = (who, what, value) => deeds.push({ who, what: `${what} ${JSON.stringify(value)}` });
  const world = createWorld({
    ...options,
    rules: mapValues(options.rules, (rule, name) => rule && watchRule(`rule ${show(name)}`, rule, note)),
    behaviors: mapValues(options.behaviors, (behavior) => ({
      toRule: (name: string) => watchRule(`behaviour ${show(name)}`, behavior.toRule(name), note),
    })),
    resolve: {
      hit: watchStages('hit', options.resolve?.hit, note),
      damage: watchStages('damage', options.resolve?.damage, note),
    },
  });
  const close = (event: string): void => {
    moments.push({ event, deeds });
    deeds = [];
  };
  const phases$: Observable<{ kind: string }> = merge(world.tick$, world.think$, world.act$);
  phases$.subscribe(({ kind }) => close(`${kind}$`));
  world.events$.subscribe((event) => close(JSON.stringify(event)));
  const step = (commands: Commands): Moment[] => {
    [moments, deeds] = [[], []];
    world.dispatch(commands);
    world.step();
    close('the end of the tick');
    return moments;
  };
  return [world, step];
}

/** Who first did something else. Up to then both worlds gave it the same events, so the fault is its own. */
function firstDeviation(expected: readonly Moment[], actual: readonly Moment[]): string[] {
  for (const [i, { event, deeds }] of expected.entries()) {
    const other = actual[i]!;
    const by = (who: string, all: readonly Deed[]): string =>
      all.flatMap((deed) => (deed.who === who ? deed.what : [])).join('; ') || 'did nothing';
    const culprit = [...deeds, ...other.deeds].find(({ who }) => by(who, deeds) !== by(who, other.deeds))?.who;
    if (culprit) {
      return [
        `${culprit} keeps state outside the snapshot, or is not pure.`,
        `  on ${event}`,
        `  undisturbed, it ${by(culprit, deeds)}`,
        `  restored, it ${by(culprit, other.deeds)}`,
        'Replace scan, take, distinct and variables with scanState, throttleTicks or rule.state, and Math.random with snapshot.random.',
      ];
    }
    if (event !== other.event) return ['the events differ.', `  undisturbed: ${event}`, `  restored: ${other.event}`];
  }
  return [];
}

const MAX_FIELDS_SHOWN = 10;

function assertSame(expected: Snapshot, actual: Snapshot, deviation: readonly string[]): void {
  const differences = diffSnapshots(expected, actual);
  if (deviation.length + differences.length === 0) return;
  const [summary = 'the state differs, though every rule did the same.', ...details] = deviation;
  const fields = differences
    .slice(0, MAX_FIELDS_SHOWN)
    .map(({ path, a, b }) => `  ${path} is ${JSON.stringify(a)} undisturbed, but ${JSON.stringify(b)} restored`);
  throw new Error([`syncTest: on tick ${expected.tick}, ${summary}`, ...details, ...fields].join('\n'));
}

const syncTestOptions = object<SyncTestOptions>({ ticks: integerFrom(1), script: optional(callable()) });

/**
 * Checks that a game survives saves and rollbacks, by restoring and re-simulating every tick. It works in any test runner.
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
  const { ticks, script } = parseArgument('syncTest', 'options', syncTestOptions, options);
  const [original, stepOriginal] = watchWorld(checked);
  const [twin, stepTwin] = watchWorld(checked);
  try {
    while (original.tick < ticks) {
      const before = original.snapshot;
      const commands = script?.(before) ?? [];
      const expected = stepOriginal(commands);
      twin.restore(original.save(before));
      for (const start of [undefined, twin.snapshot]) {
        if (start) twin.restore(start);
        const deviation = firstDeviation(expected, stepTwin(commands));
        assertSame(original.snapshot, twin.snapshot, deviation);
      }
    }
  } finally {
    original.dispose();
    twin.dispose();
  }
}
