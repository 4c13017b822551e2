import type { Json } from '../../../check';
import type { Dimensions, Vec } from '../../../geometry/vector';
import type { CommandIn, FeatureTypes } from '../../kernel';
import type { Attack, DamageAttempt } from '../../model';

export interface Health {
  readonly current: number;
  readonly max: number;
}

export interface HealOptions {
  readonly target: string;
  /** In health points. */
  readonly amount: number;
  readonly source?: string | null;
  /** Default: `'physical'` for damage, and `'healing'` for a heal. */
  readonly damageType?: string;
  readonly data?: Json;
}

export interface DamageOptions<D extends Dimensions = Dimensions> extends HealOptions {
  /** These three describe the hit that it comes from. */
  readonly attack?: Attack;
  readonly point?: Vec<D>;
  readonly direction?: Vec<D>;
}

export interface HealthFields<D extends Dimensions = Dimensions> extends DamageAttempt<D> {
  /** How much the health changed. */
  readonly amount: number;
  /** What the command asked for, before any stage. */
  readonly requested: number;
  /** The target's, afterwards. */
  readonly health: Health;
}

export interface HealthTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  definition: {
    /** A number is full health. Without any, it cannot be hurt. */
    readonly health?: number | Health;
  };
  view: { readonly health: Health | undefined };
  commands: {
    damage: DamageOptions<D>;
    heal: HealOptions;
    revive: { readonly id: string; readonly health?: number };
  };
  cmd: {
    /** Takes health away, through the `damage` stages. */
    damage: <D extends Dimensions = never>(options: DamageOptions<D>) => Made<'damage', D>;

    /** Restores health, through the `heal` stages and up to the maximum, before the round's damage. The dead need `cmd.revive`. */
    heal: (options: HealOptions) => Made<'heal'>;

    /** Brings the dead back, with `health` points or else all of them. */
    revive: (id: string, options?: { readonly health?: number }) => Made<'revive'>;
  };
  events: {
    damage: HealthFields<D>;
    damageBlocked: HealthFields<D> & { readonly reason: string };
    heal: HealthFields<D>;
    healBlocked: HealthFields<D> & { readonly reason: string };
    death: { readonly entity: string; readonly killer: string | null; readonly damage: HealthFields<D> };
    revive: { readonly entity: string; readonly health: Health };
  };
}

export type Made<Type extends keyof HealthTypes['commands'], D extends Dimensions = Dimensions> = CommandIn<
  HealthTypes<D>['commands'],
  Type
>;
