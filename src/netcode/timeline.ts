/** Tells a restore that steps back along a world's own past, as a rollback does, from one that jumps elsewhere. */
import { Subscription } from 'rxjs';
import { internals, type World } from '../create-world';
import type { State } from '../world/kernel/state';
import { Snapshot } from '../world/snapshot/snapshot';

export interface Follower {
  /** A tick has ended. */
  advanced(snapshot: Snapshot): void;
  /** The world is back at one of the snapshots that led here, so the ticks after it never happened. */
  rewound(snapshot: Snapshot): void;
  /** The world is somewhere that has no known past: at first, and after any other restore. */
  jumped(snapshot: Snapshot): void;
}

/**
 * Follows a world from now on, without keeping any of its snapshots alive.
 *
 * @param span - How many ticks to remember. Going back further counts as a jump.
 */
export function followTimeline(world: World, span: number, follower: Follower): Subscription {
  /** Each tick gets a new serial every time it runs. `serials` holds those of the runs that led to the present. */
  const serialOf = new WeakMap<State, number>();
  let serials: number[] = [];
  let [firstTick, lastTick, lastSerial] = [0, 0, 0];
  const placeOf = (tick: number): number => (tick - firstTick) % span;
  const note = (snapshot: Snapshot, serial: number): void => {
    lastTick = snapshot.tick;
    serialOf.set(Snapshot.stateOf(snapshot), (serials[placeOf(lastTick)] = serial));
  };
  const jump = (snapshot: Snapshot): void => {
    serials = [];
    firstTick = snapshot.tick;
    note(snapshot, ++lastSerial);
    follower.jumped(snapshot);
  };

  jump(world.snapshot);
  const subscription = new Subscription();
  subscription.add(
    world.snapshot$.subscribe((snapshot) => {
      note(snapshot, ++lastSerial);
      follower.advanced(snapshot);
    }),
  );
  subscription.add(
    world.restore$.subscribe((snapshot) => {
      const source = internals.get(world)?.restoring;
      const serial = source instanceof Snapshot && serialOf.get(Snapshot.stateOf(source));
      if (!serial || snapshot.tick > lastTick || serials[placeOf(snapshot.tick)] !== serial) return jump(snapshot);
      note(snapshot, serial);
      follower.rewound(snapshot);
    }),
  );
  return subscription;
}
