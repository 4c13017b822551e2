/** Who is on whose side, and so who may hurt whom. */
import { flag, list, mustBe, name, names, optional, refine, type Parser } from '../../../check';
import { Hook, inPlainView, savedValue, State, TickContext, traitsOf, WorldValue } from '../../kernel';
import type { CommandIn, EntityRecord, Feature, FeatureTypes } from '../../kernel';
import { compareText } from '../../store';
import { isHurtable } from '../health';

export interface FactionTypes extends FeatureTypes {
  definition: {
    /** Without one, it is everybody's enemy. */
    readonly faction?: string;
  };
  traits: { readonly faction: string | undefined };
  commands: {
    setAlliance: { readonly a: string; readonly b: string; readonly allied: boolean };
    setFriendlyFire: { readonly enabled: boolean };
  };
  cmd: {
    /** Makes two factions allies, or enemies again. */
    setAlliance: (a: string, b: string, allied: boolean) => Made<'setAlliance'>;

    /** Lets hitboxes and hitscans hit allies. An ally still never becomes a target. */
    setFriendlyFire: (enabled: boolean) => Made<'setFriendlyFire'>;
  };
}

type Made<Type extends keyof FactionTypes['commands']> = CommandIn<FactionTypes['commands'], Type>;

/** Sorted pairs of allied factions, each sorted. */
type Alliances = readonly (readonly [string, string])[];

const alliances = new WorldValue<Alliances>([]);
const friendlyFire = new WorldValue(false);

/** Friends may have become enemies, or enemies friends. `wereAllies` tells how two entities stood before. */
export const sidesChanged = new Hook<
  [context: TickContext, wereAllies: (a: EntityRecord, b: EntityRecord) => boolean]
>();

export const factionOf = (record: EntityRecord): string | undefined => traitsOf<FactionTypes['traits']>(record).faction;

/** Stands in for an attacker that is not an entity. It has a side, and nothing else. */
export const memberOf = (faction: string | undefined): EntityRecord => ({ birth: 0, traits: { faction } }) as never;

function areAlliesUnder(pairs: Alliances, a: EntityRecord, b: EntityRecord): boolean {
  if (a.birth === b.birth) return true;
  const ours = factionOf(a);
  const theirs = factionOf(b);
  if (ours === undefined || theirs === undefined) return false;
  if (ours === theirs) return true;
  for (const pair of pairs) if (pair.includes(ours) && pair.includes(theirs)) return true;
  return false;
}

/** Whether two entities are one, share a faction or belong to allied factions. */
export function areAllies(state: State, a: EntityRecord, b: EntityRecord): boolean {
  return areAlliesUnder(alliances.get(state), a, b);
}

/** An enemy is anything alive, with health, that is not an ally. */
export function isEnemy(state: State, of: EntityRecord, other: EntityRecord): boolean {
  return !areAllies(state, of, other) && isHurtable(state, other);
}

/** Whether an attack passes a target by: an ally, or with friendly fire only the attacker. */
export function isSpared(state: State, attacker: EntityRecord | undefined, target: EntityRecord): boolean {
  return !!attacker && (friendlyFire.get(state) ? attacker.birth === target.birth : areAllies(state, attacker, target));
}

function setAlliance(state: State, a: string, b: string, allied: boolean): void {
  const pair: [string, string] = a < b ? [a, b] : [b, a];
  const pairs = alliances.get(state).filter(([first, second]) => first !== pair[0] || second !== pair[1]);
  if (allied) pairs.push(pair);
  pairs.sort((x, y) => compareText(x[0], y[0]) || compareText(x[1], y[1]));
  alliances.set(state, pairs);
}

/** Gives a new world its groups of allied factions. */
export function setUpSides(state: State, groups: readonly (readonly string[])[], isFireFriendly: boolean): void {
  for (const group of groups) for (const a of group) for (const b of group) if (a < b) setAlliance(state, a, b, true);
  friendlyFire.set(state, isFireFriendly);
}

const pair = refine(names, (factions) => {
  if (factions.length !== 2 || factions[0]! > factions[1]!) throw mustBe(factions, 'two factions, in order');
}) as Parser<readonly [string, string]>;

const state = { alliances, friendlyFire };

export const factions = {
  fields: { faction: optional(name) },
  traits: { faction: ({ faction }) => faction },
  state,
  saved: {
    alliances: inPlainView(savedValue(alliances, list(pair))),
    friendlyFire: inPlainView(savedValue(friendlyFire, flag)),
  },
  commands: {
    setAlliance: {
      fields: { a: name, b: name, allied: flag },
      apply(context, { a, b, allied }) {
        const before = alliances.get(context.state);
        setAlliance(context.state, a, b, allied);
        context.raise(sidesChanged, context, (of, other) => areAlliesUnder(before, of, other));
      },
    },
    setFriendlyFire: { fields: { enabled: flag }, apply: ({ state }, { enabled }) => friendlyFire.set(state, enabled) },
  },
  cmd: (make) => ({
    setAlliance: (a, b, allied) => make('setAlliance', { a, b, allied }),
    setFriendlyFire: (enabled) => make('setFriendlyFire', { enabled }),
  }),
} satisfies Feature<FactionTypes, typeof state>;
