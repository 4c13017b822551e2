import type { Dimensions } from '../../geometry';
import {
  amount,
  amountOr,
  dictionary,
  finite,
  flag,
  integerFrom,
  interval,
  json,
  mustBe,
  name,
  named,
  names,
  nonNegative,
  nullable,
  numberThat,
  object,
  oneOf,
  optional,
  parse,
  parseArgument,
  positive,
  refine,
  type Fields,
  type Json,
  type Parser,
} from '../../parsers';
import { defineCommand } from '../../streams';
import type { Amount, CommandOf, DamageEvent, EventOf } from '../../world';
import { hook, type Hook, type HookOrActions } from '../definitions';
import { stackCount } from '../values';

/** As for any modifier. */
export const MAX_TIME_SCALE = 1000;

/** What an effect does to one stat, for each stack. */
export interface EffectStatChange {
  readonly add?: Amount;
  readonly percent?: Amount;
  readonly multiply?: Amount;
}

/**
 * Something that lasts on an entity. Each multiplier applies once for each stack. Amounts are read from its source
 * when it is applied, and kept.
 */
export interface EffectDefinition<D extends Dimensions = Dimensions, Data = unknown> {
  readonly name: string;
  /** Seconds. Default: until it is dispelled, or its entity dies. */
  readonly duration?: Amount;
  /** Seconds between calls of `onPeriod`. The first is one period in, and one that falls on the end still counts. */
  readonly period?: number;
  /**
   * What applying it again does. `'refresh'` restarts the duration, `'longest'` does so only if that ends later, and
   * `'add'` also adds a stack; all three keep the beat of the periods. `'independent'` starts another with its own
   * clock. Default: `'refresh'`, or `'longest'` in a `combatKit`.
   */
  readonly stacking?: 'refresh' | 'longest' | 'add' | 'independent';
  /** The cap. At it, `'add'` only refreshes and `'independent'` replaces the oldest. Default: 100. */
  readonly maxStacks?: number;
  /** Its entity has these tags too. One with the tag `immune:x` refuses any effect that is named or tagged `x`. */
  readonly tags?: readonly string[];
  /** An entity with any of these tags gets it, as its own source, when it spawns or revives, or on tick 1. */
  readonly givenTo?: readonly string[];
  /** Multiplies its entity's movement. */
  readonly speed?: Amount;
  /** Multiplies its entity's `timeScale`. The effect itself runs on the world's clock. */
  readonly timeScale?: Amount;
  /** Multiplies its entity's `gravityScale`. */
  readonly gravityScale?: Amount;
  /** Replaces its entity's `mask`, as a modifier's does. */
  readonly mask?: readonly string[];
  /** What it does to each of these stats. */
  readonly stats?: Readonly<Record<string, EffectStatChange>>;
  /** Multiplies the damage that its entity deals. Needs the stage `effectDamage()`. */
  readonly damageDealt?: Amount;
  /** Multiplies the damage that its entity takes. Needs the stage `effectDamage()`. */
  readonly damageTaken?: Amount;
  /** Multiplies the healing that its entity gives. Needs the stage `effectHealing()`. */
  readonly healingDealt?: Amount;
  /** Multiplies the healing that its entity gets. Needs the stage `effectHealing()`. */
  readonly healingTaken?: Amount;
  /** Soaks up this many points of damage for each stack, and then ends. Needs the stage `effectDamage()`. */
  readonly absorb?: Amount;
  /** Multiplies the threat that its entity makes. Needs the rule `modifiedThreat()`. */
  readonly threat?: Amount;
  /** For the game to read: on `effect$`, in `activeEffects` and on the effect's modifier. */
  readonly data?: Json;
  /** With true, its actions read the source's stats as they are when each runs, not as they were. Default: false. */
  readonly liveStats?: boolean;
  /** When it starts, but not when it is refreshed. */
  readonly onStart?: HookOrActions<EventOf<'effect', D, Data>, D, Data>;
  readonly onPeriod?: HookOrActions<EventOf<'effect', D, Data>, D, Data>;
  /** However it ends: see the event's `reason`. */
  readonly onEnd?: HookOrActions<EventOf<'effect', D, Data>, D, Data>;
  /** Once for each `damage$` that its living entity deals, however many stacks it has. */
  readonly onDamageDealt?: HookOrActions<DamageEvent<D, Data> & { readonly source: string }, D, Data>;
  /** Once for each `damage$` that its entity takes and survives. In actions, `on: 'source'` is the attacker. */
  readonly onDamageTaken?: HookOrActions<DamageEvent<D, Data>, D, Data>;
}

