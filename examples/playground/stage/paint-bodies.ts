import type { Entity } from 'rx-combat';
import type { DebugShape, Point } from 'rx-combat/debug';
import { extentOf } from '../play/vectors';
import type { Brush } from './brush';
import { paintBoxer } from './paint-boxer';
import { INK } from './palette';

export interface Body {
  readonly entity: Entity;
  readonly figure: DebugShape['figure'];
  readonly color: string;
  /** From 0, to 1 on the tick that it is hurt. */
  readonly flash: number;
  /** Its oldest live hitbox. */
  readonly blow?: DebugShape['figure'];
}

/** Bodies of a smaller radius, in pixels, get no detail. */
const DETAIL_PIXELS = 4.5;

/** Somebody, rather than something such as a crate or a bolt. */
export const isCharacter = ({ health, behavior, hearing }: Entity): boolean => !!(health ?? behavior) || hearing;

/** It has no shape, and is no mere place such as a map's spawn point. */
export const isDot = ({ shape, body }: Entity): boolean => !shape && body === 'dynamic';
const DOT_PIXELS = 5;

/** How far a body's picture reaches from its middle, across and down, in pixels. */
export function halfSize({ view }: Brush, { entity, figure }: Body): Point {
  if (isDot(entity)) return [DOT_PIXELS, DOT_PIXELS];
  const ends = figure.type === 'polygon' ? figure.points : figure.type === 'capsule' ? [figure.from, figure.to] : [];
  const reach = (side: 0 | 1): number =>
    ends.reduce((most, end) => Math.max(most, Math.abs(end[side] - entity.position[view.axes[side]]!)), 0) +
    ('radius' in figure ? figure.radius : 0);
  return [reach(0) * view.zoom, reach(1) * view.zoom];
}

function paintEyes(brush: Brush, { entity }: Body, [across, down]: Point): void {
  const [x, y] = brush.at(entity.position);
  const [dx, dy] = brush.heading(entity.facing);
  const radius = Math.min(across, down);
  // An upright body is seen from the side, with its eyes in its head. Any other is seen from above.
  const isUpright = down > 1.3 * across;
  for (const side of [-0.3, 0.3]) {
    const eye: Point = isUpright
      ? [x + radius * (0.35 * dx + 0.8 * side), y - down + 0.9 * radius]
      : [x + radius * (0.48 * dx - side * dy), y + radius * (0.48 * dy + side * dx)];
    brush.circle(eye, 0.15 * radius).fill(INK.halo, 0.9);
  }
}

/** The middle of a hitbox, for a fist to reach. */
function fistOf(brush: Brush, { blow }: Body): Point | undefined {
  if (blow?.type !== 'polygon') return undefined;
  const mean = (side: 0 | 1): number => blow.points.reduce((sum, point) => sum + point[side], 0) / blow.points.length;
  return brush.pixel([mean(0), mean(1)]);
}

export function isBoxer(brush: Brush, body: Body): boolean {
  const [across, down] = halfSize(brush, body);
  return body.entity.shape?.type === 'box' && !!body.entity.health && down > 1.3 * across;
}

export function paintGlow(brush: Brush, body: Body): void {
  const half = halfSize(brush, body);
  const [middle, reach] = [brush.at(body.entity.position), Math.max(...half) + 1.2 * Math.min(...half)];
  if (body.entity.alive)
    brush
      .circle(middle, reach)
      .fill(brush.glow(middle, reach, `${body.color}${isBoxer(brush, body) ? '26' : '48'}`, `${body.color}00`));
}

export function paintBody(brush: Brush, body: Body): void {
  const { entity, figure, color, flash } = body;
  const half = halfSize(brush, body);
  if (isBoxer(brush, body)) paintBoxer(brush, { entity, color, flash, down: half[1], fist: fistOf(brush, body) });
  else if (isDot(entity)) brush.circle(brush.at(entity.position), DOT_PIXELS).fill(entity.alive ? color : INK.dead);
  else if (!entity.alive) brush.figure(figure).fill(INK.dead, 0.35).stroke(color, 1.5, 0.4);
  else {
    // The dark edge parts bodies that touch.
    brush.figure(figure).stroke(INK.halo, 2.5, 0.8).fill(color);
    if (flash > 0) brush.fill('#fff', 0.7 * flash);
    if (isCharacter(entity) && Math.min(...half) >= DETAIL_PIXELS) paintEyes(brush, body, half);
  }
}

/** A live hitbox, as a streak that brightens away from whoever swings it. */
export function paintBlow(brush: Brush, figure: DebugShape['figure'], owner: Body): void {
  const { position } = owner.entity;
  const from = brush.at(position);
  const away = (point: Point): number => Math.hypot(...brush.pixel(point).map((part, i) => part - from[i]!));
  const ends =
    'points' in figure
      ? figure.points
      : 'center' in figure
        ? [figure.center]
        : 'to' in figure
          ? [figure.from, figure.to]
          : [];
  const reach = Math.max(1, ...ends.map(away)) + ('radius' in figure ? figure.radius * brush.view.zoom : 0);
  const streak = brush.glow(
    from,
    reach,
    `${owner.color}10`,
    `${owner.color}${figure.type === 'polygon' ? 'ff' : '80'}`,
  );
  brush
    .figure(figure)
    .fill(streak)
    .stroke(brush.glow(from, reach, '#ffffff00', '#ffffffe0'), 1.5);
}

export function paintHealth(brush: Brush, body: Body): void {
  const { health, alive, position } = body.entity;
  if (!health || !alive) return;
  const { context } = brush;
  const [[x, y], [across, down]] = [brush.at(position), halfSize(brush, body)];
  const share = health.current / health.max;
  const [width, height] = [Math.max(22, 1.8 * across), across > 14 ? 5 : 4];
  const bar = (length: number, color: string): void => {
    context.beginPath();
    context.roundRect(x - width / 2, y - down - 2.2 * height, length, height, height / 2);
    brush.fill(color);
  };
  bar(width, INK.trough);
  brush.stroke(INK.halo, 1.5);
  bar(share * width, share > 0.3 ? INK.health : INK.low);
}

export const radiusOf = ({ entity }: Body): number => (entity.shape ? extentOf(entity.shape) : 0);

/** The outline of a hitbox, rather than the line that ties it to its owner or the dot of a swarm's shot. */
export const isHitbox = ({ role, figure }: DebugShape): boolean =>
  role === 'hitbox' && figure.type !== 'line' && figure.type !== 'point';
