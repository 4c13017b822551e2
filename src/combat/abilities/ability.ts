import type { Dimensions, Vec } from '../../geometry';
import {
  amount,
  amountOr,
  dictionary,
  flag,
  integerFrom,
  interval,
  json,
  list,
  mustBe,
  name,
  named,
  names,
  nonNegative,
  nullable,
  object,
  oneOf,
  optional,
  parse,
  parseArgument,
  positive,
  refine,
  vector,
  type Fields,
  type Json,
  type Parser,
} from '../../parsers';
import { defineCommand } from '../../streams';
import type { Amount, Clip, CommandOf, EventBase, EventFields, EventOf } from '../../world';
import type { UseValues } from '../actions/action';
import { hook, type Hook, type HookOrActions } from '../definitions';
import { stackCount } from '../values';

/** Whom an ability needs. An ally may be the user itself. */
export type AbilityTarget = 'enemy' | 'ally' | 'any';

/** The `finish` of an ability. One that names its kind of `target` is sure to have one. */
export type AbilityUse<D extends Dimensions, Data, Target> = EventOf<'ability', D, Data> &
  ([Target] extends [AbilityTarget] ? { readonly target: string } : unknown);

/** One period of a channelled ability. */
export type AbilityPeriod<D extends Dimensions, Data, Target> = EventBase<string, D, Data> &
  Omit<EventFields<D>['ability'], 'type' | 'reason'> &
  ([Target] extends [AbilityTarget] ? { readonly target: string } : unknown);

/**
 * Something that an entity does on demand. It pays, and spends a charge, only when it finishes, unless it is
 * channelled. Amounts are read from its user.
 */
export interface AbilityDefinition<
  D extends Dimensions = Dimensions,
  Data = unknown,
  Target extends AbilityTarget | undefined = AbilityTarget | undefined,
> {
  readonly name: string;
  /** Seconds for a charge to come back. They come back one at a time. Default: 0. */
  readonly cooldown?: Amount;
  /** Default: 1. */
  readonly charges?: Amount;
  /** Such as `{ mana: 20 }`. Each comes from its user's pool of that name, or else from that number in its `data`. */
  readonly cost?: Readonly<Record<string, Amount>>;
  /** Seconds from `start` to `finish`, in which its user can use no other. Default: 0. */
  readonly castTime?: Amount;
  /** Makes it a channel: it pays at the start, and calls `onPeriod` at this interval of seconds until it finishes. */
  readonly period?: number;
  /** The living target that it needs. Default: it needs none, and takes any. */
  readonly target?: Target;
  /** The furthest that its target or point may be, by `snapshot.range`, at the start and at the finish. Default: any. */
  readonly range?: Amount;
  /** Whether static solids between it and its target or point stop it. Default: false. */
  readonly lineOfSight?: boolean;
  /** Tags that refuse it, and interrupt its cast. Default: `['stunned', 'silenced']`. */
  readonly blockedBy?: readonly string[];
  /** What else interrupts its cast: losing health, or leaving the spot. Default: neither. */
  readonly interruptOn?: readonly ('damage' | 'move')[];
  /** Plays from the start, and stops if the cast is interrupted. */
  readonly clip?: string | Clip;
  /** As it starts. */
  readonly onStart?: HookOrActions<AbilityUse<D, Data, Target>, D, Data>;
  /** For a channel. The first is one period in, and one that falls on the finish still counts. */
  readonly onPeriod?: HookOrActions<AbilityPeriod<D, Data, Target>, D, Data>;
  /** What it does. */
  readonly onFinish?: HookOrActions<AbilityUse<D, Data, Target>, D, Data>;
}

/** An {@link AbilityDefinition} whose amounts are plain numbers and whose `onFinish` is a function. */
export interface Ability<
  D extends Dimensions = Dimensions,
  Data = unknown,
  Target extends AbilityTarget | undefined = AbilityTarget | undefined,
> extends AbilityDefinition<D, Data, Target> {
  readonly cooldown?: number;
  readonly charges?: number;
  readonly cost?: Readonly<Record<string, number>>;
  readonly castTime?: number;
  readonly range?: number;
  readonly onFinish?: Hook<AbilityUse<D, Data, Target>, D, Data>;
}

