/** The planes that bound a flat-sided convex part, measured from its body's position. */
import { dot, normalize, scratch } from '../../../geometry/arithmetic';
import { doubles, type Doubles } from '../../../geometry/buffers';
import { BOX, type Collider } from '../../../geometry/shapes';
import { FACE_NORMAL, FACE_SIZE } from '../../../geometry/shapes/face';
import type { Numbers } from '../../../geometry/vector';

/** A facet is an outward unit normal of three numbers, and then how far along it the surface is. */
export const FACET = 4;
/** With more than this, the general search is the quicker. */
const MOST_CORNERS = 64;

/** Calls back with a normal and a point on each face, before any turn. It calls nothing for a shape that has no such faces. */
function forEachFace(part: Collider, visit: (normal: Numbers, point: Numbers) => void): void {
  const { points, faces, max, isFlat, form, axis, shape } = part;
  if (form === BOX) {
    for (let side = 0; side < 2 * part.space.dimensions; side++) {
      const normal = [0, 1, 2].map((i) => (i === side >> 1 ? 1 - 2 * (side & 1) : 0));
      visit(
        normal,
        normal.map((sense, i) => sense * max[i]!),
      );
    }
  } else if (isFlat) {
    const [x, y, z] = axis as Doubles as [number, number, number];
    visit([x, y, z], points);
    visit([-x, -y, -z], points);
    for (let from = 6, to = 0; to < 9; from = to, to += 3) {
      const [ex, ey, ez] = [0, 1, 2].map((i) => points[to + i]! - points[from + i]!) as [number, number, number];
      visit([ey * z - ez * y, ez * x - ex * z, ex * y - ey * x], [points[to]!, points[to + 1]!, points[to + 2]!]);
    }
  } else if (points.length > 3 * MOST_CORNERS) {
    return;
  } else if (faces.length > 0) {
    for (let at = 0; at < faces.length; at += FACE_SIZE) {
      const three = (first: number): number[] => [faces[first]!, faces[first + 1]!, faces[first + 2]!];
      visit(three(at + FACE_NORMAL), three(at));
    }
  } else if (shape?.type === 'polygon' || shape?.type === 'hull') {
    for (let from = points.length - 2, to = 0; to < points.length; from = to, to += 2) {
      visit([points[to + 1]! - points[from + 1]!, points[from]! - points[to]!, 0], [points[to]!, points[to + 1]!, 0]);
    }
  }
}

const local = /* @__PURE__ */ scratch();
const corner = /* @__PURE__ */ scratch();
const turned = /* @__PURE__ */ scratch();
const known = /* @__PURE__ */ new WeakMap<Collider, Doubles>();

function findFacets(part: Collider): Doubles {
  const found: number[][] = [];
  forEachFace(part.unturned ?? part, (normal, point) => {
    for (let i = 0; i < 3; i++) [local[i], corner[i]] = [normal[i]!, point[i]!];
    normalize(local, 3);
    if (part.unturned) part.turn!.toWorld(local, turned, 3);
    const facet = [...(part.unturned ? turned : local).slice(0, 3), dot(local, corner, 3)];
    const isSame = (other: number[]): boolean => other.every((value, i) => Math.abs(value - facet[i]!) < 1e-12);
    if (!found.some(isSame)) found.push(facet);
  });
  const facets = doubles(found.length * FACET);
  found.flat().forEach((value, at) => (facets[at] = value));
  return facets;
}

/** Empty for a part that is round, or has very many. */
export function facetsOf(part: Collider): Doubles {
  let facets = known.get(part);
  if (!facets) known.set(part, (facets = findFacets(part)));
  return facets;
}
