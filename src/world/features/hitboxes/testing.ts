/** Tests every live hitbox against one state, so that neither fighter goes first. Hits are ordered by owner. */
import { Local, QueryCache, State, TickContext, type EntityRecord } from '../../kernel';
import { plays, playsAtMove, swingPrefix } from '../clips';
import { canHit, indexesOfTargets, queueHit } from '../hits';
import { candidatesOf, withinLimits, type HitCandidate } from './candidates';
import { settleClashes } from './clashes';
import { attackersInReach } from './in-reach';
import { closeHitboxes, removeHitboxes } from './opening';
import { hitboxOwners, hitRecords, openedBy, openHitboxes, outlivesPlay, type Hitbox, type HitRecord } from './state';
import { keepStances, type MovedWorld } from './sweep';
import { attackers, touchOf } from './touch';

/** Remembers new hits, and forgets those of the swings that can hit no more. */
function remember(state: State, slot: number, candidates: readonly HitCandidate[]): void {
  const play = plays.get(state, slot);
  const open = openHitboxes.get(state, slot);
  const prefix = play && swingPrefix(play);
  const touch = touchOf(state, state.at(slot));
  const matters = ({ swing, target, time }: HitRecord): boolean =>
    !candidates.some((fresh) => fresh.swing === swing && fresh.target === target) &&
    (open.some((hitbox) => hitbox.swing === swing) ||
      (!!prefix && swing.startsWith(prefix)) ||
      (swing === touch?.swing && state.head.tick / state.constants.tickRate - time < touch.definition.rehitEvery!));
  const fresh = candidates.map(({ swing, target, time }) => ({ swing, target, time }));
  hitRecords.set(state, slot, hitRecords.get(state, slot).filter(matters).concat(fresh));
}

/** By id, the owners of the hitboxes that may be ending, and that pass a test. */
function ownersOf(context: TickContext, test: (hitbox: Hitbox, owner: number) => unknown): number[] {
  const { state, tick } = context;
  const cache = context.cache();
  const { members, lastsUntil } = hitboxOwners.of(cache);
  const passes = (slot: number): boolean =>
    tick >= lastsUntil[slot]! && openHitboxes.get(state, slot).some((hitbox) => test(hitbox, slot));
  return cache.sort(members.slots.filter(passes));
}

function closeExpired(context: TickContext): void {
  const { state, tick } = context;
  const isOver = (hitbox: Hitbox, owner: number): boolean =>
    outlivesPlay(state, owner, hitbox) || (hitbox.until ?? Infinity) <= tick;
  for (const slot of ownersOf(context, isOver))
    closeHitboxes(context, slot, 'finished', (hitbox) => isOver(hitbox, slot));
}

interface Surplus {
  readonly owner: EntityRecord;
  readonly candidates: readonly { readonly candidate: HitCandidate; readonly target: EntityRecord }[];
}

/** The hits of this tick that were past their swings' limits, by owner. */
const surplus = new Local<Surplus[]>('tick', () => []);

/** Queues those of an owner's hits that are within their swings' limits, and returns how many. */
function admit(context: TickContext, slot: number, all: readonly HitCandidate[]): number {
  const { state } = context;
  const admitted = withinLimits(hitRecords.get(state, slot), all);
  if (admitted.length < all.length) {
    const rest = all.filter((candidate) => !admitted.includes(candidate));
    const candidates = rest.map((candidate) => ({ candidate, target: state.find(candidate.target)! }));
    surplus.get(context).push({ owner: state.at(slot), candidates });
  }
  if (admitted.length > 0) remember(state, slot, admitted);
  for (const { attempt } of admitted) queueHit(context, attempt, openedBy.get(context).get(attempt.hitbox!));
  return admitted.length;
}

/** A debugging tool's listener. It is told of each test before any of its hits land, and must change nothing. */
export const testWatchers = new Local('world', () => new Set<(world: MovedWorld) => void>());

function queueHits(context: TickContext, cache: QueryCache): void {
  const world: MovedWorld = { cache, state: context.state, playsAtMove: playsAtMove.get(context) };
  const slots = attackersInReach(cache, context.state);
  const indexes = indexesOfTargets(cache);
  for (const watcher of testWatchers.get(context)) watcher(world);
  cache.actors.expect(slots.length);
  const byOwner = new Map<number, readonly HitCandidate[]>();
  for (const slot of slots) {
    const candidates = candidatesOf(world, indexes, slot);
    if (candidates.length > 0) byOwner.set(slot, candidates);
  }
  if (hitboxOwners.of(cache).clashers.size > 1) settleClashes(context, world, byOwner);
  for (const slot of cache.sort([...byOwner.keys()])) admit(context, slot, byOwner.get(slot)!);
}

/** Queues the hits of every live hitbox. */
export function test(context: TickContext): void {
  if (hitboxOwners.of(context.cache()).members.size > 0) closeExpired(context);
  const cache = context.cache();
  if (attackers.of(cache).size > 0) queueHits(context, cache);
  keepStances(context, cache);
}

/** Queues the hits that were past a swing's limit, if a new hitbox has since raised it. Returns whether there were any. */
export function admitMore(context: TickContext): boolean {
  const { state } = context;
  let count = 0;
  for (const { owner, candidates } of surplus.get(context).splice(0)) {
    const record = state.find(owner.id);
    if (record?.birth !== owner.birth) continue;
    const renewed = candidates.flatMap(({ candidate, target }) => {
      const raises = ({ swing, maxTargets = Infinity }: Hitbox): boolean =>
        swing === candidate.swing && maxTargets >= candidate.maxTargets!;
      const hitbox = openHitboxes.get(state, owner.slot).filter(raises).at(-1);
      const now = state.find(target.id);
      if (!hitbox || now?.birth !== target.birth || !canHit(state, record, now)) return [];
      return { ...candidate, maxTargets: hitbox.maxTargets, attempt: { ...candidate.attempt, hitbox: hitbox.id } };
    });
    count += admit(context, owner.slot, renewed);
  }
  return count > 0;
}

/** Despawns the hitboxes that were only waiting to be tested. */
export function removeSpent(context: TickContext): void {
  const { tick } = context;
  const reasonFor = ({ closing, testedFrom }: Hitbox): Hitbox['closing'] => (testedFrom <= tick ? closing : undefined);
  for (const slot of ownersOf(context, reasonFor)) removeHitboxes(context, slot, reasonFor);
}
