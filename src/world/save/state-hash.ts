/**
 * The hash of a state's document, without building the document. An object's hash is a sum over its fields, so the
 * sums of the entities and of each table are kept from the last state that was hashed, and corrected for what differs.
 * Like a query cache, this follows any state, earlier or later, at the cost of that difference.
 */
import { FEATURES, schema } from '../features';
import { allTables } from '../features/tables';
import { PerEntity, State, type AnyFeature, type Constants } from '../kernel';
import { PAGE_SLOTS, SlotSet, type Column, type SharedMap } from '../store';
import { entityForms, toDocument } from './document';
import { FieldSum, hashJson } from './hash';

const parts = Object.assign({}, ...FEATURES.map((feature: AnyFeature) => feature.state)) as Record<string, unknown>;
const forms = entityForms.map(([field, form]) => ({ field, form, part: parts[field] as PerEntity<unknown> }));

/** Entities of one kind share their traits. */
const traitSums = new WeakMap<object, FieldSum>();

function sumOfTraits(traits: object): FieldSum {
  let sum = traitSums.get(traits);
  if (sum) return sum;
  traitSums.set(traits, (sum = new FieldSum()));
  for (const trait of schema.entity.traitNames) sum.field(trait, (traits as Record<string, unknown>)[trait]);
  return sum;
}

/** One entity's share of the hash. */
class Share extends FieldSum {
  /** Its traits, and the fields that are saved just as they are stored. They change only if it is written. */
  readonly stored: FieldSum;
  /** The fields that are worked out for a save. They may read the tick or another entity, so none is remembered. */
  derived: typeof forms | undefined;

  constructor(state: State, slot: number) {
    super();
    const { low, high } = sumOfTraits(state.at(slot).traits);
    this.stored = new FieldSum(low, high);
    for (const entry of forms) {
      const value = entry.form.write(state, slot);
      if (value === entry.part.of(state).get(slot)) this.stored.field(entry.field, value);
      else (this.derived ??= []).push(entry);
    }
  }

  update(state: State, slot: number): this {
    const fields = new FieldSum(this.stored.low, this.stored.high)
      .field('position', state.position.get(slot))
      .field('velocity', state.velocity.get(slot))
      .field('facing', state.facing.get(slot));
    if (this.derived) for (const { field, form } of this.derived) fields.field(field, form.write(state, slot));
    this.low = this.high = 0;
    return this.field(state.at(slot).id, fields);
  }
}

function visitMoved(column: Column, previous: Column, visit: (slot: number) => void): void {
  const { dimensions } = column;
  column.pages.changesSince(previous.pages, (index, page) => {
    const before = previous.pages.get(index);
    if (!page || !before) return; // Whoever is on such a page has come or gone.
    for (let at = 0; at < page.length; at++)
      if (page[at] !== before[at]) visit(index * PAGE_SLOTS + Math.floor(at / dimensions));
  });
}

class EntitySum extends FieldSum {
  readonly #shares: (Share | undefined)[] = [];
  readonly #withDerived = new SlotSet();

  follow(state: State, previous: State): this {
    const shares = this.#shares;
    while (shares.length < state.head.slotCount) shares.push(undefined);
    const written = new Set<number>();
    const noteWritten = (slot: number): void => void written.add(slot);
    state.records.changesSince(previous.records, noteWritten);
    for (const part of state.constants.entityParts) part.of(state).changesSince(part.of(previous), noteWritten);

    const stale = new Set([...written, ...this.#withDerived.slots]);
    for (const column of ['position', 'velocity', 'facing'] as const)
      visitMoved(state[column], previous[column], (slot) => void stale.add(slot));

    for (const slot of stale) {
      let share = shares[slot];
      if (share) this.add(share.low, share.high, -1);
      if (written.has(slot)) {
        shares[slot] = share = state.records.get(slot) && new Share(state, slot);
        this.#withDerived.toggle(slot, !!share?.derived);
      }
      if (share?.update(state, slot)) this.add(share.low, share.high);
    }
    return this;
  }
}

class RowSum extends FieldSum {
  #rows: SharedMap<unknown> | undefined;

  follow(rows: SharedMap<unknown>): this {
    rows.changesSince(this.#rows, (key, row, previous) => this.field(key, previous, -1).field(key, row));
    this.#rows = rows;
    return this;
  }
}

class StateHash {
  readonly #entities = new EntitySum();
  #tables = new Map<string, RowSum>();
  #state: State;

  constructor(constants: Constants) {
    this.#state = new State(constants);
  }

  of(state: State): string {
    const entities = this.#entities.follow(state, this.#state);
    this.#state = state;
    const tables = new FieldSum();
    const before = this.#tables;
    this.#tables = new Map();
    for (const [table, { perEntity, rows }] of allTables.of(state).byName) {
      if (rows.isEmpty) continue;
      const sum = (before.get(table) ?? new RowSum()).follow(rows);
      this.#tables.set(table, sum);
      tables.field(table, { perEntity, rows: sum });
    }
    return hashJson(toDocument(state, { entities, tables }));
  }
}

/** One for each world. */
const hashes = new WeakMap<Constants, StateHash>();

/** The state must never be written again. */
export function hashState(state: State): string {
  // In the middle of a round, an entity that has despawned may still have its record.
  if (state.head.unlisted > 0) return hashJson(toDocument(state));
  const { constants } = state;
  if (!hashes.has(constants)) hashes.set(constants, new StateHash(constants));
  return hashes.get(constants)!.of(state);
}
