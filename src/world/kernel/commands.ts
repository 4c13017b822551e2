import type { Fields, Parser, Reading } from '../../check';
import type { AnyCommand, Issued, TickContext } from './context';

/** The command of one type, given the fields of each of a feature's. */
export type CommandIn<Commands, Type extends keyof Commands> = { readonly type: Type } & Commands[Type];

/** What only the whole list of features knows, for the commands whose fields depend on it. */
export interface Vocabulary {
  readonly command: Parser<AnyCommand>;
  /** A name that a game may give to an event of its own. */
  readonly customKind: Parser<string>;
}

/** One type of command. `C` is the command itself. */
export type CommandSpec<C = AnyCommand> = Effect<C> & {
  readonly fields: Fields<Omit<C, 'type'>> | ((vocabulary: Vocabulary) => Fields<Omit<C, 'type'>>);
  /** Throws a problem if its fields do not agree with each other. */
  refine?(command: C, reading: Reading): void;
  /** Throws a problem if it does not suit this world, as when it names a clip that the world lacks. */
  check?(context: TickContext, command: C, reading: Reading): void;
  /** With true it waits for the rest of its round, and so sees that round's spawns, despawns and teleports. */
  readonly isLate?: boolean;
};

type Effect<C> =
  /** Returns the reason if it cannot apply, and then has changed nothing. */
  | { apply(context: TickContext, command: C): string | void }
  /** For a command that is not JSON: the command that does the same, to be applied and recorded in its place. */
  | { recorded(context: TickContext, command: C): AnyCommand };

/** The `apply` of a command about one entity, which its `id` or its `owner` names. It is rejected if that has gone. */
export function toEntity<C>(
  apply: (context: TickContext, slot: number, command: C) => string | void,
  field: 'id' | 'owner' = 'id',
): (context: TickContext, command: C) => string | void {
  return (context, command) => {
    const { id, owner } = command as { readonly id: string; readonly owner: string };
    const slot = context.state.slotOf(field === 'id' ? id : owner);
    return slot === undefined ? 'gone' : apply(context, slot, command);
  };
}

/** Rejects the chosen of some commands that are waiting for the end of their round, and returns the others. */
export function rejectAll<T extends Issued>(
  context: TickContext,
  waiting: readonly T[],
  isChosen: (issued: T) => boolean,
  reason: string,
): T[] {
  const { cause } = context;
  for (const issued of waiting.filter(isChosen)) {
    context.cause = issued.cause;
    context.reject(issued.command, reason);
  }
  context.cause = cause;
  return waiting.filter((issued) => !isChosen(issued));
}

/** Checks a command's fields, with any options, and returns the frozen command. */
export type Make = (type: string, fields: object, options?: object) => never;
