/** Tests every live hitbox against one state, so that neither fighter goes first. Hits are ordered by owner. */
import { State, TickContext } from '../../kernel';
import { plays, swingPrefix } from '../clips';
import { queueHit } from '../hits';
import { candidatesOf, type HitCandidate } from './candidates';
import { closeHitboxes, removeHitboxes } from './opening';
import { hitboxOwners, hitRecords, openedBy, openHitboxes, outlivesPlay, type Hitbox, type HitRecord } from './state';

/** Remembers new hits, and forgets those of the swings that can hit no more. */
function remember(state: State, slot: number, candidates: readonly HitCandidate[]): void {
  const play = plays.get(state, slot);
  const open = openHitboxes.get(state, slot);
  const prefix = play && swingPrefix(play);
  const matters = ({ swing, target }: HitRecord): boolean =>
    !candidates.some((fresh) => fresh.swing === swing && fresh.target === target) &&
    (open.some((hitbox) => hitbox.swing === swing) || (!!prefix && swing.startsWith(prefix)));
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

/** Queues the hits of every live hitbox. */
export function test(context: TickContext): void {
  const { state } = context;
  if (hitboxOwners.of(context.cache()).members.size === 0) return;
  closeExpired(context);
  const cache = context.cache();
  const { members } = hitboxOwners.of(cache);
  cache.actors.expect(members.size);
  const byOwner = new Map<number, readonly HitCandidate[]>();
  for (const slot of members.slots) {
    const candidates = candidatesOf(cache, state, slot);
    if (candidates.length > 0) byOwner.set(slot, candidates);
  }
  for (const slot of cache.sort([...byOwner.keys()])) {
    remember(state, slot, byOwner.get(slot)!);
    for (const { attempt } of byOwner.get(slot)!)
      queueHit(context, attempt, openedBy.get(context).get(attempt.hitbox!));
  }
}

/** Despawns the hitboxes that were only waiting to be tested. */
export function removeSpent(context: TickContext): void {
  const { tick } = context;
  const reasonFor = ({ closing, testedFrom }: Hitbox): Hitbox['closing'] => (testedFrom <= tick ? closing : undefined);
  for (const slot of ownersOf(context, reasonFor)) removeHitboxes(context, slot, reasonFor);
}
