/** Turns a hook, whether a function or a list of actions, into commands. */
import type { Dimensions, Vec } from '../../geometry';
import { name, nullable, object, optional, parseArgument, vector } from '../../parsers';
import { ifPossible, type Command, type Snapshot } from '../../world';
import { callHook, type HookOrActions } from '../definitions';
import { kindOf, type Action } from './action';
import { COMMANDS } from './commands';
import { actorOf, read, type ActionContext } from './context';
import { actionsParser } from './parser';
import { targetsOf, type Reached } from './targets';

/** How often each list of keys has been rolled in a round, so that the pellets of one shot each get their own chance. */
const rolls = /* @__PURE__ */ new WeakMap<Snapshot, Map<string, number>>();

function isLucky(context: ActionContext, action: Action, { entity }: Reached, counts: Map<string, number>): boolean {
  if (action.chance === undefined) return true;
  const kind = kindOf(action)!;
  const what = (action as unknown as Record<string, unknown>)[kind];
  const keys = ['chance', kind, typeof what === 'string' ? what : '', actorOf(context) ?? '', entity ?? ''];
  const text = JSON.stringify(keys);
  const before = counts.get(text) ?? 0;
  counts.set(text, before + 1);
  return context.snapshot.random(...keys, before) < read(context, action.chance);
}

function commandsOf(actions: readonly Action[], context: ActionContext, counts: Map<string, number>): Command[] {
  return actions.flatMap((action) =>
    targetsOf(context, action)
      .filter((reached) => isLucky(context, action, reached, counts))
      .flatMap((reached) => COMMANDS[kindOf(action)!](action as never, context, reached)),
  );
}

/** The commands with which a hook answers an event. `context` is for a list of actions. */
export function run<Event>(hook: HookOrActions<Event> | undefined, event: Event, context: ActionContext): Command[] {
  if (typeof hook !== 'object') return callHook(hook, event);
  const { snapshot } = context;
  if (!rolls.has(snapshot)) rolls.set(snapshot, new Map());
  return commandsOf(hook, context, rolls.get(snapshot)!);
}

export interface PerformOptions<D extends Dimensions = Dimensions> {
  /** Who acts, and whose stats the amounts read. Default: nobody. */
  readonly source?: string | null;
  readonly target?: string | null;
  /** Where it happens, for `blast` and `around`. Default: at the target, or else at the source. */
  readonly point?: Vec<D>;
}

/**
 * The commands of a list of actions, for a game's own rule or hook. Any that cannot apply comes to nothing.
 *
 * @example perform(snapshot, [{ damage: 20, chain: { jumps: 3, range: 100 } }], { source: 'mage', target: 'orc' })
 */
export function perform<D extends Dimensions>(
  snapshot: Snapshot<D>,
  actions: readonly Action[],
  options: PerformOptions<NoInfer<D>>,
): Command<D, never>[];
export function perform(snapshot: Snapshot, actions: readonly Action[], options: PerformOptions): Command[] {
  const id = optional(nullable(name));
  const parser = object<PerformOptions>({ source: id, target: id, point: optional(vector) });
  const { source = null, target = null, point } = parseArgument('perform', 'options', parser, options);
  const checked = parseArgument('perform', 'actions', actionsParser(), actions);
  return ifPossible(commandsOf(checked, { snapshot, source, target, point }, new Map()));
}
