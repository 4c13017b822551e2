/** The things on a clip's timeline, in whole ticks. Every function returns a new clip. */
import { ticksFor, type Clip } from 'rx-combat';
import { clamp } from '../play/vectors';

export const TRACKS = ['hitboxes', 'markers', 'cancels', 'windows', 'hurtboxes', 'motion'] as const;
export type Track = (typeof TRACKS)[number];

export const TRACK_NAMES: Record<Track, { readonly one: string; readonly many: string }> = {
  hitboxes: { one: 'hitbox', many: 'Hitboxes' },
  markers: { one: 'marker', many: 'Markers' },
  cancels: { one: 'cancel window', many: 'Cancels' },
  windows: { one: 'tag window', many: 'Tags' },
  hurtboxes: { one: 'hurtbox', many: 'Hurtboxes' },
  motion: { one: 'motion', many: 'Motion' },
};

export interface Place {
  readonly track: Track;
  readonly index: number;
}

export interface Item extends Place {
  readonly label: string;
  readonly from: number;
  /** The first tick after it. For a marker, the same as `from`. */
  readonly to: number;
}

/** The part of an item that is held: all of it, or one end. */
export type Grip = 'whole' | 'from' | 'to';

export const lengthOf = (clip: Clip, tickRate: number): number => Math.max(1, ticksFor(clip.duration, tickRate));

/** Rounded down, which keeps it on its tick and keeps exported files readable. */
export const secondsAt = (tick: number, tickRate: number): number => Math.floor((tick * 1e4) / tickRate) / 1e4;

function labelOf(entry: NonNullable<Clip[Exclude<Track, 'markers'>]>[number]): string {
  if ('name' in entry) return entry.name;
  if ('tag' in entry) return entry.tag;
  if ('move' in entry) return 'move';
  const { into, on = 'always' } = entry;
  return `into ${into?.join(', ') ?? 'any'}${on === 'always' ? '' : `, on ${on}`}`;
}

export function itemsOf(clip: Clip, track: Track, tickRate: number): Item[] {
  return (clip[track] ?? []).map((entry, index) => {
    if ('at' in entry) {
      const at = ticksFor(entry.at, tickRate);
      return { track, index, label: entry.name, from: at, to: at };
    }
    const from = Math.min(ticksFor(entry.from, tickRate), lengthOf(clip, tickRate) - 1);
    return { track, index, label: labelOf(entry), from, to: Math.max(from + 1, ticksFor(entry.to, tickRate)) };
  });
}

export function withFields(clip: Clip, { track, index }: Place, fields: object): Clip {
  return { ...clip, [track]: clip[track]?.map((entry, i) => (i === index ? { ...entry, ...fields } : entry)) };
}

export function without(clip: Clip, { track, index }: Place): Clip {
  const rest = clip[track]?.filter((_, i) => i !== index);
  return { ...clip, [track]: rest?.length ? rest : undefined };
}

/** Moves an item or one of its ends by `ticks`, as far as the clip and its other end allow. */
export function shifted(clip: Clip, item: Item, grip: Grip, ticks: number, tickRate: number): Clip {
  const length = lengthOf(clip, tickRate);
  const least = grip === 'to' ? item.from + 1 - item.to : -item.from;
  const most = grip === 'from' ? item.to - 1 - item.from : length - item.to;
  const by = clamp(ticks, least, most);
  if (by === 0) return clip;
  const moved = (tick: number): number => Math.min(secondsAt(tick + by, tickRate), clip.duration);
  if (item.track === 'markers') return withFields(clip, item, { at: moved(item.from) });
  return withFields(clip, item, {
    ...(grip !== 'to' && { from: moved(item.from) }),
    ...(grip !== 'from' && { to: moved(item.to) }),
  });
}

/** Changes a clip's length. Whatever ran to its old end runs to the new one. */
export function withLength(clip: Clip, ticks: number, tickRate: number): Clip {
  const duration = secondsAt(ticks, tickRate);
  const old = lengthOf(clip, tickRate);
  const items = TRACKS.flatMap((track) => itemsOf(clip, track, tickRate));
  const runsToEnd = (item: Item): boolean => item.track !== 'markers' && item.to === old;
  const cut = items.find((item) => (runsToEnd(item) ? item.from >= ticks : item.to > ticks));
  if (cut) {
    const what = `The ${TRACK_NAMES[cut.track].one} “${cut.label}”`;
    throw new RangeError(`${what} does not fit in ${ticks} ticks. Move it or delete it first.`);
  }
  const frames = clip.frames
    ?.filter(({ from }) => from < duration)
    .map((frame, i, all) => (i === all.length - 1 || frame.to > duration ? { ...frame, to: duration } : frame));
  return items
    .filter((item) => runsToEnd(item) || item.to === ticks)
    .reduce<Clip>((next, item) => withFields(next, item, { [item.track === 'markers' ? 'at' : 'to']: duration }), {
      ...clip,
      duration,
      frames,
    });
}

/** The lane of each item, so that none covers another. `room` is how many ticks a marker's label takes. */
export function lanesOf(items: readonly Item[], room: number): number[] {
  const ends: number[] = [];
  const lanes: number[] = [];
  for (const { index, from, to } of [...items].sort((a, b) => a.from - b.from)) {
    const free = ends.findIndex((end) => end <= from);
    const lane = (lanes[index] = free < 0 ? ends.length : free);
    ends[lane] = to > from ? to : from + room;
  }
  return lanes;
}
