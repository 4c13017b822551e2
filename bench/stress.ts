/** The sensor scene under conditions that ruin a naive design, beside the plain one. */
import { box, cmd, createWorld, plane, sphere, type Dimensions, type EntityDefinition } from 'rx-combat';
import { costRow, type Row } from './row';
import { assertAgreement, race } from './scenes/race';
import { entitiesOf, layOut, runOurs, type Running } from './scenes/sensor-scene';

const COUNT = 10_000;
const layout = layOut(2, COUNT);
const entities = entitiesOf(layout);

function runWithSubscriberEach(): Running {
  const world = createWorld<Dimensions>({ dimensions: 2, entities });
  const running = { events: 0, step: () => world.step(), dispose: () => world.dispose() };
  for (const { id } of entities.slice(0, COUNT)) world.entity(id!).changes$.subscribe(() => running.events++);
  return running;
}

/** Each tick a hundredth of the bodies despawn, and spawn again where others began. */
function runRespawning(): Running {
  const running = runOurs(layout);
  const { world } = running;
  running.step = () => {
    for (let i = world.tick % 100; i < COUNT; i += 100) {
      const { id } = entities[i]!;
      world.dispatch(cmd.despawn(id!), cmd.spawn({ ...entities[(i + 7 * world.tick) % COUNT], id }));
    }
    world.step();
  };
  return running;
}

const adding = (entity: EntityDefinition<2>) => () => runOurs(layout, [...entities, entity]);

/** The bodies are made solid to a floor under them all, which the lowest reach. */
function runOnGround(): Running {
  const shape = plane({ normal: [0, 1], distance: -layout.side / 2 });
  const bodies = entities.map((entity) => (entity.mask ? { ...entity, mask: ['ground'] } : entity));
  return runOurs(layout, [...bodies, { layer: 'ground', shape }]);
}

/** Most are small, and a few span the map: the number over a size falls with its square. */
function runMixedSizes(): Running {
  const size = (i: number): number => (i < 2 ? 1000 : Math.max(0.1, 60 / Math.sqrt(i) - 0.5));
  return runOurs(
    layout,
    entities.map((entity, i) => (i < COUNT ? { ...entity, shape: sphere(size(i) / 2) } : entity)),
  );
}

const variants: Record<string, () => Running> = {
  'a map-wide trigger': adding({ shape: box([2 * layout.side, 2 * layout.side]), trigger: true }),
  'a ground plane': runOnGround,
  'a body at 1e9': adding({ ...entities[0], id: 'far', position: [1e9, 1e9] } as EntityDefinition<2>),
  'sizes from 0.1 to 1,000': runMixedSizes,
  '1% respawning each tick': runRespawning,
};

export default async function (): Promise<Row[]> {
  const sides = { one: runOurs(layout), each: runWithSubscriberEach() };
  const { one, each } = race(sides);
  assertAgreement(sides);
  return [
    costRow('10,000 subscribers, one an entity', each, 'one subscriber', one, 1.3),
    ...Object.entries(variants).map(([name, run]) => {
      const { plain, variant } = race({ plain: runOurs(layout), variant: run() });
      return costRow(`sensor scene with ${name}`, variant, 'plain', plain, 3);
    }),
  ];
}
