/**
 * Cuts short the moves of many fast bodies that are about to run into each other, where to follow every meeting would
 * stall the tick. The foremost goes first, and each stops a little past the first one that is then in its way. That
 * leaves the solver only slow pushes.
 */
import { addScaled, dot, scratch } from '../../geometry/arithmetic';
import { Pose } from '../../geometry/pose';
import { Contact } from '../../geometry/queries/contact';
import { sweep } from '../../geometry/queries/sweep';
import { staysClear } from './boxes';
import type { Paths } from './paths';
import type { Solids } from './solids';

/** A jam has at least this many near pairs of fast bodies, and this many for each of them. Most of them are stopped. */
const PAIRS = 200;
const PAIRS_EACH = 8;
/** How far past its stop a body still presses, in thicknesses. */
const PRESS = 0.1;

const pose = /* @__PURE__ */ new Pose();
const otherPose = /* @__PURE__ */ new Pose();
const motion = /* @__PURE__ */ scratch();
const contact = /* @__PURE__ */ new Contact();

/** The fraction of its path at which a body first runs into one of some others, each at its place in `stops`, or 1. */
function stopOf(solids: Solids, paths: Paths, slot: number, others: number[], stops: Map<number, Pose>): number {
  const { colliders, space } = solids;
  const { dimensions } = space;
  for (let from = 0, to; from < 1; from = to) {
    to = paths.nextBend(slot, from);
    paths.positionAt(slot, from, pose.position);
    paths.positionAt(slot, to, motion);
    addScaled(motion, motion, pose.position, -1, dimensions);
    let share = 1;
    for (const other of others) {
      const place = stops.get(other) ?? otherPose.moveTo(paths.start, other * dimensions, dimensions);
      if (staysClear(colliders[slot]!, pose.position, motion, share, colliders[other]!, place.position)) continue;
      const hit = sweep(colliders[slot]!, pose, motion, colliders[other]!, place, contact);
      if (hit < share && dot(motion, contact.normal, dimensions) > 0) share = hit;
    }
    if (share < 1) return from + (to - from) * share;
  }
  return 1;
}

function canJam({ isDynamic, isCharacter }: Solids, { isFast }: Paths, slot: number): boolean {
  return isFast[slot] === 1 && isDynamic[slot] === 1 && isCharacter[slot] === 0;
}

/** After a jam, leaves out the pairs that are both still fast, since their stops are clear of each other. Returns the rest. */
export function dropJammed(solids: Solids, paths: Paths, pairs: Int32Array, count: number): number {
  let kept = 0;
  for (let at = 0; at < 2 * count; at += 2) {
    if (canJam(solids, paths, pairs[at]!) && canJam(solids, paths, pairs[at + 1]!)) continue;
    pairs[kept++] = pairs[at]!;
    pairs[kept++] = pairs[at + 1]!;
  }
  return kept / 2;
}

/** If the near pairs are a jam, returns the share of its move that each of the stopped bodies keeps. */
export function findJam(
  solids: Solids,
  paths: Paths,
  pairs: Int32Array,
  count: number,
): Map<number, number> | undefined {
  const { ranks, thickness, space } = solids;
  const { isFast, start, wish } = paths;
  const { dimensions } = space;
  let fastPairs = 0;
  for (let at = 0; at < 2 * count; at += 2) fastPairs += isFast[pairs[at]!]! & isFast[pairs[at + 1]!]!;
  if (fastPairs < PAIRS) return undefined;

  const neighbours = new Map<number, number[]>();
  for (let at = 0; at < 2 * count; at++) {
    const slot = pairs[at]!;
    if (!canJam(solids, paths, slot)) continue;
    if (!neighbours.has(slot)) neighbours.set(slot, []);
    neighbours.get(slot)!.push(pairs[at ^ 1]!);
  }
  if (fastPairs < PAIRS_EACH * neighbours.size) return undefined;
  const bodies = [...neighbours.keys()].map((slot) => {
    let [squared, along] = [0, 0];
    for (let at = slot * dimensions; at < (slot + 1) * dimensions; at++) {
      squared += (wish[at]! - start[at]!) * (wish[at]! - start[at]!);
      along += (wish[at]! - start[at]!) * start[at]!;
    }
    return { slot, length: Math.sqrt(squared), lead: along / Math.sqrt(squared) };
  });
  bodies.sort((a, b) => b.lead - a.lead || ranks[a.slot]! - ranks[b.slot]!);

  const stops = new Map<number, Pose>();
  const shares = new Map<number, number>();
  for (const { slot, length } of bodies) {
    const fraction = stopOf(solids, paths, slot, neighbours.get(slot)!, stops);
    stops.set(slot, new Pose());
    paths.positionAt(slot, fraction, stops.get(slot)!.position);
    if (fraction < 1) shares.set(slot, Math.min(1, fraction + (PRESS * thickness[slot]!) / length));
  }
  return 2 * shares.size > bodies.length ? shares : undefined;
}
