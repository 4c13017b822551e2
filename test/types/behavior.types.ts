import { filter, map } from 'rxjs';
import { expectTypeOf } from 'vitest';
import { behavior, createWorld, type Health, type Vec } from 'rx-combat';

const typed = behavior<3, { mana: number }>((b) =>
  b.select({
    hurt: b.on(
      (me) => me.damage$.pipe(filter((e) => e.amount > 1)),
      b.random({ flinch: [(c) => c.event.amount, b.loop(b.face((c) => c.event.source))] }),
      b.on(
        (me) => me.noise$.pipe(map((e) => e.position)),
        b.while(
          (c) => expectTypeOf(c.event).toEqualTypeOf<Vec<3>>(),
          b.moveTo((c) => c.event),
        ),
      ),
      // @ts-expect-error An event is kept as JSON.
      b.waitUntil((c) => c.event.snapshot),
    ),
    other: b.when(
      (c) => {
        expectTypeOf(c.data).toEqualTypeOf<{ mana: number }>();
        expectTypeOf(c.target).toEqualTypeOf<string | null>();
        expectTypeOf(c.health).toEqualTypeOf<Health>();
        expectTypeOf(c.event).toBeUnknown();
      },
      // @ts-expect-error The world has three dimensions.
      b.moveTo([1, 2]),
    ),
  }),
);
// @ts-expect-error The behaviour is for three dimensions.
createWorld({ dimensions: 2, behaviors: { typed } });
createWorld({ dimensions: 3, behaviors: { typed }, entities: [{ data: { mana: 1 } }] });
