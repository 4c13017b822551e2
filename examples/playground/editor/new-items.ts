import { sphere, type Clip, type Dimensions, type Placement } from 'rx-combat';
import { alongAxes } from '../play/vectors';
import { lengthOf, secondsAt, type Track } from './items';

interface Setting {
  readonly tickRate: number;
  readonly dimensions: Dimensions;
  /** The radius of whoever plays the clip, so that a new shape is in proportion. */
  readonly radius: number;
  /** How the scene's other hitboxes follow the facing. */
  readonly turn?: Placement['turn'];
}

const NEW_WINDOW_TICKS = 4;

/** Adds an item that starts on `tick`, as the last of its track. */
export function withNewItem(clip: Clip, track: Track, tick: number, setting: Setting): Clip {
  const { tickRate, dimensions, radius, turn } = setting;
  const start = Math.min(tick, lengthOf(clip, tickRate) - 1);
  const span = {
    from: secondsAt(start, tickRate),
    to: Math.min(secondsAt(start + NEW_WINDOW_TICKS, tickRate), clip.duration),
  };
  const entries = clip[track] ?? [];
  const taken = new Set(entries.flatMap((entry) => ('name' in entry ? entry.name : [])));
  const numbered = (word: string, number = entries.length + 1): string => {
    const name = number === 1 ? word : `${word} ${number}`;
    return taken.has(name) ? numbered(word, number + 1) : name;
  };
  const ahead = alongAxes(dimensions, [0], [2 * radius]);
  const entry = {
    hitboxes: { name: numbered('hitbox'), ...span, shape: sphere(radius), offset: ahead, turn, damage: 10 },
    markers: { name: numbered('marker'), at: span.from },
    cancels: span,
    windows: { tag: 'invulnerable', ...span },
    hurtboxes: { name: numbered('hurtbox'), ...span, shape: sphere(radius), turn },
    motion: { ...span, move: ahead, turn },
  }[track];
  return { ...clip, [track]: [...entries, entry] };
}
