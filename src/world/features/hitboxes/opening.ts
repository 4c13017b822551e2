/** Opening and closing hitboxes. Every spawn has one despawn, and unless it is cut short a test comes between them. */
import { readVec } from '../../../geometry/vector';
import { State, TickContext } from '../../kernel';
import { attackOf, ticksFor } from '../../model';
import { trimmed } from '../../store';
import { finishedPlays, plays } from '../clips';
import { carriedPose, volumeOf } from '../hits';
import { hitRecords, openedBy, openHitboxes, type Hitbox, type HitRecord } from './state';
import type { HitboxTypes, LiveHitbox, Made } from './types';

type Events = HitboxTypes['events'];
type Reason = Events['hitboxDespawn']['reason'];

/** Announces a spawn or, with a reason, a despawn. */
function announce(context: TickContext, slot: number, { id: hitbox, definition }: Hitbox, reason?: Reason): void {
  const { state, tick } = context;
  const [owner, { name }] = [state.at(slot).id, definition];
  const position = readVec(carriedPose(state, slot, definition).position, 0, state.constants.space.dimensions);
  context.emit<Events>(
    reason
      ? { kind: 'hitboxDespawn', tick, owner, hitbox, name, position, reason }
      : { kind: 'hitboxSpawn', tick, owner, hitbox, name, position },
  );
}

/** Despawns each of an entity's hitboxes for which `reasonFor` gives a reason. */
export function removeHitboxes(
  context: TickContext,
  slot: number,
  reasonFor: (hitbox: Hitbox) => Reason | undefined,
): void {
  const { state } = context;
  const hitboxes = openHitboxes.get(state, slot);
  if (hitboxes.length === 0) return;
  const ended: string[] = [];
  const kept = hitboxes.filter((hitbox) => {
    const reason = reasonFor(hitbox);
    if (!reason) return true;
    announce(context, slot, hitbox, reason);
    // A clip's swing outlives its windows, since a later one may belong to it. Any other ends with its last hitbox.
    if (hitbox.play === 0) ended.push(hitbox.swing);
    return false;
  });
  if (kept.length === hitboxes.length) return;
  openHitboxes.set(state, slot, trimmed(kept));
  if (ended.length === 0) return;
  const matters = ({ swing }: HitRecord): boolean => !ended.includes(swing) || kept.some((h) => h.swing === swing);
  hitRecords.set(state, slot, hitRecords.get(state, slot).filter(matters));
}

/** Despawns the chosen hitboxes that have been tested, and marks the others to go as soon as they have. */
export function closeHitboxes(
  context: TickContext,
  slot: number,
  closing: Hitbox['closing'],
  chosen: (hitbox: Hitbox) => boolean,
): void {
  const { state } = context;
  removeHitboxes(context, slot, (hitbox) =>
    chosen(hitbox) && hitbox.testedFrom <= state.testedTick ? closing : undefined,
  );
  const waits = (hitbox: Hitbox): boolean => !hitbox.closing && chosen(hitbox);
  const hitboxes = openHitboxes.get(state, slot);
  const close = (hitbox: Hitbox): Hitbox => (waits(hitbox) ? { ...hitbox, closing } : hitbox);
  if (hitboxes.some(waits)) openHitboxes.set(state, slot, hitboxes.map(close));
}

export function spawnHitbox(context: TickContext, slot: number, command: Made<'spawnHitbox'>): string | void {
  const { state } = context;
  const { type: _type, owner, source = owner, duration, id: givenId, play = 0, maxTargets, ...definition } = command;
  if (!state.at(slot).alive) return 'dead';
  if (play !== 0 && play !== plays.get(state, slot)?.number && play !== finishedPlays.get(context).get(owner))
    return 'interrupted';
  const id = givenId ?? `${owner}/#${++state.head.lastId}`;
  const others = openHitboxes.get(state, slot);
  if (others.some((hitbox) => hitbox.id === id)) return 'id in use';
  const hitbox: Hitbox = {
    id,
    definition,
    source,
    play,
    swing: definition.group ?? id,
    sweptFrom: state.movedTick + 1,
    testedFrom: state.testedTick + 1,
    until: duration === undefined ? undefined : context.tick + ticksFor(duration, state.constants.tickRate),
    closing: undefined,
    maxTargets,
  };
  openHitboxes.set(state, slot, trimmed([...others, hitbox]));
  if (context.cause) openedBy.get(context).set(id, context.cause);
  announce(context, slot, hitbox);
}

function called(idOrName: string): (hitbox: Hitbox) => boolean {
  return ({ id, definition }) => id === idOrName || definition.name === idOrName;
}

export function despawnHitbox(context: TickContext, slot: number, { hitbox }: Made<'despawnHitbox'>): string | void {
  const chosen = called(hitbox);
  if (!openHitboxes.get(context.state, slot).some(chosen)) return 'no such hitbox';
  closeHitboxes(context, slot, 'disabled', chosen);
}

export function setHitbox({ state }: TickContext, slot: number, { hitbox, fields }: Made<'setHitbox'>): string | void {
  const chosen = called(hitbox);
  const open = openHitboxes.get(state, slot);
  if (!open.some(chosen)) return 'no such hitbox';
  const change = (one: Hitbox): Hitbox =>
    chosen(one) ? { ...one, definition: { ...one.definition, ...fields } } : one;
  openHitboxes.set(state, slot, open.map(change));
}

export function liveHitboxes(state: State, slot: number): LiveHitbox[] {
  return openHitboxes.get(state, slot).map(({ id, source, definition }) => ({
    id,
    ...volumeOf(state, slot, definition.name, definition.shape, definition),
    source,
    attack: attackOf(definition, 1),
  }));
}
