/** Fits text into a given room. */

export const MONOSPACE = 'ui-monospace, SFMono-Regular, Menlo, Consolas, monospace';

/** Of a monospace font of 11 pixels. Measuring each label would cost more than drawing it. */
export const LETTER_WIDTH = 6.7;

/** Text on one line, of at most `length` characters. */
export function shorten(text: string, length: number): string {
  const line = text.replace(/\s/g, ' ');
  const characters = line.length > length ? [...line.slice(0, 2 * length + 2)] : [];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : line;
}
