/** What one launch comes to, whether its shots are entities or a swarm. */
import { vec, type Vec } from '../../geometry';
import type { Cause, EventBase, Snapshot } from '../../world';
import type { KeptStats } from '../actions/kept-stats';
import { across, axisOf, towards } from '../directions';
import { flights } from './flights-table';
import { loadoutOf, type Loadout } from './loadout';
import { projectileEnd, type LaunchOptions, type ProjectileDefinition } from './projectile';
import { splitId, velocityOf, volleyOf } from './volleys';

export interface Salvo extends Loadout {
  readonly source: string;
  readonly target?: string;
  readonly faction?: string;
  readonly position: Vec;
  /** One for each shot, of any length. */
  readonly directions: readonly Vec[];
  /** The tick of their first move. */
  readonly since: number;
}

/** What is stored of the shot that an event is a hit or the end of. */
export function shotIn(
  event: Pick<EventBase<string>, 'kind' | 'snapshot' | 'cause'>,
): (Loadout & { readonly projectile: string }) | undefined {
  const { entity, owner } = event as { readonly entity?: string; readonly owner?: string };
  const isEnd = event.kind === projectileEnd.kind;
  const id = isEnd ? entity : owner;
  // An end deletes a flight's row, which the event that brought it about still has.
  const { snapshot } = (isEnd && event.cause?.event) || event;
  return id === undefined ? undefined : (snapshot.row(flights, id) ?? volleyOf(event.snapshot, id));
}

/** The way that a shot of either kind was last flying, if it was moving. */
export function headingOf(snapshot: Snapshot, id: string): Vec | undefined {
  const volley = volleyOf(snapshot, id);
  const way = volley ? velocityOf(volley, splitId(id)[1], snapshot) : snapshot.get(id)?.facing;
  return way && towards(vec.scale(way, 0), way);
}

interface Parent {
  readonly faction?: string;
  readonly stats?: KeptStats;
}

/** The shooter's projectile whose hit or end led to a launch. It has the side that the shooter, who may be gone, had. */
function parentOf(snapshot: Snapshot, source: string, last: Cause | undefined): Parent | undefined {
  for (let cause = last; cause; cause = cause.event.cause) {
    const event = cause.event as { readonly kind: string; source?: string; entity?: string; owner?: string };
    const id = event.kind === projectileEnd.kind ? event.entity : event.owner;
    if (event.source !== source || id === undefined) continue;
    const entity = snapshot.recall(id);
    const side = entity?.tags.includes('projectile') ? entity : volleyOf(snapshot, id);
    if (side) return { faction: side.faction, stats: shotIn(cause.event)?.stats };
  }
  return undefined;
}

/** A unit vector that is square to a unit vector, and level if the world has room for that. */
function sideways(ahead: Vec, up: Vec): Vec {
  if (ahead.length === 2) return [-ahead[1], ahead[0]];
  const rising = across(up, ahead);
  const top = vec.length(rising) > 1e-6 ? vec.normalize(rising) : vec.scale(up, 0);
  const axes = ahead.map((_, axis) => across(across(axisOf(ahead, axis), ahead), top));
  return vec.normalize(axes.reduce((best, axis) => (vec.length(axis) > vec.length(best) ? axis : best)));
}

function fan(aim: Vec, up: Vec, { count = 1, spreadDegrees = 360 }: LaunchOptions): Vec[] {
  if (count === 1) return [aim];
  const ahead = vec.normalize(aim);
  const side = sideways(ahead, up);
  // The two ends of a full circle would be one direction.
  const [gaps, middle] = spreadDegrees === 360 ? [count, 0] : [count - 1, (count - 1) / 2];
  return Array.from({ length: count }, (_, i) => {
    const [cosine, sine] = vec.fromAngle(((i - middle) * spreadDegrees * Math.PI) / (180 * gaps));
    return vec.add(vec.scale(ahead, cosine), vec.scale(side, sine));
  });
}

/**
 * It is nothing if there is nowhere to launch from, no way to aim, or a stat that leaves it no speed or no time.
 *
 * @param later - The definition's entry in `laterParts`.
 */
export function salvoOf(
  snapshot: Snapshot,
  definition: ProjectileDefinition,
  later: object,
  request: LaunchOptions & { readonly cause?: Cause },
  since: number,
): Salvo | undefined {
  const { source, target, cause, position: from, direction } = request;
  const shooter = snapshot.recall(source);
  const position = from ?? shooter?.position;
  const aim = position && (direction ?? towards(position, snapshot.get(target)?.position) ?? shooter?.facing);
  if (!position || !aim) return undefined;
  const parent = parentOf(snapshot, source, cause);
  const { values, stats } = loadoutOf(snapshot, definition, request, later, parent?.stats);
  if (values?.speed === 0 || values?.lifetime === 0) return undefined;
  const directions = fan(aim, snapshot.up, request);
  return { source, target, faction: (parent ?? shooter)?.faction, position, directions, since, values, stats };
}
