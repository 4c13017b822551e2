import { filter, map, merge, mergeMap, type Observable } from 'rxjs';
import type { Snapshot, Vec, World } from 'rx-combat';

/** Something brief that the stage shows. It holds no snapshot, so keeping it costs little. */
export type Moment = { readonly tick: number; readonly at: Vec } & (
  | { readonly kind: 'damage' | 'heal' | 'block'; readonly entity: string; readonly text: string }
  | { readonly kind: 'spark' }
  | { readonly kind: 'beam'; readonly from: Vec; readonly heals: boolean }
  | { readonly kind: 'noise'; readonly radius: number }
);

/** How long a moment shows. */
export const LIFE_TICKS = 45;

const figure = (amount: number): string => String(amount < 1 ? Number(amount.toPrecision(1)) : Math.round(amount));

function momentsOf(world: World): Observable<Moment> {
  const over = (
    { tick, target, snapshot }: { tick: number; target: string; snapshot: Snapshot },
    kind: 'damage' | 'heal' | 'block',
    text: string,
  ): Moment => ({ kind, tick, at: snapshot.recall(target)!.position, entity: target, text });
  return merge(
    world.damage$.pipe(map((e) => over(e, 'damage', figure(e.amount)))),
    world.heal$.pipe(map((e) => over(e, 'heal', `+${figure(e.amount)}`))),
    merge(world.hitBlocked$, world.damageBlocked$).pipe(map((e) => over(e, 'block', e.reason))),
    merge(world.hit$, world.hitBlocked$).pipe(map(({ tick, point }): Moment => ({ kind: 'spark', tick, at: point }))),
    // What no hitbox delivered came from afar: a shot or a spell.
    merge(
      world.hit$.pipe(filter(({ hitbox }) => hitbox === null)),
      merge(world.damage$, world.heal$).pipe(filter(({ attack, amount }) => !attack && amount > 0)),
    ).pipe(
      mergeMap(({ kind, tick, source, target, snapshot }): Moment[] => {
        const [from, at] = [snapshot.get(source)?.position, snapshot.get(target)?.position];
        return from && at ? [{ kind: 'beam', tick, from, at, heals: kind === 'heal' }] : [];
      }),
    ),
    world.noise$.pipe(map(({ tick, position, radius }): Moment => ({ kind: 'noise', tick, at: position, radius }))),
  );
}

/** The moments of the last ticks, kept by tick so that they show again when the inspector scrubs back. */
export class Moments {
  readonly #byTick = new Map<number, Moment[]>();

  constructor(world: World, historyTicks: number) {
    momentsOf(world).subscribe((moment) => {
      if (!this.#byTick.has(moment.tick)) this.#byTick.set(moment.tick, []);
      this.#byTick.get(moment.tick)!.push(moment);
    });
    world.snapshot$.subscribe(({ tick }) => this.#byTick.delete(tick - historyTicks - LIFE_TICKS));
    world.restore$.subscribe(({ tick: now }) => {
      for (const tick of this.#byTick.keys()) if (tick > now) this.#byTick.delete(tick);
    });
  }

  /** Those that show on a tick, oldest first. */
  on(tick: number): Moment[] {
    return Array.from({ length: LIFE_TICKS }, (_, i) => this.#byTick.get(tick + 1 + i - LIFE_TICKS) ?? []).flat();
  }
}
