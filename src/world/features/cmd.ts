/** Every feature's commands, and those that hold an entity's definition or another command. */
import { callable, dictionary, object, parse, parseArgument, type Parser } from '../../check';
import type { Dimensions } from '../../geometry/vector';
import { schema, type AllTypes } from '.';
import type { EntityChanges, EntityDefinition } from './entity';
import { definitionOf, type EventDefinition } from './events';
import type { TimerOptions } from './timers';

type FeatureCommands<D extends Dimensions, Data> = AllTypes<D, Data>['commands'];

/** The fields of each type of command. */
export interface CommandFields<D extends Dimensions = Dimensions, Data = unknown> extends FeatureCommands<D, Data> {
  spawn: { readonly definition: EntityDefinition<D, Data> };
  despawn: { readonly id: string };
  set: { readonly id: string; readonly fields: EntityChanges<D, Data> };
  after: { readonly seconds: number; readonly command: Command<D, Data> } & TimerOptions;
}

export type CommandType = keyof CommandFields;

export type CommandOf<Type extends CommandType, D extends Dimensions = Dimensions, Data = unknown> = {
  [T in Type]: { readonly type: T } & CommandFields<D, Data>[T];
}[Type];

/** A change to the world, made by `cmd.*`. Plain JSON, except for `cmd.edit`. */
export type Command<D extends Dimensions = Dimensions, Data = unknown> = CommandOf<CommandType, D, Data>;

/** One command, or several in order. */
export type Commands<D extends Dimensions = Dimensions, Data = unknown> =
  Command<D, Data> | readonly Command<D, Data>[];

interface Cmd extends Omit<AllTypes['cmd'], 'after'> {
  /** Adds an entity. Rejected if its id is in use. */
  spawn: <D extends Dimensions = never, Data = never>(
    definition: EntityDefinition<D, Data>,
  ) => CommandOf<'spawn', D, Data>;

  /** Removes an entity. Whatever it had entered, opened or started ends first, as `despawned`. */
  despawn: (id: string) => CommandOf<'despawn'>;

  /** Replaces fields of an entity's definition. */
  set: <D extends Dimensions = never, Data = never>(
    id: string,
    fields: EntityChanges<D, Data>,
  ) => CommandOf<'set', D, Data>;

  /** Applies a command at the start of the first tick that is at least `seconds` away; with 0, at once. */
  after: <D extends Dimensions = never, Data = never>(
    seconds: number,
    command: Command<D, Data>,
    options?: TimerOptions,
  ) => CommandOf<'after', D, Data>;
}

/** Makes commands: the only way to change a world. Each is checked at once, and is plain frozen JSON. */
export const cmd = schema.cmd as Cmd;

/** Any command, whether `cmd.*` made it or it arrived as JSON. */
export const command = schema.command as Parser<Command>;

/**
 * Declares a game's own kind of event, for `cmd.emit` and `world.on`. Its fields are plain JSON.
 * `world.entity(id).on` receives those whose `entity`, `source`, `target` or `owner` is that id.
 *
 * @example const looted = defineEvent<{ entity: string; gold: number }>('looted');
 */
export function defineEvent<Fields extends object = object>(kind: string): EventDefinition<Fields> {
  return Object.freeze({ kind: parseArgument('defineEvent', 'kind', schema.customKind, kind) });
}

/** The fields that some parsers read. Those that may be `undefined` are optional. */
type Parsed<Parsers, Values = { [K in keyof Parsers]: Parsers[K] extends Parser<infer T> ? T : never }> = {
  readonly [K in keyof Values as undefined extends Values[K] ? never : K]: Values[K];
} & { readonly [K in keyof Values as undefined extends Values[K] ? K : never]?: Values[K] };

/** Call it to make the command, and pass it to `rule.on` to carry the command out. */
export interface CommandDefinition<Fields extends object = object> extends EventDefinition<Fields> {
  (fields: Fields): CommandOf<'emit'>;
}

/**
 * Declares a game's own command: an event whose fields are checked, when it is made and again by `dispatch`, which also
 * knows how long a vector must be. It is plain JSON, so it can be delayed, saved and replayed.
 *
 * @param fields - A parser for each field, from `rx-combat/parsers`.
 * @example
 * const blink = defineCommand('blink', { entity: name, to: vector });
 * const rules = { blink: (rule) => rule.on(blink).pipe(map((e) => cmd.teleport(e.entity, e.to))) };
 * world.dispatch(blink({ entity: 'hero', to: [40, 0] }));
 */
export function defineCommand<Parsers extends Readonly<Record<string, Parser<unknown>>>>(
  kind: string,
  fields: Parsers,
): CommandDefinition<Parsed<Parsers>> {
  const parser = object<object>(parseArgument('defineCommand', 'fields', dictionary(callable()), fields));
  const make = (given: object): CommandOf<'emit'> => {
    const made = cmd.emit<object>(definition, parse(kind, parser, given));
    definitionOf.set(made, definition);
    return made;
  };
  const definition = Object.assign(make, {
    kind: parseArgument('defineCommand', 'kind', schema.customKind, kind),
    parser,
  });
  return Object.freeze(definition);
}
