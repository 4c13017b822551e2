import type { Collider } from '../geometry/collider';
import { BALL, BOX, CAPSULE, PLANE } from '../geometry/kind';
import { atan2 } from '../geometry/trig';
import { toVector, type ColliderDesc, type RapierModule, type Vector } from './module';

/** The turn that lays Rapier's capsule, which stands along y, along a unit axis or against it. */
function turnTo({ x, y, z }: Required<Vector>, dimensions: number): number | (Vector & { w: number }) {
  if (dimensions === 2) return atan2(-x, y);
  const sign = y < 0 ? -1 : 1;
  const length = Math.sqrt(2 + 2 * sign * y);
  return { x: (sign * z) / length, y: 0, z: (-sign * x) / length, w: length / 2 };
}

/** Describes one convex part of a solid to Rapier. */
export function describePart({ ColliderDesc, HalfSpace }: RapierModule, part: Collider): ColliderDesc {
  const { dimensions } = part.space;
  const axis = toVector(part.axis, 0, dimensions);
  switch (part.kind) {
    case BALL:
      return ColliderDesc.ball(part.radius);
    case BOX:
      return ColliderDesc.cuboid(part.max[0]!, part.max[1]!, part.max[2]!);
    case CAPSULE: {
      const { x, y, z } = toVector(part.points, 0, dimensions);
      return ColliderDesc.capsule(part.length, part.radius)
        .setTranslation(x, y, z)
        .setRotation(turnTo(axis, dimensions));
    }
    case PLANE: {
      const { length } = part;
      return new ColliderDesc(new HalfSpace(axis) as never).setTranslation(
        axis.x * length,
        axis.y * length,
        axis.z * length,
      );
    }
    default:
      return ColliderDesc.convexPolyline!(Float32Array.from(part.points))!;
  }
}
