/** Finds bones and animations by the names that a file gives them. */
import { listOf, mustBe, Problem, show } from '../check';

const MOST_LISTED = 200;

/** Engines change the punctuation of names as they load them. */
const plain = (name: string): string => name.toLowerCase().replace(/[\s_.:/|[\]-]/g, '');

/** The problem of a name that is not among `known`. It lists those, the likeliest first. */
export function unknownIn(name: string, known: readonly string[], things: string): Problem {
  const alike = known.filter((other) => plain(other).includes(plain(name)));
  return mustBe(name, `the name of one of ${things}`, `It has ${listOf(new Set([...alike, ...known]), MOST_LISTED)}.`);
}

/** Where a name is in a list, which must have it once. `field` is where the game wrote it. */
export function indexOf(name: string, all: readonly (string | undefined)[], things: string, field: string): number {
  const index = all.indexOf(name);
  if (index < 0)
    throw unknownIn(
      name,
      all.flatMap((other) => other || []),
      `the file's ${things}`,
    ).within(field);
  if (index === all.lastIndexOf(name)) return index;
  throw new Problem(`is ${show(name)}, but several of the file's ${things} have that name. Rename all but one.`).within(
    field,
  );
}
