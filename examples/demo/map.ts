/** `--map`: stages the skirmish in a Tiled map. */
import { basename } from 'node:path';
import { capsule, createWorld, vec, type EntityDefinition, type Vec } from 'rx-combat';
import { fromTiled, type TiledData } from 'rx-combat/importers';
import { read } from './files';
import { LANE, SIZE, type Stage } from './game';

type Scenery = readonly EntityDefinition<2, TiledData>[];

const HEADINGS: Vec<2>[] = [
  [1, 0],
  [0, 1],
];
const STEPS = 60;

/** The clear lane nearest to the middle of the map's contents or, if they leave no room, one just above them. */
function findLane(scenery: Scenery): Stage {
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
  const lane = capsule({ radius: SIZE + 2, from: [-LANE / 2, 0], to: [LANE / 2, 0] });
  for (const place of places) {
    const heading = HEADINGS.find((facing) => snapshot.overlap(lane, place, { facing }).length === 0);
    if (heading) return { scenery, heading, start: vec.subtract(place, vec.scale(heading, LANE / 2)) };
  }
  return { scenery, heading: [1, 0], start: [middle[0] - LANE / 2, top - 2 * SIZE] };
}

export function stageFrom(path: string) {
  const scenery = fromTiled(read(path), { path, read });
  const stage = findLane(scenery);
  const count = (role: TiledData['tiled']['role'], noun: string = role): string => {
    const { length } = scenery.filter(({ data }) => data?.tiled.role === role);
    return `${length} ${noun}${length === 1 ? '' : 's'}`;
  };
  const contents = `${count('solid')}, ${count('trigger')} and ${count('spawn', 'spawn point')}`;
  return { stage, notes: [`${basename(path)} has ${contents}. The hero starts at (${stage.start.join(', ')}).`] };
}
