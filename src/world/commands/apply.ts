/**
 * One round of commands. Most apply at once, in order. Then come noises and shots, which see the round's spawns and
 * teleports, and last the healing and the damage.
 */
import { Issued, type Draft } from '../draft';
import type { RawEvent } from '../events/seal';
import type { HitAttempt } from '../events/types';
import { traceShot } from '../queries/hitscan';
import { landHits, Pending } from '../resolve';
import { STATE_TABLE } from '../state';
import { ticksFor } from '../time';
import { interruptClip, play } from './clips';
import { patch, toPatch } from './data';
import { setAlliance } from './factions';
import { applyDamage, applyHealing, whyUnhurtable } from './health';
import { despawnHitbox, spawnHitbox } from './hitboxes';
import { despawn, revive, set, spawn } from './lifecycle';
import { modify, unmodify } from './modifiers';
import { face, halt, moveTo, setVelocity, sync, teleport } from './movement';
import { noise } from './noise';
import { releaseDeparted } from './release';
import { clearSensor, setSensor } from './sensors';
import { addThreat, clearThreat, setTarget } from './threat';
import { cancelTimer, schedule, timerKey } from './timers';
import type { Command, CommandOf } from './types';

type EntityCommand = Exclude<Extract<Command, { readonly id: string } | { readonly owner: string }>, { type: 'edit' }>;

/** Each returns the reason if it cannot apply, and then has changed nothing. */
const ON_ENTITY: {
  readonly [C in EntityCommand as C['type']]: (draft: Draft, slot: number, command: C) => string | void;
} = {
  despawn,
  set,
  patch,
  modify,
  unmodify,
  setVelocity,
  teleport,
  moveTo,
  halt,
  face,
  sync,
  play,
  stop: (draft, slot) => interruptClip(draft, slot, 'interrupted'),
  revive,
  spawnHitbox,
  despawnHitbox,
  setSensor,
  clearSensor,
  addThreat,
  clearThreat,
  setTarget,
};

/** The commands that wait for the rest of their round. */
interface Deferred {
  readonly spatial: Issued<CommandOf<'noise' | 'hitscan' | 'hit'>>[];
  readonly heal: Issued<CommandOf<'heal'>>[];
  readonly damage: Issued<CommandOf<'damage'>>[];
}

function after(draft: Draft, command: CommandOf<'after'>, deferred: Deferred): string | void {
  const { state, cause } = draft;
  if (command.owner !== undefined && !state.find(command.owner)) return 'gone';
  if (command.key !== undefined) cancelTimer(state, timerKey(command.key));
  const ticks = ticksFor(command.seconds, state.constants.tickRate);
  if (ticks > 0) schedule(draft, command, ticks);
  else applyOne(draft, new Issued(command.command, cause), deferred);
}

function attempt(draft: Draft, command: Exclude<Command, { type: 'edit' }>, deferred: Deferred): string | void {
  const { state, cause } = draft;
  const { head } = state;
  switch (command.type) {
    case 'damage':
      return void deferred.damage.push(new Issued(command, cause));
    case 'heal':
      return void deferred.heal.push(new Issued(command, cause));
    case 'noise':
    case 'hitscan':
    case 'hit':
      return void deferred.spatial.push(new Issued(command, cause));
    case 'spawn':
      return spawn(draft, command);
    case 'emit':
      return void draft.emit({ kind: command.kind, tick: draft.tick, ...command.fields } as RawEvent);
    case 'setState':
      return state.setRow(STATE_TABLE, false, command.state, command.value);
    case 'setRow':
      return state.setRow(command.table, command.perEntity, command.key, command.value);
    case 'setAlliance':
      return setAlliance(draft, command);
    case 'setFriendlyFire':
      head.relations = { ...head.relations, friendlyFire: command.enabled };
      return;
    case 'after':
      return after(draft, command, deferred);
    case 'cancel':
      return cancelTimer(state, timerKey(command.key));
    default: {
      const slot = state.slotOf(
        command.type === 'spawnHitbox' || command.type === 'despawnHitbox' ? command.owner : command.id,
      );
      return slot === undefined ? 'gone' : ON_ENTITY[command.type](draft, slot, command as never);
    }
  }
}

/** An edit is replaced, in `issued`, by its patches. */
function applyOne(draft: Draft, issued: Issued, deferred: Deferred): void {
  draft.cause = issued.cause;
  const command = issued.command.type === 'edit' ? toPatch(draft, issued as Issued<CommandOf<'edit'>>) : issued.command;
  issued.command = command;
  const reason = attempt(draft, command, deferred);
  if (reason) draft.reject(command, reason);
}

function applySpatial(draft: Draft, issued: Deferred['spatial']): void {
  const hits: Pending<HitAttempt>[] = [];
  for (const { command, cause } of issued) {
    draft.cause = cause;
    if (command.type === 'noise') {
      noise(draft, command);
    } else if (command.type === 'hitscan') {
      for (const attempt of traceShot(draft.scene(), draft.state, command)) hits.push(new Pending(attempt, cause));
    } else {
      const { type: _type, ...attempt } = command;
      const problem = whyUnhurtable(draft, attempt.target);
      if (problem) draft.reject(command, problem);
      else hits.push(new Pending(attempt, cause));
    }
  }
  landHits(draft, hits);
}

export function applyCommands(draft: Draft, commands: readonly Issued[]): void {
  if (commands.length === 0) return;
  const deferred: Deferred = { spatial: [], heal: [], damage: [] };
  for (const issued of commands) applyOne(draft, issued, deferred);
  releaseDeparted(draft);
  applySpatial(draft, deferred.spatial);
  applyHealing(draft, deferred.heal);
  applyDamage(draft, deferred.damage);
  releaseDeparted(draft);
  draft.cause = undefined;
}
