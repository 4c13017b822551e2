import { vec } from '../../geometry';
import { name, names, numberThat, object, optional, parse } from '../../parsers';
import { block } from '../../world';
import { asHitStage, type AnyHitStage } from '../any-world';

/** A hit exactly on the edge of the arc is inside it, whichever way the cosine rounds. */
const EDGE = 1e-9;

export interface GuardOptions {
  /** The tag of one who defends, from a modifier or a clip's window. Default: `'guard'`, or for a parry `'parry'`. */
  readonly tag?: string;
  /** The full angle about its facing that it covers, up to 360. Default: 180. */
  readonly arcDegrees?: number;
  /** Tags that undo the defence. Default: `['stunned']`. */
  readonly unless?: readonly string[];
}

function defence(reason: 'guard' | 'parry', options: GuardOptions, heldBy: readonly string[]): AnyHitStage {
  const parser = object<GuardOptions>({
    tag: optional(name),
    arcDegrees: optional(numberThat('an angle above 0, up to 360', (degrees) => degrees > 0 && degrees <= 360)),
    unless: optional(names),
  });
  const { tag = reason, arcDegrees = 180, unless = ['stunned'] } = parse(reason, parser, options);
  const [leastCosine] = vec.fromAngle((arcDegrees * Math.PI) / 360);
  const defending = [tag, ...heldBy];

  return asHitStage(reason, (hit, { snapshot }) => {
    const has = (wanted: string): boolean => snapshot.hasTag(hit.target, wanted);
    if (!defending.some(has) || unless.some(has) || hit.attack.tags.includes('unblockable')) return hit;
    const cosine = -vec.dot(snapshot.get(hit.target)!.facing, vec.normalize(hit.direction));
    return cosine >= leastCosine - EDGE ? block(reason) : hit;
  });
}

/**
 * The `hit` stage that blocks, with the reason `'guard'`, a hit from within the arc of one who guards or is still in
 * blockstun. An attack with the tag `unblockable` passes.
 *
 * @example resolve: { hit: { guard: guard({ arcDegrees: 120 }) } }
 */
export function guard(options: GuardOptions = {}): AnyHitStage {
  return defence('guard', options, ['blockstun']);
}

/**
 * As {@link guard}, for the tag `parry` and with the reason `'parry'`: it costs no chip damage, and `hitReactions`
 * can stun the attacker. Put it before `guard`.
 *
 * @example defineClip({ name: 'parry', duration: 0.4, windows: [{ tag: 'parry', from: 0, to: 0.1 }] })
 */
export function parry(options: GuardOptions = {}): AnyHitStage {
  return defence('parry', options, []);
}