export function abilityParser(): Parser<AbilityDefinition> {
  const fields = object<AbilityDefinition>({
    name,
    cooldown: optional(amount),
    charges: optional(amountOr(integerFrom(1))),
    cost: optional(dictionary(amount)),
    castTime: optional(amount),
    target: optional(oneOf('enemy', 'ally', 'any')),
    range: optional(amount),
    lineOfSight: optional(flag),
    blockedBy: optional(names),
    interruptOn: optional(list(oneOf('damage', 'move'))),
    clip: optional(named),
    onFinish: hook(),
    onStart: hook(),
    period: optional(interval),
    onPeriod: hook(),
  });
  return refine(fields, ({ period, onPeriod, castTime }) => {
    if (onPeriod && period === undefined)
      throw mustBe(period, 'a number of seconds, as there is an onPeriod').within('period');
    if (period !== undefined && !castTime)
      throw mustBe(castTime, 'the seconds that the channel lasts, as there is a period').within('castTime');
  });
}

/**
 * Checks an ability and returns a frozen copy, for the rule `abilities` and for `useAbility`.
 * Give `D` and `Data` to have its hook know the world's types.
 *
 * @example
 * const mend = defineAbility({
 *   name: 'mend', target: 'ally', castTime: 1.5, cost: { mana: 20 },
 *   onFinish: ({ entity, target }) => cmd.heal({ source: entity, target, amount: 30 }),
 * });
 */
export function defineAbility<D extends Dimensions = Dimensions, Data = unknown>(
  definition: Ability<NoInfer<D>, NoInfer<Data>, AbilityTarget> & { readonly target: AbilityTarget },
): Ability;
export function defineAbility<D extends Dimensions = Dimensions, Data = unknown>(
  definition: Ability<NoInfer<D>, NoInfer<Data>, undefined>,
): Ability;
export function defineAbility<D extends Dimensions = Dimensions, Data = unknown>(
  definition: AbilityDefinition<NoInfer<D>, NoInfer<Data>, AbilityTarget> & { readonly target: AbilityTarget },
): AbilityDefinition;
export function defineAbility<D extends Dimensions = Dimensions, Data = unknown>(
  definition: AbilityDefinition<NoInfer<D>, NoInfer<Data>, undefined>,
): AbilityDefinition;
/** The compiler reads the last signature when the function is passed on, as in `list.map(defineAbility)`. */
export function defineAbility<D extends Dimensions = Dimensions, Data = unknown>(
  definition: AbilityDefinition<NoInfer<D>, NoInfer<Data>, undefined>,
): Ability;
export function defineAbility(definition: unknown): AbilityDefinition {
  return parse('defineAbility', abilityParser(), definition);
}

/** What an ability is used on. */
export interface Aim {
  /** Default: for an ability that needs an enemy, its user's own `target`. */
  readonly target?: string | null;
  readonly point?: Vec;
}

/** What an ability is used on, and values for this one use. They are on its events too. */
export interface UseAbilityOptions extends Aim, UseValues {
  /** For its hooks and for the game to read. */
  readonly data?: Json;
}

function aimFields(): Fields<UseAbilityOptions> {
  return {
    target: optional(nullable(name)),
    point: optional(vector),
    damage: optional(nonNegative),
    speed: optional(positive),
    pierce: optional(integerFrom(0)),
    stacks: optional(stackCount),
    data: optional(json),
  };
}

const aimParser = /* @__PURE__ */ (() => object(aimFields()))();

export function parseAim(where: string, aim: UseAbilityOptions): UseAbilityOptions {
  return parseArgument(where, 'aim', aimParser, aim);
}

const ADVICE = 'For useAbility and interruptAbility, add abilities([…]) to rules.';

export const request = /* @__PURE__ */ (() =>
  defineCommand('combat/useAbility', { entity: name, ability: name, ...aimFields() }, ADVICE))();
export const interruption = /* @__PURE__ */ defineCommand(
  'combat/interruptAbility',
  { entity: name, reason: name },
  ADVICE,
);

/** The command that uses an ability. Needs the rule `abilities`; on the same tick `ability$` starts or refuses it. */
export function useAbility(
  id: string,
  ability: AbilityDefinition | string,
  aim: UseAbilityOptions = {},
): CommandOf<'emit'> {
  return request({
    entity: parseArgument('useAbility', 'id', name, id),
    ability: parseArgument('useAbility', 'ability', named, ability),
    ...parseAim('useAbility', aim),
  });
}

/** The command that interrupts an entity's cast, if it has one. `reason` is for `ability$`. */
export function interruptAbility(id: string, reason = 'interrupted'): CommandOf<'emit'> {
  return interruption({
    entity: parseArgument('interruptAbility', 'id', name, id),
    reason: parseArgument('interruptAbility', 'reason', name, reason),
  });
}
