import type { Observable } from 'rxjs';
import { integerFrom, listOf, nonNegative, parse, parseArgument } from './check';
import { createSpace } from './geometry/space';
import type { Dimensions } from './geometry/vector';
import { standardRules } from './operators/standard-rules';
import type { NestedRule, Rule } from './streams/rule';
import { Runtime } from './streams/runtime';
import { createStreams, type Streams } from './streams/streams';
import { Warnings, type Warning } from './streams/warnings';
import type { Amount, Clip, Command, Commands, EntityDefinition, RestoreOptions, Snapshot } from './world';
import { worldClip, worldOptions, type ImportedEntity, type WorldOptions } from './world-options';
import { TIME_TOLERANCE } from './world/model/time';
import { builtInPhysics } from './world/physics/built-in';
import { saveText, stateToRestore, type SavingWorld } from './world/save/restore';
import { Simulation } from './world/simulation';

/** A fight in progress: its streams, its snapshot, and the calls that drive it. */
export interface World<D extends Dimensions = Dimensions, Data = unknown> extends Streams<D, Data> {
  /** The world after the last tick; for a subscriber, as of the event in hand. */
  readonly snapshot: Snapshot<D, Data>;
  /** The world at the end of each tick. */
  readonly snapshot$: Observable<Snapshot<D, Data>>;
  /** The world after each `restore`. Events pair up only along one timeline, so read it afresh. */
  readonly restore$: Observable<Snapshot<D, Data>>;
  /** The commands that were dispatched for each tick, as JSON, just before its `snapshot$`. */
  readonly input$: Observable<{ readonly tick: number; readonly commands: readonly Command<D, Data>[] }>;
  /** Likely mistakes, each once, also for a late subscriber. With none by the end of a step they go to the console. */
  readonly warning$: Observable<Warning>;

  /**
   * Queues commands for the next tick.
   * @throws If any is bad, and then queues none.
   */
  dispatch(...commands: readonly Commands<D, Data>[]): void;

  /**
   * Runs whole ticks. Default: 1.
   * @throws After the last of them, the first error that nobody was listening for on `error$`.
   */
  step(ticks?: number): void;

  /**
   * Runs the ticks that fit in the time since the last frame, up to `maxCatchUp`, and carries the remainder over.
   * `alpha`, from 0 to 1, is how far that remainder is into the next tick, for interpolating.
   */
  advance(elapsedSeconds: number): { readonly ticks: number; readonly alpha: number };

  /**
   * The whole state as JSON text, for `restore`. Commands that are still queued are input, not state, and are left out.
   *
   * @param snapshot - A value of `snapshot$`. Default: the latest.
   * @throws In the middle of a tick. Save between ticks, or from `snapshot$`.
   */
  save(snapshot?: Snapshot<D, Data>): string;

  /**
   * Carries on from a save, a value of `snapshot$` or tick 0's snapshot. Drops queued commands, resubscribes the rules
   * and emits `restore$`.
   *
   * @param options - For a save from before a patch: what has been renamed or dropped, and what to keep of this world.
   * @throws If the save is damaged, is from a newer version or needs what this world lacks. Nothing changes then.
   */
  restore(saved: string | Snapshot<D, Data>, options?: RestoreOptions<D, Data>): void;

  /** Adds a clip, or replaces the one of that name. A play in progress finishes with the version it began with. */
  registerClip(clip: Clip<D, Amount>): void;

  /** Completes every stream. Snapshots go on working. */
  dispose(): void;
}

function rulesOf({ rules = {} }: WorldOptions, { warn }: Warnings): (readonly [string, NestedRule])[] {
  for (const [name, rule] of Object.entries(rules)) {
    if (rule || Object.hasOwn(standardRules, name)) continue;
    const fix = `Name one of ${listOf(Object.keys(standardRules))}, or leave it out.`;
    warn('unknownRule', `rules.${name} is false, but no standard rule has that name, so nothing is removed. ${fix}`);
  }
  return Object.entries<NestedRule | false>({ ...standardRules, ...rules }).filter(
    (entry): entry is [string, NestedRule] => !!entry[1],
  );
}

function behaviorRulesOf({ behaviors = {} }: WorldOptions): (readonly [string, Rule])[] {
  return Object.entries(behaviors).map(([name, behavior]) => [`behaviors.${name}`, behavior.toRule(name)]);
}

/** What netcode and `reload` may know of a world, and games may not. */
export interface Internals {
  readonly runtime: Runtime;
  readonly saving: SavingWorld;
  /** While the world emits `restore$`, what it was given. That tells a step back along a timeline from a jump off it. */
  restoring?: unknown;
  /** Warns unless its physics replays exactly after a restore. */
  needExactRestores(by: string): void;
  /** Warns, or in a strict world throws. */
  warn(code: string, message: string): void;
  /** Takes the clips, rules, stages and behaviours of other options, and carries on from a save that suits them. */
  reconfigure(prepare: (present: WorldOptions) => { options: WorldOptions; save: string }): void;
}

export const internals = /* @__PURE__ */ new WeakMap<object, Internals>();

