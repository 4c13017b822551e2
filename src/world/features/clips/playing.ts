/**
 * Playing clips. Every start has one end and every `hitboxEnable` one `hitboxDisable`. Each cue fires once a cycle,
 * in order, however far a tick jumps.
 */
import type { Json } from '../../../check';
import { Hook, Phase, State, TickContext } from '../../kernel';
import { MAX_TIME_SCALE, TIME_TOLERANCE, type Clip } from '../../model';
import { timeScaleOf } from '../modifiers';
import {
  elapsedTicks,
  finishedPlays,
  playCounts,
  plays,
  playsAtMove,
  playTime,
  registeredClips,
  type Play,
} from './state';
import { timelineOf, type Cue } from './timeline';
import type { AnimationFields, ClipEndReason, ClipTypes, Made } from './types';

/** A play has been cut short. Its windows have closed, and its `end` has yet to be announced. */
export const interrupted = new Hook<[context: TickContext, slot: number, play: Play, reason: ClipEndReason]>();

type Details = Pick<AnimationFields, 'data' | 'hitbox' | 'reason' | 'definition'>;

function announce(
  context: TickContext,
  entity: string,
  play: Play,
  type: AnimationFields['type'],
  { name, data }: { readonly name: string; readonly data?: Json },
  details?: Details,
): void {
  const { tick } = context;
  const event = { kind: 'animationEvent' as const, tick, entity, clip: play.clip.name, type, name, play: play.number };
  Object.assign(context.emit<ClipTypes['events']>(event), data === undefined ? undefined : { data }, details);
}

/** What the swings of one cycle of one play begin with. */
export function swingPrefix(play: Play): string {
  return `${play.number}.${play.cycle}.`;
}

/** The cycle that a play's swing belongs to. One that a game has named itself counts as the first's. */
export function cycleOf(swing: string): number {
  return Number(/^\d+\.(\d+)\./.exec(swing)?.[1] ?? 0);
}

function announceCue(
  context: TickContext,
  owner: string,
  play: Play,
  cue: Cue,
  reason: ClipEndReason = 'finished',
): void {
  const { type, index } = cue;
  if (type === 'marker') return announce(context, owner, play, type, cue);
  const prefix = swingPrefix(play);
  const id = `${owner}/${prefix}${index}`;
  if (type === 'hitboxDisable') return announce(context, owner, play, type, cue, { hitbox: id, reason });
  const { hitboxes, swings } = timelineOf(play.clip);
  const own = { owner, id, play: play.number, group: prefix + swings[index] };
  const { keys, from, to } = play.clip.hitboxes![index]!;
  const timing = keys && { window: Object.freeze({ from, to, cycle: play.cycle }) };
  announce(context, owner, play, type, cue, {
    hitbox: id,
    definition: Object.freeze(Object.assign(own, hitboxes[index], timing)),
  });
}

/** Whether the play has reached its next cue, or the end of a cycle, by `time`. */
export function isCueDue({ clip, cycle, cursor }: Play, time: number): boolean {
  const next = Math.min(timelineOf(clip).cues[cursor]?.at ?? Infinity, clip.duration);
  return time >= cycle * clip.duration + next - TIME_TOLERANCE;
}

/** Keyed shapes are swept after the rules have answered the move, by when its play may have gone or been retimed. */
function keepPlayAtMove(context: TickContext, slot: number, play: Play): void {
  const { state, tick } = context;
  if (state.head.phase === Phase.moved && play.since < tick) playsAtMove.get(context).set(state.at(slot).birth, play);
}

/** Announces everything that the entity's play has reached. */
export function fireCues(context: TickContext, slot: number): void {
  const { state } = context;
  const { id } = state.at(slot);
  const before = plays.get(state, slot)!;
  const time = playTime(state, before);
  if (!isCueDue(before, time)) return;
  const { number, clip, speed, rate, since, elapsed, cycle, cursor } = before;
  const play = { number, clip, speed, rate, since, elapsed, cycle, cursor };
  const { cues } = timelineOf(clip);
  plays.set(state, slot, play);
  while (isCueDue(play, time)) {
    if (play.cursor < cues.length) {
      announceCue(context, id, play, cues[play.cursor++]!);
    } else if (clip.loop) {
      play.cycle++;
      play.cursor = 0;
      announce(context, id, play, 'loop', { name: clip.name });
    } else {
      plays.set(state, slot, undefined);
      finishedPlays.get(context).set(id, number);
      keepPlayAtMove(context, slot, before);
      return announce(context, id, play, 'end', { name: clip.name }, { reason: 'finished' });
    }
  }
}

/** Cuts the entity's play short, if it has one. */
export function interruptClip(context: TickContext, slot: number, reason: ClipEndReason): void {
  const { state } = context;
  const play = plays.get(state, slot);
  if (!play) return;
  const { id } = state.at(slot);
  plays.set(state, slot, undefined);
  const { cues } = timelineOf(play.clip);
  const opened = new Set(cues.slice(0, play.cursor).flatMap((cue) => (cue.type === 'hitboxEnable' ? cue.index : [])));
  for (const cue of cues.slice(play.cursor)) {
    if (cue.type === 'hitboxDisable' && opened.has(cue.index)) announceCue(context, id, play, cue, reason);
  }
  context.raise(interrupted, context, slot, play, reason);
  announce(context, id, play, 'end', { name: play.clip.name }, { reason });
}

function rateOf(state: State, slot: number, speed: number): number {
  return Math.min(speed * timeScaleOf(state, state.at(slot)), MAX_TIME_SCALE);
}

/** Carries a play on from where it is, after the entity's time scale may have changed. */
export function retimeClip(context: TickContext, slot: number): void {
  const { state } = context;
  const play = plays.get(state, slot);
  if (!play || rateOf(state, slot, play.speed) === play.rate) return;
  keepPlayAtMove(context, slot, play);
  const since = Math.max(play.since, state.movedTick);
  plays.set(state, slot, { ...play, rate: rateOf(state, slot, play.speed), since, elapsed: elapsedTicks(play, since) });
}

/** A rule's answer to the death itself is one, and so is a clip that the game sends which only passes the time. */
function isDeathClip({ cause }: TickContext, id: string, clip: Clip): boolean {
  if (cause) return cause.event.kind === 'death' && 'entity' in cause.event && cause.event.entity === id;
  const { hitboxes, hurtboxes, windows, cancels, motion } = clip;
  return !clip.loop && [hitboxes, hurtboxes, windows, cancels, motion].every((list) => !list?.length);
}

export function startClip(context: TickContext, slot: number, command: Made<'play'>): string | void {
  const { state, tick } = context;
  const { ifPlaying, speed = 1 } = command;
  const { id, alive } = state.at(slot);
  const clip = registeredClips.get(context).get(command.clip);
  if (!clip) return 'unknown clip';
  if (!alive && !(command.whileDead ?? isDeathClip(context, id, clip))) return 'dead';
  const current = plays.get(state, slot);
  if (current && (ifPlaying === 'ignore' || (ifPlaying === 'continue' && current.clip.name === clip.name))) return;
  interruptClip(context, slot, 'interrupted');
  const number = (playCounts.get(state, slot) ?? 0) + 1;
  const play = { number, clip, speed, rate: rateOf(state, slot, speed), since: tick, elapsed: 0, cycle: 0, cursor: 0 };
  playCounts.set(state, slot, number);
  plays.set(state, slot, play);
  announce(context, id, play, 'start', clip);
  fireCues(context, slot);
}
