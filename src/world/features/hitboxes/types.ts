import type { Dimensions, Vec } from '../../../geometry/vector';
import type { CommandIn, FeatureTypes } from '../../kernel';
import type { Attack, HitboxOptions, Volume } from '../../model';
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

export type HitboxChanges = Pick<HitboxOptions, 'mask' | 'stoppedBy'>;

export interface HitboxTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  commands: {
    spawnHitbox: HitboxOptions<D>;
    despawnHitbox: { readonly owner: string; readonly hitbox: string };
    setHitbox: { readonly owner: string; readonly hitbox: string; readonly fields: HitboxChanges };
  };
  cmd: {
    /** Opens a hitbox that follows its owner. */
    spawnHitbox: <D extends Dimensions = never>(options: HitboxOptions<D>) => Made<'spawnHitbox', D>;

    /** Closes the owner's hitboxes with this id or name. One that has not been tested yet waits until it has. */
    despawnHitbox: (owner: string, hitbox: string) => Made<'despawnHitbox'>;

    /** Changes what the owner's hitboxes with this id or name can hit, for as long as they stay open. */
    setHitbox: (owner: string, hitbox: string, fields: HitboxChanges) => Made<'setHitbox'>;
  };
  events: {
    hitboxSpawn: HitboxEventFields<D>;
    hitboxDespawn: HitboxEventFields<D> & { readonly reason: ClipEndReason | 'disabled' };
  };
}

export type Made<Type extends keyof HitboxTypes['commands'], D extends Dimensions = Dimensions> = CommandIn<
  HitboxTypes<D>['commands'],
  Type
>;
