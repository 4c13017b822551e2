export const count = (amount: number, noun: string): string =>
  `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;

/** What went wrong, without the name of the function that noticed. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message
    .replace(/^(replay|(from|parse|define|register|create|format|inspect)[A-Z]\w*): /, '')
    .replace(/^the /, 'The ');
}
