import { defer, EMPTY, takeUntil, type MonoTypeOperatorFunction, type Observable } from 'rxjs';

/** A `world` or a `rule`. */
interface Population {
  readonly snapshot: { has(id: string): boolean };
  entity(id: string): { readonly despawn$: Observable<unknown> };
}

/**
 * Completes when an entity despawns, after its exits; or at once, if there is no such entity.
 *
 *     despawn$                    -----d--
 *     source$                     -x-x---x
 *     untilDespawn(world, 'orc')  -x-x-|
 *
 * @example world.entity('orc').damage$.pipe(untilDespawn(world, 'orc'))
 */
export function untilDespawn<T>(world: Population, id: string): MonoTypeOperatorFunction<T> {
  const { despawn$ } = world.entity(id);
  return (source) => defer(() => (world.snapshot.has(id) ? source.pipe(takeUntil(despawn$)) : EMPTY));
}
