/**
 * One round's healing and damage. For each entity the healing applies first, then the damage, largest first, with
 * ties by source id. Death is decided once, afterwards, so two fighters can kill each other.
 */
import type { Draft, Issued } from '../draft';
import type { RawEvent } from '../events/seal';
import type { DamageAttempt, DamageEvent } from '../events/types';
import { compareText } from '../order';
import { isDead } from '../record';
import { Pending, resolveDamage } from '../resolve';
import { retire } from './lifecycle';
import type { CommandOf } from './types';

/** Health within this share of its maximum from 0 is 0, so that ten blows of 0.1 kill at 1. */
const DUST = 1e-9;

type Change = CommandOf<'damage' | 'heal'>;

class PendingChange extends Pending<DamageAttempt> {
  readonly command: Change;

  constructor({ command, cause }: Issued<Change>, damageType: string) {
    const { type: _type, ...fields } = command;
    super({ source: null, damageType, ...fields }, cause);
    this.command = command;
  }
}

function inOrder({ attempt: a }: PendingChange, { attempt: b }: PendingChange): number {
  return compareText(a.target, b.target) || b.amount - a.amount || compareText(a.source ?? '', b.source ?? '');
}

/** Why an entity's health cannot change, if it cannot. */
export function whyUnhurtable(draft: Draft, id: string): string | undefined {
  const record = draft.state.find(id);
  return !record ? 'gone' : !record.health ? 'no health' : isDead(record) ? 'dead' : undefined;
}

/** Whether the change has a target. It is rejected if not. */
function accept(draft: Draft, { command, attempt, cause }: PendingChange): boolean {
  const problem = whyUnhurtable(draft, attempt.target);
  draft.cause = cause;
  if (problem) draft.reject(command, problem);
  return !problem;
}

function prepare(draft: Draft, issued: readonly Issued<Change>[], damageType: string): PendingChange[] {
  return issued
    .map((change) => new PendingChange(change, damageType))
    .sort(inOrder)
    .filter((change) => accept(draft, change));
}

/** Applies one change, and returns its event. */
function land(draft: Draft, slot: number, { command, attempt, blocked, cause }: PendingChange): RawEvent {
  const { state, tick } = draft;
  const { current, max } = state.at(slot).health!;
  const heals = command.type === 'heal';
  const room = heals ? max - current : current;
  const wanted = blocked === undefined ? attempt.amount : 0;
  const fills = heals ? wanted >= room : wanted > 0 && room - wanted <= max * DUST;
  const amount = fills ? room : wanted;
  const health = Object.freeze({ current: fills ? (heals ? max : 0) : current + (heals ? amount : -amount), max });
  state.edit(slot).health = health;
  const event = { kind: command.type, tick, ...attempt, amount, requested: command.amount, health };
  draft.cause = cause;
  return draft.emit(blocked === undefined ? event : { ...event, kind: 'damageBlocked', reason: blocked });
}

export function applyHealing(draft: Draft, issued: readonly Issued<CommandOf<'heal'>>[]): void {
  for (const heal of prepare(draft, issued, 'healing')) land(draft, draft.state.slotOf(heal.attempt.target)!, heal);
}

export function applyDamage(draft: Draft, issued: readonly Issued<CommandOf<'damage'>>[]): void {
  const { state, tick } = draft;
  let blows = prepare(draft, issued, 'physical');
  if (draft.stages.damage) {
    resolveDamage(draft, blows);
    blows = blows.sort(inOrder).filter((blow) => accept(draft, blow));
  }

  const largest = new Map<number, DamageEvent>();
  for (const blow of blows) {
    const slot = state.slotOf(blow.attempt.target)!;
    const event = land(draft, slot, blow);
    if (event.kind === 'damage' && !largest.has(slot)) largest.set(slot, event as DamageEvent);
  }
  for (const [slot, damage] of largest) {
    if (!isDead(state.at(slot))) continue;
    draft.cause = damage.cause;
    draft.emit({ kind: 'death', tick, entity: damage.target, killer: damage.source, damage });
    retire(draft, slot, 'died', true);
  }
}
