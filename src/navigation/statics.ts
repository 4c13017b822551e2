/** The static solids of one world. It follows any snapshot of that world, at the cost of what differs. */
import type { Entity, Snapshot as PublicSnapshot } from '../world';
import type { EntityRecord, State } from '../world/kernel';
import { Snapshot } from '../world/snapshot/snapshot';
import { hashText } from '../world/store';
import { PAGE_BITS } from '../world/store/column';

interface Known<Part> {
  /** All that decides where it is in the way. */
  readonly key: string;
  readonly position: readonly number[];
  readonly parts: readonly Part[];
}

export class Statics<Part> {
  /** It differs when the solids do, and depends on nothing else. */
  digest = 0;
  /** By page of positions, then by slot. */
  readonly #pages = new Map<number, Map<number, Known<Part>>>();
  #state: State | undefined;

  constructor(
    private readonly mask: readonly string[] | undefined,
    private readonly partsOf: (entity: Entity, snapshot: PublicSnapshot) => readonly Part[],
  ) {}

  /** Returns the parts that have gone and come since the last snapshot, if any have. */
  follow(snapshot: PublicSnapshot): { removed: Part[]; added: Part[] } | undefined {
    const [state, before] = [Snapshot.stateOf(snapshot), this.#state];
    if (state === before) return undefined;
    this.#state = state;
    const slots = new Set<number>();
    if (!before) for (let slot = 0; slot < state.head.slotCount; slot++) slots.add(slot);
    else {
      state.records.changesSince(before.records, (slot, record) => {
        if (this.#counts(record) || this.#pages.get(slot >> PAGE_BITS)?.has(slot)) slots.add(slot);
      });
      state.position.pages.changesSince(before.position.pages, (page, values) => {
        for (const [slot, { position }] of this.#pages.get(page) ?? []) {
          const at = (slot - (page << PAGE_BITS)) * position.length;
          if (position.some((part, axis) => part !== values?.[at + axis])) slots.add(slot);
        }
      });
    }

    const change = { removed: [] as Part[], added: [] as Part[] };
    for (const slot of slots) {
      const record = state.records.get(slot);
      const entity = this.#counts(record) ? snapshot.get(record!.id) : undefined;
      const key = entity && keyOf(entity);
      let page = this.#pages.get(slot >> PAGE_BITS);
      const known = page?.get(slot);
      if (key === known?.key) continue;
      if (known) {
        page!.delete(slot);
        this.digest = (this.digest - hashText(known.key)) | 0;
        for (const part of known.parts) change.removed.push(part);
      }
      if (!entity) continue;
      const parts = this.partsOf(entity, snapshot);
      if (!page) this.#pages.set(slot >> PAGE_BITS, (page = new Map()));
      page.set(slot, { key: key!, position: [...entity.position], parts });
      this.digest = (this.digest + hashText(key!)) | 0;
      for (const part of parts) change.added.push(part);
    }
    return change.removed.length + change.added.length > 0 ? change : undefined;
  }

  #counts(record: EntityRecord | undefined): boolean {
    if (!record?.alive) return false;
    const { body, shape, trigger, layer, mask } = record.traits;
    return body === 'static' && !!shape && !trigger && mask?.length !== 0 && (this.mask?.includes(layer) ?? true);
  }
}

function keyOf({ position, shape, rotation, oneWay }: Entity): string {
  return JSON.stringify([position, shape, rotation, oneWay === true]);
}
