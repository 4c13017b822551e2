/** Every feature's commands, and those that hold an entity's definition or another command. */
import { parseArgument, type Parser } from '../../check';
import type { Dimensions } from '../../geometry/vector';
import { schema, type AllTypes } from '.';
import type { EntityChanges, EntityDefinition } from './entity';
import type { EventDefinition } from './events';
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
