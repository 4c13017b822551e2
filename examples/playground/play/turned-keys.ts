/** In a 3D or 4D scene that is seen along other axes, W, A, S and D go up, left, down and right in the picture. */
import type { Snapshot } from 'rx-combat';
import type { View } from 'rx-combat/debug';
import type { Keys, Scene } from '../../scene';
import { legendOf } from './legend';

const ON_SCREEN: Readonly<Record<string, readonly [side: 0 | 1, sense: number]>> = {
  KeyA: [0, -1],
  KeyD: [0, 1],
  KeyW: [1, -1],
  KeyS: [1, 1],
};

/** The key of a scene that walks its player along an axis, if it has one. */
function keyAlong(scene: Scene, start: Snapshot, axis: number, sense: number): string | undefined {
  const walks = (code: string): boolean =>
    [scene.keyboard!.play(start, { held: new Set([code]), pressed: new Set() })]
      .flat()
      .some((command) => 'velocity' in command && (command.velocity?.[axis] ?? 0) * sense > 0);
  return legendOf(scene)
    .flatMap(({ keys }) => keys.map(({ code }) => code))
    .find(walks);
}

/** A key that points where the player cannot walk, such as straight up, does nothing. */
export function turnedKeys(scene: Scene, start: Snapshot, { axes, flipY }: View): (keys: Keys) => Keys {
  const standIns = new Map(
    Object.entries(ON_SCREEN).map(([code, [side, sense]]) => [
      code,
      keyAlong(scene, start, axes[side], side === 1 && flipY ? -sense : sense) ?? [],
    ]),
  );
  const turn = (codes: ReadonlySet<string>) => new Set([...codes].flatMap((code) => standIns.get(code) ?? code));
  return ({ held, pressed }) => ({ held: turn(held), pressed: turn(pressed) });
}
