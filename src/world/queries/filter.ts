import { flag, name, names, optional, type Fields } from '../../check';
import { isDead, type EntityRecord } from '../record';
import { isEnemy } from '../relations';
import type { BodyIndex } from '../scene/body-index';
import type { Scene } from '../scene/scene';
import type { State } from '../state';
import { tagsOf } from './entity';

/** Narrows a list of entities. Every condition given must hold. */
export interface EntityFilter {
  /** Only entities on these layers. */
  readonly mask?: readonly string[];
  /** Not these ids. */
  readonly exclude?: readonly string[];
  /** Only entities that have one of these tags. */
  readonly tags?: readonly string[];
  readonly faction?: string;
  /** Only the living enemies of this entity. */
  readonly enemyOf?: string;
}

/** Narrows a spatial query. */
export interface SpaceFilter extends EntityFilter {
  /** Whether triggers count. Default: false. */
  readonly triggers?: boolean;
  /** Whether the dead count. Default: false. */
  readonly dead?: boolean;
}

export const entityFilterFields: Fields<EntityFilter> = {
  mask: optional(names),
  exclude: optional(names),
  tags: optional(names),
  faction: optional(name),
  enemyOf: optional(name),
};

export const spaceFilterFields: Fields<SpaceFilter> = {
  ...entityFilterFields,
  triggers: optional(flag),
  dead: optional(flag),
};

export function hasAnyTag(state: State, record: EntityRecord, wanted: readonly string[]): boolean {
  const tags = tagsOf(state, record);
  for (let i = 0; i < tags.length; i++) if (wanted.includes(tags[i]!)) return true;
  return false;
}

export function matches(state: State, record: EntityRecord, filter: EntityFilter): boolean {
  const { mask, exclude, tags, faction, enemyOf } = filter;
  if (mask && !mask.includes(record.traits.layer)) return false;
  if (exclude?.includes(record.id)) return false;
  if (faction !== undefined && record.traits.faction !== faction) return false;
  if (tags && !hasAnyTag(state, record, tags)) return false;
  if (enemyOf === undefined) return true;
  const of = state.find(enemyOf);
  return of !== undefined && isEnemy(state.head.relations, of, record);
}

/** Whether {@link matches} holds for every entity. */
export function admitsAll({ mask, exclude, tags, faction, enemyOf }: EntityFilter): boolean {
  return (mask ?? exclude ?? tags ?? faction ?? enemyOf) === undefined;
}

export function counts(state: State, record: EntityRecord, filter: SpaceFilter): boolean {
  return (filter.dead === true || !isDead(record)) && matches(state, record, filter);
}

/** The indexes that a query must search. */
export function indexesFor(scene: Scene, triggers: boolean | undefined): BodyIndex[] {
  return triggers ? [scene.statics, scene.actors, scene.triggers] : [scene.statics, scene.actors];
}
