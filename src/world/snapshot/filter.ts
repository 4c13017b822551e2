import { flag, name, names, object, optional, type Fields } from '../../check';
import { factionOf, isEnemy } from '../features/factions';
import { hasAnyTag } from '../features/tags';
import { State, type EntityRecord } from '../kernel';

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

export const sightOptions = object<Pick<EntityFilter, 'mask'>>({ mask: entityFilterFields.mask });

export function matches(state: State, record: EntityRecord, filter: EntityFilter): boolean {
  const { mask, exclude, tags, faction, enemyOf } = filter;
  if (mask && !mask.includes(record.traits.layer)) return false;
  if (exclude?.includes(record.id)) return false;
  if (faction !== undefined && factionOf(record) !== faction) return false;
  if (tags && !hasAnyTag(state, record, tags)) return false;
  if (enemyOf === undefined) return true;
  const of = state.find(enemyOf);
  return of !== undefined && isEnemy(state, of, record);
}

/** Whether {@link matches} holds for every entity. */
export function admitsAll({ mask, exclude, tags, faction, enemyOf }: EntityFilter): boolean {
  return (mask ?? exclude ?? tags ?? faction ?? enemyOf) === undefined;
}

export function counts(state: State, record: EntityRecord, filter: SpaceFilter): boolean {
  return (filter.dead === true || record.alive) && matches(state, record, filter);
}
