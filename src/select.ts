import { defer, distinctUntilChanged, map, merge, of, type Observable } from 'rxjs';
import { callable, mustBe, parseArgument, type Parser } from './check';
import type { World } from './create-world';
import type { Dimensions } from './geometry/vector';
import type { Snapshot } from './world';
import { isEqual } from './world/store';

const aWorld: Parser<unknown> = (value) => {
  if (!(value as Partial<World> | undefined)?.snapshot$) throw mustBe(value, 'a world, from createWorld');
};

/**
 * A stream for a user interface: the present value at once, and then each change, after a tick or a restore. Values are
 * compared by their contents, so `read` may build a new object or list each time.
 *
 *     health       100  100  90  90  (restore) 100
 *     select       100       90                100
 *
 * @example select(world, (snapshot) => snapshot.get('hero')?.health).subscribe(drawHealthBar)
 */
export function select<D extends Dimensions, Data, T>(
  world: Pick<World<D, Data>, 'snapshot' | 'snapshot$' | 'restore$'>,
  read: (snapshot: Snapshot<D, Data>) => T,
): Observable<T> {
  parseArgument('select', 'world', aWorld, world);
  parseArgument('select', 'read', callable(), read);
  // It listens before it reports, in case the first value makes the subscriber step the world.
  return merge(
    world.snapshot$,
    world.restore$,
    defer(() => of(world.snapshot)),
  ).pipe(
    map((snapshot) => read(snapshot)),
    distinctUntilChanged<T>(isEqual),
  );
}
