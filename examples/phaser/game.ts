/** The fight, with no Phaser in it. Every fighter is `'external'`: something else moves it, and says where it got to. */
import { map } from 'rxjs';
import { box, cmd, sphere, throttleTicks, zoneDamage, type Entity, type Snapshot, type WorldOptions } from 'rx-combat';
import { fromAseprite, fromTiled, type TiledData, type TiledMapping } from 'rx-combat/importers';
import sheet from './fighter.json';
import level from './level.json';

export const BODY = { width: 10, height: 22 };
const REACH = 20;

const fighter: TiledMapping = { role: 'spawn', body: 'external', shape: box([BODY.width, BODY.height]) };

const entities = fromTiled(level, {
  layers: { Lava: { role: 'trigger', tags: ['lava'] } },
  classes: {
    Hero: { ...fighter, faction: 'players', health: 100, speed: 90 },
    Orc: {
      ...fighter,
      faction: 'orcs',
      health: 30,
      speed: 40,
      facing: [-1, 0],
      timeScale: 0.5,
      sensors: { eyes: { shape: sphere(64), lineOfSight: true } },
      threat: {},
    },
  },
}).map((entity) => ({ ...entity, id: entity.data?.tiled.name || entity.id }));

const isSwinging = ({ clip }: Entity<2>): boolean => clip?.name === 'slash';

export const swing = (id: string) => cmd.play(id, 'slash', { ifPlaying: 'continue' });

/** How fast a fighter moves along x when it heads left (−1), right (1) or nowhere (0). A swing slows it. */
export function pace(who: Entity<2>, heading: number): number {
  return who.alive ? heading * who.speed! * (isSwinging(who) ? 0.4 : 1) : 0;
}

/** Which way an orc wants to go: towards its target, until that is in reach. */
export function headingOf(orc: Entity<2>, snapshot: Snapshot<2>): number {
  const target = snapshot.get(orc.target);
  const gap = target ? target.position[0] - orc.position[0] : 0;
  const isFacing = gap * orc.facing[0] >= 0;
  return isSwinging(orc) || (isFacing && Math.abs(gap) < REACH) ? 0 : Math.sign(gap);
}

function nextClip(who: Entity<2>, snapshot: Snapshot<2>) {
  if (!who.alive || isSwinging(who)) return [];
  const isReady = snapshot.tick % 40 === 0 && who.target !== null && snapshot.distance(who.id, who.target) <= REACH;
  if (isReady) return swing(who.id);
  const gait = who.velocity[0] === 0 ? 'idle' : 'run';
  return who.clip?.name === gait ? [] : cmd.play(who.id, gait);
}

export const fightersIn = (snapshot: Snapshot<2>) => snapshot.entities({ tags: ['Hero', 'Orc'] });

export const options: WorldOptions<2, TiledData> = {
  dimensions: 2,
  entities,
  clips: fromAseprite(sheet, {
    clips: {
      run: {
        markers: [
          { name: 'step', frame: 0 },
          { name: 'step', frame: 2 },
        ],
      },
    },
  }),
  rules: {
    clips: (rule) =>
      rule.act$.pipe(map(({ snapshot }) => fightersIn(snapshot).flatMap((who) => nextClip(who, snapshot)))),
    lava: (rule) =>
      rule.triggerStay$.pipe(
        throttleTicks(30, rule, { key: 'burn', by: (e) => e.entity }),
        zoneDamage({ tag: 'lava', amount: 10, damageType: 'fire' }),
      ),
  },
};
