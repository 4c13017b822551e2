/** The collider of a body: its shape, turned by its rotation. */
import { addScaled, scale, scratch } from '../arithmetic';
import type { Doubles } from '../buffers';
import { Pose } from '../pose';
import { setRotation, type Rotation } from '../rotation';
import type { Space } from '../space';
import type { Numbers } from '../vector';
import { colliderOf, type Collider, type Shape } from '.';
import { BOX } from './box';
import { FACE_NORMAL, FACE_SIZE } from './face';
import { preparedMeshes, type Mesh } from './mesh';
import { turnedCollider } from './turned';
import { wrapSolid } from './wrap';

/** The last one made of each shape. The cache and the physics ask for a body's in turn, and so share it. */
const recent = /* @__PURE__ */ new WeakMap<Shape, { rotation?: Rotation; mesh?: Mesh; collider: Collider }>();

/** @param mesh - The one that the shape names, if it names one. */
export function bodyCollider(
  shape: Shape | undefined,
  rotation: Rotation | undefined,
  mesh: Mesh | undefined,
  space: Space,
): Collider {
  if (!shape || (rotation === undefined && !mesh)) return colliderOf(shape, space);
  const last = recent.get(shape);
  if (last && last.rotation === rotation && last.mesh === mesh && last.collider.space === space) return last.collider;
  const pose = setRotation(new Pose(), rotation);
  const turn = pose.turned ? pose : undefined;
  let collider: Collider;
  if (shape.type === 'mesh') collider = preparedMeshes.get(mesh!)!.collider(shape, space, turn);
  else collider = turn ? turnedCollider(colliderOf(shape, space), turn) : colliderOf(shape, space);
  recent.set(shape, { rotation, mesh, collider });
  return collider;
}

const middle = /* @__PURE__ */ scratch();
const half = /* @__PURE__ */ scratch();

/**
 * The convex parts of a body's collider that may touch a box. For a mesh they are the triangles near it, in an order
 * that depends on the mesh alone, and they are put in `out`. Any other shape gives all of its parts.
 *
 * @param min - With `max`, the box, measured from the body's position.
 */
export function partsNear(collider: Collider, min: Numbers, max: Numbers, out: Collider[]): readonly Collider[] {
  if (!collider.triangles) return collider.parts;
  addScaled(half, max, min, -1, 3);
  scale(half, half, 0.5, 3);
  addScaled(middle, min, half, 1, 3);
  collider.triangles.near(middle, half, out);
  return out;
}

function facesOf({ form, faces, max }: Collider): Numbers {
  if (form !== BOX) return faces;
  const [x, y, z] = max as [number, number, number];
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z] as const);
  return wrapSolid(corners).faces;
}

/** The corners of a 3D collider's triangles, 9 numbers each, or undefined if it is not made of flat faces. */
export function trianglesOf(collider: Collider, position: Numbers): number[] | undefined {
  const faces = collider.space.dimensions === 3 ? facesOf(collider.unturned ?? collider) : [];
  const turn = collider.turn ?? new Pose();
  const corners: Doubles = [];
  for (let face = 0; face < faces.length; face += FACE_SIZE) {
    for (let at = face; at < face + FACE_NORMAL; at += 3) {
      for (let i = 0; i < 3; i++) middle[i] = faces[at + i]!;
      turn.toWorld(middle, half, 3);
      for (let i = 0; i < 3; i++) corners.push(half[i]! + position[i]! + 0);
    }
  }
  return corners.length > 0 ? corners : undefined;
}
