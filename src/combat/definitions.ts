/** What effects, abilities and projectiles share: commands carry their names, and a rule holds their code. */
import type { Dimensions } from '../geometry';
import { isPlainObject, list, listOf, mustBe, optional, parseArgument, Problem, show } from '../parsers';
import type { Parser } from '../parsers';
import { ifPossible, type Command, type Commands, type EventDefinition, type Migration } from '../world';
import type { Action } from './actions/action';
import { actionsParser } from './actions/parser';

/** A function that answers an event with a command, or a list of commands and of lists of them. */
export type Hook<Event, D extends Dimensions = Dimensions, Data = unknown> = (
  event: Event,
) => Commands<D, Data> | readonly Commands<D, Data>[];

/** What happens at some moment: a function, or a list of actions. */
export type HookOrActions<Event, D extends Dimensions = Dimensions, Data = unknown> =
  Hook<Event, D, Data> | readonly Action[];

/** Reads a {@link HookOrActions}. `hasDamage` is for one that answers a damage. */
export function hook<T>(hasDamage = false): Parser<T | undefined> {
  const actions = actionsParser(hasDamage);
  return optional((value, reading) => {
    if (typeof value === 'function') return value as T;
    if (!Array.isArray(value)) throw mustBe(value, 'a function, or a list of actions such as [{ damage: 3 }]');
    return actions(value, reading) as T;
  });
}

/** What hooks have returned. Any of it that is rejected is the game's to hear of. */
const fromHooks = /* @__PURE__ */ new WeakSet<object>();

export function callHook<Event>(answer: Hook<Event> | undefined, event: Event): Command[] {
  const commands = answer ? [answer(event)].flat(2) : [];
  // What is not a command is refused by the world, with a better message.
  for (const command of commands) if (isPlainObject(command)) fromHooks.add(command);
  return commands;
}

/** Makes the kit's own commands optional. An `emit` is never rejected. */
export function excuse(commands: Commands): void {
  if (Array.isArray(commands)) commands.forEach(excuse);
  else if (!fromHooks.has(commands) && (commands as Command).type !== 'emit') ifPossible(commands);
}

/** The `migrateEvent` for a command that names content in one field. One that may name something else is never refused. */
export function renameIn(command: EventDefinition, field: string, kind: string, mayBeOther = false): MigrateEvent {
  return (event, patch) => {
    const saved = event.fields[field];
    if (event.kind !== command.kind || typeof saved !== 'string') return event;
    const now = mayBeOther ? (patch.translate(kind, saved) ?? saved) : patch.need(kind, saved);
    return now === undefined ? undefined : { kind: event.kind, fields: { ...event.fields, [field]: now } };
  };
}

type MigrateEvent = NonNullable<Migration['migrateEvent']>;

interface Named {
  readonly name: string;
}

/** Checks the definitions given to the rule `where`, and returns what finds one by name. */
export function catalogue<T extends Named>(where: string, parser: Parser<T>, given: readonly T[]): (name: string) => T {
  const byName = new Map<string, T>();
  const entry: Parser<void> = (value, reading) => {
    const definition = parser(value, reading);
    if (byName.has(definition.name))
      throw new Problem(`is ${show(definition.name)}, as another's is. Rename one.`).within('name');
    byName.set(definition.name, definition);
  };
  parseArgument(where, 'definitions', list(entry), given);
  const known: Parser<T> = (value) => {
    throw mustBe(value, `one of ${listOf(byName.keys())}`, `Add its definition to ${where}([…]).`);
  };
  return (wanted) => byName.get(wanted) ?? parseArgument(where, 'the name in a command', known, wanted);
}
