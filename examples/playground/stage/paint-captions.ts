import type { Point } from 'rx-combat/debug';
import type { Brush } from './brush';
import { halfSize, isCharacter, isDot, type Body } from './paint-bodies';
import { INK } from './palette';

/** A middle, and half the width and height, in pixels. */
type Patch = readonly [x: number, y: number, across: number, down: number];

const LINE = 13;
const FONTS = ['600 11px', '500 10.5px'];
const HEALTH_BAR = 10;
const MOST_LETTERS = 32;

const overlap = (a: Patch, b: Patch): boolean =>
  Math.abs(a[0] - b[0]) < a[2] + b[2] && Math.abs(a[1] - b[1]) < a[3] + b[3];

/** Its name; then what it is doing, and in 4D where it is along the axes that are not shown. */
function linesOf({ view }: Brush, { entity }: Body, state: string | undefined): string[] {
  const depths = entity.position.flatMap((part, axis) =>
    entity.position.length < 4 || view.axes.includes(axis) || Math.abs(part) < 0.05
      ? []
      : `${'xyzw'[axis]} ${part.toFixed(1)}`,
  );
  const doing = [entity.clip?.name ?? state ?? [], depths].flat().join(' · ');
  return [entity.id, doing]
    .filter(Boolean)
    .map((line) => (line.length > MOST_LETTERS ? `${line.slice(0, MOST_LETTERS)}…` : line));
}

/** Each goes under its body, or else beside it. One that would cover something wherever it went is left out. */
export function paintCaptions(brush: Brush, bodies: readonly Body[], states: ReadonlyMap<string, string>): void {
  const characters = bodies.filter(
    ({ entity }) => (isCharacter(entity) || isDot(entity) || entity.speed !== undefined) && entity.alive,
  );
  const taken = characters.map((body): Patch => {
    const [[x, y], [across, down]] = [brush.at(body.entity.position), halfSize(brush, body)];
    return [x, y - HEALTH_BAR / 2, across, down + HEALTH_BAR / 2];
  });
  characters.forEach((body, i) => {
    const lines = linesOf(brush, body, states.get(body.entity.id));
    const [x, y, across, down] = taken[i]!;
    const width = Math.max(...lines.map((line, row) => brush.measure(line, FONTS[row]!)));
    const half: Point = [width / 2 + 2, (LINE * lines.length) / 2];
    const aside = across + half[0] + 3;
    const places: Point[] = [
      [x, y + down + half[1] + 4],
      [x - aside, y + HEALTH_BAR / 2],
      [x + aside, y + HEALTH_BAR / 2],
    ];
    const place = places.find((middle) => !taken.some((patch) => overlap(patch, [...middle, ...half])));
    if (!place) return;
    taken.push([...place, ...half]);
    lines.forEach((line, row) => {
      const at: Point = [place[0], place[1] - half[1] + (row + 0.5) * LINE];
      brush.text(line, at, row === 0 ? INK.text : INK.muted, FONTS[row]!);
    });
  });
}
