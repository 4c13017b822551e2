import { vec } from '../../geometry';
import { flag, name, names, numberThat, object, optional, parse } from '../../parsers';
import { block, type Entity, type HitAttempt } from '../../world';
import { asHitStage, type AnyHitStage } from '../any-world';
import { feltDirection, isAirborne } from './footing';
import { isOpen } from './spans';

/** A hit exactly on the edge of the arc is inside it, whichever way the cosine rounds. */
const EDGE = 1e-9;

export interface GuardOptions {
  /** The tag of one who defends, from a modifier or a clip's window. Default: `'guard'`, or for a parry `'parry'`. */
  readonly tag?: string;
  /** The full angle about its facing that it covers, up to 360. Default: 180. */
  readonly arcDegrees?: number;
  /** Tags that undo the defence. Default: `['stunned']`. */
  readonly unless?: readonly string[];
  /**
   * With true, an attack tagged `low` is stopped only by one with the tag `crouching`, and one tagged `overhead` only
   * by one without it. One tagged `high` passes over whoever is crouching, with the reason `'ducked'`. Default: false.
   */
  readonly heights?: boolean;
  /**
   * With false, it does not hold in the middle of the defender's own move, which is a clip that has hitboxes or does
   * not loop. A clip that gives the tag in one of its own `windows` still defends then. Default: true.
   */
  readonly duringMoves?: boolean;
  /** With false, a character defends only on the ground. Default: true. */
  readonly inAir?: boolean;
}

/** A clip without hitboxes that plays in blockstun is the block's own animation. */
function isMidMove({ clip, tags }: Entity, defending: string): boolean {
  if (!clip) return false;
  const { hitboxes, loop, windows } = clip.definition;
  if (windows?.some((window) => window.tag === defending && isOpen(window, clip.time))) return false;
  return !!hitboxes?.length || !(loop || tags.includes('blockstun'));
}

function isWrongHeight({ attack }: HitAttempt, isCrouching: boolean): boolean {
  return attack.tags.includes(isCrouching ? 'overhead' : 'low');
}

function defence(reason: 'guard' | 'parry', options: GuardOptions, heldBy: readonly string[]): AnyHitStage {
  const parser = object<GuardOptions>({
    tag: optional(name),
    arcDegrees: optional(numberThat('an angle above 0, up to 360', (degrees) => degrees > 0 && degrees <= 360)),
    unless: optional(names),
    heights: optional(flag),
    duringMoves: optional(flag),
    inAir: optional(flag),
  });
  const parsed = parse(reason, parser, options);
  const { tag = reason, arcDegrees = 180, unless = ['stunned'] } = parsed;
  const { heights = false, duringMoves = true, inAir = true } = parsed;
  const [leastCosine] = vec.fromAngle((arcDegrees * Math.PI) / 360);
  const defending = [tag, ...heldBy];

  return asHitStage(reason, (hit, { snapshot }) => {
    const has = (wanted: string): boolean => snapshot.hasTag(hit.target, wanted);
    if (heights && hit.attack.tags.includes('high') && has('crouching')) return block('ducked');
    if (!defending.some(has) || unless.some(has) || hit.attack.tags.includes('unblockable')) return hit;
    const defender = snapshot.get(hit.target)!;
    if ((heights && isWrongHeight(hit, has('crouching'))) || (!duringMoves && isMidMove(defender, tag))) return hit;
    if (!inAir && isAirborne(snapshot, hit.target)) return hit;
    const cosine = -vec.dot(defender.facing, feltDirection(snapshot, hit));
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
