import { vec, type Vec } from 'rx-combat';
import type { Keys } from '../scene';

/** Whether any of these keys is down, or was tapped since the last tick. */
export function isDown({ held, pressed }: Keys, ...codes: string[]): boolean {
  return codes.some((code) => held.has(code) || pressed.has(code));
}

/** Which way W A S D or the arrows point, with down positive. It has length 1, or 0. */
export function headingOf(keys: Keys): Vec<2> {
  const toward = (letter: string, arrow: string) => Number(isDown(keys, `Key${letter}`, `Arrow${arrow}`));
  return vec.normalize([toward('D', 'Right') - toward('A', 'Left'), toward('S', 'Down') - toward('W', 'Up')]);
}
