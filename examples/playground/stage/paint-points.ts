import type { Snapshot } from 'rx-combat';
import type { Brush } from './brush';
import { INK, type FactionColors } from './palette';

const RADIUS = 5;

/** Entities without a shape, as named dots. Many, as a map's spawn points may be, are left out. */
export function paintPoints(brush: Brush, snapshot: Snapshot, colors: FactionColors, mayName: boolean): void {
  const points = snapshot.entities().filter(({ shape, body }) => !shape && body === 'dynamic');
  if (points.length > 12) return;
  for (const { id, position, faction, alive } of points) {
    const [x, y] = brush.at(position);
    brush
      .circle([x, y], RADIUS)
      .stroke(INK.halo, 2.5, 0.8)
      .fill(alive ? colors.of(faction) : INK.dead);
    if (mayName) brush.text(id, [x, y + RADIUS + 9], INK.text, '600 11px');
  }
}
