import type { AttackDefinition } from './definitions/hitbox';
import type { Attack } from './events/types';
import { NO_TAGS } from './traits';

/** What a definition's blow carries when it lands on a hurtbox with this multiplier. */
export function attackOf(
  { damage = 0, damageType, tags, priority, data }: AttackDefinition,
  multiplier: number,
): Attack {
  return Object.freeze({
    damage: damage * multiplier,
    damageType: damageType ?? 'physical',
    tags: tags ?? NO_TAGS,
    ...(priority !== undefined && { priority }),
    ...(data !== undefined && { data }),
  });
}
