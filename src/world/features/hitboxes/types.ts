import type { Shape } from '../../../geometry/shapes';
import type { Dimensions, Vec } from '../../../geometry/vector';
import type { CommandIn, FeatureTypes } from '../../kernel';
import type { Amount, Attack, AttackDefinition, HitboxOptions, Volume } from '../../model';
import type { ClipEndReason } from '../clips';

export interface HitboxEventFields<D extends Dimensions = Dimensions> {
  readonly owner: string;
  /** Its id. */
  readonly hitbox: string;
  readonly name: string;
  readonly position: Vec<D>;
}

export interface LiveHitbox<D extends Dimensions = Dimensions> extends Volume<D> {
  readonly id: string;
  /** Who gets the credit. */
  readonly source: string;
  readonly attack: Attack;
}

/** What an entity does to the enemies that its body touches. */
export interface Touch<D extends Dimensions = Dimensions> extends AttackDefinition<Amount> {
  /** Seconds after which it hits the same target again, blocked or not. Default: 0.5. */
  readonly rehitEvery?: number;
  /** The layers it can hit. Default: all. */
  readonly mask?: readonly string[];
  /** Used in place of the body, and turned with the facing as a hitbox is. Default: the entity's shape. */
  readonly shape?: Shape<D>;
}

/** One of the two hitboxes of a clash. */
export interface ClashingHitbox {
  readonly owner: string;
  /** Who gets the credit. */
  readonly source: string;
  /** Its id. */
  readonly hitbox: string;
  readonly name: string;
  readonly attack: Attack;
}

export type HitboxChanges = Pick<HitboxOptions, 'mask' | 'stoppedBy'>;

export interface HitboxTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  definition: {
    /** Makes its body a hitbox called `'touch'` for as long as it lives. */
    readonly touch?: Touch<D>;
  };
  traits: { readonly touch?: Touch<D> | undefined };
  commands: {
    spawnHitbox: HitboxOptions<D>;
    despawnHitbox: { readonly owner: string; readonly hitbox: string };
    setHitbox: { readonly owner: string; readonly hitbox: string; readonly fields: HitboxChanges };
  };
  cmd: {
    /** Opens a hitbox that follows its owner. A `damage` that scales is read now, from the source's stats. */
    spawnHitbox: <D extends Dimensions = never>(options: HitboxOptions<D, Amount>) => Made<'spawnHitbox', D>;

    /** Closes the owner's hitboxes with this id or name. One that has not been tested yet waits until it has. */
    despawnHitbox: (owner: string, hitbox: string) => Made<'despawnHitbox'>;

    /** Changes what the owner's hitboxes with this id or name can hit, for as long as they stay open. */
    setHitbox: (owner: string, hitbox: string, fields: HitboxChanges) => Made<'setHitbox'>;
  };
  events: {
    hitboxSpawn: HitboxEventFields<D>;
    hitboxDespawn: HitboxEventFields<D> & { readonly reason: ClipEndReason | 'disabled' };
    hitboxClash: {
      /** The owners of the two hitboxes, in the order of their ids. */
      readonly a: string;
      readonly b: string;
      readonly point: Vec<D>;
      /** The owner of the one of higher `priority`, whose swing goes on. With `null`, both are stopped. */
      readonly winner: string | null;
      /** That of `a`, and that of `b`. */
      readonly hitboxes: readonly [ClashingHitbox, ClashingHitbox];
    };
  };
}

export type Made<Type extends keyof HitboxTypes['commands'], D extends Dimensions = Dimensions> = CommandIn<
  HitboxTypes<D>['commands'],
  Type
>;
