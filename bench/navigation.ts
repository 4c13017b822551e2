/**
 * Paths on a level of about 10,000 triangles beside Recast, a horde in a 2D maze, and a door that shuts.
 * Recast has cells of half the radius and one tile, which gives it the fewest polygons to search.
 */
import { init, NavMeshQuery } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { box, cmd, createWorld, defineMesh, mesh, vec, type Vec, type World } from 'rx-combat';
import { navigation } from 'rx-combat/navigation';
import { alternate, figure, median, ms, seeded, time } from './measure';
import { costRow, type Row } from './row';
import { generateLevel, ROOM } from './scenes/level';
import { chase } from './scenes/maze';

const WALKER = { radius: 0.4, height: 1.8, stepHeight: 0.3 };
const CELL = { width: 0.2, height: 0.1 };
const TRIPS = 500;
const CHASERS = 2000;
const TICKS = 600;

const level = generateLevel();

function createLevel(): World<3> {
  const meshes = { level: defineMesh({ vertices: level.vertices, indices: level.indices }) };
  return createWorld({
    dimensions: 3,
    gravity: [0, -20, 0],
    meshes,
    entities: [{ body: 'static', shape: mesh('level') }],
  });
}

/** What `make` returns, and the megabytes that it keeps. */
function weigh<T>(make: () => T): [T, string] {
  const used = (): number => (globalThis.gc!(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
  const before = used();
  const made = make();
  return [made, `${figure((used() - before) / 1e6)} MB`];
}

const lengthOf = (points: readonly Vec<3>[]): number =>
  points.slice(1).reduce((sum, [x, , z], i) => sum + vec.distance([x, z], [points[i]![0], points[i]![2]]), 0);

async function paths(): Promise<Row[]> {
  await init();
  const { snapshot } = createLevel();
  const ours = navigation(WALKER);
  const [prepared, memory] = weigh(() => time(() => ours.prepare(snapshot)));
  let query!: NavMeshQuery;
  const generated = time(() => {
    const { navMesh } = generateSoloNavMesh(level.vertices, level.indices, {
      cs: CELL.width,
      ch: CELL.height,
      walkableSlopeAngle: 50,
      walkableRadius: Math.round(WALKER.radius / CELL.width),
      walkableHeight: Math.round(WALKER.height / CELL.height),
      walkableClimb: Math.round(WALKER.stepHeight / CELL.height),
    });
    query = new NavMeshQuery(navMesh!);
  });

  const random = seeded(5);
  // Every goal is new, so that no search is shared.
  const trips = Array.from({ length: TRIPS }, () => [level.spot(random), level.spot(random)] as const);
  const recast = ([from, to]: (typeof trips)[number]) =>
    query.computePath({ x: from[0], y: from[1], z: from[2] }, { x: to[0], y: to[1], z: to[2] }).path;
  let [ourLength, theirLength] = [0, 0];
  for (const trip of trips) {
    const theirs = recast(trip).map(({ x, y, z }): Vec<3> => [x, y, z]);
    const found = ours.find(snapshot, ...trip);
    if (theirs.length === 0 || vec.distance(theirs.at(-1)!, trip[1]) > 1) continue;
    if (!found) throw new Error(`navigation: only Recast finds a way between ${JSON.stringify(trip)}.`);
    ourLength += lengthOf([trip[0], ...found]);
    theirLength += lengthOf(theirs);
  }
  const times = alternate({
    ours: () => trips.forEach((trip) => ours.find(snapshot, ...trip)),
    recast: () => trips.forEach(recast),
  });
  const worst = Math.max(...trips.map((trip) => time(() => ours.find(snapshot, ...trip))));
  const triangles = (level.indices.length / 3).toLocaleString('en');
  return [
    {
      work: `${TRIPS} paths on a level of ${triangles} triangles`,
      ours: `${ms(times.ours)}, the worst path ${ms(worst)}, ${memory}`,
      peer: `Recast ${ms(times.recast)}`,
      result: `${figure(times.recast / times.ours)}× as fast, ${figure(ourLength / theirLength)}× as long`,
      target: '0.5×',
      met: times.recast / times.ours >= 0.5,
    },
    { ...costRow('preparing that level, the first time', prepared, 'Recast', generated, Infinity), target: '' },
  ];
}

function door(): Row {
  const world = createLevel();
  const preparing = median([0, 1, 2].map(() => time(() => navigation(WALKER).prepare(world.snapshot))));
  const ours = navigation(WALKER);
  const [, memory] = weigh(() => ours.prepare(world.snapshot));
  const times: number[] = [];
  // Each doorway across x in turn, with a trip that went through it.
  for (let x = ROOM; x < level.side; x += ROOM) {
    for (let z = ROOM / 2; z < level.side; z += ROOM) {
      world.dispatch(cmd.spawn({ id: 'door', body: 'static', position: [x, 1.5, z], shape: box([0.4, 3, 2.4]) }));
      world.step();
      let found: Vec<3>[] | undefined;
      times.push(time(() => (found = ours.find(world.snapshot, [x - 2, 0, z], [x + 2, 0, z]))));
      if (!found || found.length < 3) throw new Error('navigation: the path did not go round the door.');
      world.dispatch(cmd.despawn('door'));
      world.step();
      ours.prepare(world.snapshot);
    }
  }
  const row = costRow('a door shuts in that level, and a path goes round it', median(times), 'prepare', preparing, 0.1);
  return { ...row, ours: `${row.ours}, worst ${ms(Math.max(...times))}, ${memory}` };
}

function horde(crowd?: true): Row {
  const [maze, open] = [true, false].map((inMaze) => {
    const [step, memory] = weigh(() => {
      const made = chase(CHASERS, inMaze, crowd);
      for (let tick = 0; tick < 120; tick++) made();
      return made;
    });
    return { step, memory, times: [] as number[] };
  });
  for (let tick = 0; tick < TICKS; tick++) for (const { step, times } of [maze!, open!]) times.push(time(step));
  const work = `a tick of ${figure(CHASERS)} chasers in a 2D maze, ${crowd ? 'as a crowd' : 'exactly solid'}`;
  const row = costRow(work, median(maze!.times), 'in the open', median(open!.times), 2);
  const more = ({ times, memory }: NonNullable<typeof maze>): string => `, worst ${ms(Math.max(...times))}, ${memory}`;
  return { ...row, ours: row.ours + more(maze!), peer: row.peer + more(open!) };
}

export default async function navigationRows(): Promise<Row[]> {
  return [...(await paths()), door(), horde(), horde(true)];
}
