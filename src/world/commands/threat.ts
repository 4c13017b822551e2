/**
 * Threat tables, without the policy that fills them or picks from them. A table holds only living enemies.
 * A target that leaves the table stays the target until the next `think$`, so that one `aggro$` names its successor.
 */
import type { Draft } from '../draft';
import { CALM, isDead } from '../record';
import { isEnemy } from '../relations';
import type { State } from '../state';
import { NONE, trimmed } from '../store/lists';
import { itemsOf } from '../store/stack';
import { ATTACKED, rowOf, THREAT, THREAT_ROW } from '../threat-table';
import { ticksFor } from '../time';
import type { CommandOf } from './types';

/** Whether an entity has a table, and its target is missing from it or has less threat than a rival. */
function isInDoubt(state: State, slot: number): boolean {
  const { aggro } = state.at(slot);
  if (!aggro) return false;
  const rows = state.threats.get(slot);
  if (aggro.target === null) return rows.length > 0;
  const row = rowOf(rows, state.slotOf(aggro.target));
  if (row < 0) return true;
  for (let at = THREAT; at < rows.length; at += THREAT_ROW) if (rows[at]! > rows[row + THREAT]!) return true;
  return false;
}

/** Call it after any change to an entity's table or its target. */
function reconsider(state: State, slot: number): void {
  const { id } = state.at(slot);
  const { head } = state;
  if (head.review?.top !== id && isInDoubt(state, slot)) head.review = { top: id, rest: head.review };
}

/** The ids, sorted, whose targets are in doubt. They stay under review for as long as they are. */
export function reviewTargets(state: State): string[] {
  if (!state.head.review) return [];
  const doubtful = itemsOf(state.head.review).filter((id) => {
    const slot = state.slotOf(id);
    return slot !== undefined && isInDoubt(state, slot);
  });
  const ids = [...new Set(doubtful)].sort();
  state.head.review = undefined;
  for (const id of ids) state.head.review = { top: id, rest: state.head.review };
  return ids;
}

/** Takes the chosen rows out of an entity's table. A pin goes with its target's row. */
export function removeRows(state: State, slot: number, chosen: (other: number, attacked: boolean) => boolean): void {
  const { target, pinnedUntil } = state.at(slot).aggro!;
  const rows = state.threats.get(slot);
  const kept: number[] = [];
  for (let at = 0; at < rows.length; at += THREAT_ROW) {
    if (!chosen(rows[at]!, rows[at + ATTACKED] === 1)) kept.push(rows[at]!, rows[at + THREAT]!, rows[at + ATTACKED]!);
    else if (pinnedUntil > 0 && state.at(rows[at]!).id === target) state.edit(slot).aggro = { target, pinnedUntil: 0 };
  }
  if (kept.length === rows.length) return;
  state.threats.set(slot, trimmed(kept));
  reconsider(state, slot);
}

/** Empties an entity's table and drops its target at once. */
export function resetThreat(draft: Draft, slot: number, reason: string): void {
  const record = draft.state.edit(slot);
  const previous = record.aggro?.target ?? null;
  record.aggro = record.traits.threat && CALM;
  draft.state.threats.set(slot, NONE);
  if (previous !== null)
    draft.emit({ kind: 'aggro', tick: draft.tick, entity: record.id, target: null, previous, reason });
}

/** Adds to the row of `source`, which is made if need be. Returns why it cannot. */
function raise(state: State, slot: number, source: string, amount: number, attacks: boolean): string | void {
  const other = state.slotOf(source);
  if (other === undefined) return 'gone';
  if (!isEnemy(state.head.relations, state.at(slot), state.at(other))) return 'not an enemy';
  const table = state.threats.get(slot);
  let at = rowOf(table, other);
  if (at >= 0 && amount === 0 && (!attacks || table[at + ATTACKED] === 1)) return;
  const rows = at < 0 ? table.concat([other, 0, 0]) : table.slice();
  if (at < 0) at = table.length;
  rows[at + THREAT] = Math.max(0, rows[at + THREAT]! + amount);
  if (attacks) rows[at + ATTACKED] = 1;
  state.threats.set(slot, rows);
  reconsider(state, slot);
}

function whyNoTable(state: State, slot: number): string | undefined {
  const record = state.at(slot);
  return !record.aggro ? 'no threat table' : isDead(record) ? 'dead' : undefined;
}

export function addThreat({ state }: Draft, slot: number, command: CommandOf<'addThreat'>): string | void {
  return whyNoTable(state, slot) ?? raise(state, slot, command.source, command.amount, !command.passive);
}

export function clearThreat(
  { state }: Draft,
  slot: number,
  { source, passive }: CommandOf<'clearThreat'>,
): string | void {
  if (!state.at(slot).aggro) return 'no threat table';
  const only = source === undefined ? undefined : (state.slotOf(source) ?? -1);
  removeRows(state, slot, (other, attacked) => (only ?? other) === other && !(passive && attacked));
}

export function setTarget(draft: Draft, slot: number, command: CommandOf<'setTarget'>): string | void {
  const { state, tick } = draft;
  const { id: entity, target, duration = 0, reason = 'set' } = command;
  const problem =
    whyNoTable(state, slot) ?? (target === null ? undefined : raise(state, slot, target, 0, duration > 0));
  if (problem) return problem;
  const previous = state.at(slot).aggro!.target;
  const pinnedUntil = duration > 0 ? tick + ticksFor(duration, state.constants.tickRate) : 0;
  state.edit(slot).aggro = { target, pinnedUntil };
  reconsider(state, slot);
  if (target !== previous) draft.emit({ kind: 'aggro', tick, entity, target, previous, reason });
}
