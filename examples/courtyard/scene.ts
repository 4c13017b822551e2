import { cmd, vec, type Command, type Entity, type Snapshot } from 'rx-combat';
import { headingOf, isDown } from '../engines/controls';
import type { Keys, Scene } from '../scene';
import { options } from './game';

/** Swings at the nearest enemy within reach, or else straight ahead. */
function swing(hero: Entity<3>, snapshot: Snapshot<3>): Command<3>[] {
  const enemy = snapshot.get(snapshot.nearest(hero.position, { enemyOf: hero.id, maxDistance: 2.5 }));
  const aim = enemy ? vec.subtract(enemy.position, hero.position) : hero.facing;
  return [cmd.face(hero.id, aim), cmd.play(hero.id, 'slash')];
}

function play(snapshot: Snapshot<3>, keys: Keys): Command<3>[] {
  const hero = snapshot.get('hero');
  if (!hero?.alive) return [];
  const [x, z] = headingOf(keys);
  const walk = cmd.setVelocity('hero', vec.scale([x, 0, z], hero.speed! * (hero.clip ? 0.4 : 1)));
  if (hero.clip) return [walk];
  if (isDown(keys, 'Space')) return [walk, ...swing(hero, snapshot)];
  return x === 0 && z === 0 ? [walk] : [walk, cmd.face('hero', [x, 0, z])];
}

export const scene: Scene<3> = {
  title: 'Courtyard',
  summary: 'Two guards with vision cones in 3D, and a lantern that looks down.',
  options,
  ticks: 200,
  script(snapshot) {
    const hero = snapshot.get('hero');
    if (!hero?.alive || !snapshot.get('west')?.alive || hero.clip || hero.destination) return [];
    return snapshot.distance('hero', 'west') > 1.5
      ? cmd.moveTo<3>('hero', 'west', { within: 1.4 })
      : swing(hero, snapshot);
  },
  keyboard: { legend: { 'W A S D': 'move', Space: 'swing' }, play },
};
