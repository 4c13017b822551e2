/** A battle without end, of cones, turning, chance and behaviours. Each engine runs this same file. */
import { map } from 'rxjs';
import { behavior, box, capsule, cmd, cone, createWorld, defineClip, polygon, sphere } from 'rx-combat';
import type { EntityDefinition, Vec, WorldOptions } from 'rx-combat';

export function battle<D extends 2 | 3>(dimensions: D, fighters = 6): WorldOptions<D> {
  const at = (x: number, y: number, z = 0) => (dimensions === 2 ? [x, y] : [x, z, y]) as unknown as Vec<2>;
  const rock = dimensions === 2 ? polygon([at(-9, -7), at(11, -3), at(2, 0), at(4, 12)]) : box(at(18, 14, 22));
  const swing = defineClip({
    name: 'swing',
    duration: 0.37,
    hitboxes: [{ name: 'arc', from: 0.09, to: 0.2, shape: cone({ range: 34, fovDegrees: 77 }), damage: 9 }],
  });
  const thrust = defineClip({
    name: 'thrust',
    duration: 0.45,
    hitboxes: [{ name: 'tip', from: 0.1, to: 0.3, shape: box(at(30, 5, 5)), offset: at(18, 2), damage: 13 }],
    motion: [{ from: 0.1, to: 0.3, move: at(11, 1) }],
  });
  const fighter = (i: number): EntityDefinition<2> => ({
    id: `f${i}`,
    position: at((i % 2 ? 70 : -70) + i * 3.1, i * 21.7 - 50, i * 2.3),
    facing: at(i % 2 ? -1 : 1, 0.3 - i * 0.11),
    shape: i % 3 ? sphere(7.3) : capsule({ radius: 6, height: 17 }),
    faction: i % 2 ? 'red' : 'blue',
    health: 70,
    speed: 61 + i,
    sensors: { eyes: { shape: cone({ range: 130, fovDegrees: 101 + i * 7 }), lineOfSight: true, memory: 0.3 } },
    threat: {},
    behavior: 'fighter',
  });
  const options: WorldOptions<2> = {
    dimensions: dimensions as 2,
    seed: 2026,
    clips: [swing, thrust],
    entities: [{ id: 'rock', shape: rock, body: 'static' }, ...Array.from({ length: fighters }, (_, i) => fighter(i))],
    behaviors: {
      fighter: behavior((b) =>
        b.select({
          fight: b.while(
            (c) => c.target,
            b.moveTo((c) => c.target, { within: 24 }),
            b.face((c) => c.target),
            b.random({ swing: [3, b.play('swing')], thrust: [2, b.play('thrust')] }),
            b.wait((c) => c.random('rest') * 0.4),
          ),
          roam: b.moveTo((c) => at(c.random('x') * 200 - 100, c.random('y') * 200 - 100, c.random('z') * 30)),
        }),
      ),
    },
    rules: {
      respawn: (rule) =>
        rule.death$.pipe(
          map(({ entity, snapshot }) => [
            cmd.after(1, cmd.teleport(entity, snapshot.get(entity)!.home)),
            cmd.after(1, cmd.revive(entity)),
          ]),
        ),
    },
    resolve: {
      damage: {
        luck: (damage, { snapshot }) => ({
          ...damage,
          amount: damage.amount * (0.5 + snapshot.random('luck', damage.target)),
        }),
      },
    },
  };
  return options as unknown as WorldOptions<D>;
}

/** The hash every 1,000 ticks, what happened on the way, and the final save. */
export function fight(dimensions: 2 | 3, ticks: number) {
  const world = createWorld(battle(dimensions));
  const counts = { sensorDetect: 0, hit: 0, death: 0, behavior: 0 };
  for (const kind of ['sensorDetect', 'hit', 'death', 'behavior'] as const) {
    (world[`${kind}$`] as typeof world.events$).subscribe(() => counts[kind]++);
  }
  const hashes: string[] = [];
  while (world.tick < ticks) {
    world.step(1000);
    hashes.push(world.snapshot.hash());
    // So that each engine's own reading and writing of numbers is part of the result.
    world.restore(world.save());
  }
  return { hashes, counts, save: world.save() };
}
