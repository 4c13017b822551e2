import { name, nonNegative, object, optional, parse } from '../check';
import type { Dimensions, Vec } from '../geometry/vector';
import { cmd, type Command, type Entity, type Snapshot } from '../world';

/** How things that hurt by touch do so. They never hurt their own faction or its allies. */
export interface HazardOptions<D extends Dimensions = Dimensions, Data = unknown> {
  /** In health points; 0 does nothing. Default: the number in the hazard's `data.damage`, or else 0. */
  readonly amount?: number | ((hazard: Entity<D, Data>, victim: Entity<D, Data>) => number);
  /** Default: `'physical'`. */
  readonly damageType?: string;
  /** Only entities with this tag are hazards. Default: all are. */
  readonly tag?: string;
}

/** The damage, if any, that one entity does to another by touching it. */
export type Hazard<D extends Dimensions, Data> = (
  snapshot: Snapshot<D, Data>,
  source: string,
  target: string,
  where?: { readonly point: Vec<D>; readonly direction: Vec<D> },
) => Command<D, never>[];

function ownDamage({ data }: Entity): number {
  const damage = (data as { damage?: unknown } | null)?.damage;
  return typeof damage === 'number' ? damage : 0;
}

export function hazard<D extends Dimensions, Data>(operator: string, options: HazardOptions<D, Data>): Hazard<D, Data> {
  const parser = object<HazardOptions<D, Data>>({
    amount: optional((value, reading) =>
      typeof value === 'function' ? (value as () => number) : nonNegative(value, reading),
    ),
    damageType: optional(name),
    tag: optional(name),
  });
  const { amount: given = ownDamage, damageType, tag } = parse(operator, parser, options);
  return (snapshot, source, target, where) => {
    if (!snapshot.isEnemy(source, target) || (tag !== undefined && !snapshot.hasTag(source, tag))) return [];
    const amount = typeof given === 'number' ? given : given(snapshot.get(source)!, snapshot.get(target)!);
    return amount === 0 ? [] : [cmd.damage<D>({ source, target, amount, damageType, ...where })];
  };
}
