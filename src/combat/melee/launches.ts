/**
 * Attacks that send a body flying. The rise is its velocity, so gravity and ceilings act on it. The sideways part is a
 * push, which no stun and no order to walk can cancel, and lasts until it lands. The launches of one tick add up, and
 * a later one takes over.
 */
import { map, merge, type Observable } from 'rxjs';
import { vec, type Vec } from '../../geometry';
import { flag, optional, parseArgument, vector } from '../../parsers';
import type { RuleContext } from '../../streams';
import { cmd, defineTable, type Command, type HitEvent, type Snapshot } from '../../world';
import { across, axisOf, upOf } from '../directions';
import { withNextMove } from '../next-move';
import { fieldOf, gravityScaleOf, timeScaleOf } from '../values';
import { levelled } from './footing';

interface Launched {
  /** The latest launch, and its tick. */
  readonly velocity: Vec;
  readonly launchedOn: number;
  /** It cannot land before the move of this tick. */
  readonly firstMove: number;
  readonly isStunned: boolean;
}

const launched = /* @__PURE__ */ defineTable<Launched>('combat/launched', { perEntity: true });

/** The cosine of the steepest slope, 60°, on which a body that is no character has landed. */
const FLOOR = 0.5;

/** Turns a vector by the rotation that takes +x to a unit vector, as a hitbox turns. */
function turned(v: Vec, forward: Vec, { up, gravity }: Snapshot): Vec {
  const halfway = vec.add(forward, axisOf(forward, 0));
  if (halfway[0] > 1e-9)
    return vec.add(vec.subtract(v, vec.scale(halfway, vec.dot(halfway, v) / halfway[0])), vec.scale(forward, 2 * v[0]));
  // A half turn is about `up`. In a side view there is no room for one, and it is a mirror.
  const side = v.length > 2 ? up.findIndex((part, axis) => axis > 0 && Math.abs(part) < 0.75) : gravity ? 0 : 1;
  return v.map((part, axis) => (axis === 0 || axis === side ? -part : part)) as unknown as Vec;
}

/** The attack's `data.launch` in the world's axes, unless it has none or its target is immune. */
export function launchOf({ snapshot, source, owner, hitbox, target, attack, direction }: HitEvent): Vec | undefined {
  const local = fieldOf(attack.data, 'launch');
  if (local === undefined || snapshot.hasTag(target, 'immune:knockback')) return undefined;
  const velocity = parseArgument('hitReactions', 'data.launch', vector, local, snapshot.dimensions);
  const facing = (hitbox === null ? undefined : snapshot.recall(owner ?? source)?.facing) ?? vec.normalize(direction);
  if (!snapshot.gravity) return turned(velocity, facing, snapshot);
  const forward = levelled(snapshot, facing);
  return forward ? turned(velocity, forward, snapshot) : vec.subtract(velocity, across(velocity, upOf(snapshot)));
}

/** Whether gravity will bring an entity down again. */
export function falls(snapshot: Snapshot, id: string): boolean {
  const entity = snapshot.get(id);
  if (!snapshot.gravity || vec.length(snapshot.gravity) === 0) return false;
  return entity?.body === 'dynamic' && !entity.trigger && gravityScaleOf(entity) > 0;
}

function isDown(snapshot: Snapshot, id: string): boolean {
  if (snapshot.get(id)!.character) return !!snapshot.ground(id);
  return !falls(snapshot, id) || snapshot.contacts(id).some(({ normal }) => vec.dot(normal, upOf(snapshot)) > FLOOR);
}

/** Carries out `data.launch` and `data.stunUntilLanding` on bodies that fall, as the modifier `launch`. */
export function applyLaunches(rule: RuleContext): Observable<Command[]> {
  const table = rule.table(launched);

  function launch([hit, firstMove]: [HitEvent, number]): Command[] {
    const { snapshot, target, tick } = hit;
    const wanted = fieldOf(hit.attack.data, 'stunUntilLanding');
    const asks = parseArgument('hitReactions', 'data.stunUntilLanding', optional(flag), wanted);
    const stuns = !!asks && !snapshot.hasTag(target, 'immune:hitstun');
    const own = launchOf(hit);
    if (!(own || stuns) || !falls(snapshot, target) || (!own && isDown(snapshot, target) && !table.get(target)))
      return [];

    const before = table.get(target);
    const kept = before && (!own || before.launchedOn === tick) ? before.velocity : vec.scale(snapshot.up, 0);
    const velocity = own ? vec.add(kept, own) : kept;
    const isStunned = stuns || !!before?.isStunned;
    table.set(target, { velocity, launchedOn: own ? tick : (before?.launchedOn ?? 0), firstMove, isStunned });
    const push = across(velocity, upOf(snapshot));
    return [
      ...(own ? [cmd.setVelocity(target, vec.subtract(velocity, push))] : []),
      ...(stuns ? [cmd.stop(target)] : []),
      cmd.modify(target, 'launch', isStunned ? { push, speed: 0, tags: ['stunned', 'hitstun'] } : { push }),
    ];
  }

  function end(id: string): Command[] {
    if (!table.get(id)) return [];
    table.set(id, undefined);
    return [cmd.unmodify(id, 'launch')];
  }

  function endIfLanded([id, { firstMove }]: [string, Launched]): Command[] {
    const { snapshot, tick } = rule;
    return tick >= firstMove && timeScaleOf(snapshot.get(id)!) > 0 && isDown(snapshot, id) ? end(id) : [];
  }

  return merge(
    rule.hit$.pipe(withNextMove(rule), map(launch)),
    rule.revive$.pipe(map(({ entity }) => end(entity))),
    rule.tick$.pipe(map(() => table.entries().flatMap(endIfLanded))),
  );
}
