import { optionalCommands, type AnyCommand } from '../kernel';

/**
 * Marks a rule's commands as optional, and returns them. One that cannot apply, as when another rule has just despawned
 * its entity, puts nothing on `rejected$`. Nor does it reach a new entity that took the id earlier in the same round.
 *
 * @example rule.hit$.pipe(map((e) => ifPossible(cmd.modify(e.target, 'flash', { tags: ['flash'], duration: 0.1 }))))
 */
export function ifPossible<Given extends AnyCommand | readonly AnyCommand[]>(commands: Given): Given {
  for (const command of Array.isArray(commands) ? commands : [commands]) optionalCommands.set(command, true);
  return commands;
}
