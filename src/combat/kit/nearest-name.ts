import { Problem, show, type Parser } from '../../parsers';

/** Longer names are not mistyped ones, and comparing them would be slow. */
const MAX_LENGTH = 64;

/** How many letters must be added, dropped, changed or swapped with a neighbour: the optimal string alignment distance. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [above, row] = [rows[i - 1]!, [i]];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = above[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(above[j]! + 1, row[j - 1]! + 1, changed, isSwap ? rows[i - 2]![j - 2]! + 1 : Infinity);
    }
    rows.push(row);
  }
  return rows[a.length]![b.length]!;
}

/** The name that was most likely meant, if at least half of it is right and no more than `most` letters are wrong. */
export function nearest(given: unknown, choices: readonly unknown[], most = MAX_LENGTH): string | undefined {
  if (typeof given !== 'string' || given.length > MAX_LENGTH) return undefined;
  const typed = given.normalize('NFKC').trim().toLowerCase();
  let best: { name: string; distance: number } | undefined;
  for (const name of choices) {
    if (typeof name !== 'string' || Math.abs(name.length - typed.length) > most) continue;
    const found = distance(typed, name.toLowerCase());
    if (2 * found <= Math.max(typed.length, name.length) && found < (best?.distance ?? most + 1))
      best = { name, distance: found };
  }
  return best?.name;
}

/** Ends a parser's complaint about an unknown name with the nearest right one. */
export function suggesting<T>(parser: Parser<T>): Parser<T> {
  return (value, reading) => {
    try {
      return parser(value, reading);
    } catch (error) {
      const meant = error instanceof Problem && error.unknown && nearest(error.unknown.given, error.unknown.choices);
      if (!meant) throw error;
      throw new Problem(`${error.complaint} Did you mean ${show(meant)}?`, error.type).within(...error.path);
    }
  };
}
