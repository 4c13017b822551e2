import { cmd, vec, type Clip, type Command, type Snapshot } from 'rx-combat';
import type { Navigation } from 'rx-combat/navigation';
import { headingOf, isDown } from '../engines/controls';
import type { Scene } from '../scene';
import { REACH, skirmish, slash } from './game';

/** The hero's part: walk up to the guard, and swing every two thirds of a second until one of them falls. */
export function playHero(snapshot: Snapshot<2>, attack: Clip<2>, paths?: Navigation): Command<2>[] {
  const hero = snapshot.get('hero');
  const guard = snapshot.get('guard');
  if (!hero?.alive || !guard?.alive || hero.clip) return [];
  const isNear = snapshot.distance('hero', 'guard') <= REACH;
  if (isNear && hero.destination !== 'guard') {
    const turn = paths ? [cmd.moveTo<2>('hero', 'guard', { within: REACH })] : [];
    return snapshot.tick % 40 === 0 ? [...turn, cmd.play('hero', attack)] : [];
  }
  if (hero.destination) return [];
  const [corner, next] = paths?.find(snapshot, hero.position, guard.position) ?? [];
  return [next ? cmd.moveTo('hero', corner!) : cmd.moveTo<2>('hero', 'guard', { within: REACH - 1 })];
}

export const scene: Scene<2> = {
  title: 'Skirmish',
  summary: 'The hero wades through lava, drinks a potion and meets a guard.',
  options: skirmish(),
  ticks: 300,
  script: (snapshot) => playHero(snapshot, slash),
  keyboard: {
    legend: { 'W A S D': 'move', Space: 'swing' },
    play(snapshot, keys) {
      const hero = snapshot.get('hero');
      if (!hero?.alive) return [];
      const heading = headingOf(keys);
      return [
        cmd.setVelocity('hero', vec.scale(heading, hero.speed!)),
        ...(vec.length(heading) > 0 ? [cmd.face('hero', heading)] : []),
        ...(isDown(keys, 'Space') ? [cmd.play('hero', slash, { ifPlaying: 'ignore' })] : []),
      ];
    },
  },
};
