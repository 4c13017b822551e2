import type { Dimensions, Vec } from '../../../geometry/vector';
import type { CommandIn, FeatureTypes } from '../../kernel';
import type { Amount, AttackDefinition, HitAttempt, Hurtbox, Volume } from '../../model';

export interface HitscanOptions<
  D extends Dimensions = Dimensions,
  Damage extends Amount = number,
> extends AttackDefinition<Damage> {
  /** The shooter, whom it never hits. */
  readonly source?: string | null;
  readonly origin: Vec<D>;
  readonly direction: Vec<D>;
  /** Default: unlimited. */
  readonly range?: number;
  /** How many targets it passes through before the one that stops it. Default: 0. */
  readonly pierce?: number;
  /** The layers that it hits and that stop it. Default: all. */
  readonly mask?: readonly string[];
}

export interface LiveHurtbox<D extends Dimensions = Dimensions> extends Volume<D> {
  readonly multiplier: number;
}

export interface HitTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  definition: {
    /** Default: its shape. */
    readonly hurtboxes?: Readonly<Record<string, Hurtbox<D>>>;
    /** Lets attacks hit it although it has no health, as scenery. They arrive on `hit$`, and deal no damage. */
    readonly hittable?: boolean;
  };
  traits: {
    readonly hurtboxes: Readonly<Record<string, Hurtbox<D>>> | undefined;
    readonly hittable?: boolean | undefined;
  };
  commands: {
    hit: HitAttempt<D>;
    hitscan: HitscanOptions<D>;
  };
  cmd: {
    /** Lands a hit that was judged elsewhere, as by `snapshot.hitscan`, through the `hit` stages. */
    hit: <D extends Dimensions>(attempt: HitAttempt<D>) => Made<'hit', D>;

    /** Fires an instant shot that static solids stop. It arrives on `hit$`, through the `hit` stages. */
    hitscan: <D extends Dimensions>(options: HitscanOptions<D, Amount>) => Made<'hitscan', D>;
  };
  events: {
    hit: HitAttempt<D>;
    hitBlocked: HitAttempt<D> & { readonly reason: string };
  };
}

export type Made<Type extends keyof HitTypes['commands'], D extends Dimensions = Dimensions> = CommandIn<
  HitTypes<D>['commands'],
  Type
>;
