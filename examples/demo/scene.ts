import { cmd, vec, type Clip, type Command, type Snapshot } from 'rx-combat';
import { headingOf, isDown } from '../engines/controls';
import type { Scene } from '../scene';
import { REACH, skirmish, slash } from './game';

/** The hero's part: walk up to the guard, and swing every two thirds of a second until one of them falls. */
export function playHero(snapshot: Snapshot<2>, attack: Clip<2>): Command<2>[] {
  const hero = snapshot.get('hero');
  if (!hero?.alive || !snapshot.get('guard')?.alive || hero.clip || hero.destination) return [];
  if (snapshot.distance('hero', 'guard') > REACH) return [cmd.moveTo<2>('hero', 'guard', { within: REACH - 1 })];
  return snapshot.tick % 40 === 0 ? [cmd.play('hero', attack)] : [];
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
