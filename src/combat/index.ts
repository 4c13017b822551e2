export { abilities } from './abilities/abilities';
export {
  defineAbility,
  interruptAbility,
  useAbility,
  type Ability,
  type AbilityDefinition,
  type Aim,
  type UseAbilityOptions,
} from './abilities/ability';
export { abilityStatus, type AbilityStatus } from './abilities/status';
export type { Action } from './actions/action';
export { perform, type PerformOptions } from './actions/run';
export type { AnyDamageStage, AnyHitStage } from './any-world';
export {
  applyEffect,
  defineEffect,
  dispel,
  type ApplyEffectOptions,
  type Effect,
  type EffectDefinition,
  type EffectStatChange,
} from './effects/effect';
export { effectDamage } from './effects/effect-damage';
export { effectHealing } from './effects/effect-healing';
export { effects, type EffectsOptions } from './effects/effects';
export { activeEffects, type ActiveEffect } from './effects/instances';
export { combatKit, type CombatKit } from './kit/combat-kit';
export type { CombatKitOptions, KitContent } from './kit/options';
export { armour, type ArmourOptions } from './melee/armour';
export { chipDamage, type ChipDamageOptions } from './melee/chip-damage';
export { clash } from './melee/clash';
export { combos, comboScaling, type ComboScalingOptions, type CombosOptions } from './melee/combos';
export { criticalHits, type CriticalHitOptions } from './melee/critical-hits';
export { frameData, type FrameData } from './melee/frame-data';
export { guard, parry, type GuardOptions } from './melee/guard';
export { hitReactions, type HitReactionOptions } from './melee/hit-reactions';
export { invulnerability, invulnerableAfterHit, type InvulnerabilityOptions } from './melee/invulnerability';
export { juggleLimit, juggles } from './melee/juggles';
export type { Move } from './melee/move';
export { moves, press, type MovesOptions } from './melee/moves';
export { poise, poiseBreak, type PoiseBreak, type PoiseOptions } from './melee/poise';
export { resistances, type Resistances } from './melee/resistances';
export { stick } from './melee/stick';
export { grabs, throwEvent, throws, type GrabOptions, type ThrowEvent, type ThrowOptions } from './melee/throws';
export { areaDamage, type AreaDamageOptions, type BlastOptions } from './ranged/area-damage';
export {
  defineProjectile,
  launch,
  projectileEnd,
  type LaunchOptions,
  type LaunchValues,
  type Projectile,
  type ProjectileDefinition,
  type ProjectileEnd,
} from './ranged/projectile';
export { projectiles } from './ranged/projectiles';
export { swarm, type Swarm } from './ranged/volleys';
export { callForHelp, type CallForHelpOptions } from './threat/call-for-help';
export { leash, type LeashOptions } from './threat/leash';
export { modifiedThreat, redirectThreat, type RedirectOptions } from './threat/modified-threat';
export { fixate, taunt, type FixateOptions, type TauntOptions } from './threat/taunt';
export { threatDecay, type ThreatDecayOptions } from './threat/threat-decay';
