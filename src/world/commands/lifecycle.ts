/** Entities coming, changing and going. */
import type { Json } from '../../check';
import { unit } from '../../geometry/unit';
import { bodyProblem, type EntityDefinition, type Health } from '../definitions/entity';
import type { Draft } from '../draft';
import { entityAt } from '../queries/entity';
import { createRecord, isDead } from '../record';
import { NONE } from '../store/lists';
import type { Traits } from '../traits';
import { interruptClip, retimeClip } from './clips';
import { changeSides } from './factions';
import { removeHitboxes } from './hitboxes';
import { AT_REST, endOrder, teleport } from './movement';
import { reviewSensors } from './sensors';
import { resetThreat } from './threat';
import type { CommandOf } from './types';

const ZEROS = {
  2: Object.freeze([0, 0] as const),
  3: Object.freeze([0, 0, 0] as const),
  4: Object.freeze([0, 0, 0, 0] as const),
};
const EMPTY = Object.freeze({});

function healthFrom(health: number | Health): Health {
  return typeof health === 'number' ? Object.freeze({ current: health, max: health }) : health;
}

/** The next generated id that is free. */
export function generateId({ state }: Draft, isTaken: (id: string) => boolean): string {
  let id: string;
  do id = `#${++state.head.lastId}`;
  while (isTaken(id));
  return id;
}

/** Adds an entity under an id that is free, without announcing it. */
export function addEntity(draft: Draft, id: string, definition: EntityDefinition): number {
  const { state } = draft;
  const zero = ZEROS[state.constants.space.dimensions];
  const { position = zero, velocity = zero, facing, home = position, health, data = EMPTY } = definition;
  const traits = draft.kinds.traitsOf(definition);
  const slot = state.add(
    createRecord(id, traits, home, health === undefined ? undefined : healthFrom(health), data as Json),
  );
  teleport(draft, slot, { position });
  state.velocity.set(slot, traits.body === 'static' ? AT_REST : velocity);
  state.facing.set(slot, facing ? unit(facing) : [1, 0, 0, 0]);
  if (definition.sensors) reviewSensors(draft, slot);
  return slot;
}

export function spawn(draft: Draft, { definition }: CommandOf<'spawn'>): string | void {
  const isTaken = (id: string): boolean => draft.state.slotOf(id) !== undefined;
  const entity = definition.id ?? generateId(draft, isTaken);
  if (isTaken(entity)) return 'id in use';
  const state = Object.freeze(entityAt(draft.state, addEntity(draft, entity, definition)));
  draft.emit({ kind: 'spawn', tick: draft.tick, entity, state });
}

/** Ends everything that an entity had started. */
export function retire(draft: Draft, slot: number, reason: 'died' | 'despawned', wasAlive: boolean): void {
  const { state } = draft;
  interruptClip(draft, slot, reason);
  removeHitboxes(draft, slot, () => reason);
  endOrder(draft, slot, reason);
  const { id, timers, aggro } = state.at(slot);
  for (const key of timers) state.timers.set(key, undefined);
  if (timers.length > 0) state.edit(slot).timers = NONE;
  state.strikes.set(slot, NONE);
  draft.finished.delete(id);
  if (aggro) resetThreat(draft, slot, reason);
  draft.depart(slot, reason, wasAlive);
}

export function despawn(draft: Draft, slot: number, { id: entity }: CommandOf<'despawn'>): void {
  const { state } = draft;
  const last = Object.freeze(entityAt(state, slot));
  retire(draft, slot, 'despawned', last.alive);
  state.unlist(entity);
  for (const [table, { perEntity }] of state.tables) if (perEntity) state.setRow(table, true, entity, undefined);
  draft.departed = { top: last, rest: draft.departed };
  draft.emit({ kind: 'despawn', tick: draft.tick, entity, state: last });
}

export function revive(draft: Draft, slot: number, command: CommandOf<'revive'>): string | void {
  const record = draft.state.at(slot);
  if (!isDead(record)) return 'not dead';
  const { max } = record.health!;
  const health = Object.freeze({ current: Math.min(command.health ?? max, max), max });
  draft.state.edit(slot).health = health;
  draft.emit({ kind: 'revive', tick: draft.tick, entity: record.id, health });
}

export function set(draft: Draft, slot: number, { fields }: CommandOf<'set'>): string | void {
  const { state } = draft;
  const { health, data, home, ...changes } = fields;
  const previous = state.at(slot).traits;
  if (health !== undefined && isDead(state.at(slot))) return 'dead';
  const given = Object.entries(changes).map(([field, value]) => [field, value ?? undefined]);
  const traits: Traits = given.length === 0 ? previous : { ...previous, ...Object.fromEntries(given) };
  const problem = bodyProblem(traits);
  if (problem) return `${problem.path[0]} ${problem.complaint}`;

  const record = state.edit(slot);
  const gainsEars = changes.sensors && changes.hearing === undefined && Object.keys(previous.sensors).length === 0;
  record.traits = gainsEars ? { ...traits, hearing: traits.hearing || Object.keys(traits.sensors).length > 0 } : traits;
  if (health !== undefined) record.health = healthFrom(health);
  if (home !== undefined) record.home = home;
  if (data !== undefined) record.data = data as Json;
  if (traits.body !== previous.body) {
    record.syncTo = undefined;
    if (traits.body === 'static' || traits.body === 'external') endOrder(draft, slot, 'interrupted');
    if (traits.body === 'static') state.velocity.set(slot, AT_REST);
    draft.scenes.present.paths.cut(slot);
  }
  if (changes.sensors) reviewSensors(draft, slot);
  if (!traits.threat !== !previous.threat) resetThreat(draft, slot, 'lost');
  retimeClip(draft, slot);
  if (traits.faction !== previous.faction) changeSides(draft, record.id, previous);
}
