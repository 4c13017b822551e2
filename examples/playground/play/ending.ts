import type { Snapshot } from 'rx-combat';

/** How the fight has ended for a player who had these enemies at the start, if it has. */
export function endingFor(snapshot: Snapshot, player: string, enemies: readonly string[]): string | undefined {
  const isDown = !snapshot.get(player)?.alive;
  const hasWon =
    enemies.length > 0 &&
    enemies.every((id) => !snapshot.get(id)?.alive) &&
    snapshot.ids({ enemyOf: player }).length === 0;
  if (isDown) return hasWon ? 'Everyone is down.' : `${player} is down.`;
  return hasWon ? `${player} has won.` : undefined;
}
