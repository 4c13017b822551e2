/** Where one solid touches others, from their shapes alone. */
import { addScaled, dot, scratch, TOUCH } from '../../geometry/arithmetic';
import { Pose } from '../../geometry/pose';
import { Contact, gapAlong, separation } from '../../geometry/queries/contact';
import type { Collider } from '../../geometry/shapes';
import { partsNear } from '../../geometry/shapes/body';
import { readVec, type Dimensions, type Vec } from '../../geometry/vector';
import { touching } from '../features/contacts';
import { maskOf } from '../features/modifiers';
import type { EntityRecord, QueryCache, State } from '../kernel';
import { isOneWay } from '../model';

/** A place where a solid touches another. */
export interface SolidContact<D extends Dimensions = Dimensions> {
  /** The other solid. */
  readonly entity: string;
  readonly point: Vec<D>;
  /** A unit vector from the other solid to this one. */
  readonly normal: Vec<D>;
}

/** A gap of this share of a body's thickness is a touch. A character may rest that near to a wall. */
const NEAR = 4e-5;
const ALIKE = 1 - 1e-9;

function doMeet(state: State, a: EntityRecord, b: EntityRecord): boolean {
  const isStatic = ({ traits }: EntityRecord): boolean => traits.body === 'static';
  const admits = (one: EntityRecord, other: EntityRecord): boolean =>
    !!one.traits.shape &&
    !one.traits.trigger &&
    (one.alive || (isStatic(other) && !isStatic(one))) &&
    maskOf(state, one)?.includes(other.traits.layer) !== false;
  if (a === b || (isStatic(a) && isStatic(b)) || !admits(a, b) || !admits(b, a)) return false;
  // Only the move knows whether a ledge was met from above.
  const holds = (one: EntityRecord, other: EntityRecord): boolean => touching.get(state, one.slot).includes(other.slot);
  return !(isOneWay(a.traits) || isOneWay(b.traits)) || holds(a, b) || holds(b, a);
}

/** Sorted by id, with one contact for each way in which the other solid faces this one. */
export function solidContacts(cache: QueryCache, state: State, record: EntityRecord): SolidContact[] {
  const { dimensions, colliders, records } = cache;
  const collider = colliders[record.slot]!;
  const pose = cache.poseOf(record.slot, new Pose());
  const near = Math.max(NEAR * Math.min(collider.thickness, collider.reach), 4 * TOUCH);
  const [min, max, low, high] = [scratch(), scratch(), scratch(), scratch()];
  for (let i = 0; i < dimensions; i++) {
    min[i] = pose.position[i]! + collider.min[i]! - near;
    max[i] = pose.position[i]! + collider.max[i]! + near;
  }
  const others = cache.indexes(false).flatMap((index) => {
    const count = index.near(min, max);
    return [...index.found.subarray(0, count)].filter((slot) => doMeet(state, record, records[slot]!));
  });
  const found: { slot: number; own: Collider; part: Collider; at: Pose; contact: Contact }[] = [];
  for (const slot of cache.sort(others)) {
    const at = cache.poseOf(slot, new Pose());
    addScaled(low, min, at.position, -1, dimensions);
    addScaled(high, max, at.position, -1, dimensions);
    for (const part of partsNear(colliders[slot]!, low, high, [])) {
      for (const own of collider.parts) {
        const contact = new Contact();
        if (separation(part, at, own, pose, contact) <= near) found.push({ slot, own, part, at, contact });
      }
    }
  }
  // At a seam a tile has many normals. It takes the one that suits the most of its neighbours too.
  const suits = ({ own, part, at, contact }: (typeof found)[number], { normal }: Contact): boolean =>
    !own.triangles && gapAlong(part, at, own, pose, normal) >= contact.distance - near;
  const byVotes = found
    .map(({ contact }) => ({ contact, votes: found.filter((one) => suits(one, contact)).length }))
    .sort((a, b) => b.votes - a.votes);
  const contacts: SolidContact[] = [];
  for (const one of found) {
    const { normal } = byVotes.find(({ contact }) => suits(one, contact))?.contact ?? one.contact;
    const entity = cache.ids[one.slot]!;
    if (contacts.some((known) => known.entity === entity && dot(known.normal, normal, dimensions) > ALIKE)) continue;
    contacts.push({ entity, point: readVec(one.contact.point, 0, dimensions), normal: readVec(normal, 0, dimensions) });
  }
  return contacts;
}
