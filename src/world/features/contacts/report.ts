/** Which solids touch, from tick to tick. A pair is kept by its `a`: the one that is not static, or has the lower id. */
import { withCapacity } from '../../../geometry/buffers';
import { Pose } from '../../../geometry/pose';
import { Contact, separation } from '../../../geometry/queries/contact';
import { readVec } from '../../../geometry/vector';
import { CachePart, colliderOfBody, ListPerEntity, QueryCache, State, TickContext, type EventIn } from '../../kernel';
import type { ExitReason } from '../../model';
import type { PhysicsContact } from '../../physics/physics';
import { compareText, EMPTY, trimmed } from '../../store';
import type { ContactTypes } from './types';

type ContactEvent = EventIn<ContactTypes['events']>;

/** The solids that each entity touches, of the pairs in which it is `a`. */
export const touching = new ListPerEntity<number>();

export const contactCache = new CachePart((cache) => ({
  owners: cache.entitiesWith(touching),
  links: cache.link(touching, 8, (slots) => slots),
  /** For each pair of the move in progress: `a`, `b`, and where the previous one with that `a` is, or 0. */
  reported: new Int32Array(0),
  /** By slot, where in `reported` its last pair is, or 0. */
  lastOf: new Int32Array(0),
}));

const PAIR = 3;

const poseA = new Pose();
const poseB = new Pose();
const contact = new Contact();

/** The end of a contact, with the point and the normal where the two are now nearest. */
export function contactEnd(state: State, a: number, b: number, reason: ExitReason): ContactEvent {
  const { constants } = state;
  const { dimensions } = constants.space;
  const [first, second] = [state.at(a), state.at(b)];
  poseA.moveTo(state.position.get(a), 0, dimensions);
  poseB.moveTo(state.position.get(b), 0, dimensions);
  separation(colliderOfBody(first.traits, constants), poseA, colliderOfBody(second.traits, constants), poseB, contact);
  const point = readVec(contact.point, 0, dimensions);
  const normal = readVec(contact.normal, 0, dimensions);
  return { kind: 'collisionEnd', tick: state.head.tick, a: first.id, b: second.id, point, normal, depth: 0, reason };
}

/** The contacts of one tick. */
export class ContactReport {
  /** Where the last pair is in `reported`. */
  #last = 0;
  /** For each pair that has begun: `a`, `b`, the depth, the point and the normal. */
  readonly #begun: number[] = [];
  readonly #ended: number[] = [];
  readonly #own: ReturnType<typeof contactCache.create>;

  /** @param areOrdered - Whether each pair will be reported as `a` and then `b`, which spares reading their ids. */
  constructor(
    private readonly cache: QueryCache,
    private readonly areOrdered = false,
  ) {
    const own = (this.#own = contactCache.of(cache));
    own.lastOf = withCapacity(own.lastOf, cache.ids.length);
    // A step that threw has left its pairs behind.
    if (own.reported[0]) own.lastOf.fill(0);
  }

  touch(first: number, second: number, { point, normal, distance }: PhysicsContact): void {
    const { ids, movers, dimensions } = this.cache;
    const own = this.#own;
    const swaps = !this.areOrdered && (!movers.has(first) || (movers.has(second) && ids[second]! < ids[first]!));
    const a = swaps ? second : first;
    const b = swaps ? first : second;
    const at = (this.#last += PAIR);
    if (at + PAIR > own.reported.length) own.reported = withCapacity(own.reported, at + PAIR);
    const { reported, lastOf, links } = own;
    reported[0] = 1;
    reported[at] = a;
    reported[at + 1] = b;
    reported[at + 2] = lastOf[a]!;
    lastOf[a] = at;
    if (links.lists.has(a, b)) return;
    this.#begun.push(a, b, Math.max(0, -distance));
    for (let axis = 0; axis < dimensions; axis++) this.#begun.push(point[axis]!);
    for (let axis = 0; axis < dimensions; axis++) this.#begun.push(swaps ? -normal[axis]! : normal[axis]!);
  }

  /** Writes the lists that have changed, and makes the events part of `tick$`. */
  commit(context: TickContext): void {
    const { state } = context;
    const { reported, lastOf, links, owners } = this.#own;
    for (const a of owners.slots) if (lastOf[a] === 0) this.#replace(state, a, EMPTY);
    for (let first = PAIR; first <= this.#last; first += PAIR) {
      if (reported[first + 2] !== 0) continue;
      const a = reported[first]!;
      let unmatched = links.lists.sizeOf(a);
      for (let at = lastOf[a]!; at !== 0 && unmatched >= 0; at = reported[at + 2]!)
        unmatched = links.lists.has(a, reported[at + 1]!) ? unmatched - 1 : -1;
      if (unmatched !== 0) {
        const current: number[] = [];
        for (let at = lastOf[a]!; at !== 0; at = reported[at + 2]!) current.push(reported[at + 1]!);
        this.#replace(state, a, current);
      }
      lastOf[a] = 0;
    }
    reported.fill(0, 0, 1);
    context.batchLazily(['collisionEnd', 'collision'], (after) => this.#events(after));
  }

  #replace(state: State, a: number, current: readonly number[]): void {
    const previous = touching.get(state, a);
    const ended = previous.filter((b) => !current.includes(b));
    for (const b of ended) this.#ended.push(a, b);
    if (ended.length > 0 || current.length !== previous.length) touching.set(state, a, trimmed(current));
  }

  /** The ends, then the beginnings, each by `a` and `b`. `state` is the one in which the bodies have just moved. */
  #events(state: State): ContactEvent[] {
    const { dimensions } = state.constants.space;
    const inOrder = (list: number[], stride: number): number[] => {
      const compare = (i: number, j: number): number => compareText(state.at(list[i]!).id, state.at(list[j]!).id);
      const places = Array.from({ length: list.length / stride }, (_, i) => i * stride);
      return places.sort((i, j) => compare(i, j) || compare(i + 1, j + 1));
    };
    const [ended, begun] = [this.#ended, this.#begun];
    return [
      ...inOrder(ended, 2).map((at) => contactEnd(state, ended[at]!, ended[at + 1]!, 'left')),
      ...inOrder(begun, 3 + 2 * dimensions).map((at): ContactEvent => ({
        kind: 'collision',
        tick: state.head.tick,
        a: state.at(begun[at]!).id,
        b: state.at(begun[at + 1]!).id,
        point: readVec(begun, at + 3, dimensions),
        normal: readVec(begun, at + 3 + dimensions, dimensions),
        depth: begun[at + 2]!,
      })),
    ];
  }
}
