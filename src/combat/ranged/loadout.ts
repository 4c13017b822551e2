/** What a launch settles for good: the shot's own values, and the stats that its hooks will need. */
import type { Json } from '../../parsers';
import type { Snapshot } from '../../world';
import { keepStats, readAmount, type KeptStats } from '../actions/kept-stats';
import type { LaunchValues, ProjectileDefinition } from './projectile';

const DEFAULT_LIFETIME = 5;

const AMOUNTS = ['damage', 'speed', 'pierce', 'lifetime'] as const;

type Values = { [Field in (typeof AMOUNTS)[number]]?: number } & { data?: Json };

/** It is stored with the shot. Both are absent for a plain launch of a definition with plain numbers. */
export interface Loadout {
  readonly values?: Readonly<Values>;
  readonly stats?: KeptStats;
}

/** A definition with the values of one launch, so that all its amounts are numbers. */
export type Loaded = Omit<ProjectileDefinition, keyof Values> & Readonly<Values> & { readonly speed: number };

export function loaded(definition: ProjectileDefinition, { values }: Loadout): Loaded {
  const shot = values ? { ...definition, ...values } : definition;
  // Content that changed in mid-flight may have an amount that the launch knew nothing of.
  for (const field of AMOUNTS) if (typeof shot[field] === 'object') return withBareAmounts(shot);
  return shot as Loaded;
}

/** With each stat taken as 0. */
function withBareAmounts(shot: ProjectileDefinition): Loaded {
  const bare: Values = {};
  for (const field of AMOUNTS) {
    const amount = shot[field];
    if (typeof amount === 'object') bare[field] = Math.max(0, Math.floor(amount.plus ?? 0));
  }
  return { ...shot, ...bare } as Loaded;
}

export function lifetimeOf({ lifetime = DEFAULT_LIFETIME }: Loaded): number {
  return lifetime;
}

/** For each name, the parts of the definitions that are read after its launch: its hooks, and all that those launch. */
export function laterParts(definitions: readonly ProjectileDefinition[]): ReadonlyMap<string, object> {
  const byName = new Map(definitions.map((definition) => [definition.name, definition]));
  const hooksOf = ({ onHit, onEnd }: ProjectileDefinition): object[] =>
    [onHit, onEnd].flatMap((hook) => (typeof hook === 'object' ? hook : []));
  const partsOf = (first: ProjectileDefinition): object => {
    const parts = new Set(hooksOf(first));
    for (const part of parts) {
      const child = 'launch' in part && byName.get(part.launch as string);
      if (child) for (const next of [child, ...hooksOf(child)]) parts.add(next);
    }
    return [...parts];
  };
  return new Map(definitions.map((definition) => [definition.name, partsOf(definition)]));
}

/** @param inherited - The stats kept by the shot whose hit or end led to this launch. */
export function loadoutOf(
  snapshot: Snapshot,
  definition: ProjectileDefinition,
  request: LaunchValues & { readonly source: string },
  later: object,
  inherited: KeptStats | undefined,
): Loadout {
  const { source, data } = request;
  let values: Values | undefined = data === undefined ? undefined : { data };
  for (const field of AMOUNTS) {
    const amount = request[field] ?? definition[field];
    if (request[field] === undefined && typeof amount !== 'object') continue;
    const value = readAmount(snapshot, source, amount!, inherited);
    (values ??= {})[field] = field === 'pierce' ? Math.floor(value) : value;
  }
  const own = keepStats(snapshot, source, later);
  return { values, stats: own && inherited ? { ...own, ...inherited } : own };
}
