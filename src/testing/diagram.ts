/** Marble diagrams as text: one character, or one group in parentheses, for each frame. Spaces are for lining up. */
import { show } from '../check';

/** The marbles of each frame. */
export type Frames = readonly (readonly string[])[];

export function parseDiagram(row: string, diagram: string): Frames {
  const tokens = diagram.replace(/\s/g, '').match(/\([^()]*\)|./gu) ?? [];
  return tokens.map((token) => {
    if (token === '(' || token === ')') {
      throw new SyntaxError(
        `expectMarbles: ${row} is ${show(diagram)}, which has an unmatched "${token}". Write groups as (ab).`,
      );
    }
    return [...token].filter((character) => !'()-'.includes(character));
  });
}

/** Draws rows one above another, padded so that each frame is in one column, and marks the frames in `wrong`. */
export function drawAligned(rows: readonly Frames[], wrong: readonly number[]): string[] {
  const cell = (marbles: readonly string[] = []): string =>
    marbles.length > 1 ? `(${marbles.join('')})` : (marbles[0] ?? '-');
  const length = Math.max(...rows.map((frames) => frames.length));
  const widths = Array.from({ length }, (_, frame) => Math.max(...rows.map((frames) => cell(frames[frame]).length)));
  const draw = (text: (frame: number) => string): string =>
    widths.map((width, frame) => text(frame).padEnd(width)).join('');
  return [
    ...rows.map((frames) => draw((frame) => cell(frames[frame]))),
    draw((frame) => (wrong.includes(frame) ? '^' : ' ')),
  ].map((line) => line.trimEnd());
}
