/**
 * Hitboxes that meet each other. A clash stops the swing of lower priority, or both if they are equal, from that instant
 * of the tick. Clashes at one instant are all judged before any of them stops a swing.
 */
import { Contact } from '../../../geometry/queries/contact';
import { readVec, type Vec } from '../../../geometry/vector';
import type { TickContext } from '../../kernel';
import { attackOf } from '../../model';
import { compareText, EMPTY } from '../../store';
import { isSpared } from '../factions';
import { firstContact } from '../hits';
import type { HitCandidate } from './candidates';
import { coverOf } from './cover';
import { hitboxOwners, hitRecords, isStopped, openHitboxes, stoppedSwings } from './state';
import { HitboxSweep, type MovedWorld } from './sweep';
import type { ClashingHitbox, HitboxTypes } from './types';

interface Meeting {
  /** By their owners' ids. */
  readonly sides: readonly [HitboxSweep, HitboxSweep];
  readonly at: number;
  readonly point: Vec;
}

const contact = new Contact();

function meetingOf({ cache, state }: MovedWorld, one: HitboxSweep, other: HitboxSweep): Meeting | undefined {
  const { ids, records, dimensions } = cache;
  for (let axis = 1; axis < dimensions; axis++) {
    if (one.min[axis]! > other.max[axis]! || other.min[axis]! > one.max[axis]!) return undefined;
  }
  if (one.hitbox.source === other.hitbox.source || isSpared(state, records[one.slot], records[other.slot]!)) return;
  const [a, b] = ids[one.slot]! < ids[other.slot]! ? [one, other] : [other, one];
  const isClear = (at: number): boolean =>
    !coverOf(cache, a, b.slot, contact.point, at) && !coverOf(cache, b, a.slot, contact.point, at);
  const at = firstContact(cache, a, b, contact, isClear);
  if (at === Infinity || !isClear(at)) return undefined;
  return { sides: [a, b], at, point: readVec(contact.point, 0, dimensions) };
}

/** Every pair of clashing hitboxes that touch on this tick, soonest first. They are found by sorting along x. */
function meetingsIn(world: MovedWorld): Meeting[] {
  const { cache, state } = world;
  const sweeps: HitboxSweep[] = [];
  for (const slot of hitboxOwners.of(cache).clashers.slots) {
    for (const hitbox of openHitboxes.get(state, slot)) {
      if (!hitbox.definition.clashes || isStopped(state, slot, hitbox)) continue;
      const sweep = new HitboxSweep();
      if (sweep.follow(world, slot, hitbox)) sweeps.push(sweep);
    }
  }
  sweeps.sort((a, b) => a.min[0]! - b.min[0]!);
  const meetings: Meeting[] = [];
  sweeps.forEach((one, i) => {
    for (let j = i + 1; j < sweeps.length && sweeps[j]!.min[0]! <= one.max[0]!; j++) {
      const meeting = meetingOf(world, one, sweeps[j]!);
      if (meeting) meetings.push(meeting);
    }
  });
  const bySide = (a: HitboxSweep, b: HitboxSweep): number =>
    compareText(cache.ids[a.slot]!, cache.ids[b.slot]!) ||
    priorityOf(b) - priorityOf(a) ||
    compareText(a.hitbox.id, b.hitbox.id);
  return meetings.sort((a, b) => a.at - b.at || bySide(a.sides[0], b.sides[0]) || bySide(a.sides[1], b.sides[1]));
}

const priorityOf = ({ hitbox }: HitboxSweep): number => hitbox.definition.priority ?? 0;
const keyOf = (slot: number, swing: string): string => `${slot}/${swing}`;

function sideOf(owner: string, { hitbox: { id, source, definition } }: HitboxSweep): ClashingHitbox {
  return Object.freeze({ owner, source, hitbox: id, name: definition.name, attack: attackOf(definition, 1) });
}

/** Announces this tick's clashes, and takes from `byOwner` the hits that they come before. */
export function settleClashes(
  context: TickContext,
  world: MovedWorld,
  byOwner: Map<number, readonly HitCandidate[]>,
): void {
  const { state, tick } = context;
  const stoppedAt = new Map<string, number>();
  const announced = new Set<string>();
  const isOver = ({ slot, hitbox: { swing, maxTargets = Infinity } }: HitboxSweep, at: number): boolean => {
    const earlier = (byOwner.get(slot) ?? EMPTY).filter((candidate) => candidate.at < at);
    const struck = [...hitRecords.get(state, slot), ...earlier].filter((hit) => hit.swing === swing);
    return (
      (stoppedAt.get(keyOf(slot, swing)) ?? at) < at || new Set(struck.map((hit) => hit.target)).size >= maxTargets
    );
  };
  for (const { sides, at, point } of meetingsIn(world)) {
    const pair = JSON.stringify(sides.map(({ slot, hitbox }) => keyOf(slot, hitbox.swing)));
    if (announced.has(pair) || sides.some((side) => isOver(side, at))) continue;
    announced.add(pair);
    const [a, b] = [state.at(sides[0].slot).id, state.at(sides[1].slot).id];
    const lead = priorityOf(sides[0]) - priorityOf(sides[1]);
    const winner = lead === 0 ? null : lead > 0 ? a : b;
    const hitboxes = Object.freeze([sideOf(a, sides[0]), sideOf(b, sides[1])] as const);
    context.emit<HitboxTypes['events']>({ kind: 'hitboxClash', tick, a, b, point, winner, hitboxes });
    for (const { slot, hitbox } of sides) {
      const { swing } = hitbox;
      if (state.at(slot).id === winner || stoppedAt.has(keyOf(slot, swing))) continue;
      stoppedAt.set(keyOf(slot, swing), at);
      stoppedSwings.set(state, slot, [...stoppedSwings.get(state, slot), swing]);
      const hits = byOwner.get(slot)?.filter((candidate) => candidate.swing !== swing || candidate.at < at);
      if (hits) byOwner.set(slot, hits);
    }
  }
}
