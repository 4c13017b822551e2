import { cmd, type Entity } from 'rx-combat';
import type { TiledData } from 'rx-combat/importers';
import type { Scene } from '../scene';
import { fightersIn, headingOf, options, pace, swing } from './game';

/** Stands in for Arcade physics, on level ground. */
function walk(who: Entity<2>, heading: number) {
  const [x, y] = who.position;
  const speed = pace(who, heading);
  return cmd.sync(who.id, [x + speed / 60, y], { velocity: [speed, 0], facing: speed ? [speed, 0] : undefined });
}

export const scene: Scene<2, TiledData> = {
  title: 'External bodies',
  summary: 'The fight of the Phaser example, from a Tiled map and an Aseprite sheet, moved by cmd.sync alone.',
  options,
  ticks: 180,
  script(snapshot) {
    const isFar = snapshot.distance('hero', 'grunt') > 24;
    const walks = fightersIn(snapshot).map((who) =>
      walk(who, who.id === 'hero' ? Number(isFar) : headingOf(who, snapshot)),
    );
    return !isFar && snapshot.get('grunt')?.alive && snapshot.tick % 40 === 0 ? [...walks, swing('hero')] : walks;
  },
};
