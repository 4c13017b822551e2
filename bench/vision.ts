/**
 * 100 cone sensors with line of sight, among 1,000 walkers and 100 walls, beside Yuka's vision.
 * Ours is a whole tick, with subscribers. Yuka only moves its entities and asks `visible`, with walls as plain boxes,
 * which are its quickest obstacles. It sees points, so the walkers are points on both sides.
 */
import { box, cone, createWorld, sphere, vec, type EntityDefinition, type Shape, type Vec } from 'rx-combat';
import { AABB, CellSpacePartitioning, GameEntity, Vector3, Vision, type Ray } from 'yuka';
import { alternate, figure, ms, seeded } from './measure';
import { speedRow, type Row } from './row';

const [WALKERS, GUARDS, WALLS] = [1000, 100, 100];
const [SIDE, RANGE, FOV_DEGREES] = [200, 20, 90];
const TARGET = 5;
const BUDGET_MS = 5;

const random = seeded(5);
const place = (): Vec<3> => [(random() - 0.5) * SIDE, 1, (random() - 0.5) * SIDE];

const walkers = Array.from({ length: WALKERS }, (_, i) => {
  const [x, z] = vec.fromAngle(2 * Math.PI * random());
  const facing: Vec<3> = [x, 0, z];
  return { id: String(i), position: place(), facing, velocity: vec.scale(facing, 1.5) };
});

const walls = Array.from({ length: WALLS }, (_, i) => {
  const size: Vec<3> = i % 2 ? [10, 4, 1] : [1, 4, 10];
  return { position: place(), size };
});

function createOurs(shape?: Shape<3>) {
  const sensors = { eyes: { shape: cone({ range: RANGE, fovDegrees: FOV_DEGREES }), lineOfSight: true } };
  const entities: EntityDefinition<3>[] = [
    ...walkers.map((walker, i) => ({ ...walker, shape, sensors: i < GUARDS ? sensors : undefined })),
    ...walls.map(({ position, size }): EntityDefinition<3> => ({ position, shape: box(size), body: 'static' })),
  ];
  const world = createWorld({ dimensions: 3, entities });
  const tally = { inView: 0 };
  world.sensorDetect$.subscribe(() => tally.inView++);
  world.sensorLose$.subscribe(() => tally.inView--);
  return { world, tally };
}

class Wall extends GameEntity {
  constructor(readonly bounds: AABB) {
    super();
  }

  override lineOfSightTest(ray: Ray, point: Vector3): Vector3 | null {
    return this.bounds.containsPoint(ray.origin) ? point.copy(ray.origin) : ray.intersectAABB(this.bounds, point);
  }
}

/** Returns a tick, which returns what each guard sees. With `cells`, a guard asks only about its neighbours. */
function createYuka(cells?: CellSpacePartitioning): () => GameEntity[][] {
  const obstacles = walls.map(
    ({ position, size }) => new Wall(new AABB().fromCenterAndSize(new Vector3(...position), new Vector3(...size))),
  );
  const movers = walkers.map(({ id, position, facing, velocity }) => {
    const entity = new GameEntity();
    entity.name = id;
    entity.position.set(...position);
    entity.lookAt(new Vector3(...vec.add(position, facing)));
    return { entity, step: new Vector3(...velocity).divideScalar(60), cell: -1 };
  });
  const everyone = movers.map(({ entity }) => entity);
  const guards = everyone.slice(0, GUARDS).map((guard) => {
    const vision = Object.assign(new Vision(guard), { range: RANGE, fieldOfView: (FOV_DEGREES * Math.PI) / 180 });
    for (const obstacle of obstacles) vision.addObstacle(obstacle);
    return { guard, vision };
  });
  const neighbours: GameEntity[] = [];

  return () => {
    for (const mover of movers) {
      mover.entity.position.add(mover.step);
      if (cells) mover.cell = cells.updateEntity(mover.entity, mover.cell);
    }
    return guards.map(({ guard, vision }) => {
      const candidates = cells ? cells.query(guard.position, RANGE, neighbours) : everyone;
      return candidates.filter((other) => other !== guard && vision.visible(other.position));
    });
  };
}

export default async function vision(): Promise<Row[]> {
  // Most of a tick's code runs only once a tick, so it needs many to be compiled. Yuka's one loop needs few.
  for (const shape of [undefined, sphere(0.4)]) createOurs(shape).world.step(2000);
  const [points, solids] = [createOurs(), createOurs(sphere(0.4))];
  const plain = createYuka();
  const partitioned = createYuka(new CellSpacePartitioning(1.5 * SIDE, 4, 1.5 * SIDE, 15, 1, 15));

  for (let tick = 1; tick <= 30; tick++) {
    points.world.step();
    const ours = walkers.slice(0, GUARDS).map(({ id }) => points.world.snapshot.sensed(id).sort());
    for (const yuka of [plain, partitioned]) {
      const theirs = yuka().map((seen) => seen.map(({ name }) => name).sort());
      const isSame = JSON.stringify(theirs) === JSON.stringify(ours) && theirs.flat().length === points.tally.inView;
      if (!isSame || points.tally.inView === 0) throw new Error(`vision: Yuka sees something else on tick ${tick}.`);
    }
  }

  const times = alternate(
    { points: () => points.world.step(), plain, solids: () => solids.world.step(), partitioned },
    { calls: 20, warmUp: 10 },
  );
  const beside = (work: string, peer: number, target?: number): Row =>
    speedRow(work, times.points, 'Yuka', peer, target);
  const ofBudget = (work: string, time: number): Row => ({
    work,
    ours: ms(time),
    peer: `a budget of ${ms(BUDGET_MS)}`,
    result: `${figure((100 * time) / BUDGET_MS)}% of it`,
    target: '',
    met: true,
  });
  return [
    beside('100 cones with line of sight, 1,000 entities, 100 walls', times.plain, TARGET),
    beside('the same, with a grid of cells in front of Yuka', times.partitioned),
    ofBudget('that tick', times.points),
    ofBudget('that tick, with the entities as solid spheres', times.solids),
  ];
}
