/** Solid bodies, each a metre wide, that press on one player who runs in a circle. And three extremes of pushing. */
import { box, cmd, createWorld, sphere, type EntityDefinition, type Vec, type World } from 'rx-combat';
import { seeded } from '../measure';
import type { Running } from './sensor-scene';

export const SPEED = 3;

export interface Horde {
  readonly shape: 'circle' | 'box';
  readonly positions: readonly Vec<2>[];
}

export interface RunningHorde extends Running {
  positions(): Vec<2>[];
}

/** A square lattice with room between its bodies, nearest the middle first, which is left empty. */
function lattice(count: number, spacing: number, random = seeded(5)): Vec<2>[] {
  const half = Math.ceil(Math.sqrt(count));
  const line = Array.from({ length: 2 * half + 1 }, (_, i) => (i - half) * spacing);
  const jitter = (part: number): number => part + (random() - 0.5) * (spacing - 1);
  const places = line.flatMap((x) => line.map((y): Vec<2> => [jitter(x), jitter(y)]));
  return places.sort((a, b) => Math.hypot(...a) - Math.hypot(...b)).slice(1, count + 1);
}

export const layOutHorde = (shape: Horde['shape'], count: number): Horde => ({ shape, positions: lattice(count, 1.2) });

/** Once round in about ten seconds. */
export const playerVelocity = (tick: number): Vec<2> => [2 * Math.cos(tick / 100), 2 * Math.sin(tick / 100)];

function running(world: World<2>, before?: () => void): RunningHorde {
  return {
    events: 0,
    step() {
      before?.();
      world.step();
    },
    positions: () => world.snapshot.entities().flatMap(({ id, position }) => (id === 'player' ? [] : [position])),
    dispose: () => world.dispose(),
  };
}

export function runHorde({ shape, positions }: Horde, fields: EntityDefinition<2> = {}): RunningHorde {
  const own = shape === 'circle' ? sphere(0.5) : box([1, 1]);
  const bodies = positions.map((position, i) => ({ id: `${i}`, position, shape: own, speed: SPEED, ...fields }));
  const world = createWorld({ dimensions: 2, entities: [{ id: 'player', shape: own }, ...bodies] });
  world.dispatch(bodies.map(({ id }) => cmd.moveTo(id, 'player', { within: 0 })));
  return running(world, () => world.dispatch(cmd.setVelocity('player', playerVelocity(world.tick))));
}

const mixed = (i: number) => (i % 2 ? sphere(0.5) : box([1, 1]));
const wall = (position: Vec<2>, size: Vec<2>) => ({ body: 'static', position, shape: box(size) }) as const;
const runBodies = (entities: EntityDefinition<2>[]): RunningHorde => running(createWorld({ dimensions: 2, entities }));

export const EXTREMES = {
  /** A kinematic block drives 30 bodies down a closed passage, until it meets the end. */
  ram: () =>
    runBodies([
      wall([10.5, 0], [1, 8]),
      ...[-3.5, 3.5].map((y) => wall([0, y], [22, 1])),
      { body: 'kinematic', position: [-6, 0], velocity: [6, 0], shape: box([2, 6]) },
      ...Array.from({ length: 30 }, (_, i) => ({
        position: [1.3 * Math.floor(i / 5), 1.15 * (i % 5) - 2.3 + 0.01 * (i % 3)] as const,
        shape: mixed(i),
      })),
    ]),
  corner: () =>
    runBodies([
      wall([15, 0], [1, 60]),
      wall([0, 15], [60, 1]),
      ...lattice(100, 1.5).map((position, i) => ({ position, velocity: [14_142, 14_142] as const, shape: mixed(i) })),
    ]),
  pile: () => runBodies(Array.from({ length: 2000 }, () => ({ shape: sphere(0.5) }))),
};

/** Solids at rest with room between them, and one that walks away from them. */
export function runIdle(count: number): RunningHorde {
  const idle = lattice(count, 2).map((position) => ({ position, shape: sphere(0.5), health: 10 }));
  return runBodies([...idle, { position: [1000, 0], velocity: [1, 0], shape: sphere(0.5) }]);
}

/** The mean of each body's deepest overlap, as a share of its width. */
export function meanOverlap(shape: Horde['shape'], positions: readonly Vec<2>[]): number {
  const sorted = [...positions].sort((a, b) => a[0] - b[0]);
  const deepest = sorted.map(() => 0);
  sorted.forEach(([x, y], i) => {
    for (let j = i + 1; j < sorted.length && sorted[j]![0] < x + 1; j++) {
      const [across, down] = [sorted[j]![0] - x, Math.abs(sorted[j]![1] - y)];
      const depth = 1 - (shape === 'circle' ? Math.hypot(across, down) : Math.max(across, down));
      for (const body of [i, j]) deepest[body] = Math.max(deepest[body]!, depth);
    }
  });
  return deepest.reduce((sum, depth) => sum + depth, 0) / deepest.length;
}
