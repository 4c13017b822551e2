import type { Snapshot } from '../world';

/** One with no health is nobody's enemy, whatever its faction, so this asks both ways. Two with none pass as allies. */
export function areAllies(snapshot: Snapshot, a: string, b: string): boolean {
  return !snapshot.isEnemy(a, b) && !snapshot.isEnemy(b, a);
}
