import type { Dimensions } from '../../geometry';
import {
  integerFrom,
  interval,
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
  type Fields,
  type Parser,
} from '../../parsers';
import { defineCommand } from '../../streams';
import type { CommandOf, DamageEvent, EventOf } from '../../world';
import { hook, type Hook } from '../definitions';

/** Something that lasts on an entity. Each multiplier applies once for each stack. */
export interface Effect<D extends Dimensions = Dimensions, Data = unknown> {
  readonly name: string;
  /** Seconds. Default: until it is dispelled, or its entity dies. */
  readonly duration?: number;
  /** Seconds between calls of `onPeriod`. The first is one period in, and one that falls on the end still counts. */
  readonly period?: number;
  /**
   * What applying it again does. `'refresh'` (the default) restarts the duration, and `'add'` also adds a stack; both
   * keep the beat of the periods. `'independent'` starts another with its own clock.
   */
  readonly stacking?: 'refresh' | 'add' | 'independent';
  /** The cap. At it, `'add'` only refreshes and `'independent'` replaces the oldest. Default: 100. */
  readonly maxStacks?: number;
  /** Its entity has these tags too. One with the tag `immune:x` refuses any effect that is named or tagged `x`. */
  readonly tags?: readonly string[];
  /** Multiplies its entity's movement. */
  readonly speed?: number;
  /** Multiplies the damage that its entity deals. Needs the stage `effectDamage()`. */
  readonly damageDealt?: number;
  /** Multiplies the damage that its entity takes. Needs the stage `effectDamage()`. */
  readonly damageTaken?: number;
  /** Soaks up this many points of damage for each stack, and then ends. Needs the stage `effectDamage()`. */
  readonly absorb?: number;
  /** Multiplies the threat that its entity makes. Needs the rule `modifiedThreat()`. */
  readonly threat?: number;
  /** When it starts, but not when it is refreshed. */
  readonly onStart?: Hook<EventOf<'effect', D, Data>, D, Data>;
  readonly onPeriod?: Hook<EventOf<'effect', D, Data>, D, Data>;
  /** However it ends: see the event's `reason`. */
  readonly onEnd?: Hook<EventOf<'effect', D, Data>, D, Data>;
  /** Once for each `damage$` that its living entity deals, however many stacks it has. */
  readonly onDamageDealt?: Hook<DamageEvent<D, Data> & { readonly source: string }, D, Data>;
  /** Once for each `damage$` that its entity takes and survives. */
  readonly onDamageTaken?: Hook<DamageEvent<D, Data>, D, Data>;
}

export function effectParser(): Parser<Effect> {
  const multiplier = optional(nonNegative);
  const fields = object<Effect>({
    name,
    duration: optional(positive),
    period: optional(interval),
    stacking: optional(oneOf('refresh', 'add', 'independent')),
    maxStacks: optional(integerFrom(1)),
    tags: optional(names),
    speed: multiplier,
    damageDealt: multiplier,
    damageTaken: multiplier,
    absorb: optional(positive),
    threat: multiplier,
    onStart: hook(),
    onPeriod: hook(),
    onEnd: hook(),
    onDamageDealt: hook(),
    onDamageTaken: hook(),
  });
  return refine(fields, ({ period, onPeriod, stacking, maxStacks = 1 }) => {
    if (onPeriod && period === undefined)
      throw mustBe(period, 'a number of seconds, as there is an onPeriod').within('period');
    if (maxStacks > 1 && (stacking ?? 'refresh') === 'refresh')
      throw mustBe(stacking, '"add" or "independent", as maxStacks is above 1').within('stacking');
  });
}

/**
 * Checks an effect and returns a frozen copy, for the rule `effects` and for `applyEffect`.
 * Give `D` and `Data` to have its hooks know the world's types.
 *
 * @example const slow = defineEffect({ name: 'slow', duration: 2, speed: 0.5 });
 */
export function defineEffect<D extends Dimensions = Dimensions, Data = unknown>(
  definition: Effect<NoInfer<D>, NoInfer<Data>>,
): Effect {
  return parse('defineEffect', effectParser(), definition);
}

export interface ApplyEffectOptions {
  /** Who gets the credit. Need not exist any more. Default: nobody. */
  readonly source?: string | null;
  /** Seconds. Default: the effect's own. */
  readonly duration?: number;
}

export interface Application extends ApplyEffectOptions {
  readonly entity: string;
  readonly effect: string;
}

function applyFields(): Fields<ApplyEffectOptions> {
  return { source: optional(nullable(name)), duration: optional(positive) };
}

const ADVICE = 'For applyEffect and dispel, add effects([…]) to rules.';

export const application = /* @__PURE__ */ (() =>
  defineCommand('combat/applyEffect', { entity: name, effect: name, ...applyFields() }, ADVICE))();
export const dispelling = /* @__PURE__ */ (() =>
  defineCommand('combat/dispel', { entity: name, what: optional(name) }, ADVICE))();

/** The command that puts an effect on an entity, on this tick. Needs the rule `effects`; `effect$` tells the result. */
export function applyEffect(id: string, effect: Effect | string, options: ApplyEffectOptions = {}): CommandOf<'emit'> {
  return application({
    entity: parseArgument('applyEffect', 'id', name, id),
    effect: parseArgument('applyEffect', 'effect', named, effect),
    ...parseArgument('applyEffect', 'options', object(applyFields()), options),
  });
}

/** The command that ends an entity's effects with this name or tag, or with none given all of them. */
export function dispel(id: string, what?: Effect | string): CommandOf<'emit'> {
  return dispelling({
    entity: parseArgument('dispel', 'id', name, id),
    what: what === undefined ? undefined : parseArgument('dispel', 'what', named, what),
  });
}
