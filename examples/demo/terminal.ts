import { styleText } from 'node:util';

export type Style = Parameters<typeof styleText>[0];

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

/** Names come from files, so whatever could move the cursor, change colours or reorder a line is spelled out. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.charCodeAt(0).toString(16)}}`,
  );
}

/** Text that is safe to print, in colour if the terminal wants it. */
export function styled(text: string, style?: Style): string {
  const hasColours = process.stdout.isTTY && process.stdout.hasColors();
  return style && hasColours ? styleText(style, printable(text)) : printable(text);
}
