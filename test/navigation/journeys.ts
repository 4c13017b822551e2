/** Paths and walks that every engine must agree on. They use no engine-dependent arithmetic of their own. */
import { behavior, box, capsule, cmd, createWorld, hull, sphere, type EntityDefinition, type Vec } from 'rx-combat';
import { navigation } from 'rx-combat/navigation';
import { seeded } from '../../bench/measure';

export function journeys(dimensions: 2 | 3): { paths: unknown[]; hash: string } {
  const random = seeded(dimensions);
  const between = (low: number, high: number) => low + (high - low) * random();
  const at = (x: number, height: number, z: number): Vec => (dimensions === 2 ? [x, z] : [x, height, z]);
  const anywhere = (height: number) => at(between(-9, 9), height, between(-9, 9));
  const shapes = [
    () => box(at(between(1, 5), between(0.4, 4), between(0.2, 1))),
    () => sphere(between(0.4, 1)),
    () => hull([at(0, 0, 0), at(3, 0, 0), at(0, 0, 3), at(3, between(0.5, 3), 3)]),
  ];
  const solids = Array.from({ length: 24 }, (_, i): EntityDefinition => {
    const rotation = dimensions === 2 ? between(0, 6) : ([0, between(-1, 1), 0, 1] as const);
    return { id: `solid ${i}`, body: 'static', position: anywhere(0), shape: shapes[i % 3]!(), rotation };
  });
  const paths = navigation({ radius: 0.4, height: 1.8, stepHeight: 0.3 });
  const body =
    dimensions === 2
      ? { shape: sphere(0.4) }
      : { shape: capsule({ radius: 0.4, height: 1.8 }), character: { stepHeight: 0.3 } };
  const chasers = [-12, -6, 0, 6].map((z) => ({ ...body, position: at(-13, 0.9, z), speed: 6, behavior: 'chase' }));
  const floor = dimensions === 2 ? [] : [{ body: 'static', position: [0, -0.5, 0], shape: box([30, 1, 30]) } as const];
  const world = createWorld({
    dimensions,
    gravity: dimensions === 2 ? undefined : [0, -20, 0],
    behaviors: { chase: behavior((b) => b.moveTo('hero', { path: paths })) },
    entities: [
      ...floor,
      ...solids,
      ...chasers,
      { ...body, id: 'hero', position: at(13, 0.9, -9), velocity: at(0, 0, 3) },
    ],
  });
  const found = Array.from({ length: 100 }, () => paths.find(world.snapshot, anywhere(0.9), anywhere(0.9)) ?? null);
  world.step(100);
  world.dispatch(cmd.despawn('solid 0'));
  world.step(100);
  return { paths: found, hash: world.snapshot.hash() };
}
