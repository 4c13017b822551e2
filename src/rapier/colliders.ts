import type { Collider, Shape } from '../geometry/shapes';
import { trianglesOf } from '../geometry/shapes/body';
import { atan2 } from '../geometry/trig';
import { toVector, type ColliderDesc, type RapierModule, type Vector } from './module';
import { windAlike } from './winding';

/** The turn that lays Rapier's capsule, which stands along y, along a unit axis or against it. */
function turnTo({ x, y, z }: Required<Vector>, dimensions: number): number | (Vector & { w: number }) {
  if (dimensions === 2) return atan2(-x, y);
  const sign = y < 0 ? -1 : 1;
  const length = Math.sqrt(2 + 2 * sign * y);
  return { x: (sign * z) / length, y: 0, z: (-sign * x) / length, w: length / 2 };
}

type Describe = (rapier: RapierModule, part: Collider) => ColliderDesc | ColliderDesc[];

/** `null` is for the kinds that no solid can have. */
const PARTS: Readonly<Record<Shape['type'], Describe | null>> = {
  sphere: ({ ColliderDesc }, { radius }) => ColliderDesc.ball(radius),
  box: ({ ColliderDesc }, { max }) => ColliderDesc.cuboid(max[0]!, max[1]!, max[2]!),
  capsule({ ColliderDesc }, { space: { dimensions }, points, axis, length, radius }) {
    const { x, y, z } = toVector(points, 0, dimensions);
    const rotation = turnTo(toVector(axis, 0, dimensions), dimensions);
    return ColliderDesc.capsule(length, radius).setTranslation(x, y, z).setRotation(rotation);
  },
  plane({ ColliderDesc, HalfSpace }, { space, axis, length }) {
    const normal = toVector(axis, 0, space.dimensions);
    const description = new ColliderDesc(new HalfSpace(normal) as never);
    return description.setTranslation(normal.x * length, normal.y * length, normal.z * length);
  },
  polygon: ({ ColliderDesc }, { points }) => ColliderDesc.convexPolyline!(Float32Array.from(points))!,
  hull: ({ ColliderDesc }, { points }) => ColliderDesc.convexHull!(Float32Array.from(points))!,
  mesh({ ColliderDesc, TriMeshFlags }, mesh) {
    const vertices = Float32Array.from(trianglesOf(mesh, [0, 0, 0])!);
    const indices = windAlike(vertices);
    const smooth = TriMeshFlags?.FIX_INTERNAL_EDGES_TWO_SIDED;
    // A box can fall through a smoothed mesh from behind, so each side gets a front of its own.
    const sides = smooth ? [indices, indices.slice().reverse()] : [indices];
    return sides.map((side) => ColliderDesc.trimesh!(vertices, side, smooth));
  },
  cone: null,
  cylinder: null,
};

/** Describes a solid to Rapier: each of its convex parts, or each side of a mesh. */
export function describeParts(rapier: RapierModule, { parts }: Collider): ColliderDesc[] {
  return parts.flatMap((part) => PARTS[(part.shape as Shape).type]!(rapier, part));
}
