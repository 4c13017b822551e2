/** Health bars and labels: what keeps its size on the screen, and must not pile up in a crowd. */
import { LETTER_WIDTH, MONOSPACE, shorten } from '../text';
import type { Palette } from './colors';
import type { Pen } from './pen';
import type { Annotation, DebugShape } from './shapes';

type Bar = Extract<Annotation, { type: 'bar' }>;
type Label = Extract<Annotation, { type: 'label' }>;

const LINE_HEIGHT = 13;
const LONGEST = 28;

/** With more labels than this on the canvas, names give way to states, and then states to the fight itself. */
const CROWD = 80;

export function drawBar(pen: Pen, { at, clearance, current, max }: Bar, color: string, halo: string): void {
  const { context } = pen;
  const reach = clearance * pen.view.zoom;
  const [x, y] = pen.pixel(at);
  const width = Math.round(Math.max(12, Math.min(44, 2 * reach)));
  const height = width < 20 ? 2 : 3;
  const [left, top] = [Math.round(x - width / 2), Math.round(y - reach - 4 - height)];
  context.fillStyle = halo;
  context.fillRect(left - 1, top - 1, width + 2, height + 2);
  context.fillStyle = color;
  context.fillRect(left, top, Math.max(1, (width * current) / max), height);
}

/**
 * A name goes above its body or inside its trigger, and a state below.
 * One that would cover another moves out a line, or is left out.
 */
export function drawLabels(pen: Pen, shapes: readonly DebugShape[], palette: Palette, selected?: string): void {
  const { context, size, view } = pen;
  const others = shapes.filter(({ entity }) => entity !== selected);
  const states = others.filter(({ layer }) => layer === 'states');
  const chosen = others.length <= CROWD ? others : states.length <= CROWD ? states : [];
  const taken: { x: number; y: number; half: number }[] = [];
  Object.assign(context, {
    textAlign: 'center',
    textBaseline: 'middle',
    lineWidth: 3,
    strokeStyle: palette.roles.halo,
  });

  // Where two would meet, a fighter's label wins over that of a trigger or of the dead.
  chosen.sort((a, b) => Number(a.role !== 'text') - Number(b.role !== 'text'));
  for (const shape of [...shapes.filter(({ entity }) => entity === selected), ...chosen]) {
    const { at, clearance, text } = shape.figure as Label;
    const isState = shape.layer === 'states';
    const line = shorten(text, LONGEST);
    const half = (line.length * LETTER_WIDTH) / 2 + 2;
    const [middleX, middleY] = pen.pixel(at);
    const x = Math.max(half, Math.min(size.width - half, middleX));
    const reach = clearance * view.zoom;
    const usual = isState ? reach + 10 : shape.role === 'trigger' && reach > LINE_HEIGHT ? 0 : -reach - 16;
    const y = [usual, usual + (usual < 0 ? -LINE_HEIGHT : LINE_HEIGHT)]
      .map((offset) => middleY + offset)
      .map((wanted) => Math.round(Math.max(LINE_HEIGHT / 2, Math.min(size.height - LINE_HEIGHT / 2, wanted))))
      .find((free) =>
        taken.every((it) => Math.abs(it.y - free) >= LINE_HEIGHT || Math.abs(it.x - x) >= it.half + half),
      );
    if (y === undefined) continue;
    taken.push({ x, y, half });
    context.font = `${isState ? 'italic' : '600'} 11px ${MONOSPACE}`;
    context.fillStyle = palette.of(shape);
    context.strokeText(line, x, y);
    context.fillText(line, x, y);
  }
}
