/**
 * The order in which a tag shows its frames.
 *
 * A shorter tag inside it that has a repeat count plays all its passes each time it is reached, and backwards while the
 * outer tag runs backwards. One with no count is an animation of its own that happens to share frames.
 */
import type { Budget } from '../input/budget';
import { fault } from '../input/faults';
import { lengthOf, type Animation, type Picture } from './animation';
import { countWhile } from './lists';
import type { Tag } from './sheet';

const MAX_DEPTH = 64;

const holds = (outer: Tag, inner: Tag): boolean => inner.from >= outer.from && inner.to <= outer.to;

class Player {
  constructor(private readonly budget: Budget) {}

  /** @param inner - The repeating tags inside `tag`. */
  play(tag: Tag, pictures: readonly Picture[], inner: readonly Tag[], isBackwards: boolean, depth: number): Picture[] {
    if (depth > MAX_DEPTH)
      throw fault('the file', `passes the limit of ${MAX_DEPTH} repeating tags inside each other.`, RangeError);
    const { direction = 'forward', repeat = 0 } = tag;
    const startsBackwards = isBackwards !== direction.endsWith('reverse');
    const turns = direction.startsWith('pingpong') && pictures.length > 1;
    const out = this.#pass(pictures, inner, startsBackwards, depth);
    const back = turns ? this.#pass(pictures, inner, !startsBackwards, depth) : out;
    this.budget.spend(Math.max(out.length, 1) * (repeat || 2));
    // A frame at which the direction turns is shown once.
    const after = (previous: Picture[], pass: Picture[]): Picture[] =>
      turns && pass[0] === previous.at(-1) ? pass.slice(1) : pass;
    if (repeat === 0)
      return turns ? [...out, ...after(out, back).slice(0, back.at(-1) === out[0] ? -1 : undefined)] : out;
    const later = [after(back, out), after(out, back)];
    return Array.from({ length: repeat }, (_, pass) => (pass === 0 ? out : later[pass % 2]!)).flat();
  }

  /** One way through some frames. Inner tags that overlap each other play in turn, each of them whole. */
  #pass(pictures: readonly Picture[], inner: readonly Tag[], isBackwards: boolean, depth: number): Picture[] {
    const steps: Picture[][] = [];
    let next = 0;
    for (let i = 0; i < inner.length;) {
      const tag = inner[i++]!;
      const start = i;
      while (inner[i] && holds(tag, inner[i]!)) i++;
      this.budget.spend(pictures.length + i - start);
      const own = pictures.filter(({ number }) => number >= tag.from && number <= tag.to);
      for (; pictures[next] && pictures[next]!.number <= tag.to; next++)
        if (pictures[next]!.number < tag.from) steps.push([pictures[next]!]);
      steps.push(this.play(tag, own, inner.slice(start, i), isBackwards, depth + 1));
    }
    for (const picture of pictures.slice(next)) steps.push([picture]);
    return (isBackwards ? steps.reverse() : steps).flat();
  }
}

/** @param repeating - Those of the same sprite that have a repeat count, by first frame and the longer first. */
export function orderOf({ tag, pictures }: Animation, repeating: readonly Animation[], budget: Budget): Picture[] {
  const inner: Tag[] = [];
  for (
    let i = countWhile(repeating, (one) => one.tag.from < tag.from);
    repeating[i] && repeating[i]!.tag.from <= tag.to;
    i++
  ) {
    const other = repeating[i]!.tag;
    budget.spend(1);
    if (holds(tag, other) && lengthOf(other) < lengthOf(tag)) inner.push(other);
  }
  return new Player(budget).play(tag, pictures, inner, false, 0);
}
