/** The worlds that the debug views are tested on, in Node and in the browser. */
import { map } from 'rxjs';
import { behavior, box, capsule, cmd, cone, createWorld, cylinder, defineClip, defineEvent } from 'rx-combat';
import { plane, polygon, sphere, throttleTicks, type Dimensions, type EntityDefinition } from 'rx-combat';

export const MARKUP = '<img src=x onerror=window.hacked=true>';

export const looted = defineEvent<{ entity: string; gold: number }>('looted');

const slash = defineClip({
  name: 'slash',
  duration: 0.3,
  hitboxes: [{ name: 'blade', from: 0.05, to: 0.15, shape: sphere(22), offset: [30, 0], damage: 10 }],
  markers: [{ name: 'whoosh', at: 0.05 }],
});

const guard = behavior<2>((b) =>
  b.select({
    fight: b.while(
      (c) => c.target,
      b.loop(b.try(b.moveTo((c) => c.target, { within: 45 })), b.play('slash'), b.wait(0.2)),
    ),
    idle: b.wait(1000),
  }),
);

const fighter = (id: string, faction: string, position: [number, number], health: number): EntityDefinition<2> => ({
  id,
  faction,
  position,
  facing: faction === 'orcs' ? [-1, 0] : [1, 0],
  shape: sphere(12),
  health,
  speed: 120,
  sensors: { eyes: { shape: cone({ range: 130, fovDegrees: 80 }) } },
  threat: {},
  behavior: 'guard',
});

function fight(entities: EntityDefinition<2>[]) {
  return createWorld<2, unknown>({
    dimensions: 2,
    clips: [slash],
    behaviors: { guard },
    entities,
    rules: {
      lava: (rule) =>
        rule.entity('lava').triggerStay$.pipe(
          throttleTicks(30, rule, { key: 'burn', by: (e) => e.entity }),
          map((e) => cmd.damage({ target: e.entity, amount: 5, damageType: 'fire' })),
        ),
      loot: (rule) => rule.death$.pipe(map((e) => cmd.emit(looted, { entity: e.killer ?? e.entity, gold: 7 }))),
    },
  });
}

/** A fight that runs by itself, with every 2D shape, rules, behaviours and an event of its own. */
export const skirmish = () =>
  fight([
    fighter('hero', 'players', [0, 0], 100),
    fighter('orc', 'orcs', [110, 10], 20),
    { ...fighter(MARKUP, 'orcs', [250, -70], 60), shape: capsule({ radius: 10, height: 36 }) },
    { id: 'lava', position: [20, 35], shape: sphere(30), trigger: true },
    { id: 'draught', position: [-140, -70], shape: cone({ range: 50, fovDegrees: 250 }), trigger: true },
    { id: 'waypoint', position: [-60, -80] },
    { id: 'crate', position: [220, 70], shape: box([50, 30]), body: 'static' },
    { id: 'rail', position: [30, -90], shape: capsule({ radius: 5, from: [0, 0], to: [70, 20] }), body: 'static' },
    { id: 'floor', position: [0, 110], shape: plane({ normal: [0.1, -1] }), body: 'static' },
    {
      id: 'ruin',
      position: [-170, 10],
      // prettier-ignore
      shape: polygon([[0, 0], [70, 0], [70, 20], [20, 20], [20, 70], [0, 70]]),
      body: 'static',
    },
  ]);

/** Two armies in alternate files, which fight without end. */
export const crowd = (count: number) =>
  fight(
    Array.from({ length: count }, (_, i) =>
      fighter(`f${i}`, i % 2 ? 'orcs' : 'players', [(i % 32) * 55 + (i % 7) * 3, (i >> 5) * 55 + (i % 5) * 4], 5000),
    ),
  );

/** The shapes of 3D and 4D. */
export function gallery(dimensions: 3 | 4) {
  const at = (x: number, y: number, z: number) => [x, y, z, 0].slice(0, dimensions) as [number, number, number];
  const world = createWorld<Dimensions>({
    dimensions,
    entities: [
      { id: 'floor', shape: plane({ normal: at(0, 1, 0) }), body: 'static' },
      { id: 'pillar', position: at(-4, 1.5, -1), shape: box(at(1, 3, 2).map((n) => n || 1) as never), body: 'static' },
      { id: 'aura', position: at(5, 1, 1), shape: cylinder({ radius: 1.5, height: 2 }), trigger: true },
      {
        id: 'knight',
        faction: 'players',
        position: at(-1, 0.9, 0),
        facing: at(1, 0.4, 0.6),
        shape: capsule({ radius: 0.4, height: 1.8 }),
        health: 10,
        sensors: { eyes: { shape: cone({ range: 4, fovDegrees: 50 }) } },
      },
      { id: 'wisp', faction: 'orcs', position: at(2, 2, 1.5), shape: sphere(0.4), health: { current: 2, max: 10 } },
    ],
  });
  const blade = box(at(1.2, 0.5, 0.5).map((n) => n || 1) as never);
  world.dispatch(cmd.spawnHitbox({ owner: 'knight', name: 'blade', shape: blade, offset: at(1.3, 0, 0) }));
  world.step();
  return world;
}

/** A swing that falls 6 short of an orc, who faces the other way. */
export function nearMiss() {
  const keys = [
    { at: 0, rotation: -1.2 },
    { at: 0.2, rotation: 1.2 },
  ];
  const blade = { name: 'blade', from: 0, to: 0.2, shape: capsule({ radius: 2, from: [12, 0], to: [60, 0] }), keys };
  const world = fight([
    { ...fighter('hero', 'players', [0, 0], 100), behavior: undefined },
    { ...fighter('orc', 'orcs', [64, -48], 20), facing: [1, 0] },
  ]);
  world.registerClip({ name: 'sweep', duration: 0.3, hitboxes: [blade] });
  world.dispatch(cmd.play('hero', 'sweep'));
  return world;
}
