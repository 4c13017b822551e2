/** What gravity means for a fight: which way is level, and who is in the air. */
import { vec, type Vec } from '../../geometry';
import type { Snapshot } from '../../world';
import { across, upOf } from '../directions';

/** What is left of a unit vector, once level, may be no more than rounding. */
const VERTICAL = 1e-9;

/** The level part of a direction, as a unit vector, unless it points straight up or down. */
export function levelled(snapshot: Snapshot, direction: Vec): Vec | undefined {
  const level = across(vec.normalize(direction), upOf(snapshot));
  return vec.length(level) > VERTICAL ? vec.normalize(level) : undefined;
}

/** The direction of a hit as its target feels it: level for a character, and all zeros from straight above one. */
export function feltDirection(snapshot: Snapshot, { target, direction }: { target: string; direction: Vec }): Vec {
  if (!snapshot.get(target)?.character) return vec.normalize(direction);
  return levelled(snapshot, direction) ?? vec.scale(direction, 0);
}

/** Whether an entity is a character with no ground. */
export function isAirborne(snapshot: Snapshot, id: string): boolean {
  return !!snapshot.get(id)?.character && !snapshot.ground(id);
}
