/** How near an attack came to a target that it did not touch. */
import { Contact, separation } from '../../geometry/queries/contact';
import { readVec, type Vec } from '../../geometry/vector';
import type { Volume } from '../../world';
import type { MovedWorld } from '../../world/features/hitboxes';
import { searchStretches, struckHurtbox, type CarriedShape } from '../../world/features/hits';
import { volumeAt } from '../../world/model';
import type { NearMiss } from './answers';

/** Each stretch is sampled this often, and then searched more finely around its best sample. */
const SAMPLES = 16;
const REFINEMENTS = 40;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

const contact = new Contact();

/** Where a function is least within a range. Between two samples it is taken to have one dip (golden-section search). */
function lowest(valueAt: (at: number) => number, early: number, late: number): number {
  const step = (late - early) / SAMPLES;
  if (step === 0) return early;
  const values = Array.from({ length: SAMPLES + 1 }, (_, i) => valueAt(early + i * step));
  const best = early + values.indexOf(Math.min(...values)) * step;
  let [low, high] = [Math.max(early, best - step), Math.min(late, best + step)];
  for (let i = 0; i < REFINEMENTS; i++) {
    const [left, right] = [high - (high - low) * GOLDEN, low + (high - low) * GOLDEN];
    if (valueAt(left) <= valueAt(right)) high = right;
    else low = left;
  }
  return valueAt(low) < valueAt(best) ? low : best;
}

export interface Approach {
  readonly gap: number;
  readonly nearest: NearMiss;
}

/** The nearest that a shape comes to any hurtbox of an entity during a tick. `undefined` if that has none. */
export function approachOf(
  { cache, state, playsAtMove }: MovedWorld,
  attack: CarriedShape,
  { name, shape }: Pick<Volume, 'name' | 'shape'>,
  target: number,
): Approach | undefined {
  const { dimensions, ids } = cache;
  let best: Approach | undefined;
  const measure = (hurtbox: CarriedShape): number => {
    const gapAt = (at: number): number =>
      separation(attack.collider, attack.moveTo(at), hurtbox.collider, hurtbox.moveTo(at), contact);
    let least = Infinity;
    searchStretches(attack, hurtbox, (early, late) => {
      const gap = gapAt(lowest(gapAt, early, late));
      least = Math.min(least, gap);
      if (best && gap >= best.gap) return Infinity;
      const end = (side: number): Vec =>
        readVec(
          contact.point.map((part, axis) => part + (contact.normal[axis]! * gap * side) / 2),
          0,
          dimensions,
        );
      const theirs = volumeAt(ids[target]!, '', hurtbox.shape ?? POINT, hurtbox.pose, dimensions);
      const hitbox = volumeAt(ids[attack.slot]!, name, shape, attack.pose, dimensions);
      best = { gap, nearest: { hitbox, hurtbox: theirs, from: end(-1), to: end(1) } };
      return Infinity;
    });
    return least;
  };
  // Ranked by their gaps, the soonest hurtbox is the nearest.
  const struck = struckHurtbox(cache, state, target, measure, playsAtMove, true);
  if (!struck || !best) return undefined;
  const { gap, nearest } = best;
  return { gap, nearest: { ...nearest, hurtbox: { ...nearest.hurtbox, name: struck.name } } };
}

/** Stands for the body of an entity that has no shape. */
const POINT = { type: 'sphere', radius: Number.MIN_VALUE } as const;
