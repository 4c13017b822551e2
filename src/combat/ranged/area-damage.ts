import { overlap, sphere, vec, type Dimensions, type Vec } from '../../geometry';
import { amountOr, flag, name, names, nullable, object, optional, parse, positive, vector } from '../../parsers';
import { cmd, type Amount, type AttackDefinition, type CommandOf, type Snapshot } from '../../world';
import { towards } from '../directions';
import { share } from '../values';
import { attackFields } from './attack-fields';
import { volleyOf } from './volleys';

export interface AreaDamageOptions<D extends Dimensions = Dimensions> extends AttackDefinition {
  readonly position: Vec<D>;
  /** It reaches those whose shape touches this sphere. */
  readonly radius: number;
  /** Who gets the credit. It spares the source, and its allies unless there is friendly fire. Default: nobody. */
  readonly source?: string | null;
  /** The entity whose allies it spares instead: in a projectile's `onEnd`, the projectile, as the shooter may be gone. */
  readonly owner?: string;
  /** With true it spares nobody, not even its source. Default: false. */
  readonly hurtsAll?: boolean;
  /** The share of the damage that is lost at the edge, falling evenly to the nearest point of a shape. Default: 0. */
  readonly falloff?: number;
  /** Whether a static solid between the centre and a target's position protects it, or the layers that do. Default: true. */
  readonly cover?: boolean | readonly string[];
  /** The layers that it hits. Default: all. */
  readonly mask?: readonly string[];
}

/** An {@link AreaDamageOptions} whose `radius` and `damage` may be read from the stats of its source. */
export interface BlastOptions<D extends Dimensions = Dimensions> extends Omit<
  AreaDamageOptions<D>,
  'radius' | 'damage'
> {
  readonly radius: Amount;
  readonly damage?: Amount;
}

const parser = /* @__PURE__ */ (() =>
  object<BlastOptions>({
    position: vector,
    radius: amountOr(positive),
    source: optional(nullable(name)),
    owner: optional(name),
    hurtsAll: optional(flag),
    falloff: optional(share),
    cover: optional((value, reading) => (Array.isArray(value) ? names : flag)(value, reading)),
    ...attackFields(),
  }))();

/**
 * The commands of a blast: a hit on each target in reach, directed away from the centre. They pass through the `hit`
 * stages, so a blast can be dodged or guarded, and knocks back.
 *
 * @example areaDamage(snapshot, { source: 'mage', position: [0, 0], radius: 80, damage: 40, falloff: 0.5 })
 */
export function areaDamage<D extends Dimensions>(
  snapshot: Snapshot<D>,
  options: AreaDamageOptions<NoInfer<D>>,
): CommandOf<'hit', D>[];
export function areaDamage<D extends Dimensions>(
  snapshot: Snapshot<D>,
  options: BlastOptions<NoInfer<D>>,
): CommandOf<'hit', D>[];
export function areaDamage(snapshot: Snapshot, options: BlastOptions): CommandOf<'hit'>[] {
  const {
    position,
    radius: reach,
    source = null,
    owner,
    hurtsAll,
    falloff = 0,
    cover = true,
    mask,
    ...carried
  } = parse('areaDamage', parser, options);
  const { damage: power = 0, damageType = 'physical', tags = [], ...rest } = carried;
  const [radius, damage] = [snapshot.amount(source, reach), snapshot.amount(source, power)];
  if (radius === 0) return [];
  const blast = { shape: sphere(radius), position };
  const volley = owner === undefined ? undefined : volleyOf(snapshot, owner);
  const isOpposed = (id: string): boolean =>
    volley ? snapshot.canHurt(volley, id) : snapshot.canHurt(owner ?? source, id);
  const isStruck = (id: string): boolean =>
    (hurtsAll ? snapshot.canHurt(null, id) : id !== source && isOpposed(id)) &&
    (!cover || snapshot.lineOfSight(position, id, cover === true ? undefined : { mask: cover }));

  return snapshot
    .overlap(blast.shape, position, { mask, triggers: true })
    .filter(isStruck)
    .map((target) => {
      const { shape, position: at, facing } = snapshot.get(target)!;
      const { depth } = overlap(blast, { shape, position: at }, { up: snapshot.up })!;
      const distance = Math.max(0, radius - depth);
      const direction = towards(position, at) ?? vec.scale(facing, -1);
      return cmd.hit({
        source,
        target,
        owner,
        hitbox: null,
        hurtbox: 'body',
        point: vec.add(position, vec.scale(direction, distance)),
        direction,
        attack: { damage: damage - (damage * falloff * distance) / radius, damageType, tags, ...rest },
      });
    });
}
