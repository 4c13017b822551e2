import { cmd, ticksFor, vec, type Clip, type EntityDefinition } from 'rx-combat';
import type { Scene } from '../../scene';
import { heading } from '../../top-down';
import { rules } from './game';

export const TICK_RATE = 60;
const REST_TICKS = 30;
const ATTACK_KEYS = ['J', 'K', 'L'];

/** The script plays each clip in turn. The keyboard has the first three, attacks first. */
export function sandbox(title: string, summary: string, entities: EntityDefinition<2>[], clips: Clip<2>[]): Scene {
  const ordered = clips.filter((clip) => clip.hitboxes?.length).concat(clips.filter((clip) => !clip.hitboxes?.length));
  const starts = new Map<number, string>();
  let ticks = REST_TICKS;
  for (const { name, duration } of ordered) {
    starts.set(ticks, name);
    ticks += ticksFor(duration, TICK_RATE) + REST_TICKS;
  }
  const bound = ordered.slice(0, ATTACK_KEYS.length).map(({ name }, i) => ({ key: ATTACK_KEYS[i]!, name }));
  return {
    title,
    summary,
    options: { dimensions: 2, tickRate: TICK_RATE, entities, clips, rules },
    ticks,
    script: ({ tick }) => (starts.has(tick) ? cmd.play('hero', starts.get(tick)!) : []),
    keyboard: {
      legend: { 'W A S D': 'move', ...Object.fromEntries(bound.map(({ key, name }) => [key, name])) },
      play(snapshot, keys) {
        const way = heading(keys);
        return [
          cmd.setVelocity('hero', vec.scale(way, snapshot.get('hero')?.speed ?? 0)),
          ...(vec.length(way) > 0 ? [cmd.face('hero', way)] : []),
          ...bound.filter(({ key }) => keys.pressed.has(`Key${key}`)).map(({ name }) => cmd.play('hero', name)),
        ];
      },
    },
  };
}
