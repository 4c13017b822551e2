/** A radar that sweeps twice a second for every enemy within 20 m, through walls. */
import { filter, map } from 'rxjs';
import { box, cmd, defineEvent, sphere, type Rule, type Snapshot, type WorldOptions } from 'rx-combat';

export const sweep = defineEvent<{ blips: { id: string; distance: number }[] }>('sweep');

const RANGE = sphere(20);

export function blipsIn(snapshot: Snapshot<2>): { id: string; distance: number }[] {
  const hero = snapshot.get('hero');
  const enemies = hero ? snapshot.overlap(RANGE, hero.position, { enemyOf: 'hero' }) : [];
  return enemies.map((id) => ({ id, distance: snapshot.distance('hero', id) }));
}

// A query is enough here. A sensor would also report the tick on which each enemy comes and goes.
const radar: Rule<2> = (rule) =>
  rule.act$.pipe(
    filter(({ tick, snapshot }) => tick % 30 === 0 && snapshot.has('hero')),
    map(({ snapshot }) => cmd.emit(sweep, { blips: blipsIn(snapshot) })),
  );

export const options: WorldOptions<2> = {
  dimensions: 2,
  entities: [
    { id: 'hero', faction: 'players', health: 100 },
    { id: 'medic', position: [2, 0], faction: 'players', health: 100 },
    { id: 'wall', position: [0, 5], shape: box([10, 1]), body: 'static' },
    { id: 'sniper', position: [0, 12], faction: 'raiders', health: 10 },
    { id: 'drone', position: [30, 0], velocity: [-15, 0], faction: 'raiders', health: 10 },
  ],
  rules: { radar },
};
