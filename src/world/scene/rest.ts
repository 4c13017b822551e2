/** Deadlines that let a step pass over an entity without reading its record. */
import { outlivesPlay, type EntityRecord, type Hitbox, type Play } from '../record';
import { TIME_TOLERANCE } from '../time';
import { timelineOf } from '../timeline';

/** A tick before which a play neither moves its entity nor reaches a cue. It errs early, since it decides nothing. */
export function restsUntil({ clip, cycle, cursor, since, elapsed, rate }: Play, tickRate: number): number {
  const next = cycle * clip.duration + (timelineOf(clip).cues[cursor]?.at ?? clip.duration);
  const ticksLeft = (next * (1 - 1e-12) - 4 * TIME_TOLERANCE) * tickRate - elapsed;
  return clip.motion || ticksLeft <= 0 ? 0 : since + Math.floor(ticksLeft / rate);
}

/** A tick before which none of an entity's hitboxes is over, or is waiting to be despawned. */
export function armedUntil(owner: EntityRecord, hitboxes: readonly Hitbox[]): number {
  let until = Infinity;
  for (const hitbox of hitboxes) {
    if (hitbox.closing || outlivesPlay(hitbox, owner)) return 0;
    until = Math.min(until, hitbox.until ?? Infinity);
  }
  return until;
}
