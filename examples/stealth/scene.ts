import { cmd, vec, type Commands, type Snapshot } from 'rx-combat';
import type { Scene } from '../scene';
import { heading } from '../top-down';
import { options, RUN, SNEAK, throwPebble } from './game';

const sneak = (x: number, y: number) => () => cmd.moveTo('thief', [x, y]);
const run = (x: number, y: number) => () => cmd.moveTo('thief', [x, y], { speed: RUN });

/** By tick. The thief is careless and gets chased, hides, and then draws the warden off with a pebble. */
const cues: Readonly<Record<number, (snapshot: Snapshot<2>) => Commands<2>>> = {
  0: sneak(290, 420),
  230: run(170, 380),
  282: run(170, 120),
  480: sneak(170, 300),
  800: sneak(170, 390),
  880: sneak(450, 420),
  1125: sneak(450, 90),
  1410: (snapshot) => [throwPebble(snapshot, [1, 0]), cmd.moveTo('thief', [515, 90])].flat(),
  1470: sneak(515, 460),
  1790: run(750, 450),
};

export const scene: Scene<2> = {
  title: 'Stealth',
  summary: 'Steal the jewel from guards who patrol, hear, investigate, chase and give up.',
  options,
  ticks: 1920,
  script: (snapshot) => cues[snapshot.tick]?.(snapshot) ?? [],
  keyboard: {
    legend: { 'W A S D': 'sneak', Shift: 'run', Space: 'throw a pebble' },
    play(snapshot, keys) {
      const thief = snapshot.get('thief');
      if (!thief?.alive) return thief ? cmd.halt('thief') : [];
      const way = heading(keys);
      const speed = keys.held.has('ShiftLeft') || keys.held.has('ShiftRight') ? RUN : SNEAK;
      const facing = vec.length(way) > 0 ? way : thief.facing;
      const pebble = keys.pressed.has('Space') ? throwPebble(snapshot, facing) : [];
      return [cmd.setVelocity('thief', vec.scale(way, speed)), cmd.face('thief', facing), pebble].flat();
    },
  },
};
