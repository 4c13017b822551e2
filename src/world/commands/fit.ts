/** Whether a well-formed command fits one world: its dimensions, clips and behaviours. */
import { listOf, mustBe, refine, type Parser, type Problem } from '../../check';
import type { Draft } from '../draft';
import { command as anyCommand } from './parse';
import type { Command, CommandType } from './types';

/** The problem of a name that is not among those a world knows. */
export function unknownName(value: string, what: string, known: Iterable<string>): Problem {
  return mustBe(value, `the name of one of the world's ${what}`, `It has ${listOf(known)}.`);
}

/** The fields in which commands hold shapes, or hold what holds them. */
const SHAPED: Partial<Record<CommandType, string>> = {
  spawn: 'definition',
  set: 'fields',
  spawnHitbox: 'shape',
  setSensor: 'fields',
};

function mentionsCylinder(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value === 'cylinder';
  for (const field in value) if (mentionsCylinder(value[field as keyof object])) return true;
  return false;
}

export function commandFor(draft: Pick<Draft, 'clips'>, behaviors: readonly string[]): Parser<Command> {
  const parser = refine(anyCommand, (command, reading): void => {
    if (command.type === 'after') parser(command.command, reading);
    if (command.type === 'play' && !draft.clips.has(command.clip)) {
      throw unknownName(command.clip, 'clips', draft.clips.keys()).within('clip');
    }
    const field = SHAPED[command.type];
    if (!field) return;
    // A cylinder holds no vector, so only a fresh reading can tell that it has no place in 2D.
    if (reading.dimensions === 2 && mentionsCylinder(command[field as keyof Command]))
      anyCommand({ ...command }, reading);
    const behavior =
      command.type === 'spawn' ? command.definition.behavior : command.type === 'set' && command.fields.behavior;
    if (behavior && !behaviors.includes(behavior))
      throw unknownName(behavior, 'behaviors', behaviors).within('behavior');
  });
  return parser;
}
