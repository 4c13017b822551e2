/** Hundreds of small bodies, stamped rather than traced: copying pixels costs a fraction of filling a curve. */
import { swarm, type Snapshot } from 'rx-combat';
import type { Scene } from '../../scene';
import { extentOf } from '../play/vectors';
import type { Brush } from './brush';
import { radiusOf, type Body } from './paint-bodies';
import { INK } from './palette';

const MOST_STAMPS = 64;
const stamps = new Map<string, ImageBitmap>();

/** A disc, with its radius in the canvas's own pixels. */
function stampOf(color: string, radius: number): ImageBitmap {
  const key = `${color} ${radius}`;
  if (!stamps.has(key)) {
    const middle = Math.ceil(radius);
    const canvas = new OffscreenCanvas(2 * middle, 2 * middle);
    const context = canvas.getContext('2d')!;
    context.fillStyle = color;
    context.arc(middle, middle, radius, 0, 2 * Math.PI);
    context.fill();
    if (stamps.size >= MOST_STAMPS) stamps.clear();
    stamps.set(key, canvas.transferToImageBitmap());
  }
  return stamps.get(key)!;
}

const stampRadius = (pixels: number): number => Math.min(Math.max(1, Math.round(4 * pixels) / 4), 128);

export function paintSwarms(brush: Brush, snapshot: Snapshot, swarms: Scene['swarms'] = []): void {
  const { context, view } = brush;
  const { dimensions } = snapshot;
  const scale = context.getTransform().a;
  context.save();
  context.resetTransform();
  context.globalAlpha = 1;
  for (const [i, { name, shape }] of swarms.entries()) {
    const { positions } = swarm(snapshot, name);
    const radius = stampRadius(extentOf(shape) * view.zoom * scale);
    const stamp = stampOf(i % 2 === 0 ? INK.alarm : INK.block, radius);
    for (let at = 0; at < positions.length; at += dimensions) {
      const [x, y] = brush.pixel([positions[at + view.axes[0]]!, positions[at + view.axes[1]]!]);
      context.drawImage(stamp, Math.round(x * scale - radius), Math.round(y * scale - radius));
    }
  }
  context.restore();
}

/** Only the hurt show their health. */
export function paintCrowd(brush: Brush, bodies: readonly Body[]): void {
  const { context, view } = brush;
  const scale = context.getTransform().a;
  const spots = bodies.map((body) => {
    const [x, y] = brush.at(body.entity.position);
    const radius = stampRadius(radiusOf(body) * view.zoom * scale);
    return { body, left: Math.round(x * scale - radius), top: Math.round(y * scale - radius), radius };
  });
  context.save();
  context.resetTransform();
  context.globalAlpha = 1;
  for (const { body, left, top, radius } of spots) {
    const color = !body.entity.alive ? INK.trough : body.flash > 0.3 ? '#fff' : body.color;
    context.drawImage(stampOf(color, radius), left, top);
  }
  context.fillStyle = INK.health;
  for (const { body, left, top, radius } of spots) {
    const { current = 0, max = 0 } = body.entity.health ?? {};
    if (current < max) context.fillRect(left, top - 2 * scale, Math.ceil((2 * radius * current) / max), scale);
  }
  context.restore();
}
