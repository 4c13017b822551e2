/** Moving spheres that are not solid to each other, and a tenth as many moving sensors. */
import { createWorld, sphere, type Dimensions, type EntityDefinition, type Vec, type World } from 'rx-combat';
import { seeded } from '../measure';

export const BODY_RADIUS = 0.5;
export const SENSOR_RADIUS = 5;

export interface Mover {
  readonly position: Vec;
  readonly velocity: Vec;
}

/** What every side is built from. */
export interface Layout {
  readonly dimensions: 2 | 3;
  readonly side: number;
  readonly bodies: readonly Mover[];
  readonly sensors: readonly Mover[];
}

/** A scene as one engine runs it. `events` counts what began and ceased to be sensed. */
export interface Running {
  events: number;
  step(): void;
  dispose(): void;
}

/** One body for each 16 square or 64 cubic units, with speeds up to 2 on each axis. */
export function layOut(dimensions: 2 | 3, count: number): Layout {
  const random = seeded(count);
  const side = 4 * count ** (1 / dimensions);
  const part = (size: number): number => (random() - 0.5) * size;
  const vector = (size: number): Vec =>
    dimensions === 2 ? [part(size), part(size)] : [part(size), part(size), part(size)];
  const movers = (length: number): Mover[] =>
    Array.from({ length }, () => ({ position: vector(side), velocity: vector(4) }));
  return { dimensions, side, bodies: movers(count), sensors: movers(count / 10) };
}

export function entitiesOf({ bodies, sensors }: Layout): EntityDefinition[] {
  const shape = sphere(BODY_RADIUS);
  const eyes = { shape: sphere(SENSOR_RADIUS), mask: ['body'] };
  return [
    ...bodies.map((body, i) => ({ id: `body ${i}`, ...body, shape, layer: 'body', mask: [] })),
    ...sensors.map((sensor, i) => ({ id: `sensor ${i}`, ...sensor, sensors: { eyes } })),
  ];
}

/** With the standard rules on, and a subscriber on `sensorDetect$` and `sensorLose$`. */
export function runOurs(layout: Layout, entities = entitiesOf(layout)): Running & { readonly world: World } {
  const world: World = createWorld<Dimensions>({ dimensions: layout.dimensions, entities });
  const running = { world, events: 0, step: () => world.step(), dispose: () => world.dispose() };
  world.sensorDetect$.subscribe(() => running.events++);
  world.sensorLose$.subscribe(() => running.events++);
  return running;
}
