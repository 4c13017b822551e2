/** Whom an action is done to. Ties in distance go by id. */
import { sphere, type Vec } from '../../geometry';
import type { Snapshot } from '../../world';
import { volleyOf } from '../ranged/volleys';
import { kindOf, type Action, type Around, type Chain } from './action';
import { actorOf, read, type ActionContext } from './context';

/** An entity or a place that an action is done to. `entity` is `null` if there is only a place. */
export interface Reached {
  readonly entity: string | null;
  readonly point?: Vec;
  /** Where it comes from, if that is not the one who acts. */
  readonly from?: Vec;
  /** What a chain has left of the amount. */
  readonly share: number;
}

/** A stat may ask for any number of jumps. */
const MAX_JUMPS = 1000;

/** With no target, these are for nobody. Any other action is for the one who acts. */
const AIMED_AT_OTHERS = ['damage', 'drain', 'threat', 'taunt', 'launch'];

/** The living near a point, nearest first. */
function near(snapshot: Snapshot, centre: Vec, radius: number, needsSight = false): string[] {
  if (radius === 0) return [];
  return snapshot
    .overlap(sphere(radius), centre)
    .filter((id) => snapshot.canHurt(null, id) && (!needsSight || snapshot.lineOfSight(centre, id)))
    .map((id) => ({ id, distance: snapshot.distance(centre, id) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ id }) => id);
}

/**
 * Sides are those of the one who acts, or without a source those of the target. An effect whose source has gone reaches
 * its own entity's side, which is where both a plague and a blessing were going.
 */
function isOnSide(context: ActionContext, who: Around['who'], id: string): boolean {
  const { snapshot } = context;
  const actor = actorOf(context);
  const present = [actor, context.owner].find((one) => snapshot.has(one));
  const side = present ?? context.target;
  if (who === 'any') return true;
  // A swarm's shot is no entity, but it has a side.
  const volley = !present && context.owner !== undefined && volleyOf(snapshot, context.owner);
  if (volley) return snapshot.canHurt(volley, id) === (who !== 'ally');
  if (side === null) return who !== 'ally';
  return who === 'ally' || (actor !== null && !present) ? snapshot.isAlly(side, id) : snapshot.isEnemy(side, id);
}

function chained(context: ActionContext, first: string, { jumps, range, falloff = 0, lineOfSight }: Chain): Reached[] {
  const { snapshot } = context;
  const who = isOnSide(context, 'ally', first) ? 'ally' : 'enemy';
  const reached: Reached[] = [{ entity: first, share: 1 }];
  const visited = new Set([first]);
  for (let left = Math.min(read(context, jumps), MAX_JUMPS); left >= 1; left--) {
    const last = reached.at(-1)!;
    const from = snapshot.recall(last.entity)?.position;
    const isNext = (id: string): boolean => !visited.has(id) && isOnSide(context, who, id);
    const next = from && near(snapshot, from, read(context, range), lineOfSight).find(isNext);
    if (!next) break;
    visited.add(next);
    reached.push({ entity: next, from, share: last.share - last.share * falloff });
  }
  return reached;
}

export function targetsOf(context: ActionContext, action: Action): Reached[] {
  const { snapshot, source, target, owner } = context;
  const { on, around, chain } = action;
  const point = on === 'source' ? undefined : context.point;
  const named = on === 'source' ? source : target;
  if (around) {
    const from = point ?? snapshot.recall(named ?? source)?.position;
    const found = from ? near(snapshot, from, read(context, around.radius), around.lineOfSight) : [];
    return found
      .filter((id) => isOnSide(context, around.who, id))
      .slice(0, around.count)
      .map((entity) => ({ entity, from, share: 1 }));
  }
  if (chain && named !== null) return chained(context, named, chain);
  const isOwn = owner === undefined && !AIMED_AT_OTHERS.includes(kindOf(action)!);
  return [{ entity: named ?? (isOwn ? source : null), point, share: 1 }];
}
