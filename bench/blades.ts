/** Keyed blades beside the same swings baked into a window for each frame, and a horde that hurts on touch. */
import { capsule, cmd, createWorld, sphere, type Clip, type EntityDefinition } from 'rx-combat';
import { alternate, figure, ms, seeded } from './measure';
import type { Row } from './row';

const FIGHTERS = 500;
const HORDE = 5000;
const SWEEP = (160 * Math.PI) / 180;

const angleAt = (share: number): number => SWEEP * (share - 0.5);
const bladeAt = (angle: number) => {
  const along = (distance: number) => [distance * Math.cos(angle), distance * Math.sin(angle)] as const;
  return { name: 'blade', shape: capsule({ radius: 0.05, from: along(0.5), to: along(2) }) };
};
const swing = (hitboxes: Clip<2>['hitboxes']): Clip<2> => ({ name: 'swing', duration: 0.5, loop: true, hitboxes });

const keyed = swing([
  { ...bladeAt(0), from: 0.2, to: 0.3, keys: [0, 1].map((end) => ({ at: 0.2 + end / 10, rotation: angleAt(end) })) },
]);

/** At 240 Hz. */
const baked = swing(
  Array.from({ length: 24 }, (_, i) => ({ ...bladeAt(angleAt(i / 23)), from: 0.2 + i / 240, to: 0.2 + (i + 1) / 240 })),
);

function scattered(count: number, fields: EntityDefinition<2>): EntityDefinition<2>[] {
  const random = seeded(1);
  const side = 2 * Math.sqrt(count);
  return Array.from({ length: count }, (_, i) => ({
    id: `e${i}`,
    position: [random() * side, random() * side],
    ...fields,
  }));
}

function melee(clip: Clip<2>) {
  const entities = scattered(FIGHTERS, { shape: sphere(0.1), health: 1, body: 'kinematic' });
  const world = createWorld({ dimensions: 2, clips: [clip], entities, rules: { damage: false } });
  const side = { hits: 0, run: () => world.step(30) };
  world.hit$.subscribe(() => side.hits++);
  world.dispatch(entities.map(({ id }) => cmd.play(id!, 'swing')));
  return side;
}

function horde(touch: EntityDefinition<2>['touch']): () => void {
  const slime = {
    shape: sphere(0.8),
    health: 1,
    faction: 'slimes',
    body: 'kinematic',
    velocity: [0.1, 0],
    touch,
  } as const;
  const hero = { id: 'hero', position: [70, 70], shape: sphere(2), health: 1e9, body: 'kinematic' } as const;
  const world = createWorld({ dimensions: 2, entities: [hero, ...scattered(HORDE, slime)] });
  return () => world.step();
}

function row(work: string, ours: number, peer: string, theirs: number): Row {
  return {
    work,
    ours: ms(ours),
    peer: `${peer} ${ms(theirs)}`,
    result: `${figure(ours / theirs)}× the cost`,
    target: '',
    met: true,
  };
}

export default async function (): Promise<Row[]> {
  const [arcs, frames] = [melee(keyed), melee(baked)];
  const swings = alternate({ arcs: arcs.run, frames: frames.run }, { rounds: 7 });
  const ticks = alternate({ touching: horde({ damage: 1 }), harmless: horde(undefined) }, { calls: 10 });
  const found = `${figure((100 * frames.hits) / arcs.hits)}% of the hits`;
  return [
    row(`${FIGHTERS} keyed swings of 160° in 0.1 s`, swings.arcs, `24 windows each, with ${found},`, swings.frames),
    row(`a tick of ${figure(HORDE)} that hurt on touch`, ticks.touching, 'without touch', ticks.harmless),
  ];
}
