/**
 * What a leg of a body's path runs into among the game's hulls, meshes and other shapes that only Rapier knows.
 * Its shape cast is in 32 bits, and on a large face may lean or miss. A ray from the body's middle backs it up.
 */
import { addScaled, dot, scratch } from '../geometry/arithmetic';
import { Pose } from '../geometry/pose';
import type { Collider } from '../geometry/shapes';
import { readPose } from './game-colliders';
import { earlier, GIVE, probeDelay } from './hits';
import { toVector } from './module';
import type * as Rapier from './module';
import type { Hit, Leg } from './slide';

/** At a shallow angle, a body's middle reaches a surface long after its edge does. */
const MAX_RAY_TICKS = 100;
const STILL = { x: 0, y: 0, z: 0 };

const pose = /* @__PURE__ */ new Pose();
const point = /* @__PURE__ */ scratch();
const middle = /* @__PURE__ */ scratch();

const reversed = ({ x, y, z = 0 }: Rapier.Vector): number[] => [-x, -y, -z];

/** Where Rapier has a part, `delay` into the leg. */
function placeOf(own: Rapier.Collider, { from, velocity }: Leg, delay: number, dimensions: number): Rapier.Vector {
  const { x, y, z = 0 } = own.translationWrtParent()!;
  addScaled(point, from, [x, y, z], 1, dimensions);
  addScaled(point, point, velocity, delay, dimensions);
  return toVector(point, 0, dimensions);
}

function castShape(own: Rapier.Collider, leg: Leg, other: Rapier.Collider, dimensions: number): Hit | undefined {
  const [origin, course] = [placeOf(own, leg, 0, dimensions), toVector(leg.velocity, 0, dimensions)];
  const found = other.castShape(STILL, own.shape, origin, own.rotation(), course, 0, 1 - leg.elapsed, false);
  if (!found) return undefined;
  const normal = scratch();
  readPose(other, pose).toWorld(reversed(found.normal1), normal, dimensions);
  const closing = dot(leg.velocity, normal, dimensions);
  return closing > 0 ? { delay: found.time_of_impact, normal, closing } : undefined;
}

/** The hit on the plane of the face that the part's middle heads for, and when the middle itself would get there. */
function castRay(part: Collider, leg: Leg, other: Rapier.Collider): (Hit & { crossing: number }) | undefined {
  const { dimensions } = part.space;
  for (let i = 0; i < dimensions; i++) middle[i] = (part.min[i]! + part.max[i]!) / 2;
  addScaled(point, leg.from, middle, 1, dimensions);
  const ray = { origin: toVector(point, 0, dimensions), dir: toVector(leg.velocity, 0, dimensions) };
  const found = other.castRayAndGetNormal(ray, MAX_RAY_TICKS, true);
  if (!found) return undefined;
  const normal = reversed(found.normal);
  const closing = dot(leg.velocity, normal, dimensions);
  if (!(closing > 0)) return undefined;
  part.form.support(part, normal, point);
  const lead = dot(point, normal, dimensions) + part.radius - dot(middle, normal, dimensions);
  return { delay: Math.max(0, found.timeOfImpact - lead / closing), normal, closing, crossing: found.timeOfImpact };
}

/** @param own - Rapier's collider for `part`. */
export function hitOnCollider(part: Collider, own: Rapier.Collider, leg: Leg, other: Rapier.Collider): Hit | undefined {
  const { dimensions } = part.space;
  const left = 1 - leg.elapsed;
  const isDeep = (hit: Hit): boolean => {
    if (hit.closing * (left - hit.delay) <= GIVE * part.thickness) return false;
    const place = placeOf(own, leg, probeDelay(part, hit, leg.elapsed), dimensions);
    return (other.contactShape(own.shape, place, own.rotation(), 0)?.distance ?? 0) < -GIVE * part.thickness;
  };
  const [cast, ray] = [castShape(own, leg, other, dimensions), castRay(part, leg, other)];
  const byRay = ray && (ray.crossing <= left || isDeep(ray)) ? ray : undefined;
  const isSameFace = cast && byRay && Math.abs(cast.delay - byRay.delay) * byRay.closing < part.thickness / 2;
  return earlier(byRay, cast && !isSameFace && isDeep(cast) ? cast : undefined);
}
