/** A world that tells what each of its rules, behaviours and stages did, in answer to which event. */
import { isObservable, map, merge, type Observable } from 'rxjs';
import { show } from '../check';
import { createWorld, type World } from '../create-world';
import type { NestedRule, Rule, RuleContext } from '../streams/rule';
import { flatten } from '../streams/rulebook';
import { cmd, type Command, type Commands, type Snapshot } from '../world';
import type { WorldOptions } from '../world-options';

/** Something that a rule, a behaviour or a stage did. */
export interface Deed {
  readonly who: string;
  readonly what: string;
}

/** An event, and what was done since the one before. */
export interface Moment {
  readonly event: string;
  readonly deeds: readonly Deed[];
}

/** One run of one tick. */
export interface Run {
  /** What was dispatched, as JSON. It means the same later, whatever has become of the variables of an edit's recipe. */
  readonly commands: readonly Command[];
  readonly moments: readonly Moment[];
  /** The end of the tick. */
  readonly snapshot: Snapshot;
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
function watchRule(who: string, rule: NestedRule, note: Note): Rule {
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
    return commands$.pipe(
      map((commands) => flatten([commands]).map((command) => watchCommand(who, command as Command, note))),
    );
  };
}

function watchStages<Stage extends (...args: never[]) => unknown>(
  kind: string,
  stages: Readonly<Record<string, Stage>> | undefined,
  note: Note,
): Record<string, Stage> | undefined {
  const watch = (stage: Stage, name: string): unknown => {
    const watched = (...args: never[]): unknown => {
      const result = stage(...args);
      note(`${kind} stage ${show(name)}`, 'returned', result);
      return result;
    };
    // It keeps any label from `defineStage`.
    return Object.assign(watched, stage);
  };
  return stages && (mapValues(stages, watch) as Record<string, Stage>);
}

/** A world, and a call that runs one tick and tells what happened in it. */
export function watchWorld(options: WorldOptions): [World, (commands: Commands) => Run] {
  let dispatched: readonly Command[] = [];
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
  world.input$.subscribe(({ commands }) => (dispatched = commands));
  const step = (commands: Commands): Run => {
    [moments, deeds] = [[], []];
    world.dispatch(commands);
    world.step();
    close('the end of the tick');
    return { commands: dispatched, moments, snapshot: world.snapshot };
  };
  return [world, step];
}
