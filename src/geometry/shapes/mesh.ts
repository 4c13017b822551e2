/** A body's reference to a mesh. The triangles are in `geometry/mesh`, which only `defineMesh` brings into a bundle. */
import { mustBe, name, object, oneOf, type Parser } from '../../check';
import type { Pose } from '../pose';
import type { Space } from '../space';
import type { Collider } from './collider';
import { createShape, type ShapeKind } from './kind';

export type MeshShape = { readonly type: 'mesh'; readonly name: string };

/** Triangles for the `meshes` option of `createWorld`. Make one with `defineMesh`. */
export interface Mesh {
  /** x, y and z for each vertex. */
  readonly vertices: readonly number[];
  /** Three vertices for each triangle, counted from 0. */
  readonly indices: readonly number[];
}

/** What `defineMesh` makes of the triangles. */
export interface PreparedMesh {
  /** Differs if any vertex or index does. */
  readonly digest: string;
  collider(shape: MeshShape, space: Space, turn: Pose | undefined): Collider;
}

export const preparedMeshes = /* @__PURE__ */ new WeakMap<Mesh, PreparedMesh>();

export const definedMesh: Parser<Mesh> = (value) => {
  if (preparedMeshes.has(value as Mesh)) return value as Mesh;
  const advice = 'Write defineMesh({ vertices, indices }), also for one that has been through JSON.';
  throw mustBe(value, 'made by defineMesh', advice);
};

const parser = /* @__PURE__ */ object<MeshShape>({ type: /* @__PURE__ */ oneOf('mesh'), name });

/**
 * The shape of a static or kinematic body in 3D: a two-sided surface of triangles, with no inside.
 *
 * @param name - Its name in the `meshes` option of `createWorld`.
 * @example mesh('crypt')
 */
export function mesh(name: string): MeshShape {
  return createShape('mesh', parser, { name });
}

export const meshKind: ShapeKind<MeshShape> = {
  parser,
  canBeSolid: true,
  whyNotIn: (dimensions) =>
    dimensions === 2 || dimensions === 4
      ? `is a mesh, which is 3D, but there are ${dimensions} dimensions. Use ${dimensions === 2 ? 'polygons' : 'boxes'}.`
      : undefined,
  collider({ name }) {
    throw new TypeError(`The mesh "${name}" has a collider only as a body of a world.`);
  },
};