/**
 * Makes a world at tick 0.
 * @throws If an option is bad, with a message that names the field, the value and the fix.
 */
export function createWorld<D extends Dimensions, Data = unknown>(
  options: Omit<WorldOptions<D, Data, NestedRule<NoInfer<D>, NoInfer<Data>>>, 'clips' | 'entities'> & {
    readonly clips?: readonly Clip<NoInfer<D>, Amount>[];
    readonly entities?: readonly (EntityDefinition<NoInfer<D>, Data> | ImportedEntity<NoInfer<D>, Data>)[];
  },
): World<D, Data> {
  let checked = parse('createWorld', worldOptions, options);
  const { dimensions, tickRate = 60, maxCatchUp = 0.25, gravity } = checked;
  const warnings = new Warnings(checked.strict ?? false);
  const simulation = new Simulation({
    space: createSpace(dimensions, checked.up),
    tickRate,
    gravity: gravity?.some((part) => part * part > 0) ? gravity : undefined,
    seed: checked.seed ?? 0,
    alliances: checked.alliances ?? [],
    friendlyFire: checked.friendlyFire ?? false,
    clips: checked.clips ?? [],
    meshes: checked.meshes && new Map(Object.entries(checked.meshes)),
    entities: checked.entities ?? [],
    stages: checked.resolve ?? {},
    behaviors: Object.keys(checked.behaviors ?? {}),
    physics: checked.physics ?? builtInPhysics,
    warn: warnings.warn,
  });
  const saving = { context: simulation.context, rules: [] as string[], amend: simulation.amend.bind(simulation) };

  function takeRules(): (readonly [string, NestedRule])[] {
    const rules = rulesOf(checked, warnings);
    const standard: unknown[] = Object.values(standardRules);
    simulation.context.quietRules.clear();
    for (const [name, rule] of rules) if (standard.includes(rule)) simulation.context.quietRules.add(name);
    saving.rules = rules.map(([name]) => name);
    return [...rules, ...behaviorRulesOf(checked)];
  }

  const runtime = new Runtime(simulation, takeRules(), warnings);
  const { observers } = runtime;
  const mostTicks = Math.max(1, Math.round(maxCatchUp * tickRate));
  /** The part of a tick that `advance` has yet to run. */
  let owed = 0;

  const own: Internals = {
    runtime,
    saving,
    needExactRestores(by) {
      if (simulation.restoresExactly) return;
      const complaint = `${by} rolls back, but this world's physics cannot restore exactly, so peers will drift apart.`;
      own.warn('inexactPhysics', `${complaint} Leave out the physics option, to use the built-in physics.`);
    },
    warn(code, message) {
      warnings.warn(code, message);
      warnings.throwIfStrict();
    },
    reconfigure(prepare) {
      runtime.assertIdle('reload');
      const { options: next, save } = prepare(checked);
      checked = next;
      simulation.configure({
        clips: next.clips ?? [],
        stages: next.resolve ?? {},
        behaviors: Object.keys(next.behaviors ?? {}),
      });
      const rules = takeRules();
      own.restoring = save;
      // The save is up to date already, so no rule has anything to migrate.
      runtime.replace(
        rules,
        stateToRestore(saving, save, () => [], undefined),
      );
      own.restoring = undefined;
    },
  };

  const controls: Omit<World, Exclude<keyof Streams, 'tick'>> = {
    get tick() {
      return runtime.snapshot.tick;
    },
    get snapshot() {
      return runtime.snapshot;
    },
    snapshot$: observers.stream('snapshot', 0),
    restore$: observers.stream('restore', 0),
    input$: observers.stream('input', 0),
    warning$: warnings.warning$,
    dispatch: (...commands) => runtime.dispatch(commands),
    step: (ticks = 1) => runtime.step(parseArgument('step', 'ticks', integerFrom(0), ticks)),
    advance(elapsedSeconds) {
      runtime.assertIdle('advance');
      owed += parseArgument('advance', 'elapsedSeconds', nonNegative, elapsedSeconds) * tickRate;
      const due = Math.floor(owed + TIME_TOLERANCE * tickRate);
      const ticks = Math.min(due, mostTicks);
      owed = due > ticks ? 0 : owed - ticks;
      runtime.step(ticks);
      return { ticks, alpha: Math.max(0, owed) };
    },
    save: (snapshot = runtime.snapshot) => saveText(saving, snapshot),
    restore(saved, options) {
      runtime.assertIdle('restore');
      const state = stateToRestore(saving, saved, () => runtime.needs.declarations, options);
      own.restoring = saved;
      runtime.restore(state);
      own.restoring = undefined;
    },
    registerClip(clip) {
      runtime.assertIdle('registerClip');
      const read = parseArgument('registerClip', 'clip', worldClip, clip, dimensions);
      runtime.snapshot = simulation.register(read);
      runtime.needs.checkCancels(read);
    },
    dispose: () => runtime.dispose(),
  };
  const world = createStreams(observers, 0, controls) as unknown as World<D, Data>;
  runtime.rules.serve(world);
  internals.set(world, own);
  return world;
}
