import type { Json } from '../../check';
import type { World } from '../../create-world';
import { flatten } from '../../streams/rulebook';
import type { Inputs } from './messages';
import type { OnlineGame } from './options';

/** A player's input on some tick, or `idle` for one who was not playing. */
export function inputOf({ players, inputs }: Inputs, player: string, { idle }: OnlineGame): Json {
  const place = players.indexOf(player);
  return place < 0 ? (idle as Json) : inputs[place]!;
}

/**
 * Dispatches what everybody's input means, in the same way on the host and on a client.
 *
 * @returns The inputs as they counted, and how many commands they made.
 */
export function dispatchInputs(
  world: World,
  game: OnlineGame,
  { players, inputs }: Inputs,
  previous: Inputs,
  onError?: (error: unknown, player: string) => void,
): Inputs & { readonly commands: number } {
  let commands = 0;
  const tryInput = (input: Json, player: string): boolean => {
    try {
      const made = flatten([game.toCommands(input, player, world.snapshot, inputOf(previous, player, game))]);
      world.dispatch(made as never);
      commands += made.length;
      return true;
    } catch (error) {
      onError?.(error, player);
      return false;
    }
  };
  const idle = game.idle as Json;
  const counted = players.map((player, place) => {
    const input = inputs[place]!;
    if (tryInput(input, player)) return input;
    if (input !== idle) tryInput(idle, player);
    return idle;
  });
  return { players, inputs: counted, commands };
}
