/** A horde that chases one runner through a maze, or over the same ground with no walls. */
import { behavior, box, cmd, createWorld, sphere, type EntityDefinition, type Vec } from 'rx-combat';
import { navigation } from 'rx-combat/navigation';
import { seeded } from '../measure';

/** Rooms along a side, and the distance between their middles. */
const ROOMS = 24;
const PITCH = 8;
const RADIUS = 0.4;

const middleOf = (room: number): Vec<2> => [((room % ROOMS) + 0.5) * PITCH, (Math.floor(room / ROOMS) + 0.5) * PITCH];

/** A random spanning tree of the rooms, with a tenth of the other walls knocked through as well. */
function mazeWalls(): EntityDefinition<2>[] {
  const random = seeded(7);
  const groups = Array.from({ length: ROOMS * ROOMS }, (_, room) => room);
  const groupOf = (room: number): number => (groups[room] === room ? room : (groups[room] = groupOf(groups[room]!)));
  const wall = (position: Vec<2>, size: Vec<2>): EntityDefinition<2> => ({
    position,
    shape: box(size),
    body: 'static',
  });
  const side = ROOMS * PITCH;
  const walls = [0, side].flatMap((at) => [wall([at, side / 2], [1, side]), wall([side / 2, at], [side, 1])]);
  const pairs = groups.flatMap((room) => [
    ...((room + 1) % ROOMS > 0 ? [{ room, next: room + 1, order: random() }] : []),
    ...(room + ROOMS < groups.length ? [{ room, next: room + ROOMS, order: random() }] : []),
  ]);
  for (const { room, next } of pairs.sort((a, b) => a.order - b.order)) {
    const [x, y] = middleOf(room);
    if (groupOf(room) !== groupOf(next)) groups[groupOf(room)] = groupOf(next);
    else if (random() > 0.1)
      walls.push(
        next === room + 1 ? wall([x + PITCH / 2, y], [1, PITCH + 1]) : wall([x, y + PITCH / 2], [PITCH + 1, 1]),
      );
  }
  return walls;
}

/** Each call of the result runs one tick. The runner circles the middle room, so the goal is new on every tick. */
export function chase(count: number, inMaze: boolean, crowd?: boolean): () => void {
  const paths = navigation({ radius: RADIUS });
  const hunt = behavior<2>((b) => b.moveTo('runner', { path: inMaze ? paths : undefined }));
  const random = seeded(11);
  const home = middleOf((ROOMS * (ROOMS + 1)) / 2);
  const chasers = Array.from({ length: count }, (_, i): EntityDefinition<2> => {
    const [x, y] = middleOf(i % (ROOMS * ROOMS));
    const position: Vec<2> = [x + 6 * random() - 3, y + 6 * random() - 3];
    return { id: `chaser ${i}`, position, shape: sphere(RADIUS), speed: 3, behavior: 'hunt', crowd };
  });
  const runner: EntityDefinition<2> = { id: 'runner', position: home, shape: sphere(RADIUS), body: 'kinematic' };
  const world = createWorld({
    dimensions: 2,
    behaviors: { hunt },
    entities: [...(inMaze ? mazeWalls() : []), runner, ...chasers],
  });
  if (inMaze) paths.prepare(world.snapshot);
  return () => {
    const { tick } = world.snapshot;
    const quarter = Math.floor(tick / 60) % 4;
    if (tick % 60 === 0) world.dispatch(cmd.setVelocity('runner', [[2, 0, -2, 0][quarter]!, [0, 2, 0, -2][quarter]!]));
    world.step();
  };
}
