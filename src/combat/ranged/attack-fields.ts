import { amount, finite, json, name, names, optional, type Fields } from '../../parsers';
import type { Amount, AttackDefinition } from '../../world';

type Carried = Omit<AttackDefinition, 'damage'> & { readonly damage?: Amount; readonly mask?: readonly string[] };

/** What a projectile or a blast carries, and the layers that it meets. */
export function attackFields(): Fields<Carried> {
  return {
    damage: optional(amount),
    damageType: optional(name),
    tags: optional(names),
    priority: optional(finite),
    data: optional(json),
    mask: optional(names),
  };
}
