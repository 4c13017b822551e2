import { doubles, grown } from '../../../geometry/buffers';
import type { Vec } from '../../../geometry/vector';
import { CachePart, ListPerEntity, Local, PerEntity, State, type RawCause } from '../../kernel';
import type { HitboxDefinition } from '../../model';
import { SlotSet } from '../../store';
import { plays } from '../clips';

export interface Hitbox {
  readonly id: string;
  readonly definition: HitboxDefinition;
  /** Who gets the credit. */
  readonly source: string;
  /** The play it belongs to, or 0. */
  readonly play: number;
  /** Hitboxes with one swing share a memory of their targets. */
  readonly swing: string;
  /** The first tick whose movement it is swept along, and the first on which it is tested. */
  readonly sweptFrom: number;
  readonly testedFrom: number;
  /** The tick on which its duration is over. */
  readonly until: number | undefined;
  /** How many targets its swing can hit in all. */
  readonly maxTargets: number | undefined;
  /** Why it will despawn as soon as it has been tested once. */
  readonly closing: 'disabled' | 'finished' | undefined;
  /** For one with keys: the second of its play, or else of the world, at which their time is 0, and its window. */
  readonly arc?: { readonly zero: number; readonly from: number; readonly to?: number };
  /** For an entity's touch: whether its shape is the entity's body or one of its own. */
  readonly touch?: 'body' | 'shape';
}

/** How the owner of keyed hitboxes stood when they were last tested, and the number of its play then, or 0. */
export interface Stance {
  readonly play: number;
  readonly position: Vec;
  readonly facing: Vec;
}

/** A target that a swing has struck, and when, in seconds of the hitbox's clock. */
export interface HitRecord {
  readonly swing: string;
  readonly target: string;
  readonly time: number;
}

/** Oldest first. */
export const openHitboxes = new ListPerEntity<Hitbox>();
export const hitRecords = new ListPerEntity<HitRecord>();
/** The swings that a clash has stopped. */
export const stoppedSwings = new ListPerEntity<string>();
export const stances = new PerEntity<Stance>();

export function isStopped(state: State, slot: number, { swing }: Hitbox): boolean {
  return stoppedSwings.get(state, slot).includes(swing);
}

/** By id, what opened each hitbox that is new on this tick: the cause of any hit that it lands at once. */
export const openedBy = new Local('tick', () => new Map<string, RawCause>());

/** Whether a hitbox belongs to a play that its owner is no longer playing. */
export function outlivesPlay(state: State, slot: number, hitbox: Hitbox): boolean {
  return hitbox.play !== 0 && hitbox.play !== plays.get(state, slot)?.number;
}

/** A tick before which none of an entity's hitboxes is over, or is waiting to be despawned. */
function lastsUntil(state: State, slot: number): number {
  let until = Infinity;
  for (const hitbox of openHitboxes.get(state, slot)) {
    if (hitbox.closing || outlivesPlay(state, slot, hitbox)) return 0;
    until = Math.min(until, hitbox.until ?? Infinity);
  }
  return until;
}

/** Who has open hitboxes, who has some that clash, and for each a tick before which none of them ends. */
export const hitboxOwners = new CachePart((cache) => {
  const own = { members: new SlotSet(), clashers: new SlotSet(), lastsUntil: doubles(0) };
  const update = (slot: number): void => {
    if (own.members.has(slot)) own.lastsUntil[slot] = lastsUntil(cache.state, slot);
  };
  cache.onGrow((capacity) => (own.lastsUntil = grown(own.lastsUntil, capacity)));
  cache.watch(plays, update);
  cache.watch(openHitboxes, (slot, open) => {
    own.members.toggle(slot, open !== undefined);
    own.clashers.toggle(slot, !!open?.some(({ definition }) => definition.clashes));
    update(slot);
  });
  return own;
});
