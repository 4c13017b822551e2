import { doubles, grown, withCapacity } from '../../../geometry/buffers';
import { CachePart, QueryCache } from '../../kernel';
import { characterOf } from '../../model';
import { SlotSet } from '../../store';
import { activeModifiers, paceOf, timeScaleOf, type Modifier } from '../modifiers';
import { falls, movementTraits, orders } from './state';

/** The places in a row. `rate` is what the entity's modifiers and time scale make of its speed. */
export const Field = { speed: 0, within: 1, rate: 2, flags: 3, point: 4 } as const;

export const Flag = { faces: 1, falls: 2, chases: 4, endsOnTouch: 8, mindsHeight: 16 } as const;

export const ROW = 8;

/** In place of a point, a chase has the slot in which its quarry was last found, and then that entity's birth. */
const QUARRY = Field.point;

/** Gear and tags leave a body on the fast path, which saves a tenth of a battle in which everyone has some. */
const changesPace = ({ modifier }: { readonly modifier: Modifier }): boolean =>
  modifier.speed !== undefined || modifier.push !== undefined;

/** Who moves by velocity alone, and everybody's standing `moveTo`, laid out flat for the loops that move them. */
export class MovementCache {
  readonly ordered = new SlotSet();
  readonly externals: SlotSet;
  rows = doubles(0);
  /** 1 for a body that this tick's velocity alone moves. */
  isPlain = new Uint8Array(0);

  constructor(private readonly cache: QueryCache) {
    const update = (slot: number): void => {
      this.#setPlain(slot);
      this.#setOrder(slot);
    };
    this.externals = cache.entitiesThat(({ traits }) => traits.body === 'external');
    cache.onGrow((capacity) => (this.isPlain = grown(this.isPlain, capacity)));
    cache.watchRecords(update);
    cache.watch(activeModifiers, update);
    cache.watch(orders, (slot) => this.#setOrder(slot));
  }

  /** The slot of the entity that is being chased, or −1 if it has gone. */
  quarryOf(slot: number): number {
    const { rows, cache } = this;
    const at = slot * ROW + QUARRY;
    const last = rows[at]! | 0;
    if (last >= 0 && cache.births[last] === rows[at + 1]) return last;
    const found = (rows[at] = cache.state.slotOf(orders.get(cache.state, slot)!.to as string) ?? -1);
    if (found >= 0) rows[at + 1] = cache.births[found]!;
    return found;
  }

  #setPlain(slot: number): void {
    const { state, records } = this.cache;
    const record = records[slot];
    if (!record) return;
    this.cache.stir(slot);
    const { body } = record.traits;
    const isModified = activeModifiers.get(state, slot).some(changesPace) || timeScaleOf(state, record) !== 1;
    this.isPlain[slot] = isModified || body === 'external' || (state.constants.gravity && body === 'dynamic') ? 0 : 1;
  }

  #setOrder(slot: number): void {
    const { state, records } = this.cache;
    const record = records[slot];
    const order = record && orders.get(state, slot);
    this.ordered.toggle(slot, order !== undefined);
    if (!order) return;
    this.cache.stir(slot);
    const at = slot * ROW;
    const rows = (this.rows = withCapacity(this.rows, at + ROW));
    const { to } = order;
    const chases = typeof to === 'string';
    rows[at + Field.speed] = order.speed ?? movementTraits(record).speed ?? 0;
    rows[at + Field.within] = order.within ?? 0;
    rows[at + Field.rate] = paceOf(state, slot) * timeScaleOf(state, record);
    rows[at + Field.flags] =
      (order.face ? Flag.faces : 0) |
      (falls(record) ? Flag.falls : 0) |
      (chases ? Flag.chases : 0) |
      (chases && order.within !== undefined && characterOf(record.traits) ? Flag.mindsHeight : 0) |
      (order.within === undefined ? Flag.endsOnTouch : 0);
    if (chases) rows[at + QUARRY] = -1;
    else for (let axis = 0; axis < to.length; axis++) rows[at + Field.point + axis] = to[axis]!;
  }
}

export const movementCache = new CachePart((cache) => new MovementCache(cache));
