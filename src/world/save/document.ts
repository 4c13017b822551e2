/**
 * A state as plain JSON: what a save stores, what the hash covers and what a diff compares. docs/saves.md describes it.
 * The kernel's fields are here, and each feature declares its own. `kernel/saved.ts` has the rules that they all keep.
 */
import type { Dimensions, Vec } from '../../geometry/vector';
import { schema } from '../features';
import type { EntityDefinition } from '../features/entity';
import { SAVED_ENTITY_ORDER, SAVED_WORLD_ORDER } from '../features/field-order';
import { blank, fromEntries, Phase, State } from '../kernel';
import type { ByName, Constants, SavedOnEntity, SavedOnWorld } from '../kernel';

export interface SavedSpace {
  readonly dimensions: Dimensions;
  readonly tickRate: number;
  readonly up: Vec;
  readonly gravity?: Vec;
}

/** With its traits, and whatever the features save of it. */
export interface SavedEntity extends Omit<EntityDefinition, 'id'> {
  readonly position: Vec;
  readonly velocity: Vec;
  readonly facing: Vec;
}

/** With whatever the features save of the world. */
export interface StateDocument {
  readonly world: SavedSpace;
  readonly tick: number;
  /** Only for a state from the middle of a tick, which can be hashed and compared but not saved. */
  readonly phase?: number;
  readonly seed: number;
  readonly lastId: number;
  readonly entities: ByName<SavedEntity>;
}

const saved = Object.entries(schema.saved);
export const entityForms = saved.filter((entry): entry is [string, SavedOnEntity] => entry[1].on === 'entity');
export const worldForms = saved.filter((entry): entry is [string, SavedOnWorld] => entry[1].on === 'world');

const BLANK_ENTITY = blank(SAVED_ENTITY_ORDER);

export function entityOf(state: State, slot: number): SavedEntity {
  const traits = state.at(slot).traits as unknown as Record<string, unknown>;
  const entity = { ...BLANK_ENTITY };
  entity['position'] = state.position.get(slot);
  entity['velocity'] = state.velocity.get(slot);
  entity['facing'] = state.facing.get(slot);
  for (const trait of schema.entity.traitNames) if (traits[trait] !== undefined) entity[trait] = traits[trait];
  for (const [field, form] of entityForms) {
    const value = form.write(state, slot);
    if (value !== undefined) entity[field] = value;
  }
  return entity as unknown as SavedEntity;
}

export function spaceOf({ space: { dimensions, up }, tickRate, gravity }: Constants): SavedSpace {
  return { dimensions, tickRate, up, gravity };
}

/** @param given - Fields that the caller has worked out in a way of its own. */
export function toDocument(state: State, given: ByName<unknown> = {}): StateDocument {
  const { tick, phase, seed, lastId } = state.head;
  return {
    ...blank(SAVED_WORLD_ORDER),
    world: spaceOf(state.constants),
    tick,
    phase: phase === Phase.done ? undefined : phase,
    seed,
    lastId,
    entities: (given['entities'] as never) ?? fromEntries(state.slots.entries(), (slot) => entityOf(state, slot)),
    ...Object.fromEntries(worldForms.map(([field, form]) => [field, given[field] ?? form.write(state)])),
  };
}
