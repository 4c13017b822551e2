import { test } from 'vitest';
import { expectMarbles } from 'rx-combat/testing';

/** A marble spec that must hold twice: as it is, and with the world restored after every tick. */
export function spec(title: string, run: (marbles: typeof expectMarbles) => void): void {
  test(title, () => {
    for (const restoreEveryTick of [false, true]) {
      run((world, rows, options) => expectMarbles(world, rows, { ...options, restoreEveryTick }));
    }
  });
}
