/**
 * Steers projectiles, and stops them at walls. Each move is planned after the last one, so that a snapshot shows where
 * a shot is heading. Just before it is made it is judged again, since a door, a haste or a push may have come between.
 */
import { vec, type Vec } from '../../geometry';
import { cmd, type Command, type Entity, type Snapshot } from '../../world';
import { towards } from '../directions';
import { bodyOf, obstacleOn, reachOf, steer, travelOf, type Body } from './flight';
import { hitboxId, type Flight } from './flights-table';
import type { Loaded } from './loadout';

/** Nearer than this to where it was to stop, it has. */
const LANDED = 1e-3;

/** One whose landing lies further off its course than this cosine has been moved since it was planned. */
const ON_COURSE = 0.999;

export interface Plan {
  readonly commands: Command[];
  readonly landing?: Vec;
}

export function isAt(place: Entity['destination'], other: Vec | undefined): boolean {
  return typeof place === 'object' && !!other && vec.distance(place, other) <= LANDED;
}

function fly(id: string, velocity: Vec): Command[] {
  return [cmd.setVelocity(id, velocity), ...(vec.length(velocity) > 0 ? [cmd.face(id, velocity)] : [])];
}

/** Plans a projectile's next move. */
export function plan(snapshot: Snapshot, id: string, body: Body, definition: Loaded, flight: Flight): Plan {
  const velocity = steer(snapshot, body, definition, flight.target);
  const maxDistance = reachOf(body, velocity, snapshot.tickRate);
  const { wall } = obstacleOn(snapshot, definition, flight.source, {
    position: body.position,
    way: velocity,
    maxDistance,
  });
  if (wall) return { commands: [cmd.moveTo(id, wall, { speed: vec.length(velocity) })], landing: wall };
  return { commands: velocity === body.velocity ? [] : fly(id, velocity) };
}

/** Has a projectile reach a point on the coming move, whatever else was acting on it. */
function landAt({ id, position, modifiers }: Entity, wall: Vec, tickRate: number): Command[] {
  const freed = Object.keys(modifiers).map((key) => cmd.unmodify(id, key));
  const speed = (2 * vec.distance(position, wall) + LANDED) * tickRate;
  return [...freed, cmd.set(id, { timeScale: 1 }), cmd.moveTo(id, wall, { speed })];
}

/** The velocity that an order from the game will give it, as far as that can be told. */
function orderedVelocity(snapshot: Snapshot, { position, velocity, destination }: Entity): Vec {
  const goal = typeof destination === 'string' ? snapshot.get(destination)?.position : destination;
  const way = vec.subtract(goal ?? position, position);
  return vec.scale(vec.normalize(way), Math.min(vec.length(velocity), vec.length(way) * snapshot.tickRate));
}

/** Judges the move that a projectile is about to make. If all is as it was planned, there is nothing to do. */
export function judge(snapshot: Snapshot, entity: Entity, definition: Loaded, flight: Flight): Plan {
  const { id, position, destination } = entity;
  const { tickRate } = snapshot;
  const commands: Command[] = [];
  const wallOn = (way: Vec, maxDistance: number): Vec | undefined => {
    const { wall, touching } = obstacleOn(snapshot, definition, flight.source, { position, way, maxDistance });
    if (touching) commands.push(cmd.setHitbox(id, hitboxId(id, flight), { stoppedBy: touching }));
    return wall;
  };

  let velocity = destination === undefined ? entity.velocity : orderedVelocity(snapshot, entity);
  const { landing } = flight;
  if (landing && isAt(destination, landing)) {
    velocity = steer(snapshot, bodyOf(entity), definition, flight.target);
    const way = towards(position, landing) ?? velocity;
    const isOnCourse = [velocity, entity.velocity].some((one) => vec.dot(vec.normalize(one), way) >= ON_COURSE);
    const isPushed = Object.values(entity.modifiers).some(({ push }) => push);
    const wall = wallOn(way, vec.distance(position, landing) + LANDED);
    if ((isOnCourse || isAt(position, landing)) && !isPushed && isAt(wall, landing)) return { commands, landing };
    commands.push(...fly(id, velocity));
  }
  const travel = travelOf(entity, velocity, tickRate);
  const wall = wallOn(travel, vec.length(travel));
  return { commands: wall ? [...commands, ...landAt(entity, wall, tickRate)] : commands, landing: wall };
}
