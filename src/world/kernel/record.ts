import type { BodyTraits } from '../model/body';

/**
 * Who an entity is. It is immutable, and seldom replaced: what changes often is in the features' own parts of the state.
 * Entities refer to each other by slot. Slots depend on history, so sort by id before an outcome can depend on an order.
 */
export interface EntityRecord {
  readonly id: string;
  readonly slot: number;
  /** Tells this entity from any other that has had its id or its slot. Like a slot, it must never reach an outcome. */
  readonly birth: number;
  /** The fields of its definition that entities of one kind share. Features read theirs with {@link traitsOf}. */
  readonly traits: BodyTraits;
  readonly alive: boolean;
}

/** An entity's traits, with the type of one feature's own. */
export function traitsOf<Own>(record: EntityRecord): BodyTraits & Own {
  return record.traits as BodyTraits & Own;
}
