/** Whether an ability can be used. The rule and the queries ask the same questions, in the same order. */
import type { Vec } from '../../geometry';
import { finite, getOwn } from '../../parsers';
import { defineTable, ticksFor, type Entity, type Snapshot } from '../../world';
import { numberIn } from '../values';
import { parseAim, type Ability, type Aim } from './ability';

/** One use of an ability. */
export interface Use {
  readonly entity: string;
  readonly ability: string;
  readonly target: string | null;
  readonly point?: Vec;
}

export interface Cast {
  readonly use: Use;
  readonly since: number;
  readonly until: number;
  /** Where its user stood. */
  readonly from: Vec;
}

/** By ability, the tick on which it has all its charges again. */
export type Recharges = Readonly<Record<string, number>>;

/** By entity. The rule drops a row itself on a despawn, since it must first announce the interruption. */
export const casts = /* @__PURE__ */ defineTable<Cast>('combat/casts');
export const recharges = /* @__PURE__ */ defineTable<Recharges>('combat/recharges', { perEntity: true });

export const timerOf = (entity: string): string => `combat/casts/${entity}`;

/** What decides a use, besides the snapshot. A rule's may be ahead of its round's snapshot. */
export interface Means {
  readonly isCasting: boolean;
  readonly recharges: Recharges | undefined;
  /** What it has paid that the snapshot does not show yet. */
  readonly owed?: ReadonlyMap<string, number>;
}

export function useOf(snapshot: Snapshot, entity: string, ability: Ability, { target, point }: Aim): Use {
  const own = target === undefined && ability.target === 'enemy' ? snapshot.get(entity)?.target : undefined;
  return { entity, ability: ability.name, target: target ?? own ?? null, point };
}

/** The ticks until every charge is back, and the ticks that one takes. */
export function rechargeOf(snapshot: Snapshot, row: Recharges = {}, ability: Ability): { left: number; each: number } {
  const left = Math.max(0, (getOwn(row, ability.name) ?? 0) - snapshot.tick);
  return { left, each: ticksFor(ability.cooldown ?? 0, snapshot.tickRate) };
}

function chargesOf(snapshot: Snapshot, row: Recharges | undefined, ability: Ability): number {
  const { left, each } = rechargeOf(snapshot, row, ability);
  return (ability.charges ?? 1) - (left && Math.ceil(left / each));
}

export function blockingTag({ tags }: Entity, { blockedBy = ['stunned', 'silenced'] }: Ability): string | undefined {
  return blockedBy.find((tag) => tags.includes(tag));
}

export function isTargetAmiss(snapshot: Snapshot, { entity, target }: Use, { target: kind }: Ability): boolean {
  if (target === null) return kind !== undefined;
  if (kind === undefined) return !snapshot.has(target);
  if (!snapshot.get(target)?.alive) return true;
  if (kind === 'any') return false;
  return kind === 'enemy' ? !snapshot.isEnemy(entity, target) : !snapshot.isAlly(entity, target);
}

export function refusalOf(snapshot: Snapshot, use: Use, ability: Ability, means: Means): string | undefined {
  const user = snapshot.get(use.entity);
  if (!user?.alive) return user ? 'dead' : 'gone';
  const tag = blockingTag(user, ability);
  if (tag !== undefined) return tag;
  if (chargesOf(snapshot, means.recharges, ability) < 1) return 'cooldown';
  for (const [resource, price] of Object.entries(ability.cost ?? {})) {
    if ((numberIn('abilities', user.data, resource, finite) ?? 0) - (means.owed?.get(resource) ?? 0) < price)
      return 'cost';
  }
  if (isTargetAmiss(snapshot, use, ability)) return 'target';
  const places = [use.target, use.point].filter((place) => place !== null && place !== undefined);
  if (places.some((place) => snapshot.distance(user.id, place) > (ability.range ?? Infinity))) return 'range';
  if (ability.lineOfSight && !places.every((place) => snapshot.lineOfSight(user.id, place))) return 'sight';
  return means.isCasting ? 'casting' : undefined;
}

/** How one ability stands for one entity. */
export interface AbilityStatus {
  /**
   * Why it would be refused in this snapshot, if it would. The first of `'gone'`, `'dead'`, a tag of `blockedBy`,
   * `'cooldown'`, `'cost'`, `'target'`, `'range'`, `'sight'` and `'casting'`.
   */
  readonly refusal: string | undefined;
  readonly charges: number;
  /** Seconds until the next charge is back, or 0 if all are. */
  readonly cooldown: number;
  /** How far its cast has got, from 0 to 1, if it is being cast. */
  readonly progress: number | undefined;
}

/** What a button, a cast bar or an AI needs to know of an ability. */
export function abilityStatus(snapshot: Snapshot, id: string, ability: Ability, aim: Aim = {}): AbilityStatus {
  const use = useOf(snapshot, id, ability, parseAim('abilityStatus', aim));
  const [cast, row] = [snapshot.row(casts, id), snapshot.row(recharges, id)];
  const { left, each } = rechargeOf(snapshot, row, ability);
  return {
    refusal: refusalOf(snapshot, use, ability, { isCasting: !!cast, recharges: row }),
    charges: chargesOf(snapshot, row, ability),
    cooldown: (left && (left % each || each)) / snapshot.tickRate,
    progress: cast?.use.ability === ability.name ? (snapshot.tick - cast.since) / (cast.until - cast.since) : undefined,
  };
}
