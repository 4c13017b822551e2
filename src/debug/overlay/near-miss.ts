/** A near miss: the outlines of a hitbox and a hurtbox where they were nearest, and the gap between them. */
import { vec, type Vec } from '../../geometry';
import { LETTER_WIDTH, MONOSPACE } from '../text';
import { roughly, type NearMiss } from '../why/answers';
import type { Palette } from './colors';
import { figureOf, flatten } from './figures';
import type { Pen } from './pen';

/** By world, the near misses that its latest inspector would have an overlay draw. */
export const inspectedMisses = /* @__PURE__ */ new WeakMap<object, () => readonly NearMiss[]>();

/** In CSS pixels: half the length of the bar at each end of the gap, and how far the label stands off. */
const BAR = 5;
const LEADER = 30;

export function drawNearMiss(pen: Pen, { hitbox, hurtbox, from, to }: NearMiss, up: Vec, { roles }: Palette): void {
  const { context, view, size } = pen;
  context.lineWidth = 1.5;
  context.setLineDash([4, 3]);
  for (const [volume, color] of [
    [hitbox, roles.hitbox],
    [hurtbox, roles.hurtbox],
  ] as const) {
    const figure = figureOf(volume, up, view.axes);
    if (!figure) continue;
    pen.trace(figure);
    context.strokeStyle = color;
    context.stroke();
  }
  context.setLineDash([]);

  const [[x1, y1], [x2, y2]] = [pen.pixel(flatten(from, view.axes)), pen.pixel(flatten(to, view.axes))];
  // The label goes to the side of the gap, where neither shape is: upwards if it can.
  const angle = Math.atan2(y2 - y1, x2 - x1) + (x2 < x1 ? 1 : -1) * (Math.PI / 2);
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
  if (x < 0 || y < 0 || x > size.width || y > size.height) return;
  const lines = [
    [x1, y1, x2, y2],
    [x1 - dx * BAR, y1 - dy * BAR, x1 + dx * BAR, y1 + dy * BAR],
    [x2 - dx * BAR, y2 - dy * BAR, x2 + dx * BAR, y2 + dy * BAR],
    [x, y, x + dx * LEADER, y + dy * LEADER],
  ] as const;
  context.beginPath();
  for (const [startX, startY, endX, endY] of lines) {
    context.moveTo(startX, startY);
    context.lineTo(endX, endY);
  }
  Object.assign(context, { strokeStyle: roles.halo, lineWidth: 3.5 }).stroke();
  Object.assign(context, { strokeStyle: roles.sensorLit, lineWidth: 1.5 }).stroke();

  const text = `${roughly(vec.distance(from, to))} short`;
  const half = (text.length * LETTER_WIDTH) / 2 + 4;
  const middleX = Math.max(half, Math.min(size.width - half, x + dx * (LEADER + half)));
  const middleY = Math.max(8, Math.min(size.height - 8, y + dy * (LEADER + 8)));
  Object.assign(context, { fillStyle: roles.halo }).fillRect(middleX - half, middleY - 8, 2 * half, 16);
  Object.assign(context, { font: `600 11px ${MONOSPACE}`, textAlign: 'center', textBaseline: 'middle' });
  Object.assign(context, { fillStyle: roles.sensorLit }).fillText(text, middleX, middleY);
}
