/** Whether an ability can be used. The rule and the queries ask the same questions, in the same order. */
import type { Vec } from '../../geometry';
import { defineTable, type Entity, type Snapshot } from '../../world';
import { canPay } from '../costs';
import { parseAim, type AbilityDefinition, type Aim, type UseAbilityOptions } from './ability';
import { chargesOf, recharges, type Recharges } from './charges';

/** One use of an ability. */
export interface Use extends UseAbilityOptions {
  readonly entity: string;
  readonly ability: string;
  readonly target: string | null;
}

export interface Cast {
  readonly use: Use;
  readonly since: number;
  readonly until: number;
  /** Where its user stood. */
  readonly from: Vec;
  /** For a channel, how many periods have passed. */
  readonly periods?: number;
}

/** By entity. The rule drops a row itself on a despawn, since it must first announce the interruption. */
export const casts = /* @__PURE__ */ defineTable<Cast>('combat/casts');

export const timerOf = (entity: string): string => `combat/casts/${entity}`;

/** What decides a use, besides the snapshot. A rule's may be ahead of its round's snapshot. */
export interface Means {
  readonly isCasting: boolean;
  readonly recharges: Recharges | undefined;
  /** Whether the payments of the round in progress count. */
  readonly isRule: boolean;
}

export function useOf(snapshot: Snapshot, entity: string, ability: AbilityDefinition, aim: UseAbilityOptions): Use {
  const { target, point, damage, speed, pierce, stacks, data } = aim;
  const own = target === undefined && ability.target === 'enemy' ? snapshot.get(entity)?.target : undefined;
  return { entity, ability: ability.name, target: target ?? own ?? null, point, damage, speed, pierce, stacks, data };
}

export function blockingTag(
  { tags }: Entity,
  { blockedBy = ['stunned', 'silenced'] }: AbilityDefinition,
): string | undefined {
  return blockedBy.find((tag) => tags.includes(tag));
}

export function isTargetAmiss(
  snapshot: Snapshot,
  { entity, target }: Use,
  { target: kind }: AbilityDefinition,
): boolean {
  if (target === null) return kind !== undefined;
  if (kind === undefined) return !snapshot.has(target);
  if (!snapshot.get(target)?.alive) return true;
  if (kind === 'any') return false;
  return kind === 'enemy' ? !snapshot.isEnemy(entity, target) : !snapshot.isAlly(entity, target);
}

/** What is wrong with where a use is aimed, if anything. */
function aimRefusal(snapshot: Snapshot, use: Use, ability: AbilityDefinition): string | undefined {
  if (isTargetAmiss(snapshot, use, ability)) return 'target';
  const places = [use.target, use.point].filter((place) => place !== null && place !== undefined);
  const range = ability.range === undefined ? Infinity : snapshot.amount(use.entity, ability.range);
  if (places.some((place) => snapshot.range(use.entity, place) > range)) return 'range';
  return ability.lineOfSight && !places.every((place) => snapshot.lineOfSight(use.entity, place)) ? 'sight' : undefined;
}

/** Without `means`, it is for a channel, which has already paid. */
export function refusalOf(snapshot: Snapshot, use: Use, ability: AbilityDefinition, means?: Means): string | undefined {
  const user = snapshot.get(use.entity);
  if (!user?.alive) return user ? 'dead' : 'gone';
  const tag = blockingTag(user, ability);
  if (tag !== undefined) return tag;
  if (means && chargesOf(snapshot, user.id, means.recharges, ability).charges < 1) return 'cooldown';
  if (means && !canPay('abilities', snapshot, user.id, ability.cost, means.isRule)) return 'cost';
  return aimRefusal(snapshot, use, ability) ?? (means?.isCasting ? 'casting' : undefined);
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
export function abilityStatus(
  snapshot: Snapshot,
  id: string,
  ability: AbilityDefinition,
  aim: Aim = {},
): AbilityStatus {
  const use = useOf(snapshot, id, ability, parseAim('abilityStatus', aim));
  const [cast, row] = [snapshot.row(casts, id), snapshot.row(recharges, id)];
  const { charges, wait } = chargesOf(snapshot, id, row, ability);
  return snapshot.stable(`status of ${JSON.stringify([id, ability.name, use.target, use.point])}`, {
    refusal: refusalOf(snapshot, use, ability, { isCasting: !!cast, recharges: row, isRule: false }),
    charges,
    cooldown: wait / snapshot.tickRate,
    progress: cast?.use.ability === ability.name ? (snapshot.tick - cast.since) / (cast.until - cast.since) : undefined,
  });
}
