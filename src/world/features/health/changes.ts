/**
 * One round's healing and damage. For each entity the healing applies first, then the damage, largest first, with
 * ties by source id. Death is decided once, afterwards, so two fighters can kill each other.
 */
import { object } from '../../../check';
import {
  Local,
  Pending,
  PerEntity,
  rejectAll,
  renewed,
  retire,
  runStages,
  stages,
  State,
  TickContext,
  type EntityRecord,
  type EventIn,
  type RawCause,
} from '../../kernel';
import { damageFields, type DamageAttempt } from '../../model';
import { compareText } from '../../store';
import type { Health, HealthFields, HealthTypes, Made } from './types';

/** Health within this share of its maximum from 0 is 0, so that ten hits of 0.1 kill at 1. */
const DUST = 1e-9;

type Events = HealthTypes['events'];
type Change = Made<'damage'> | Made<'heal'>;

export const healths = new PerEntity<Health>(Object.is);

/** An entity is alive unless its health is 0. */
export function setHealth(state: State, slot: number, health: number | Health | undefined): void {
  if (health === undefined) return;
  const pair = typeof health === 'number' ? Object.freeze({ current: health, max: health }) : health;
  healths.set(state, slot, pair);
  if (state.at(slot).alive !== pair.current > 0) state.change(slot, { alive: pair.current > 0 });
}

/** Whether an entity is alive and has health. */
export function isHurtable(state: State, { slot, alive }: EntityRecord): boolean {
  return alive && healths.get(state, slot) !== undefined;
}

class PendingChange extends Pending<DamageAttempt> {
  constructor(
    readonly command: Change,
    cause: RawCause | undefined,
  ) {
    const { type, ...fields } = command;
    super({ source: null, damageType: type === 'heal' ? 'healing' : 'physical', ...fields }, cause);
  }
}

const queues = new Local('tick', () => ({ heal: [] as PendingChange[], damage: [] as PendingChange[] }));

/** Keeps a heal or a damage for the end of its round. */
export function queueChange(context: TickContext, command: Change): void {
  queues.get(context)[command.type].push(new PendingChange(command, context.cause));
}

/** Turns away what this round had aimed at an entity's last life. Healing a corpse counts, if it is then revived. */
export function dropChanges(context: TickContext, slot: number, last: 'dead' | 'gone'): void {
  const queue = queues.get(context);
  const isForIt = ({ attempt }: PendingChange): boolean => attempt.target === context.state.at(slot).id;
  queue.damage = rejectAll(context, queue.damage, isForIt, last);
  if (last === 'gone') queue.heal = rejectAll(context, queue.heal, isForIt, last);
}

function inOrder({ attempt: a }: PendingChange, { attempt: b }: PendingChange): number {
  return compareText(a.target, b.target) || b.amount - a.amount || compareText(a.source ?? '', b.source ?? '');
}

/** Why an entity's health cannot change, if it cannot. */
export function whyUnhurtable(state: State, id: string): string | undefined {
  const record = state.find(id);
  return !record ? 'gone' : !healths.get(state, record.slot) ? 'no health' : record.alive ? undefined : 'dead';
}

/** Sorts changes, and rejects those that have no target. */
function accepted(context: TickContext, changes: PendingChange[]): PendingChange[] {
  return changes.sort(inOrder).filter(({ command, attempt, cause }) => {
    const problem = whyUnhurtable(context.state, attempt.target);
    context.cause = cause;
    if (problem) context.reject(command, problem);
    return !problem;
  });
}

/** Applies one change, and returns its event. */
function land(
  context: TickContext,
  slot: number,
  { command, attempt, blocked, cause }: PendingChange,
): EventIn<Events> {
  const { state, tick } = context;
  const { current, max } = healths.get(state, slot)!;
  const heals = command.type === 'heal';
  const most = heals ? max - current : current;
  const wanted = blocked === undefined ? attempt.amount : 0;
  const fills = heals ? wanted >= most : wanted > 0 && most - wanted <= max * DUST;
  const amount = fills ? most : wanted;
  const health = Object.freeze({ current: fills ? (heals ? max : 0) : current + (heals ? amount : -amount), max });
  setHealth(state, slot, health);
  const event = { kind: command.type, tick, ...attempt, amount, requested: command.amount, health };
  context.cause = cause;
  return context.emit<Events>(
    blocked === undefined ? event : { ...event, kind: heals ? 'healBlocked' : 'damageBlocked', reason: blocked },
  );
}

const damageAttempt = object(damageFields);

/** Takes the round's heals or damages from their queue and through their stages, which may change their targets. */
function resolved(context: TickContext, group: 'heal' | 'damage'): PendingChange[] {
  const changes = accepted(context, queues.get(context)[group].splice(0));
  if (!stages.get(context)[group]) return changes;
  runStages(context, group, damageAttempt, changes);
  return accepted(context, changes);
}

/** Applies the round's healing and then its damage. */
export function applyChanges(context: TickContext): void {
  const { state, tick } = context;
  const queue = queues.get(context);
  if (queue.heal.length + queue.damage.length === 0) return;
  for (const heal of resolved(context, 'heal')) land(context, state.slotOf(heal.attempt.target)!, heal);
  const damages = resolved(context, 'damage');

  const largest = new Map<number, HealthFields & { readonly cause?: RawCause }>();
  for (const damage of damages) {
    const slot = state.slotOf(damage.attempt.target)!;
    const event = land(context, slot, damage);
    if (event.kind === 'damage' && !largest.has(slot)) largest.set(slot, event);
  }
  for (const [slot, damage] of largest) {
    if (state.at(slot).alive) continue;
    context.cause = damage.cause;
    context.emit<Events>({ kind: 'death', tick, entity: damage.target, killer: damage.source, damage });
    retire(context, slot, 'died');
  }
}

export function revive(context: TickContext, slot: number, command: Made<'revive'>): string | void {
  const { state, tick } = context;
  if (state.at(slot).alive) return 'not dead';
  const { max } = healths.get(state, slot)!;
  const health = Object.freeze({ current: Math.min(command.health ?? max, max), max });
  context.raise(renewed, context, slot, 'dead');
  setHealth(state, slot, health);
  context.emit<Events>({ kind: 'revive', tick, entity: command.id, health });
}
