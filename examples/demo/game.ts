/** A skirmish: the hero wades through lava and drinks a potion, and a guard spots them, gives chase and swings. */
import { map } from 'rxjs';
import { behavior, box, cmd, cone, defineClip, sphere, throttleTicks, vec, zoneDamage } from 'rx-combat';
import type { Clip, EntityDefinition, Vec, WorldOptions } from 'rx-combat';
import type { Navigation } from 'rx-combat/navigation';

/** The radius of a fighter. */
export const SIZE = 6;
/** How close fighters get before they swing, from centre to centre. */
export const REACH = 16;
/** The skirmish needs a lane this long. */
export const LANE = 130;
/** How far along it the guard stands. */
export const POST = 95;

/** Where it happens. */
export interface Stage {
  readonly scenery: readonly EntityDefinition<2>[];
  /** The lane's start, its corners and its end. */
  readonly lane: readonly Vec<2>[];
  /** How the fighters get round the scenery. Without it they walk straight. */
  readonly paths?: Navigation;
}

/** The point that is some way along a lane, and the direction of the lane there. */
export function placeOn(lane: Stage['lane'], distance: number): { position: Vec<2>; facing: Vec<2> } {
  const [from, to] = lane as [Vec<2>, Vec<2>];
  const length = vec.distance(from, to);
  if (distance > length && lane.length > 2) return placeOn(lane.slice(1), distance - length);
  const facing = vec.normalize(vec.subtract(to, from));
  return { position: vec.add(from, vec.scale(facing, distance)), facing };
}

const wall = (position: Vec<2>, size: Vec<2>): EntityDefinition<2> => ({ body: 'static', position, shape: box(size) });

export const corridor: Stage = {
  scenery: [wall([65, -24], [174, 8]), wall([65, 24], [174, 8]), wall([-18, 0], [8, 40]), wall([148, 0], [8, 40])],
  lane: [
    [0, 0],
    [LANE, 0],
  ],
};

export const slash = defineClip({
  name: 'slash',
  duration: 0.3,
  hitboxes: [{ name: 'blade', from: 0.05, to: 0.15, shape: sphere(8), offset: [12, 0], damage: 10 }],
});

export const smash = defineClip({
  name: 'smash',
  duration: 0.5,
  hitboxes: [{ name: 'club', from: 0.25, to: 0.35, shape: sphere(8), offset: [12, 0], damage: 12 }],
});

/** @param guardHeight - A sprite's blows may land far above or below its origin, and the guard must reach to there. */
export function skirmish(stage = corridor, attack: Clip<2> = slash, guardHeight = 2 * SIZE): WorldOptions<2> {
  const along = (distance: number): Vec<2> => placeOn(stage.lane, distance).position;
  const fighterAt = (distance: number) => ({ shape: sphere(SIZE), ...placeOn(stage.lane, distance) });
  const path = stage.paths;

  return {
    dimensions: 2,
    clips: [attack, smash],

    entities: [
      ...stage.scenery,
      { ...fighterAt(0), id: 'hero', layer: 'hero', faction: 'players', health: 60, speed: 40 },
      { id: 'lava', position: along(26), shape: sphere(9), trigger: true },
      { id: 'potion', position: along(54), shape: sphere(3), trigger: true, mask: ['hero'] },
      {
        ...fighterAt(POST),
        id: 'guard',
        faction: 'guards',
        health: 30,
        speed: 30,
        hurtboxes: { body: { shape: box([2 * SIZE, guardHeight]) } },
        sensors: { eyes: { shape: cone({ range: 45, fovDegrees: 90 }), lineOfSight: true } },
        threat: {},
        behavior: 'guard',
      },
    ],

    // A rule is a pipe from events to commands. The standard ones already turn clips into hits, damage and targets.
    rules: {
      burn: (rule) =>
        rule
          .entity('lava')
          .triggerStay$.pipe(
            throttleTicks(30, rule, { key: 'burn', by: (e) => e.entity }),
            zoneDamage({ amount: 5, damageType: 'fire' }),
          ),
      pickup: (rule) =>
        rule
          .entity('potion')
          .triggerEnter$.pipe(
            map((e) => [cmd.heal({ target: e.entity, amount: 10, source: 'potion' }), cmd.despawn('potion')]),
          ),
    },

    // Earlier branches interrupt later ones.
    behaviors: {
      guard: behavior<2>((b) =>
        b.select({
          attack: b.while((c) => c.distanceTo(c.target) <= REACH, b.play('smash'), b.wait(0.5)),
          chase: b.while(
            (c) => c.target,
            b.moveTo((c) => c.target, { path }),
          ),
          patrol: b.patrol([along(LANE), along(POST)], { path }),
        }),
      ),
    },
  };
}
