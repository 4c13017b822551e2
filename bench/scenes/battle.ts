/** Two armies, mixed over one field. The dead are cleared away and replaced, so that the battle never thins out. */
import { map } from 'rxjs';
import {
  behavior,
  cmd,
  createWorld,
  defineClip,
  sphere,
  type EntityDefinition,
  type World,
  type WorldOptions,
} from 'rx-combat';
import { seeded } from '../measure';
import type { Running } from './sensor-scene';

const swing = defineClip({
  name: 'swing',
  duration: 0.5,
  hitboxes: [{ name: 'blade', from: 0.2, to: 0.3, shape: sphere(0.6), offset: [1, 0], damage: 10 }],
});

const soldier = behavior<2>((b) =>
  b.select({
    fight: b.while(
      (c) => c.target,
      b.loop(
        b.moveTo((c) => c.target, { within: 1.5 }),
        b.play('swing'),
        b.wait(0.8),
      ),
    ),
    patrol: b.patrol(({ home: [x, y] }) => [
      [x + 8, y],
      [x - 8, y],
    ]),
  }),
);

const body = sphere(0.5);
const sensors = { eyes: { shape: sphere(5), everyTicks: 6 } };

/** Another version of the battle: more fields for each fighter, and other options. */
export interface Variant {
  readonly fighter?: EntityDefinition<2>;
  readonly options?: (plain: WorldOptions<2>) => WorldOptions<2>;
}

/** One fighter for each 16 square units, as in the sensor scene. */
export function createBattle(count: number, variant: Variant = {}): World<2> {
  const random = seeded(count);
  const side = 4 * Math.sqrt(count);
  const fighter = (faction: string | undefined, x: number, y: number, health = 100): EntityDefinition<2> => ({
    position: [x * side, y * side],
    shape: body,
    faction,
    health: { current: health, max: 100 },
    speed: 3,
    sensors,
    threat: {},
    behavior: 'soldier',
    ...variant.fighter,
  });
  const plain: WorldOptions<2> = {
    dimensions: 2,
    clips: [swing],
    behaviors: { soldier },
    // Their health differs, so that deaths come steadily and not in waves.
    entities: Array.from({ length: count }, (_, i) =>
      fighter(i % 2 ? 'red' : 'blue', random(), random(), 1 + (i % 100)),
    ),
    rules: {
      reinforce: (rule) =>
        rule.death$.pipe(
          map(({ entity, snapshot }) => {
            const [x, y] = [snapshot.random(entity, 'x'), snapshot.random(entity, 'y')];
            const recruit = fighter(snapshot.get(entity)?.faction, x, y);
            return [cmd.spawn(recruit), cmd.after(1, cmd.despawn(entity))];
          }),
        ),
    },
  };
  return createWorld(variant.options?.(plain) ?? plain);
}

/** With a subscriber on `damage$`, `death$` and `aggro$`. `events` counts the damage. */
export function runBattle(count: number, variant?: Variant): Running & { deaths: number; aggro: number } {
  const world = createBattle(count, variant);
  // By now the armies have met, and deaths come at a steady rate.
  world.step(300);
  const running = { events: 0, deaths: 0, aggro: 0, step: () => world.step(), dispose: () => world.dispose() };
  world.damage$.subscribe(() => running.events++);
  world.death$.subscribe(() => running.deaths++);
  world.aggro$.subscribe(() => running.aggro++);
  return running;
}
