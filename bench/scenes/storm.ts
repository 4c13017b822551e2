/** A bullet storm: shots start all over a square, one launch each, and fly until a pillar, a target or time stops them. */
import { box, createWorld, launch, projectiles, sphere, type EntityDefinition, type Vec } from 'rx-combat';
import { seeded } from '../measure';
import type { Running } from './sensor-scene';

export const [SIDE, PILLAR, TARGET_RADIUS] = [200, 2, 0.5];
export const SHOT = { radius: 0.1, speed: 20, lifetime: 2 };
const SHOOTERS = 20;
/** How many moves a shot makes, on average. */
const MEAN_LIFE = 87;

export interface Storm {
  readonly pillars: readonly Vec<2>[];
  readonly targets: readonly Vec<2>[];
  /** The next tick's shots. None starts inside anything. */
  nextShots(): { position: Vec<2>; direction: Vec<2> }[];
}

export function layOutStorm(live: number): Storm {
  const random = seeded(18);
  // Whatever stands is in the middle of a cell of its own, and shots start on the lines between cells.
  const cell = (): number => 4 * Math.floor((random() * SIDE) / 4);
  const places = new Map<string, Vec<2>>();
  while (places.size < 300) {
    const place: Vec<2> = [cell() + 2, cell() + 2];
    places.set(`${place}`, place);
  }
  const shot = () => {
    const angle = 2 * Math.PI * random();
    return { position: [cell(), random() * SIDE] as const, direction: [Math.cos(angle), Math.sin(angle)] as const };
  };
  const all = [...places.values()];
  const length = Math.round(live / MEAN_LIFE);
  return { pillars: all.slice(0, 200), targets: all.slice(200), nextShots: () => Array.from({ length }, shot) };
}

/** Its events are its hits. */
export function runStorm({ pillars, targets, nextShots }: Storm, kind: { swarm?: true } = {}) {
  const { radius, ...flight } = SHOT;
  const entities: EntityDefinition<2>[] = [
    ...pillars.map((position) => ({ position, shape: box([PILLAR, PILLAR]), body: 'static' as const })),
    ...targets.map((position) => ({ position, shape: sphere(TARGET_RADIUS), health: 100 })),
    ...Array.from({ length: SHOOTERS }, (_, i) => ({ id: `gun ${i}` })),
  ];
  const rules = { shots: projectiles([{ name: 'shot', shape: sphere(radius), damage: 1, ...flight, ...kind }]) };
  const world = createWorld({ dimensions: 2, entities, rules });
  const running = {
    world,
    events: 0,
    step() {
      world.dispatch(nextShots().map((aim, i) => launch('shot', { source: `gun ${i % SHOOTERS}`, ...aim })));
      world.step();
    },
    dispose: () => world.dispose(),
  };
  world.hit$.subscribe(() => running.events++);
  return running satisfies Running;
}
