import { doubles, withRoom } from '../../geometry/buffers';
import { falls, paceOf, timeScaleOf, type EntityRecord } from '../record';
import { Roster } from './roster';
import type { Scene } from './scene';

/** The places in a row. `rate` is what the entity's modifiers and time scale make of its speed. */
export const Field = { speed: 0, within: 1, rate: 2, flags: 3, point: 4 } as const;
export const Flag = { faces: 1, falls: 2, chases: 4 } as const;
export const ROW = 8;

/** In place of a point, a chase has the slot in which its quarry was last found, and then that entity's birth. */
const QUARRY = Field.point;

/** Everybody's standing `moveTo`, laid out flat for the loop that steers them. */
export class Orders {
  readonly members = new Roster();
  rows = doubles(0);

  constructor(private readonly scene: Pick<Scene, 'records' | 'births' | 'slotOf'>) {}

  set(slot: number, record: EntityRecord | undefined): void {
    const order = record?.order;
    this.members.toggle(slot, order !== undefined);
    if (!order) return;
    const at = slot * ROW;
    const rows = (this.rows = withRoom(this.rows, at + ROW));
    const { to } = order;
    const chases = typeof to === 'string';
    rows[at + Field.speed] = order.speed ?? record.traits.speed ?? 0;
    rows[at + Field.within] = order.within;
    rows[at + Field.rate] = paceOf(record) * timeScaleOf(record);
    rows[at + Field.flags] =
      (order.face ? Flag.faces : 0) | (falls(record) ? Flag.falls : 0) | (chases ? Flag.chases : 0);
    if (chases) rows[at + QUARRY] = -1;
    else for (let axis = 0; axis < to.length; axis++) rows[at + Field.point + axis] = to[axis]!;
  }

  /** The slot of the entity that is being chased, or −1 if it has gone. */
  quarryOf(slot: number): number {
    const { rows, scene } = this;
    const at = slot * ROW + QUARRY;
    const last = rows[at]! | 0;
    if (last >= 0 && scene.births[last] === rows[at + 1]) return last;
    const found = (rows[at] = scene.slotOf(scene.records[slot]!.order!.to as string) ?? -1);
    if (found >= 0) rows[at + 1] = scene.births[found]!;
    return found;
  }
}
