/**
 * Threat tables, without the policy that fills them or picks from them. A table holds only living enemies.
 * A target that leaves the table stays the target until the next `think$`, so that one `aggro$` names its successor.
 */
import { State, TickContext, type EntityRecord } from '../../kernel';
import { ticksFor, type BodyTraits } from '../../model';
import { EMPTY, itemsOf, stackOf, trimmed } from '../../store';
import { areAllies, factionOf, isEnemy } from '../factions';
import { loseSight } from '../sensors';
import {
  aggros,
  ATTACKED,
  CALM,
  keepsTable,
  rowOf,
  THREAT,
  THREAT_ROW,
  threatCache,
  threatRows,
  underReview,
} from './table';
import type { Made, ThreatTypes } from './types';

/** Whether an entity has a table, and its target is missing from it or has less threat than a rival. */
function isInDoubt(state: State, slot: number): boolean {
  const aggro = aggros.get(state, slot);
  if (!aggro) return false;
  const rows = threatRows.get(state, slot);
  if (aggro.target === null) return rows.length > 0;
  const row = rowOf(rows, state.slotOf(aggro.target));
  if (row < 0) return true;
  for (let at = THREAT; at < rows.length; at += THREAT_ROW) if (rows[at]! > rows[row + THREAT]!) return true;
  return false;
}

/** Call it after any change to an entity's table or its target. */
function reconsider(state: State, slot: number): void {
  const { id } = state.at(slot);
  const rest = underReview.get(state);
  if (rest?.top !== id && isInDoubt(state, slot)) underReview.set(state, { top: id, rest });
}

/** The ids, sorted, whose targets are in doubt. They stay under review for as long as they are. */
export function review({ state }: TickContext): readonly string[] {
  const doubtful = itemsOf(underReview.get(state)).filter((id) => {
    const slot = state.slotOf(id);
    return slot !== undefined && isInDoubt(state, slot);
  });
  const ids = [...new Set(doubtful)].sort();
  underReview.set(state, stackOf(ids));
  return Object.freeze(ids);
}

/** Takes the chosen rows out of an entity's table. A pin goes with its target's row. */
export function removeRows(state: State, slot: number, chosen: (other: number, attacked: boolean) => boolean): void {
  const { target, pinnedUntil } = aggros.get(state, slot)!;
  const rows = threatRows.get(state, slot);
  const kept: number[] = [];
  for (let at = 0; at < rows.length; at += THREAT_ROW) {
    if (!chosen(rows[at]!, rows[at + ATTACKED] === 1)) kept.push(rows[at]!, rows[at + THREAT]!, rows[at + ATTACKED]!);
    else if (pinnedUntil > 0 && state.at(rows[at]!).id === target) aggros.set(state, slot, { target, pinnedUntil: 0 });
  }
  if (kept.length === rows.length) return;
  threatRows.set(state, slot, trimmed(kept));
  reconsider(state, slot);
}

/** Empties an entity's table and drops its target at once. */
export function resetThreat(context: TickContext, slot: number, reason: string): void {
  const { state } = context;
  const record = state.at(slot);
  const previous = aggros.get(state, slot)?.target ?? null;
  aggros.set(state, slot, keepsTable(record) ? CALM : undefined);
  threatRows.set(state, slot, EMPTY);
  const { id: entity } = record;
  if (previous === null) return;
  context.emit<ThreatTypes['events']>({ kind: 'aggro', tick: context.tick, entity, target: null, previous, reason });
}

/** A shorter table is always copied, since one that has grown in place keeps spare room. */
const LONG_TABLE = 16 * THREAT_ROW;

/** Adds to the row of `source`, which is made if need be. Returns why it cannot. */
function raise(context: TickContext, slot: number, source: string, amount: number, attacks: boolean): string | void {
  const { state, caches } = context;
  const other = state.slotOf(source);
  if (other === undefined) return 'gone';
  if (!isEnemy(state, state.at(slot), state.at(other))) return 'not an enemy';
  const table = threatRows.get(state, slot);
  let at = rowOf(table, other);
  if (at >= 0 && amount === 0 && (!attacks || table[at + ATTACKED] === 1)) return;
  // No snapshot has a table that this round made. Copying it for each of 1,000 new enemies would cost their square.
  const isOwn = table.length > LONG_TABLE && table !== threatRows.get(caches.latest!, slot);
  const rows = isOwn ? (table as number[]) : at < 0 ? table.concat([other, 0, 0]) : table.slice();
  if (at < 0) at = isOwn ? rows.push(other, 0, 0) - THREAT_ROW : table.length;
  rows[at + THREAT] = Math.max(0, rows[at + THREAT]! + amount);
  if (attacks) rows[at + ATTACKED] = 1;
  threatRows.set(state, slot, rows);
  reconsider(state, slot);
}

function whyNoTable(state: State, slot: number): string | undefined {
  const record = state.at(slot);
  return !keepsTable(record) ? 'no threat table' : !record.alive ? 'dead' : undefined;
}

export function addThreat(context: TickContext, slot: number, command: Made<'addThreat'>): string | void {
  return whyNoTable(context.state, slot) ?? raise(context, slot, command.source, command.amount, !command.passive);
}

export function clearThreat(
  { state }: TickContext,
  slot: number,
  { source, passive }: Made<'clearThreat'>,
): string | void {
  if (!aggros.get(state, slot)) return 'no threat table';
  const only = source === undefined ? undefined : (state.slotOf(source) ?? -1);
  removeRows(state, slot, (other, attacked) => (only ?? other) === other && !(passive && attacked));
}

export function setTarget(context: TickContext, slot: number, command: Made<'setTarget'>): string | void {
  const { state, tick } = context;
  const { id: entity, target, duration = 0, reason = 'set' } = command;
  const problem =
    whyNoTable(state, slot) ?? (target === null ? undefined : raise(context, slot, target, 0, duration > 0));
  if (problem) return problem;
  const previous = aggros.get(state, slot)!.target;
  const pinnedUntil = duration > 0 ? tick + ticksFor(duration, state.constants.tickRate) : 0;
  aggros.set(state, slot, { target, pinnedUntil });
  reconsider(state, slot);
  if (target !== previous)
    context.emit<ThreatTypes['events']>({ kind: 'aggro', tick, entity, target, previous, reason });
}

/**
 * Allies leave every table. One with a table loses sight of those who have only now become its enemies, so that its
 * sensors detect them afresh: no other event would tell a rule that the friend in plain sight is a foe.
 */
export function reviewEnmities(context: TickContext, wereAllies: (a: EntityRecord, b: EntityRecord) => boolean): void {
  const { state } = context;
  for (const slot of state.inIdOrder(threatCache.of(context.cache()).owners.slots)) {
    const owner = state.at(slot);
    removeRows(state, slot, (other) => !isEnemy(state, owner, state.at(other)));
    const isNewEnemy = (other: EntityRecord): boolean => isEnemy(state, owner, other) && wereAllies(owner, other);
    loseSight(context, slot, (_, other) => (isNewEnemy(state.at(other)) ? 'cleared' : undefined));
  }
}

/** Follows up a `cmd.set`. */
export function changeThreat(context: TickContext, slot: number, _changes: unknown, traits: BodyTraits): void {
  const { state } = context;
  const record = state.at(slot);
  const previous = { ...record, traits };
  if (keepsTable(record) !== keepsTable(previous)) resetThreat(context, slot, 'lost');
  if (factionOf(record) === factionOf(previous)) return;
  const before = (other: EntityRecord): EntityRecord => (other.slot === slot ? previous : other);
  reviewEnmities(context, (a, b) => areAllies(state, before(a), before(b)));
}
