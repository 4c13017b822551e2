/** 200 characters that walk to and fro over stairs and ramps. They pass through each other, as they do in the peer. */
import {
  box,
  capsule,
  cmd,
  createWorld,
  defineMesh,
  hull,
  mesh as meshNamed,
  type EntityDefinition,
  type Vec,
} from 'rx-combat';
import { seeded } from '../measure';
import type { Level } from './level';

export const GAIT = { radius: 0.4, height: 1.8, stepHeight: 0.3, gravity: 20, speed: 4 };
const WALKERS = 200;
/** Each turns round after this many ticks. */
const LAP = 120;

type Numbers = readonly number[];

export interface Course {
  readonly dimensions: 2 | 3;
  readonly blocks: readonly { readonly size: Numbers; readonly position: Numbers }[];
  /** The corners of each. */
  readonly ramps: readonly (readonly Numbers[])[];
  readonly mesh?: { readonly vertices: ArrayLike<number>; readonly indices: ArrayLike<number> };
  readonly starts: readonly Numbers[];
  velocityAt(walker: number, tick: number): Numbers;
}

export interface Walk {
  step(): void;
  heights(): number[];
}

function laps(dimensions: number, headingOf: () => number): Course['velocityAt'] {
  const ways = Array.from({ length: WALKERS }, headingOf).map((angle) =>
    [1, -1].map((sense) =>
      [Math.cos(angle), 0, Math.sin(angle)].slice(0, dimensions).map((part) => part * sense * GAIT.speed),
    ),
  );
  return (walker, tick) => ways[walker]![Math.floor((tick + walker) / LAP) % 2]!;
}

/** Every 8 units along x: five stairs up, a landing, a ramp down and some floor. */
export function stairsAndRamps(dimensions: 2 | 3): Course {
  const random = seeded(16);
  const block = (from: number, to: number, bottom: number, top: number): Course['blocks'][number] => ({
    size: [to - from, top - bottom, 60].slice(0, dimensions),
    position: [(from + to) / 2, (bottom + top) / 2, 0].slice(0, dimensions),
  });
  const sections = Array.from({ length: 30 }, (_, i) => 8 * i);
  const stairs = (x: number): Course['blocks'] =>
    [0, 1, 2, 3, 4].map((i) => block(x + 0.4 * i, x + (i === 4 ? 3 : 0.4 * (i + 1)), 0, 0.2 * (i + 1)));
  // prettier-ignore
  const ramp = (x: number): Numbers[] => [[x + 3, 0], [x + 6, 0], [x + 3, 1]].flatMap((xy) => (dimensions === 2 ? [xy] : [[...xy, -30], [...xy, 30]]));
  return {
    dimensions,
    blocks: sections.flatMap((x) => [block(x, x + 8, -1, 0), ...stairs(x)]),
    ramps: sections.map(ramp),
    starts: Array.from({ length: WALKERS }, () => [16 + 200 * random(), 2, 30 * random() - 15].slice(0, dimensions)),
    velocityAt: laps(dimensions, () => (dimensions === 2 ? 0 : random() - 0.5)),
  };
}

export function onMesh({ vertices, indices, spot }: Omit<Level, 'side'>): Course {
  const mesh = { vertices, indices };
  const random = seeded(17);
  const starts = Array.from({ length: WALKERS }, () => spot(random)).map(([x, y, z]) => [x!, y! + 1, z!]);
  return { dimensions: 3, blocks: [], ramps: [], mesh, starts, velocityAt: laps(3, () => 2 * Math.PI * random()) };
}

export function walkHere({ dimensions, blocks, ramps, mesh, starts, velocityAt }: Course): Walk {
  const ids = starts.map((_, i) => `walker${i}`);
  const entities: EntityDefinition[] = [
    ...blocks.map(({ size, position }) => ({
      body: 'static' as const,
      shape: box(size as Vec),
      position: position as Vec,
    })),
    ...ramps.map((corners) => ({ body: 'static' as const, shape: hull(corners as Vec<3>[]) })),
    ...(mesh ? [{ shape: meshNamed('level') }] : []),
    ...starts.map((position, i) => ({
      id: ids[i],
      position: position as Vec,
      shape: capsule({ radius: GAIT.radius, height: GAIT.height }),
      character: { stepHeight: GAIT.stepHeight },
      layer: 'walkers',
      mask: ['default'],
    })),
  ];
  const gravity = [0, -GAIT.gravity, 0].slice(0, dimensions) as unknown as Vec;
  const world = createWorld<2 | 3 | 4>({ dimensions, gravity, entities, meshes: mesh && { level: defineMesh(mesh) } });
  return {
    step() {
      const { tick } = world;
      ids.forEach((id, i) => {
        if (tick === 0 || velocityAt(i, tick) !== velocityAt(i, tick - 1))
          world.dispatch(cmd.walk(id, velocityAt(i, tick) as Vec));
      });
      world.step();
    },
    heights: () => ids.map((id) => world.snapshot.get(id)!.position[1]),
  };
}