/** An {@link EffectDefinition} whose amounts are plain numbers and whose hooks are functions. */
export interface Effect<D extends Dimensions = Dimensions, Data = unknown> extends EffectDefinition<D, Data> {
  readonly duration?: number;
  readonly stacking?: 'refresh' | 'add' | 'independent';
  readonly speed?: number;
  readonly damageDealt?: number;
  readonly damageTaken?: number;
  readonly absorb?: number;
  readonly threat?: number;
  readonly onStart?: Hook<EventOf<'effect', D, Data>, D, Data>;
  readonly onPeriod?: Hook<EventOf<'effect', D, Data>, D, Data>;
  readonly onEnd?: Hook<EventOf<'effect', D, Data>, D, Data>;
  readonly onDamageDealt?: Hook<DamageEvent<D, Data> & { readonly source: string }, D, Data>;
  readonly onDamageTaken?: Hook<DamageEvent<D, Data>, D, Data>;
}

export function effectParser(): Parser<EffectDefinition> {
  const [multiplier, signed] = [optional(amount), optional(amountOr(finite))];
  const fields = object<EffectDefinition>({
    name,
    duration: optional(amountOr(positive)),
    period: optional(interval),
    stacking: optional(oneOf('refresh', 'add', 'independent', 'longest')),
    maxStacks: optional(integerFrom(1)),
    tags: optional(names),
    speed: multiplier,
    damageDealt: multiplier,
    damageTaken: multiplier,
    absorb: optional(amountOr(positive)),
    threat: multiplier,
    onStart: hook(),
    onPeriod: hook(),
    onEnd: hook(),
    onDamageDealt: hook(true),
    onDamageTaken: hook(true),
    givenTo: optional(names),
    timeScale: optional(
      amountOr(numberThat(`a number from 0 to ${MAX_TIME_SCALE}`, (n) => n >= 0 && n <= MAX_TIME_SCALE)),
    ),
    stats: optional(dictionary(object<EffectStatChange>({ add: signed, percent: signed, multiply: signed }))),
    gravityScale: multiplier,
    mask: optional(names),
    healingDealt: multiplier,
    healingTaken: multiplier,
    data: optional(json),
    liveStats: optional(flag),
  });
  return refine(fields, ({ period, onPeriod, stacking, maxStacks = 1 }) => {
    if (onPeriod && period === undefined)
      throw mustBe(period, 'a number of seconds, as there is an onPeriod').within('period');
    if (maxStacks > 1 && stacking !== 'add' && stacking !== 'independent')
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
): Effect;
export function defineEffect<D extends Dimensions = Dimensions, Data = unknown>(
  definition: EffectDefinition<NoInfer<D>, NoInfer<Data>>,
): EffectDefinition;
/** The compiler reads the last signature when the function is passed on, as in `list.map(defineEffect)`. */
export function defineEffect<D extends Dimensions = Dimensions, Data = unknown>(
  definition: EffectDefinition<NoInfer<D>, NoInfer<Data>>,
): Effect;
export function defineEffect(definition: unknown): EffectDefinition {
  return parse('defineEffect', effectParser(), definition);
}

export interface ApplyEffectOptions {
  /** Who gets the credit, and whose stats it reads. Need not exist any more. Default: nobody. */
  readonly source?: string | null;
  /** Seconds. Default: the effect's own. */
  readonly duration?: number;
  /** How many stacks it adds, up to 1,000, for an effect that stacks. Default: 1. */
  readonly stacks?: number;
  /** Takes the place of the amounts in its `damage`, `blast` and `launch` actions. */
  readonly damage?: number;
  /** Takes the place of the effect's own. If both are objects, their fields are merged. */
  readonly data?: Json;
}

export interface Application extends ApplyEffectOptions {
  readonly entity: string;
  readonly effect: string;
}

function applyFields(): Fields<ApplyEffectOptions> {
  return {
    source: optional(nullable(name)),
    duration: optional(positive),
    stacks: optional(stackCount),
    damage: optional(nonNegative),
    data: optional(json),
  };
}

const applyOptions = /* @__PURE__ */ (() => object(applyFields()))();

const ADVICE = 'For applyEffect and dispel, add effects([…]) to rules.';

export const application = /* @__PURE__ */ (() =>
  defineCommand('combat/applyEffect', { entity: name, effect: name, ...applyFields() }, ADVICE))();
export const dispelling = /* @__PURE__ */ (() =>
  defineCommand('combat/dispel', { entity: name, what: optional(name) }, ADVICE))();

/** The command that puts an effect on an entity, on this tick. Needs the rule `effects`; `effect$` tells the result. */
export function applyEffect(
  id: string,
  effect: EffectDefinition | string,
  options: ApplyEffectOptions = {},
): CommandOf<'emit'> {
  return application({
    entity: parseArgument('applyEffect', 'id', name, id),
    effect: parseArgument('applyEffect', 'effect', named, effect),
    ...parseArgument('applyEffect', 'options', applyOptions, options),
  });
}

/** The command that ends an entity's effects with this name or tag, or with none given all of them. */
export function dispel(id: string, what?: EffectDefinition | string): CommandOf<'emit'> {
  return dispelling({
    entity: parseArgument('dispel', 'id', name, id),
    what: what === undefined ? undefined : parseArgument('dispel', 'what', named, what),
  });
}
