/** A mesh is drawn as the edges at which it ends or folds. Its flat parts show no seams, however they are cut up. */
import { setNormal } from '../../geometry/shapes/face';
import type { Entity, Snapshot } from '../../world';
import { flatten, type Axes, type Point } from './figures';

export type Line = readonly [from: Point, to: Point];

/** Two faces whose normals have a cosine above this, which is that of 10°, make no fold. */
const SMOOTH = 0.985;

function creasesOf(corners: readonly number[], axes: Axes): Line[] {
  const edges = new Map<string, { readonly line: Line; readonly normal: readonly number[]; isFlat: boolean }>();
  for (let at = 0; at < corners.length; at += 9) {
    const face = [...corners.slice(at, at + 9), 0, 0, 0];
    setNormal(face, 0);
    const normal = face.slice(9);
    for (let from = 6, to = 0; to < 9; from = to, to += 3) {
      const ends = [face.slice(from, from + 3), face.slice(to, to + 3)] as const;
      const key = ends.map(String).sort().join(' ');
      const known = edges.get(key);
      if (!known) edges.set(key, { line: [flatten(ends[0], axes), flatten(ends[1], axes)], normal, isFlat: false });
      else known.isFlat = Math.abs(normal.reduce((sum, part, i) => sum + part * known.normal[i]!, 0)) > SMOOTH;
    }
  }
  // Edges that lie behind one another, such as a wall's top and bottom, are drawn once.
  const lines = [...edges.values()].filter(({ isFlat }) => !isFlat).map(({ line }) => line);
  const distinct = new Map(lines.map((line) => [line.map(String).sort().join(' '), line]));
  return [...distinct.values()].filter(([from, to]) => String(from) !== String(to));
}

/** For each mesh, the lines of the bodies that were last drawn with it. */
const drawn = /* @__PURE__ */ new WeakMap<object, Map<string, { readonly key: string; readonly lines: Line[] }>>();
const BODIES_KEPT = 4096;

/** None unless the entity is a mesh. */
export function meshLines(snapshot: Snapshot, { id, shape, position, rotation }: Entity, axes: Axes): readonly Line[] {
  const mesh = shape?.type === 'mesh' && snapshot.mesh(shape.name);
  if (!mesh) return [];
  if ((drawn.get(mesh)?.size ?? Infinity) > BODIES_KEPT) drawn.set(mesh, new Map());
  const bodies = drawn.get(mesh)!;
  const key = [position, rotation, axes].join(' ');
  if (bodies.get(id)?.key !== key) bodies.set(id, { key, lines: creasesOf(snapshot.triangles(id)!, axes) });
  return bodies.get(id)!.lines;
}
