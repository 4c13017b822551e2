/** Hundreds of small bodies, stamped rather than traced: copying pixels costs a fraction of filling a curve. */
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

/** Only the hurt show their health. */
export function paintCrowd(brush: Brush, bodies: readonly Body[]): void {
  const { context, view } = brush;
  const scale = context.getTransform().a;
  const spots = bodies.map((body) => {
    const [x, y] = brush.at(body.entity.position);
    const radius = Math.min(Math.max(1, Math.round(4 * radiusOf(body) * view.zoom * scale) / 4), 128);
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
