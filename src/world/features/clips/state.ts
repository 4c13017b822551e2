import { Local, PerEntity, State } from '../../kernel';
import type { Clip } from '../../model';

/** One play of a clip. Its time follows from the tick, so that a clip in progress costs no writes. */
export interface Play {
  /** Counts this entity's plays, from 1. */
  readonly number: number;
  /** The version that was registered when the play began. */
  readonly clip: Clip;
  readonly speed: number;
  /** Ticks of clip time for each tick of the world: `speed` times the entity's time scale. */
  readonly rate: number;
  /** On tick `since`, `elapsed` ticks of clip time had passed. */
  readonly since: number;
  readonly elapsed: number;
  readonly cycle: number;
  /** The next cue of the clip's timeline. */
  readonly cursor: number;
}

export const plays = new PerEntity<Play>((a, b) => a?.number === b?.number);
/** How many plays each entity has begun. */
export const playCounts = new PerEntity<number>();

/** The world's clips, by name. Registering one replaces the map, so that snapshots keep theirs. */
export const registeredClips = new Local<ReadonlyMap<string, Clip>>('world', () => new Map());

/** By entity, the play that ran to its end on this tick. It may still open its last hitboxes. */
export const finishedPlays = new Local('tick', () => new Map<string, number>());

/** By an entity's `birth`, its play as this tick's move found it, if that has been changed or has finished since. */
export const playsAtMove = new Local('tick', () => new Map<number, Play>());

/** The seconds of a play, over all cycles, before and after this tick's move. Absent if it began on this tick. */
export function timesOfMove(
  state: State,
  atMove: ReadonlyMap<number, Play>,
  slot: number,
  number: number,
): [start: number, end: number] | undefined {
  const earlier = atMove.get(state.at(slot).birth);
  const play = earlier?.number === number ? earlier : plays.get(state, slot);
  const { tick } = state.head;
  if (play?.number !== number || play.since >= tick) return undefined;
  const { tickRate } = state.constants;
  return [elapsedTicks(play, tick - 1) / tickRate, elapsedTicks(play, tick) / tickRate];
}

/** Ticks of clip time that have passed by `tick`, over all cycles. */
export function elapsedTicks(play: Play, tick: number): number {
  return play.elapsed + Math.max(0, tick - play.since) * play.rate;
}

/** Seconds since the play began, over all cycles. */
export function playTime(state: State, play: Play): number {
  return elapsedTicks(play, state.movedTick) / state.constants.tickRate;
}

/** Seconds into the current cycle. */
export function clipTime(state: State, play: Play): number {
  return Math.max(0, playTime(state, play) - play.cycle * play.clip.duration);
}
