import { block, type HitAttempt } from '../../world';
import { asHitStage, type AnyHitStage } from '../any-world';

/** Whether a hit comes from a hitbox that its attacker carries: not a shot, a projectile or a blast. */
export function isMelee<Hit extends HitAttempt>(hit: Hit): hit is Hit & { readonly source: string } {
  return hit.source !== null && hit.hitbox !== null && hit.owner === undefined;
}

/**
 * The `hit` stage that settles two melee hits which would land on each other's attackers on one tick. Equal
 * `priority` trades: both land. Otherwise the lower is blocked, with the reason `'clash'`.
 *
 * @example resolve: { hit: { clash: clash() } }
 */
export function clash(): AnyHitStage {
  return asHitStage('clash', (hit, { against }) => {
    const outranks = (other: HitAttempt): boolean =>
      isMelee(other) && other.source === hit.target && (other.attack.priority ?? 0) > (hit.attack.priority ?? 0);
    return isMelee(hit) && against(hit.source).some(outranks) ? block('clash') : hit;
  });
}
