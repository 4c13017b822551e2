import type { Snapshot } from 'rx-combat';
import type { Scene } from '../../scene';
import { legendOf } from './legend';

/** The entity that a scene's first key gives orders to. */
export function playerOf(scene: Scene, start: Snapshot): string | undefined {
  const keys = new Set(
    legendOf(scene)[0]
      ?.keys.slice(0, 1)
      .map(({ code }) => code),
  );
  const commands = [scene.keyboard?.play(start, { held: keys, pressed: keys }) ?? []].flat();
  return commands.flatMap((command) => ('id' in command ? command.id : []))[0];
}
