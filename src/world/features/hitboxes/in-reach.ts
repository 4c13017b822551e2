/**
 * Passes over the attackers that are near nobody they can hit, without reading their hitboxes. It is for a side with
 * very many, such as a storm of projectiles or a horde that hurts on touch, and changes no result.
 */
import { scratch } from '../../../geometry/arithmetic';
import { doubles, grown } from '../../../geometry/buffers';
import { CachePart, type QueryCache, type State } from '../../kernel';
import { reachOf } from '../../model';
import { Sieve } from '../../store';
import { factionOf, memberOf } from '../factions';
import { canHit, hittables } from '../hits';
import { openHitboxes } from './state';
import { attackers, hitboxesOf, skinOf } from './touch';

/** A faction's attackers are sieved if they are at least this many, and at least half as many as all who can be hit. */
const MANY = 64;
/** How many attackers' boxes choose the size of a sieve's cells. */
const SAMPLE = 16;
/** Room for rounding. */
const ALLOWANCE = 1.01;

const box = doubles(8);
const max = scratch();

/** For each attacker, its faction and how far from its position its hitboxes reach. */
export const reaches = new CachePart((cache) => {
  const own = { reach: doubles(0), factions: [] as (string | undefined)[] };
  // −1 marks one to be measured, which most never need to be.
  const forget = (slot: number): void => void (own.reach[slot] = -1);
  cache.onGrow((capacity) => {
    own.reach = grown(own.reach, capacity);
    while (own.factions.length < capacity) own.factions.push(undefined);
  });
  cache.watchRecords((slot, record) => {
    own.factions[slot] = record && factionOf(record);
    forget(slot);
  });
  cache.watch(openHitboxes, forget);
  return own;
});

function measure(cache: QueryCache, state: State, slot: number): number {
  const each = hitboxesOf(state, slot).map(({ definition }) => reachOf(definition, cache.space));
  return (Math.max(0, ...each) + skinOf(cache.colliders[slot]!)) * ALLOWANCE;
}

/** Makes `box` and `max` hold an attacker's hitboxes all along its move. */
function bound(cache: QueryCache, state: State, reach: number[], slot: number): void {
  const { dimensions, position, trails } = cache;
  if (reach[slot]! < 0) reach[slot] = measure(cache, state, slot);
  for (let axis = 0; axis < dimensions; axis++) {
    const centre = position.values[slot * dimensions + axis]!;
    box[axis] = centre - reach[slot]!;
    box[dimensions + axis] = centre + reach[slot]!;
  }
  trails.cover(slot, box, 0);
  for (let axis = 0; axis < dimensions; axis++) max[axis] = box[dimensions + axis]!;
}

function targetsOf(cache: QueryCache, state: State, faction: string | undefined, side: number): Sieve {
  const sieve = new Sieve(cache.dimensions, side);
  const attacker = memberOf(faction);
  for (const { index, members } of hittables.of(cache))
    for (const slot of members.slots) if (canHit(state, attacker, cache.records[slot]!)) index.sift(slot, sieve);
  return sieve;
}

/** The slots of the attackers that may hit somebody on this tick, in no set order. */
export function attackersInReach(cache: QueryCache, state: State): readonly number[] {
  const { slots } = attackers.of(cache);
  const least = Math.max(
    MANY,
    hittables.of(cache).reduce((sum, { members }) => sum + members.size / 2, 0),
  );
  if (slots.length < least) return slots;
  const { reach, factions } = reaches.of(cache);
  const bySide = new Map<string | undefined, number[]>();
  for (const slot of slots) if (!bySide.get(factions[slot])?.push(slot)) bySide.set(factions[slot], [slot]);
  return [...bySide].flatMap(([faction, side]) => {
    if (side.length < least) return side;
    let sizes = 0;
    for (const slot of side.slice(0, SAMPLE)) {
      bound(cache, state, reach, slot);
      sizes += Math.max(max[0]! - box[0]!, max[1]! - box[1]!);
    }
    const sieve = targetsOf(cache, state, faction, (2 * sizes) / SAMPLE);
    return side.filter((slot) => {
      bound(cache, state, reach, slot);
      return sieve.mayTouch(box, max);
    });
  });
}
