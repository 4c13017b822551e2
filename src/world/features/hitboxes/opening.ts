/** Opening and closing hitboxes. Every spawn has one despawn, and unless it is cut short a test comes between them. */
import { readVec } from '../../../geometry/vector';
import { State, TickContext } from '../../kernel';
import { attackOf, ticksFor } from '../../model';
import { trimmed } from '../../store';
import { finishedPlays, plays, playTime, swingPrefix, type Play } from '../clips';
import { carriedPose, scaled, volumeOf } from '../hits';
import { hitRecords, openedBy, openHitboxes, stoppedSwings, type Hitbox, type HitRecord } from './state';
import { keyTimeOf } from './sweep';
import { hitboxesOf, isBody } from './touch';
import type { HitboxTypes, LiveHitbox, Made } from './types';

type Events = HitboxTypes['events'];
type Reason = Events['hitboxDespawn']['reason'];

/** Announces a spawn or, with a reason, a despawn. */
function announce(context: TickContext, slot: number, open: Hitbox, reason?: Reason, play?: Play): void {
  const { state, tick } = context;
  const { id: hitbox, definition } = open;
  const [owner, { name }] = [state.at(slot).id, definition];
  const pose = carriedPose(state, slot, definition, keyTimeOf(state, slot, open, play));
  const position = readVec(pose.position, 0, state.constants.space.dimensions);
  context.emit<Events>(
    reason
      ? { kind: 'hitboxDespawn', tick, owner, hitbox, name, position, reason }
      : { kind: 'hitboxSpawn', tick, owner, hitbox, name, position },
  );
}

/** Forgets the stopped swings that have no hitbox, and can have none again. */
function forgetStopped(state: State, slot: number, open: readonly Hitbox[]): void {
  const stopped = stoppedSwings.get(state, slot);
  if (stopped.length === 0) return;
  const play = plays.get(state, slot);
  const matters = (swing: string): boolean =>
    open.some((hitbox) => hitbox.swing === swing) || (!!play && swing.startsWith(swingPrefix(play)));
  stoppedSwings.set(state, slot, stopped.filter(matters));
}

/** Despawns each of an entity's hitboxes for which `reasonFor` gives a reason. `play` is one just cut short. */
export function removeHitboxes(
  context: TickContext,
  slot: number,
  reasonFor: (hitbox: Hitbox) => Reason | undefined,
  play?: Play,
): void {
  const { state } = context;
  const hitboxes = openHitboxes.get(state, slot);
  if (hitboxes.length === 0) return;
  const ended: string[] = [];
  const kept = hitboxes.filter((hitbox) => {
    const reason = reasonFor(hitbox);
    if (!reason) return true;
    announce(context, slot, hitbox, reason, play);
    // A clip's swing outlives its windows, since a later one may belong to it. Any other ends with its last hitbox.
    if (hitbox.play === 0) ended.push(hitbox.swing);
    return false;
  });
  if (kept.length === hitboxes.length) return;
  openHitboxes.set(state, slot, trimmed(kept));
  forgetStopped(state, slot, kept);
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
  // One with keys has yet to be swept along the last of its arc, if clips have advanced since the last test.
  const isTested = ({ testedFrom, arc }: Hitbox): boolean =>
    testedFrom <= state.testedTick && (!arc || state.movedTick === state.testedTick);
  removeHitboxes(context, slot, (hitbox) => (chosen(hitbox) && isTested(hitbox) ? closing : undefined));
  const waits = (hitbox: Hitbox): boolean => !hitbox.closing && chosen(hitbox);
  const hitboxes = openHitboxes.get(state, slot);
  const close = (hitbox: Hitbox): Hitbox => (waits(hitbox) ? { ...hitbox, closing } : hitbox);
  if (hitboxes.some(waits)) openHitboxes.set(state, slot, hitboxes.map(close));
}

function arcOf(state: State, slot: number, { play = 0, window, duration }: Made<'spawnHitbox'>): Hitbox['arc'] {
  if (play === 0) return { zero: state.movedTick / state.constants.tickRate, from: 0, to: duration };
  const playing = plays.get(state, slot);
  const current = playing?.number === play ? playing : undefined;
  const zero = current ? (window ?? current).cycle * current.clip.duration : 0;
  if (window) return { zero, from: window.from, to: window.to };
  return { zero, from: current ? Math.max(0, playTime(state, current) - zero) : 0 };
}

export function spawnHitbox(context: TickContext, slot: number, command: Made<'spawnHitbox'>): string | void {
  const { state } = context;
  const { type: _type, window: _window, ...options } = command;
  const { owner, source = owner, duration, id: givenId, play = 0, maxTargets, ...definition } = options;
  if (!state.at(slot).alive) return 'dead';
  if (play !== 0 && play !== plays.get(state, slot)?.number && play !== finishedPlays.get(context).get(owner))
    return 'interrupted';
  const id = givenId ?? `${owner}/#${++state.head.lastId}`;
  const others = openHitboxes.get(state, slot);
  if (others.some((hitbox) => hitbox.id === id)) return 'id in use';
  const hitbox: Hitbox = {
    id,
    definition: scaled(state, source, definition),
    source,
    play,
    swing: definition.group ?? id,
    sweptFrom: state.movedTick + 1,
    testedFrom: state.testedTick + 1,
    until: duration === undefined ? undefined : context.tick + ticksFor(duration, state.constants.tickRate),
    closing: undefined,
    maxTargets,
    ...(definition.keys && { arc: arcOf(state, slot, command) }),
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
  return hitboxesOf(state, slot).map((hitbox) => {
    const { id, source, definition } = hitbox;
    const placement = isBody(hitbox) ? undefined : definition;
    const volume = volumeOf(state, slot, definition.name, definition.shape, placement, keyTimeOf(state, slot, hitbox));
    return { id, ...volume, source, attack: attackOf(definition, 1) };
  });
}
