/** `--map`: stages the skirmish in a Tiled map. */
import { basename } from 'node:path';
import { capsule, createWorld, sphere, vec, type EntityDefinition, type Vec } from 'rx-combat';
import { fromTiled, type TiledData } from 'rx-combat/importers';
import { navigation } from 'rx-combat/navigation';
import { read } from './files';
import { LANE, placeOn, POST, SIZE, type Stage } from './game';

type Scenery = readonly EntityDefinition<2, TiledData>[];

const HEADINGS: Vec<2>[] = [
  [1, 0],
  [0, 1],
];
const STEPS = 60;
/** How many starts, and how many ends for each, are tried for a lane that bends. */
const TRIES = 40;

const paths = navigation({ radius: SIZE });

const spread = (places: Vec<2>[]): Vec<2>[] => places.filter((_, i) => i % Math.ceil(places.length / TRIES) === 0);
const lengthOf = (lane: Vec<2>[]): number => lane.slice(1).reduce((sum, to, i) => sum + vec.distance(lane[i]!, to), 0);

/**
 * A lane near the middle of the map's contents that leads round a wall, so that the hero cannot see the guard at first.
 * Failing that it is a straight one or, if the contents leave no room, one just above them.
 */
function findLane(scenery: Scenery): Stage['lane'] {
  const edge = (side: 0 | 1 | 2 | 3, outermost: (a: number, b: number) => number): number =>
    scenery.reduce(
      (most, { data }) => outermost(most, data!.tiled.bounds[side]),
      scenery[0]?.data?.tiled.bounds[side] ?? 0,
    );
  const [left, top, right, bottom] = [edge(0, Math.min), edge(1, Math.min), edge(2, Math.max), edge(3, Math.max)];
  const middle: Vec<2> = [(left + right) / 2, (top + bottom) / 2];

  const fractions = Array.from({ length: STEPS + 1 }, (_, i) => i / STEPS);
  const places = fractions
    .flatMap((across) =>
      fractions.map((down): Vec<2> => [
        Math.round(left + across * (right - left)),
        Math.round(top + down * (bottom - top)),
      ]),
    )
    .sort((a, b) => vec.distance(a, middle) - vec.distance(b, middle));

  const { snapshot } = createWorld({ dimensions: 2, entities: scenery });
  const isInside = ([x, y]: Vec<2>): boolean => x > left && x < right && y > top && y < bottom;
  const open = places.filter((place) => isInside(place) && snapshot.overlap(sphere(SIZE + 2), place).length === 0);
  for (const start of spread(open)) {
    for (const end of spread(open.filter((place) => vec.distance(start, place) < 2 * LANE))) {
      const lane = [start, ...(paths.find(snapshot, start, end) ?? [])];
      if (lengthOf(lane) < LANE || !lane.every(isInside)) continue;
      if (!snapshot.lineOfSight(start, placeOn(lane, POST).position)) return lane;
    }
  }

  const straight = (centre: Vec<2>, heading: Vec<2>): Vec<2>[] =>
    [-LANE / 2, LANE / 2].map((distance) => vec.add(centre, vec.scale(heading, distance)));
  const lane = capsule({ radius: SIZE + 2, from: [-LANE / 2, 0], to: [LANE / 2, 0] });
  for (const place of places) {
    const heading = HEADINGS.find((facing) => snapshot.overlap(lane, place, { facing }).length === 0);
    if (heading) return straight(place, heading);
  }
  return straight([middle[0], top - 2 * SIZE], [1, 0]);
}

export function stageFrom(path: string) {
  const scenery = fromTiled(read(path), { path, read });
  const stage: Stage = { scenery, lane: findLane(scenery), paths };
  const count = (role: TiledData['tiled']['role'], noun: string = role): string => {
    const { length } = scenery.filter(({ data }) => data?.tiled.role === role);
    return `${length} ${noun}${length === 1 ? '' : 's'}`;
  };
  const contents = `${count('solid')}, ${count('trigger')} and ${count('spawn', 'spawn point')}`;
  return { stage, notes: [`${basename(path)} has ${contents}. The hero starts at (${stage.lane[0]!.join(', ')}).`] };
}
