/**
 * Playing clips. Every start has one end and every `hitboxEnable` one `hitboxDisable`. Each cue fires once a cycle,
 * in order, however far a tick jumps.
 */
import type { Json } from '../../check';
import { MAX_TIME_SCALE } from '../definitions/entity';
import type { Draft } from '../draft';
import { begin, type Unfinished } from '../events/seal';
import type { ClipEndReason } from '../events/types';
import { isDead, timeScaleOf, type EntityRecord, type Play } from '../record';
import { TIME_TOLERANCE } from '../time';
import { elapsedTicks, playTime, timelineOf, type Cue } from '../timeline';
import { removeHitboxes } from './hitboxes';
import type { CommandOf } from './types';

type Animation = Unfinished<'animationEvent'>;

/** Emits an event, and returns it to be given any further fields. */
function announce(
  draft: Draft,
  entity: string,
  play: Play,
  type: Animation['type'],
  name = play.clip.name,
  data?: Json,
): Animation {
  const event = begin('animationEvent', draft.tick);
  event.entity = entity;
  event.clip = play.clip.name;
  event.type = type;
  event.name = name;
  event.play = play.number;
  if (data !== undefined) event.data = data;
  draft.post(event);
  return event;
}

/** What the swings of one cycle of one play begin with. */
export function swingPrefix(play: Play): string {
  return `${play.number}.${play.cycle}.`;
}

function announceCue(draft: Draft, owner: string, play: Play, cue: Cue, reason: ClipEndReason = 'finished'): void {
  const { type, name, data, index } = cue;
  const event = announce(draft, owner, play, type, name, data);
  if (type === 'marker') return;
  const prefix = swingPrefix(play);
  const id = (event.hitbox = `${owner}/${prefix}${index}`);
  if (type === 'hitboxDisable') return void (event.reason = reason);
  const { hitboxes, swings } = timelineOf(play.clip);
  const own = { owner, id, play: play.number, group: prefix + swings[index] };
  event.definition = Object.freeze(Object.assign(own, hitboxes[index]));
}

/** Whether the play has reached its next cue, or the end of a cycle, by `time`. */
export function isCueDue({ clip, cycle, cursor }: Play, time: number): boolean {
  const next = Math.min(timelineOf(clip).cues[cursor]?.at ?? Infinity, clip.duration);
  return time >= cycle * clip.duration + next - TIME_TOLERANCE;
}

/** Announces everything that the entity's play has reached. */
export function fireCues(draft: Draft, slot: number): void {
  const record = draft.state.edit(slot);
  const time = playTime(draft.state, record.play!);
  if (!isCueDue(record.play!, time)) return;
  const { number, clip, speed, rate, since, elapsed, cycle, cursor } = record.play!;
  const play = { number, clip, speed, rate, since, elapsed, cycle, cursor };
  const { cues } = timelineOf(play.clip);
  record.play = play;
  while (isCueDue(play, time)) {
    if (play.cursor < cues.length) {
      announceCue(draft, record.id, play, cues[play.cursor++]!);
    } else if (play.clip.loop) {
      play.cycle++;
      play.cursor = 0;
      announce(draft, record.id, play, 'loop');
    } else {
      record.play = undefined;
      draft.finished.set(record.id, play.number);
      announce(draft, record.id, play, 'end').reason = 'finished';
      return;
    }
  }
}

/** Cuts the entity's play short, if it has one, and closes that play's hitboxes. */
export function interruptClip(draft: Draft, slot: number, reason: ClipEndReason): void {
  const { id, play } = draft.state.at(slot);
  if (!play) return;
  draft.state.edit(slot).play = undefined;
  const { cues } = timelineOf(play.clip);
  const opened = new Set(cues.slice(0, play.cursor).flatMap((cue) => (cue.type === 'hitboxEnable' ? cue.index : [])));
  for (const cue of cues.slice(play.cursor)) {
    if (cue.type === 'hitboxDisable' && opened.has(cue.index)) announceCue(draft, id, play, cue, reason);
  }
  removeHitboxes(draft, slot, (hitbox) => (hitbox.play === play.number ? reason : undefined));
  announce(draft, id, play, 'end').reason = reason;
}

function rateOf(record: EntityRecord, speed: number): number {
  return Math.min(speed * timeScaleOf(record), MAX_TIME_SCALE);
}

/** Carries a play on from where it is, after the entity's time scale has changed. */
export function retimeClip({ state }: Draft, slot: number): void {
  const record = state.at(slot);
  const { play } = record;
  if (!play || rateOf(record, play.speed) === play.rate) return;
  const since = Math.max(play.since, state.movedTick);
  state.edit(slot).play = { ...play, rate: rateOf(record, play.speed), since, elapsed: elapsedTicks(play, since) };
}

export function play(draft: Draft, slot: number, command: CommandOf<'play'>): string | void {
  const { ifPlaying, speed = 1 } = command;
  const current = draft.state.at(slot);
  const clip = draft.clips.get(command.clip);
  if (!clip) return 'unknown clip';
  if (isDead(current)) return 'dead';
  if (current.play && (ifPlaying === 'ignore' || (ifPlaying === 'continue' && current.play.clip.name === clip.name)))
    return;
  interruptClip(draft, slot, 'interrupted');
  const record = draft.state.edit(slot);
  const rate = rateOf(record, speed);
  record.play = { number: ++record.plays, clip, speed, rate, since: draft.tick, elapsed: 0, cycle: 0, cursor: 0 };
  announce(draft, record.id, record.play, 'start', clip.name, clip.data);
  fireCues(draft, slot);
}
