import { expectTypeOf } from 'vitest';
import { cmd, createWorld, defineCommand, tickEvents, type CommandOf, type Vec } from 'rx-combat';
import { name, optional, positive } from 'rx-combat/parsers';

const world = createWorld({ dimensions: 2, entities: [{ data: { gold: 1 } }] });
const dash = defineCommand('dash', { entity: name, distance: optional(positive) });

expectTypeOf(dash({ entity: 'hero', distance: 2 })).toEqualTypeOf<CommandOf<'emit'>>();
expectTypeOf(dash({ entity: 'hero' }).type).toEqualTypeOf<'emit'>();
world.on(dash).subscribe((e) => expectTypeOf(e.distance).toEqualTypeOf<number | undefined>());
world.tick$.pipe(tickEvents('collision')).subscribe((e) => expectTypeOf(e.normal).toEqualTypeOf<Vec<2>>());
expectTypeOf(world.snapshot.get('hero')!.data).toEqualTypeOf<{ gold: number }>();

// @ts-expect-error It needs an entity.
dash({ distance: 2 });
// @ts-expect-error The world has two dimensions.
world.dispatch(cmd.teleport('hero', [0, 0, 0]));
// @ts-expect-error So has a delayed command.
world.dispatch(cmd.after(1, cmd.modify('hero', 'wind', { push: [0, 0, 1] })));
// @ts-expect-error Only a trait with no default can be removed.
cmd.set('hero', { layer: null });
