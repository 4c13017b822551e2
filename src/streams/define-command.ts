import { callable, dictionary, object, parse, parseArgument, text, type Parser } from '../check';
import { cmd, type CommandOf, type EventDefinition } from '../world';
import { schema } from '../world/features';
import { definitionOf } from '../world/features/events';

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
 * @param advice - Ends the warning that a world gives if none of its rules carries the command out.
 * @example
 * const blink = defineCommand('blink', { entity: name, to: vector });
 * const rules = { blink: (rule) => rule.on(blink).pipe(map((e) => cmd.teleport(e.entity, e.to))) };
 * world.dispatch(blink({ entity: 'hero', to: [40, 0] }));
 */
export function defineCommand<Parsers extends Readonly<Record<string, Parser<unknown>>>>(
  kind: string,
  fields: Parsers,
  advice = 'Add a rule that answers it with rule.on.',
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
    advice: parseArgument('defineCommand', 'advice', text, advice),
  });
  return Object.freeze(definition);
}
