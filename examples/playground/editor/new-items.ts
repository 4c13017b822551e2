import { sphere, type Clip, type Dimensions } from 'rx-combat';
import { alongAxes } from '../play/vectors';
import { lengthOf, secondsAt, type Track } from './items';

interface Setting {
  readonly tickRate: number;
  readonly dimensions: Dimensions;
  /** The radius of whoever plays the clip, so that a new shape is in proportion. */
  readonly radius: number;
}

const NEW_WINDOW_TICKS = 4;

/** Adds an item that starts on `tick`, as the last of its track. */
export function withNewItem(clip: Clip, track: Track, tick: number, { tickRate, dimensions, radius }: Setting): Clip {
  const start = Math.min(tick, lengthOf(clip, tickRate) - 1);
  const span = {
    from: secondsAt(start, tickRate),
    to: Math.min(secondsAt(start + NEW_WINDOW_TICKS, tickRate), clip.duration),
  };
  const entries = clip[track] ?? [];
  const numbered = (word: string): string => (entries.length === 0 ? word : `${word} ${entries.length + 1}`);
  const ahead = alongAxes(dimensions, [0], [2 * radius]);
  const entry = {
    hitboxes: { name: numbered('hitbox'), ...span, shape: sphere(radius), offset: ahead, damage: 10 },
    markers: { name: numbered('marker'), at: span.from },
    cancels: span,
    windows: { tag: 'invulnerable', ...span },
    hurtboxes: { name: numbered('hurtbox'), ...span, shape: sphere(radius) },
    motion: { ...span, move: ahead },
  }[track];
  return { ...clip, [track]: [...entries, entry] };
}
