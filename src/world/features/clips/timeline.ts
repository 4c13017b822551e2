/** A clip as the list of things that happen in it. */
import type { Json } from '../../../check';
import { TIME_TOLERANCE, type Clip, type HitboxDefinition, type HitboxWindow, type Span } from '../../model';

/** Something that happens `at` seconds into a clip. */
export interface ClipEvent {
  readonly type: 'hitboxEnable' | 'hitboxDisable' | 'marker';
  readonly name: string;
  readonly at: number;
  readonly data?: Json;
}

export interface Cue extends ClipEvent {
  /** Its place among the clip's hitboxes or markers. */
  readonly index: number;
}

export interface Timeline {
  /** By time. At one instant, windows close, then others open, then markers fire. */
  readonly cues: readonly Cue[];
  /** Each hitbox window, without its times and its group. */
  readonly hitboxes: readonly HitboxDefinition[];
  /** For each hitbox window, the first window of its swing. */
  readonly swings: readonly number[];
}

/** Windows of one group are one swing. So are ungrouped windows that overlap or abut, directly or through others. */
function swingsOf(windows: readonly HitboxWindow[]): number[] {
  const swings: number[] = [];
  const groups = new Map<string, number>();
  let run = -1;
  let runEnd = -1;
  for (const index of [...windows.keys()].sort((a, b) => windows[a]!.from - windows[b]!.from)) {
    const { group, from, to } = windows[index]!;
    if (group === undefined) {
      if (from > runEnd + TIME_TOLERANCE) run = index;
      runEnd = Math.max(runEnd, to);
      swings[index] = run;
    } else {
      if (!groups.has(group)) groups.set(group, index);
      swings[index] = groups.get(group)!;
    }
  }
  return swings;
}

const timelines = new WeakMap<Clip, Timeline>();

export function timelineOf(clip: Clip): Timeline {
  let timeline = timelines.get(clip);
  if (!timeline) {
    const { hitboxes = [], markers = [] } = clip;
    const cues: Cue[] = [
      ...hitboxes.map(({ name, to, data }, index): Cue => ({ type: 'hitboxDisable', name, at: to, data, index })),
      ...hitboxes.map(({ name, from, data }, index): Cue => ({ type: 'hitboxEnable', name, at: from, data, index })),
      ...markers.map(({ name, at, data }, index): Cue => ({ type: 'marker', name, at, data, index })),
    ];
    timeline = {
      cues: cues.sort((a, b) => a.at - b.at),
      hitboxes: hitboxes.map(({ from: _from, to: _to, group: _group, ...definition }) => definition),
      swings: swingsOf(hitboxes),
    };
    timelines.set(clip, timeline);
  }
  return timeline;
}

export function isOpen({ from, to }: Span, time: number): boolean {
  return time >= from - TIME_TOLERANCE && time < to - TIME_TOLERANCE;
}
