import type { Dimensions, Vec } from '../../geometry';
import {
  dictionary,
  flag,
  integerFrom,
  list,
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
  vector,
  type Fields,
  type Parser,
} from '../../parsers';
import { defineCommand } from '../../streams';
import type { Clip, CommandOf, EventOf } from '../../world';
import { hook, type Hook } from '../definitions';

/** Whom an ability needs. An ally may be the user itself. */
export type AbilityTarget = 'enemy' | 'ally' | 'any';

/** The `finish` of an ability. One that names its kind of `target` is sure to have one. */
export type AbilityUse<D extends Dimensions, Data, Target> = EventOf<'ability', D, Data> &
  ([Target] extends [AbilityTarget] ? { readonly target: string } : unknown);

/** Something that an entity does on demand. It pays, and spends a charge, only when it finishes. */
export interface Ability<
  D extends Dimensions = Dimensions,
  Data = unknown,
  Target extends AbilityTarget | undefined = AbilityTarget | undefined,
> {
  readonly name: string;
  /** Seconds for a charge to come back. They come back one at a time. Default: 0. */
  readonly cooldown?: number;
  /** Default: 1. */
  readonly charges?: number;
  /** What it takes from the numbers in its user's `data`, such as `{ mana: 20 }`. A missing one is 0. */
  readonly cost?: Readonly<Record<string, number>>;
  /** Seconds from `start` to `finish`, in which its user can use no other. Default: 0. */
  readonly castTime?: number;
  /** The living target that it needs. Default: it needs none, and takes any. */
  readonly target?: Target;
  /** The furthest that its target or point may be, centre to centre, at the start and at the finish. Default: any. */
  readonly range?: number;
  /** Whether static solids between it and its target or point stop it. Default: false. */
  readonly lineOfSight?: boolean;
  /** Tags that refuse it, and interrupt its cast. Default: `['stunned', 'silenced']`. */
  readonly blockedBy?: readonly string[];
  /** What else interrupts its cast: losing health, or leaving the spot. Default: neither. */
  readonly interruptOn?: readonly ('damage' | 'move')[];
  /** Plays from the start, and stops if the cast is interrupted. */
  readonly clip?: string | Clip;
  /** What it does. */
  readonly onFinish?: Hook<AbilityUse<D, Data, Target>, D, Data>;
}

export function abilityParser(): Parser<Ability> {
  return object<Ability>({
    name,
    cooldown: optional(nonNegative),
    charges: optional(integerFrom(1)),
    cost: optional(dictionary(nonNegative)),
    castTime: optional(nonNegative),
    target: optional(oneOf('enemy', 'ally', 'any')),
    range: optional(nonNegative),
    lineOfSight: optional(flag),
    blockedBy: optional(names),
    interruptOn: optional(list(oneOf('damage', 'move'))),
    clip: optional(named),
    onFinish: hook(),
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
export function defineAbility(definition: unknown): Ability {
  return parse('defineAbility', abilityParser(), definition);
}

/** What an ability is used on. */
export interface Aim {
  /** Default: for an ability that needs an enemy, its user's own `target`. */
  readonly target?: string | null;
  readonly point?: Vec;
}

function aimFields(): Fields<Aim> {
  return { target: optional(nullable(name)), point: optional(vector) };
}

export function parseAim(where: string, aim: Aim): Aim {
  return parseArgument(where, 'aim', object(aimFields()), aim);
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
export function useAbility(id: string, ability: Ability | string, aim: Aim = {}): CommandOf<'emit'> {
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
