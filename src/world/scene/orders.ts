import { falls } from '../commands/movement';
import { paceOf, timeScaleOf, type EntityRecord } from '../record';
import { grown } from '../../geometry/room';
import { Roster } from './roster';

/** The places in a row. `rate` is what the entity's modifiers and time scale make of its speed. */
export const Field = { speed: 0, within: 1, rate: 2, flags: 3, point: 4 } as const;
export const Flag = { faces: 1, falls: 2, chases: 4 } as const;
export const ROW = 8;

/** Everybody's standing `moveTo`, laid out flat for the loop that steers them. */
export class Orders {
  readonly members = new Roster();
  rows = new Float64Array(0);
  /** For a chase, the id that is chased and the slot in which it was last found. */
  readonly #quarryIds: string[] = [];
  #quarrySlots = new Int32Array(0);

  constructor(
    private readonly ids: readonly string[],
    private readonly slots: ReadonlyMap<string, number>,
  ) {}

  set(slot: number, record: EntityRecord | undefined): void {
    const order = record?.order;
    this.members.toggle(slot, order !== undefined);
    if (!order) return;
    if (slot >= this.#quarrySlots.length) {
      this.#quarrySlots = grown(this.#quarrySlots, 2 * slot + 1);
      this.rows = grown(this.rows, (2 * slot + 1) * ROW);
      while (this.#quarryIds.length <= 2 * slot) this.#quarryIds.push('');
    }
    const { rows } = this;
    const { to } = order;
    const at = slot * ROW;
    const chases = typeof to === 'string';
    rows[at + Field.speed] = order.speed ?? record.traits.speed ?? 0;
    rows[at + Field.within] = order.within;
    rows[at + Field.rate] = paceOf(record) * timeScaleOf(record);
    rows[at + Field.flags] =
      (order.face ? Flag.faces : 0) | (falls(record) ? Flag.falls : 0) | (chases ? Flag.chases : 0);
    if (chases) this.#quarryIds[slot] = to;
    else for (let axis = 0; axis < to.length; axis++) rows[at + Field.point + axis] = to[axis]!;
  }

  /** The slot of the entity that is being chased, or −1 if it has gone. */
  quarryOf(slot: number): number {
    const id = this.#quarryIds[slot]!;
    if (this.ids[this.#quarrySlots[slot]!] === id) return this.#quarrySlots[slot]!;
    const found = this.slots.get(id);
    if (found === undefined) return -1;
    // Keep the very same string, which then compares without being read.
    this.#quarryIds[slot] = this.ids[found]!;
    return (this.#quarrySlots[slot] = found);
  }
}
