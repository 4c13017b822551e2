import { finite, json, name, names, nonNegative, optional, type Fields } from '../../parsers';
import type { AttackDefinition } from '../../world';

/** What a projectile or a blast carries, and the layers that it meets. */
export function attackFields(): Fields<AttackDefinition & { readonly mask?: readonly string[] }> {
  return {
    damage: optional(nonNegative),
    damageType: optional(name),
    tags: optional(names),
    priority: optional(finite),
    data: optional(json),
    mask: optional(names),
  };
}
