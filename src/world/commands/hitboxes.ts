/** Opening and closing hitboxes. Every spawn has one despawn, and unless it is cut short a test comes between them. */
import { frozenVec } from '../../geometry/vector';
import type { Draft } from '../draft';
import { begin, type Unfinished } from '../events/seal';
import type { EventFields } from '../events/types';
import { positionOf } from '../queries/volumes';
import { isDead, type Hitbox, type Strike } from '../record';
import { trimmed } from '../store/lists';
import { ticksFor } from '../time';
import type { CommandOf } from './types';

type Reason = EventFields['hitboxDespawn']['reason'];

/** Announces a spawn or, with a reason, a despawn. */
function announce(draft: Draft, slot: number, { id, definition }: Hitbox, reason?: Reason): void {
  const event = begin(reason ? 'hitboxDespawn' : 'hitboxSpawn', draft.tick) as Unfinished<'hitboxDespawn'>;
  event.owner = draft.state.at(slot).id;
  event.hitbox = id;
  event.name = definition.name;
  event.position = frozenVec(positionOf(draft.state, slot, definition));
  if (reason) event.reason = reason;
  draft.post(event);
}

/** Despawns each of an entity's hitboxes for which `reasonFor` gives a reason. */
export function removeHitboxes(draft: Draft, slot: number, reasonFor: (hitbox: Hitbox) => Reason | undefined): void {
  const { state } = draft;
  const hitboxes = state.hitboxes.get(slot);
  if (hitboxes.length === 0) return;
  const ended: string[] = [];
  const kept = hitboxes.filter((hitbox) => {
    const reason = reasonFor(hitbox);
    if (!reason) return true;
    announce(draft, slot, hitbox, reason);
    // A clip's swing outlives its windows, since a later one may belong to it. Any other ends with its last hitbox.
    if (hitbox.play === 0) ended.push(hitbox.swing);
    return false;
  });
  if (kept.length === hitboxes.length) return;
  state.hitboxes.set(slot, trimmed(kept));
  if (ended.length === 0) return;
  const matters = ({ swing }: Strike): boolean => !ended.includes(swing) || kept.some((h) => h.swing === swing);
  state.strikes.set(slot, state.strikes.get(slot).filter(matters));
}

/** Despawns the chosen hitboxes that have been tested, and marks the others to go as soon as they have. */
export function closeHitboxes(
  draft: Draft,
  slot: number,
  closing: Hitbox['closing'],
  chosen: (hitbox: Hitbox) => boolean,
): void {
  const { state } = draft;
  removeHitboxes(draft, slot, (hitbox) =>
    chosen(hitbox) && hitbox.testedFrom <= state.testedTick ? closing : undefined,
  );
  const waits = (hitbox: Hitbox): boolean => !hitbox.closing && chosen(hitbox);
  const hitboxes = state.hitboxes.get(slot);
  const close = (hitbox: Hitbox): Hitbox => (waits(hitbox) ? { ...hitbox, closing } : hitbox);
  if (hitboxes.some(waits)) state.hitboxes.set(slot, hitboxes.map(close));
}

export function spawnHitbox(draft: Draft, slot: number, command: CommandOf<'spawnHitbox'>): string | void {
  const { state } = draft;
  const { type: _type, owner, source = owner, duration, id: givenId, play = 0, maxTargets, ...definition } = command;
  const current = state.at(slot);
  if (isDead(current)) return 'dead';
  if (play !== 0 && play !== current.play?.number && play !== draft.finished.get(owner)) return 'interrupted';
  const id = givenId ?? `${owner}/#${++state.head.lastId}`;
  const others = state.hitboxes.get(slot);
  if (others.some((hitbox) => hitbox.id === id)) return 'id in use';
  const hitbox: Hitbox = {
    id,
    definition,
    source,
    play,
    swing: definition.group ?? id,
    sweptFrom: state.movedTick + 1,
    testedFrom: state.testedTick + 1,
    until: duration === undefined ? undefined : draft.tick + ticksFor(duration, state.constants.tickRate),
    closing: undefined,
    maxTargets,
  };
  state.hitboxes.set(slot, trimmed([...others, hitbox]));
  if (draft.cause) draft.opened.set(id, draft.cause);
  announce(draft, slot, hitbox);
}

export function despawnHitbox(draft: Draft, slot: number, { hitbox }: CommandOf<'despawnHitbox'>): string | void {
  const chosen = ({ id, definition }: Hitbox): boolean => id === hitbox || definition.name === hitbox;
  if (!draft.state.hitboxes.get(slot).some(chosen)) return 'no such hitbox';
  closeHitboxes(draft, slot, 'disabled', chosen);
}
