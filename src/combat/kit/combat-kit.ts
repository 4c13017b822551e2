/** A whole combat system from one call: the rules and stages that some content needs, in the order that they need. */
import { EMPTY } from 'rxjs';
import type { Dimensions } from '../../geometry';
import { standardRules, type AnyWorldRule } from '../../operators';
import { parse, refine } from '../../parsers';
import type { Clip } from '../../world';
import { abilities } from '../abilities/abilities';
import { labelOf, type AnyDamageStage, type AnyHitStage } from '../any-world';
import { effectDamage } from '../effects/effect-damage';
import { effectHealing } from '../effects/effect-healing';
import { effects } from '../effects/effects';
import { armour } from '../melee/armour';
import { chipDamage } from '../melee/chip-damage';
import { clash } from '../melee/clash';
import { combos, comboScaling } from '../melee/combos';
import { criticalHits } from '../melee/critical-hits';
import { guard, parry } from '../melee/guard';
import { hitReactions } from '../melee/hit-reactions';
import { invulnerability, invulnerableAfterHit, mercies } from '../melee/invulnerability';
import { juggleLimit, juggles } from '../melee/juggles';
import { moves } from '../melee/moves';
import { poise } from '../melee/poise';
import { resistances } from '../melee/resistances';
import { grabs, throws } from '../melee/throws';
import { projectiles } from '../ranged/projectiles';
import { disarmStunned, holdStunned } from '../stun';
import { modifiedThreat } from '../threat/modified-threat';
import { largestBlow } from './largest-blow';
import { suggesting } from './nearest-name';
import { kitOptions, type CombatKitOptions } from './options';
import { checkReferences, clipsOf } from './references';

/** Options to spread into those of `createWorld`. */
export interface CombatKit {
  /** Absent if the kit has none, so that it leaves the world's own alone. */
  readonly clips?: readonly Clip<never>[];
  readonly rules: Readonly<Record<string, AnyWorldRule | false>>;
  readonly resolve: {
    readonly hit: Readonly<Record<string, AnyHitStage>>;
    readonly damage: Readonly<Record<string, AnyDamageStage>>;
    readonly heal: Readonly<Record<string, AnyDamageStage>>;
  };
}

/** By name. What is false or missing is not installed. */
type Parts = Readonly<Record<string, object | false | undefined>>;

/** The kit's parts and then the game's. A game's part replaces one that has its name, or that the same function made. */
function joined<Part>(kit: Parts, own: Parts = {}): Record<string, Part> {
  const labels = Object.values(own).map(labelOf);
  const kept = Object.entries(kit).filter(
    ([name, part]) => part && (Object.hasOwn(own, name) || !labelOf(part) || !labels.includes(labelOf(part))),
  );
  const all = Object.entries({ ...Object.fromEntries(kept), ...own });
  const isSpent = ([name, part]: (typeof all)[number]): boolean =>
    !part && Object.hasOwn(kit, name) && !Object.hasOwn(standardRules, name);
  return Object.fromEntries(all.filter((entry) => !isSpent(entry))) as Record<string, Part>;
}

/** The rule that refuses, as its world is made, a shape or a vector that has another number of dimensions. */
function checkDimensions({ effects, abilities, projectiles }: CombatKitOptions): AnyWorldRule {
  const passed = new Set<number>();
  return ({ snapshot: { dimensions } }) => {
    if (!passed.has(dimensions)) parse('combatKit', kitOptions(), { effects, abilities, projectiles }, { dimensions });
    passed.add(dimensions);
    return EMPTY;
  };
}

function rulesOf(options: CombatKitOptions, hasThrows: boolean): Parts {
  const mercy = options.invulnerableAfterHit;
  return {
    threat: options.effects?.some(({ threat }) => threat !== undefined) && modifiedThreat(),
    effects: options.effects && effects(options.effects, { keepLongest: true }),
    abilities: options.abilities && abilities(options.abilities),
    projectiles: options.projectiles && projectiles(options.projectiles),
    moves: options.moves && moves(options.moves),
    throws: hasThrows && throws(options.throws),
    reactions: hitReactions({ launches: true, ...options.reactions }),
    juggles: options.juggleLimit !== undefined && juggles(),
    chipDamage: options.chipDamage && chipDamage(options.chipDamage),
    combos: (options.combos ?? options.comboScaling) && combos(options.combos),
    poise: options.poise !== false && poise(options.poise),
    invulnerableAfterHit: mercy !== undefined && invulnerableAfterHit(mercy),
    holdStunned: holdStunned(),
    checkDimensions: checkDimensions(options),
  };
}

function hitStagesOf(options: CombatKitOptions, hasThrows: boolean): Parts {
  const fromStats = { chance: { stat: 'critChance' }, multiplier: { stat: 'critBonus', plus: 2 } };
  return {
    disarmStunned: disarmStunned(),
    invulnerability: invulnerability(),
    clash: clash(),
    grabs: hasThrows && grabs(),
    parry: options.parry !== false && parry(options.parry),
    guard: options.guard !== false && guard({ heights: true, duringMoves: false, ...options.guard }),
    juggleLimit: options.juggleLimit !== undefined && juggleLimit(options.juggleLimit),
    comboScaling: options.comboScaling && comboScaling(options.comboScaling),
    criticalHits: options.criticalHits !== false && criticalHits({ ...fromStats, ...options.criticalHits }),
  };
}

function damageStagesOf(options: CombatKitOptions): Parts {
  return {
    invulnerability: invulnerability(),
    resistances: resistances(),
    armour: options.armour !== false && armour(options.armour),
    effects: effectDamage(),
  };
}

/**
 * Installs every rule and stage that some content needs, in the right order, with the game's own after them.
 * The stunned do nothing, and a shorter effect never cuts a longer one short.
 * Give `D` and `Data` to have the game's own rules and stages know the world's types.
 *
 * @throws If a definition is bad or names one that is missing, with the nearest right name.
 * @example createWorld({ dimensions: 2, entities, ...combatKit({ clips: [slash], effects: [burn] }) })
 */
export function combatKit<D extends Dimensions = Dimensions, Data = unknown>(
  options: CombatKitOptions<NoInfer<D>, NoInfer<Data>> = {},
): CombatKit {
  const checked = parse('combatKit', suggesting(refine(kitOptions(), checkReferences)), options);
  const clips = clipsOf(checked) as Clip<never>[];
  const hasThrows =
    !!checked.throws || clips.some(({ hitboxes }) => hitboxes?.some(({ tags }) => tags?.includes('throw')));
  const rules = joined<AnyWorldRule | false>(rulesOf(checked, hasThrows), checked.rules);
  const seconds = Object.values(rules).flatMap((rule) => (rule && mercies.get(rule)) || []);
  // These come last of all, since any other stage may still block the largest blow, or change which it is.
  const largest = seconds.length > 0 && largestBlow((entity) => Math.max(...seconds.map((of) => of(entity))));
  const { hit, damage, heal } = checked.resolve ?? {};
  return {
    ...(clips.length > 0 && { clips }),
    rules,
    resolve: {
      hit: {
        ...joined<AnyHitStage>(hitStagesOf(checked, hasThrows), hit),
        ...(largest && { largestBlow: largest.hit }),
      },
      damage: {
        ...joined<AnyDamageStage>(damageStagesOf(checked), damage),
        ...(largest && { largestBlow: largest.damage }),
      },
      heal: joined({ effects: effectHealing() }, heal),
    },
  };
}
