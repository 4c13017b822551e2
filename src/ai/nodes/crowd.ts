/**
 * Walkers that share a waypoint. They cannot all stand on it, and as they push equally, often none of them can.
 *
 * Nothing here applies until a walker is late or blocked, and touches another that is heading for the same point.
 * It then passes the waypoint if its body has a clear way on. If not, it gives way to whoever is nearer, with ties to
 * the lower id, and so they go round a corner or through a door one by one.
 */
import { box, capsule, polygon, sphere, vec, type Shape, type Vec } from '../../geometry';
import type { Entity } from '../../world';
import type { Place } from '../context';
import type { Moving } from '../progress';
import { isSamePlace, type Turn } from '../turn';
import { distanceLeft, isImmobile, isLeashed, level, setOff, watchFromHere, type TravelOptions } from './travel';

/** Seconds that it may be overdue, so that a jostle which ends by itself changes nothing. */
const GRACE = 0.25;
/** Seconds for which it gives way. */
const YIELD_FOR = 0.5;
/** The share of its speed at which it then creeps. Unlike a halt, this leaves its destination for the others to see. */
const CREEP = 1e-3;
/** The foremost of a crowd fails after being found blocked this often, since the others have given way by then. */
const MAX_TRIES = 4;
/** A way is tested with this much of a body, so that the floor or a wall that it touches is no obstacle. */
const SLIM = 0.99;

/** Whether it should have arrived by now. It reads no position, so one who is on time sleeps on. */
export function isLate(
  turn: Turn,
  { from, checkAt, speed }: Moving,
  to: Vec,
  { patience = 1 }: TravelOptions,
): boolean {
  const needed = distanceLeft(turn, from, to) / speed;
  return needed < patience && turn.isDue(turn.after(needed + GRACE, checkAt - turn.after(patience, 0)));
}

function isWalker({ body, behavior, destination }: Entity): boolean {
  return body === 'dynamic' && (behavior ?? destination) !== undefined;
}

/** The other walkers that it touches. */
export function walkersAgainst({ snapshot, id }: Turn): Entity[] {
  return snapshot
    .touching(id)
    .map((other) => snapshot.get(other)!)
    .filter(isWalker);
}

function slimmed(shape: Shape): Shape {
  if (shape.type === 'sphere') return sphere(shape.radius * SLIM);
  if (shape.type === 'box') return box(vec.scale(shape.size, SLIM));
  if (shape.type === 'polygon')
    return polygon(shape.points.map((corner) => vec.scale(corner, SLIM) as Vec<2>)) as Shape;
  if (shape.type !== 'capsule') return shape;
  const radius = shape.radius * SLIM;
  return 'height' in shape
    ? capsule({ radius, height: shape.height * SLIM })
    : capsule({ radius, from: shape.from, to: shape.to });
}

/** Whether its body could go straight to a point and meet nothing that cannot be pushed aside. */
export function hasClearWay(turn: Turn, to: Vec): boolean {
  const { snapshot, position, self } = turn;
  const direction = vec.subtract(level(turn, to, position), position);
  const maxDistance = vec.length(direction);
  if (maxDistance === 0 || !self.shape) return true;
  const shape = slimmed(self.shape);
  // A cast reports only the first in its way, so those that do not count are left out as they are met.
  for (
    const exclude = [self.id, ...snapshot.touching(self.id).filter((id) => snapshot.get(id)!.body === 'dynamic')];
    ;
  ) {
    const hit = snapshot.shapeCast(shape, { origin: position, direction }, { maxDistance, exclude, mask: self.mask });
    if (!hit) return true;
    const { body, shape: solid, mask } = snapshot.get(hit.entity)!;
    if (body !== 'dynamic' && solid && (!mask || mask.includes(self.layer))) return false;
    exclude.push(hit.entity);
  }
}

/** Whether another walker stands where its body would be at a point. */
function isTaken(turn: Turn, point: Vec): boolean {
  const { snapshot, position, self } = turn;
  const there = self.shape ? snapshot.overlap(self.shape, level(turn, point, position), { exclude: [self.id] }) : [];
  return there.some((id) => isWalker(snapshot.get(id)!));
}

/** One who merely passes over the point, or fights on it, is an obstacle like any other. */
function isContested(others: readonly Entity[], point: Vec): boolean {
  return others.some(({ destination }) => isSamePlace(destination, point));
}

/**
 * Whether it may count the waypoint `to` as passed, and head for `next`.
 * @param isBlocked - It then also counts those who have passed, and are pressing back against it.
 * @param findsWay - Whether it will find a new path to `next`, and so needs no straight one.
 */
export function canPass(
  turn: Turn,
  others: readonly Entity[],
  to: Vec,
  next: Vec,
  isBlocked: boolean,
  findsWay: boolean,
): boolean {
  const isOpposed = isBlocked && others.some(({ destination }) => isSamePlace(destination, next));
  return (isOpposed || isContested(others, to)) && hasClearWay(turn, findsWay ? to : next);
}

/** Whether it has been told to give way, and nothing has since taken over. */
export function isGivingWay(turn: Turn, { to, crowd }: Moving, options: TravelOptions, goal: Place): boolean {
  if (crowd?.yieldsUntil === undefined) return false;
  return isSamePlace(turn.entity.destination, to) && !isLeashed(turn, goal) && !isImmobile(turn, options);
}

/**
 * Has one that cannot pass give way, or at the front press on. Returns nothing if the crowd is not what holds it up.
 * @param isEnd - Whether it is heading for its goal. One that finds others standing there is simply blocked.
 */
export function giveWay(
  turn: Turn,
  progress: Moving,
  others: readonly Entity[],
  options: TravelOptions,
  { isBlocked, isEnd }: { readonly isBlocked: boolean; readonly isEnd: boolean },
): Moving | undefined {
  const { plan, crowd } = progress;
  const to = progress.to as Vec;
  if (!crowd && !isContested(others, to)) return undefined;
  if (isEnd && (!isBlocked || isTaken(turn, to))) return undefined;
  const left = distanceLeft(turn, turn.position, to);
  const isBehind = others.some(({ id, position, destination }) => {
    const lead = left - distanceLeft(turn, position, to);
    return destination !== undefined && (lead > 0 || (lead === 0 && id < turn.id));
  });
  if (isBehind) {
    const speed = (options.speed ?? turn.entity.speed!) * CREEP;
    const creeping = setOff(turn, to, { ...options, speed }, 0, progress);
    return { ...creeping, plan, crowd: { ...crowd, yieldsUntil: turn.after(YIELD_FOR) } };
  }
  const tries = (crowd?.tries ?? 0) + 1;
  if (!isBlocked || tries >= MAX_TRIES) return undefined;
  return { ...progress, ...watchFromHere(turn, options), crowd: { ...crowd, tries } };
}
