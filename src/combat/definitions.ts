/** What effects, abilities and projectiles share: commands carry their names, and a rule holds their code. */
import type { Dimensions } from '../geometry';
import { callable, list, listOf, mustBe, optional, parseArgument, Problem, show, type Parser } from '../parsers';
import type { Command, Commands } from '../world';

/** A function that answers an event with a command, or a list of commands and of lists of them. */
export type Hook<Event, D extends Dimensions = Dimensions, Data = unknown> = (
  event: Event,
) => Commands<D, Data> | readonly Commands<D, Data>[];

export function hook<T>(): Parser<T | undefined> {
  return optional(callable<T>());
}

export function run<Event>(answer: Hook<Event> | undefined, event: Event): Command[] {
  return answer ? [answer(event)].flat(2) : [];
}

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
