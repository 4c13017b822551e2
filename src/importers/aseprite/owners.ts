/**
 * Shares a sheet's tags out among its sprites. Aseprite lists the tags of one sprite after those of another, with
 * nothing in between, and a sprite may have none.
 */
import type { Budget } from '../input/budget';
import { stepsBack, type Animation } from './animation';
import { cut } from './lists';
import type { Tag } from './sheet';

/** The animations that some tags would be in a sprite, or `undefined` if they cannot be its tags. */
export type Fit = (sprite: number, tags: readonly Tag[]) => Animation[] | undefined;

/** The tags of the sprites so far, last sprite first. Ways that give every tag the same frames have the same `id`. */
interface Way {
  readonly id: number;
  readonly animations: readonly Animation[];
  readonly before?: Way;
}

function animationsOf(last: Way): Animation[] {
  const sprites: (readonly Animation[])[] = [];
  for (let way: Way | undefined = last; way; way = way.before) sprites.push(way.animations);
  return sprites.reverse().flat();
}

/** The usual sheet, in which every sprite has tags and none overlap. It needs no search, however large it is. */
export function plainSharing(sprites: number, tags: readonly Tag[], fit: Fit): Animation[] | undefined {
  const groups = cut(tags, (tag, previous) => tag.from <= previous.to);
  if (groups.length !== sprites) return undefined;
  const fitted = groups.map((group, sprite) => fit(sprite, group));
  return fitted.every((animations) => animations !== undefined) ? fitted.flat() : undefined;
}

/** The different ways to share the tags out: none, one, or two if there are more. */
export function sharings(sprites: number, tags: readonly Tag[], fit: Fit, budget: Budget): Animation[][] {
  // From each tag on, the fewest sprites that the order of the tags needs.
  const needed = new Array<number>(tags.length + 1).fill(0);
  for (let i = tags.length - 1; i >= 0; i--)
    needed[i] = needed[i + 1]! + Number(!tags[i + 1] || stepsBack(tags[i + 1]!, tags[i]!));

  const ids = new Map<string, number>();
  let waysByTagsUsed = new Map<number, Way[]>([[0, [{ id: -1, animations: [] }]]]);
  for (let sprite = 0; sprite < sprites; sprite++) {
    const next = new Map<number, Way[]>();
    for (const [start, ways] of waysByTagsUsed) {
      for (let end = start; end <= tags.length; end++) {
        budget.spend(1);
        if (end > start + 1 && stepsBack(tags[end - 1]!, tags[end - 2]!)) break;
        const animations = needed[end]! < sprites - sprite ? fit(sprite, tags.slice(start, end)) : undefined;
        if (!animations) continue;
        const placed = animations.flatMap(({ pictures }, i) => (pictures.length > 0 ? start + i : []));
        const known = next.get(end) ?? next.set(end, []).get(end)!;
        for (const before of ways) {
          const key = `${before.id} ${placed.join()}`;
          const id = ids.get(key) ?? ids.set(key, ids.size).get(key)!;
          if (known.length < 2 && known[0]?.id !== id) known.push({ id, animations, before });
        }
      }
    }
    waysByTagsUsed = next;
  }
  return (waysByTagsUsed.get(tags.length) ?? []).map(animationsOf);
}
