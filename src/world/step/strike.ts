/** Tests every live hitbox against one state, so that neither fighter goes first. Hits are ordered by owner. */
import { swingPrefix } from '../commands/clips';
import { closeHitboxes, removeHitboxes } from '../commands/hitboxes';
import type { Draft } from '../draft';
import type { HitAttempt } from '../events/types';
import { outlivesPlay, type EntityRecord, type Hitbox, type Strike } from '../record';
import { landHits, Pending } from '../resolve';
import { prefetchAttacks } from '../scene/prefetch';
import { Phase, type State } from '../state';
import { blowsOf, type Blow } from './blows';

/** Remembers new strikes, and forgets those of the swings that can strike no more. */
function remember(state: State, slot: number, blows: readonly Blow[]): void {
  const { play } = state.at(slot);
  const hitboxes = state.hitboxes.get(slot);
  const prefix = play && swingPrefix(play);
  const matters = ({ swing, target }: Strike): boolean =>
    !blows.some((blow) => blow.swing === swing && blow.target === target) &&
    (hitboxes.some((hitbox) => hitbox.swing === swing) || (!!prefix && swing.startsWith(prefix)));
  const fresh = blows.map(({ swing, target, time }) => ({ swing, target, time }));
  state.strikes.set(slot, state.strikes.get(slot).filter(matters).concat(fresh));
}

/** By id, the owners of the hitboxes that may be ending, and that pass a test. */
function ownersOf(draft: Draft, test: (hitbox: Hitbox, owner: EntityRecord) => unknown): number[] {
  const scene = draft.scene();
  const owners = scene.armed.slots.filter((slot) => {
    if (draft.tick < scene.armedUntil[slot]!) return false;
    const owner = scene.records[slot]!;
    for (const hitbox of draft.state.hitboxes.get(slot)) if (test(hitbox, owner)) return true;
    return false;
  });
  return scene.sort(owners);
}

function closeExpired(draft: Draft): void {
  const { state, tick } = draft;
  const isOver = (hitbox: Hitbox, owner: EntityRecord): boolean =>
    outlivesPlay(hitbox, owner) || (hitbox.until ?? Infinity) <= tick;
  for (const slot of ownersOf(draft, isOver)) closeHitboxes(draft, slot, 'finished', (h) => isOver(h, state.at(slot)));
}

function findHits(draft: Draft): Pending<HitAttempt>[] {
  const { state } = draft;
  const { armed } = draft.scene();
  if (armed.size === 0) return [];
  prefetchAttacks(state, armed.slots);
  closeExpired(draft);
  const scene = draft.scene();
  scene.actors.expect(scene.armed.size);
  const byOwner = new Map<number, readonly Blow[]>();
  for (const slot of scene.armed.slots) {
    const blows = blowsOf(scene, state, slot);
    if (blows.length > 0) byOwner.set(slot, blows);
  }

  const hits: Pending<HitAttempt>[] = [];
  for (const slot of scene.sort([...byOwner.keys()])) {
    remember(state, slot, byOwner.get(slot)!);
    for (const { attempt } of byOwner.get(slot)!) {
      hits.push(new Pending(attempt, draft.opened.get(attempt.hitbox!)));
    }
  }
  return hits;
}

export function testHitboxes(draft: Draft): void {
  const hits = findHits(draft);
  draft.state.head.phase = Phase.tested;
  landHits(draft, hits);
}

/** Despawns the hitboxes that were only waiting to be tested. */
export function removeSpentHitboxes(draft: Draft): void {
  const { tick } = draft;
  const reasonFor = ({ closing, testedFrom }: Hitbox): Hitbox['closing'] => (testedFrom <= tick ? closing : undefined);
  for (const slot of ownersOf(draft, reasonFor)) removeHitboxes(draft, slot, reasonFor);
}
