/** What one launch comes to, whether its shots are entities or a swarm. */
import { vec, type Vec } from '../../geometry';
import type { Cause, Snapshot } from '../../world';
import { across, towards } from '../directions';
import { projectileEnd, type LaunchOptions, type LaunchValues, type Projectile } from './projectile';
import { volleyOf } from './volleys';

const DEFAULT_LIFETIME = 5;

/** What a launch settles for good, beside the definition. It is stored with the shot. */
export interface Loadout {
  readonly values?: LaunchValues;
}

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

/** A definition with the values of one launch. */
export function loaded(definition: Projectile, { values }: Loadout): Projectile {
  return values ? { ...definition, ...values } : definition;
}

export function lifetimeOf({ lifetime = DEFAULT_LIFETIME }: Projectile): number {
  return lifetime;
}

/** The side of a projectile in flight, of either kind. */
export function sideOf(snapshot: Snapshot, id: string | undefined): { readonly faction?: string } | undefined {
  const entity = snapshot.recall(id);
  if (entity) return entity.tags.includes('projectile') ? entity : undefined;
  return id === undefined ? undefined : volleyOf(snapshot, id);
}

/** The shooter's projectile whose hit or end led to a launch. It has the side that the shooter, who may be gone, had. */
function parentOf(snapshot: Snapshot, source: string, last: Cause | undefined): ReturnType<typeof sideOf> {
  for (let cause = last; cause; cause = cause.event.cause) {
    const event = cause.event as { readonly kind: string; source?: string; entity?: string; owner?: string };
    const parent =
      event.source === source && sideOf(snapshot, event.kind === projectileEnd.kind ? event.entity : event.owner);
    if (parent) return parent;
  }
  return undefined;
}

/** A unit vector that is square to a unit vector, and level if the world has room for that. */
function sideways(ahead: Vec, up: Vec): Vec {
  if (ahead.length === 2) return [-ahead[1], ahead[0]];
  const rising = across(up, ahead);
  const top = vec.length(rising) > 1e-6 ? vec.normalize(rising) : vec.scale(up, 0);
  const axes = ahead.map((_, axis) => across(across(ahead.map((_, i) => Number(i === axis)) as never, ahead), top));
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

function valuesOf({ damage, speed, pierce, lifetime, data }: LaunchValues): LaunchValues | undefined {
  const given = Object.entries({ damage, speed, pierce, lifetime, data }).filter(([, value]) => value !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** It is nothing if there is nowhere to launch from, or no way to aim. */
export function salvoOf(
  snapshot: Snapshot,
  request: LaunchOptions & { readonly cause?: Cause },
  since: number,
): Salvo | undefined {
  const { source, target, cause, position: from, direction } = request;
  const shooter = snapshot.recall(source);
  const position = from ?? shooter?.position;
  const aim = position && (direction ?? towards(position, snapshot.get(target)?.position) ?? shooter?.facing);
  if (!position || !aim) return undefined;
  const faction = (parentOf(snapshot, source, cause) ?? shooter)?.faction;
  const directions = fan(aim, snapshot.up, request);
  return { source, target, faction, position, directions, since, values: valuesOf(request) };
}
