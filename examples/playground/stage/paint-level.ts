import { ray, vec, type Snapshot, type Vec } from 'rx-combat';
import type { DebugShape } from 'rx-combat/debug';
import type { Brush } from './brush';
import { INK } from './palette';

const LEAST_GRID_PIXELS = 26;
const SIGHT_RAYS = 48;
const MOST_NAMED = 8;

export function paintGrid(brush: Brush): void {
  const { context, size, view } = brush;
  const step = view.zoom * 2 ** Math.ceil(Math.log2(LEAST_GRID_PIXELS / view.zoom));
  const [x, y] = brush.pixel([0, 0]);
  Object.assign(context, { globalAlpha: 1, fillStyle: INK.grid });
  for (let at = x % step; at < size.width; at += step) context.fillRect(Math.round(at), 0, 1, size.height);
  for (let at = y % step; at < size.height; at += step) context.fillRect(0, Math.round(at), size.width, 1);
}

/** All the edges go down before any face, so walls that touch read as one. */
export function paintWalls(brush: Brush, walls: readonly DebugShape[]): void {
  for (const { figure } of walls) brush.figure(figure).stroke(INK.wallEdge, 3);
  for (const { figure } of walls) brush.figure(figure).fill(INK.wall).stroke(INK.wall, 0.6);
}

export function paintDashed(brush: Brush, shapes: readonly DebugShape[], color: string, fill: number): void {
  brush.context.setLineDash([5, 5]);
  for (const { figure } of shapes) brush.figure(figure).fill(color, fill).stroke(color, 1.25, 0.7);
  brush.context.setLineDash([]);
}

/** A few triggers are named. Many, as a map may have, are not. */
export function paintTriggers(
  brush: Brush,
  snapshot: Snapshot,
  triggers: readonly DebugShape[],
  mayName: boolean,
): void {
  paintDashed(brush, triggers, INK.trigger, 0.12);
  if (!mayName || triggers.length > MOST_NAMED) return;
  for (const { entity, figure } of triggers) {
    const [x, y] = brush.at(snapshot.get(entity)!.position);
    const radius = figure.type === 'circle' ? figure.radius * brush.view.zoom : Infinity;
    // A generated id says nothing.
    if (!entity.includes('#'))
      brush.text(entity, [x, radius < 24 ? y + radius + 9 : y], INK.trigger, '500 10.5px', 0.85);
  }
}

function sightTo(snapshot: Snapshot, from: Vec, angle: number, range: number): Vec {
  const direction = vec.fromAngle(angle);
  const wall = snapshot.raycastAll(ray(from, direction), { maxDistance: range }).find(({ body }) => body === 'static');
  return vec.add(from, vec.scale(direction, wall?.distance ?? range));
}

/** A cone of sight is a beam that walls cut short. Any other sensor is a faint outline. */
export function paintSensor(brush: Brush, snapshot: Snapshot, { figure, role, entity, name = '' }: DebugShape): void {
  const color = role === 'sensorLit' ? INK.alarm : INK.sight;
  if (figure.type !== 'sector') {
    brush.figure(figure).stroke(color, 1, 0.16);
    return;
  }
  const { center, radius, startAngle, endAngle } = figure;
  if (snapshot.dimensions === 2 && snapshot.get(entity)?.sensors[name]?.lineOfSight) {
    const angles = Array.from(
      { length: SIGHT_RAYS + 1 },
      (_, i) => startAngle + ((endAngle - startAngle) * i) / SIGHT_RAYS,
    );
    brush.path(
      [center, ...angles.map((angle) => sightTo(snapshot, center, angle, radius))].map((end) => brush.at(end)),
    );
  } else brush.figure(figure);
  brush.fill(brush.glow(brush.pixel(center), radius * brush.view.zoom, `${color}55`, `${color}0c`));
}
