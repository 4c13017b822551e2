/** What `combatKit` takes, and the checks on each part by itself. */
import type { Observable } from 'rxjs';
import type { Dimensions } from '../../geometry';
import {
  callable,
  dictionary,
  integerFrom,
  isPlainObject,
  list,
  mustBe,
  nonNegative,
  object,
  optional,
} from '../../parsers';
import { parseAt, Problem, show, type Fields, type Parser } from '../../parsers';
import type { Rule, RuleContext } from '../../streams';
import { defineClip } from '../../world';
import type { Amount, Clip, Commands, Entity, Stages, StatAmount } from '../../world';
import { abilityParser, type AbilityDefinition } from '../abilities/ability';
import { effectParser, type EffectDefinition } from '../effects/effect';
import { armour, type ArmourOptions } from '../melee/armour';
import { chipDamage, type ChipDamageOptions } from '../melee/chip-damage';
import { combos, comboScaling, type ComboScalingOptions, type CombosOptions } from '../melee/combos';
import { criticalHits, type CriticalHitOptions } from '../melee/critical-hits';
import { guard, parry, type GuardOptions } from '../melee/guard';
import { hitReactions, type HitReactionOptions } from '../melee/hit-reactions';
import type { Move } from '../melee/move';
import { moves, type MovesOptions } from '../melee/moves';
import { poise, type PoiseOptions } from '../melee/poise';
import { throws, type ThrowOptions } from '../melee/throws';
import { projectileParser, type ProjectileDefinition } from '../ranged/projectile';
import { checkedBy } from '../values';

/** The parts of a combat system that can be written as data. Every part is optional. */
export interface KitContent<D extends Dimensions = Dimensions, Data = unknown> {
  /** A clip that `moves` or an ability holds as an object need not be listed. */
  readonly clips?: readonly Clip<Dimensions, Amount>[];
  readonly effects?: readonly EffectDefinition[];
  readonly abilities?: readonly AbilityDefinition[];
  readonly projectiles?: readonly ProjectileDefinition[];
  readonly moves?: MovesOptions<Clip | string | Move<D, Data>>;
  /** For `hitReactions`, merged over `{ launches: true }`. Default: only those in an attack's own `data`. */
  readonly reactions?: HitReactionOptions;
  /** Merged over `{ heights: true, duringMoves: false }`. */
  readonly guard?: GuardOptions | false;
  readonly parry?: GuardOptions | false;
  /** Default: the chance is the attacker's stat `critChance`, and the multiplier is 2 plus its stat `critBonus`. */
  readonly criticalHits?: Partial<CriticalHitOptions<D, Data, StatAmount>> | false;
  /** Default: the target's stat `armour` comes off physical damage. */
  readonly armour?: ArmourOptions<D, Data, StatAmount> | false;
  /** Seconds of invulnerability after a blow. Of one tick's blows, only the largest then lands. Default: none. */
  readonly invulnerableAfterHit?: number | ((entity: Entity<D, Data>) => number);
  /** Default: hits wear down the pool `poise` of those who have one. */
  readonly poise?: PoiseOptions<D, Data> | false;
  /** Default: installed if a clip has a hitbox with the tag `throw`. */
  readonly throws?: ThrowOptions;
  /** How many hits a character can take in the air. Default: any number. */
  readonly juggleLimit?: number;
  /** Each of these three is installed only if it is given, even as `{}`. `comboScaling` brings `combos` with it. */
  readonly chipDamage?: ChipDamageOptions;
  readonly combos?: CombosOptions;
  readonly comboScaling?: ComboScalingOptions;
}

export interface CombatKitOptions<D extends Dimensions = Dimensions, Data = unknown> extends KitContent<D, Data> {
  /** The game's own, after the kit's. One with the name of a kit's rule takes its place, and `false` removes it. */
  readonly rules?: Readonly<
    Record<
      string,
      false | ((rule: RuleContext<D, Data>) => Observable<Commands<D, Data> | readonly Commands<D, Data>[]>)
    >
  >;
  /** The game's own stages, after the kit's. One with the name of a kit's stage takes its place. */
  readonly resolve?: Stages<D, Data>;
  /** Ignored, so that what `parseContent` returns can be passed as it is. */
  readonly archetypes?: object;
}

function unlessFalse<T>(parser: Parser<T>): Parser<T | false | undefined> {
  return optional((value, reading) => value !== false && parser(value, reading));
}

/** A list of definitions with different names. A problem's path has the name of its definition, not its place. */
function definitions<T extends { readonly name: string }>(parser: Parser<T>): Parser<readonly T[] | undefined> {
  return optional((value, reading) => {
    const seen = new Set<string>();
    const all = list((item) => item)(value, reading).map((item, place) => {
      const name = isPlainObject(item) && item['name'];
      const definition = parseAt(typeof name === 'string' && name ? name : place, parser, item, reading);
      if (seen.has(definition.name))
        throw new Problem(`is ${show(definition.name)}, as another's is. Rename one.`).within(place, 'name');
      seen.add(definition.name);
      return definition;
    });
    return Object.freeze(all);
  });
}

export function contentFields(): Fields<KitContent> {
  const ability = abilityParser();
  const chance = (options: object): unknown =>
    criticalHits(isPlainObject(options) ? { chance: 0, ...options } : (options as never));
  return {
    clips: definitions((value, reading) => defineClip(checkedBy<Clip>(defineClip)(value, reading))),
    effects: definitions(effectParser()),
    // The parser keeps only the name of a clip, and the kit wants the clip itself.
    abilities: definitions((value, reading) => {
      const { clip } = (isPlainObject(value) ? value : {}) as Partial<AbilityDefinition>;
      return Object.freeze({ ...ability(value, reading), ...(clip && { clip }) });
    }),
    projectiles: definitions(projectileParser()),
    moves: optional(checkedBy(moves)),
    reactions: optional(checkedBy(hitReactions)),
    guard: unlessFalse(checkedBy(guard)),
    parry: unlessFalse(checkedBy(parry)),
    criticalHits: unlessFalse(checkedBy(chance)),
    armour: unlessFalse(checkedBy(armour)),
    invulnerableAfterHit: optional((value, reading) =>
      typeof value === 'function' ? (value as () => number) : nonNegative(value, reading),
    ),
    poise: unlessFalse(checkedBy(poise)),
    throws: optional(checkedBy(throws)),
    juggleLimit: optional(integerFrom(0)),
    chipDamage: optional(checkedBy(chipDamage)),
    combos: optional(checkedBy(combos)),
    comboScaling: optional(checkedBy(comboScaling)),
  };
}

export function kitOptions(): Parser<CombatKitOptions> {
  const stages = optional(dictionary(callable<never>()));
  const rule: Parser<Rule | false> = (value) => {
    if (value !== false && typeof value !== 'function') throw mustBe(value, 'a rule, or false');
    return value as Rule | false;
  };
  return object<CombatKitOptions>({
    ...contentFields(),
    rules: optional(dictionary(rule)),
    resolve: optional(object<Stages>({ hit: stages, damage: stages, heal: stages })),
    archetypes: () => undefined,
  });
}
