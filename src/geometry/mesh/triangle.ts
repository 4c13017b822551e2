/** One triangle of a mesh, as a convex collider. Its `points` are one face, and its `axis` is that face's normal. */
import { clamp, copy, dot, normalize, scratch } from '../arithmetic';
import type { Doubles } from '../buffers';
import { Collider, padded, type Form } from '../shapes/collider';
import { FACE_NORMAL, faceDistance, furthestCorner, heightOver, setNormal } from '../shapes/face';
import { extentBySupport } from '../shapes/support';
import type { Space } from '../space';
import type { Numbers } from '../vector';

const away = /* @__PURE__ */ scratch();
const crossing = /* @__PURE__ */ scratch();

/** Tries the places where a line passes nearest to an edge between the ends of both (Ericson, 2005, section 5.1.9). */
function passEdges(face: Numbers, from: Doubles, to: Doubles, least: number, point: Doubles, normal: Doubles): number {
  const lx = to[0]! - from[0]!;
  const ly = to[1]! - from[1]!;
  const lz = to[2]! - from[2]!;
  const lineSquared = lx * lx + ly * ly + lz * lz;
  for (let start = 6, end = 0; end < 9 && lineSquared > 0; start = end, end += 3) {
    const ex = face[end]! - face[start]!;
    const ey = face[end + 1]! - face[start + 1]!;
    const ez = face[end + 2]! - face[start + 2]!;
    let x = from[0]! - face[start]!;
    let y = from[1]! - face[start + 1]!;
    let z = from[2]! - face[start + 2]!;
    const edgeSquared = ex * ex + ey * ey + ez * ez;
    const both = lx * ex + ly * ey + lz * ez;
    const alongLine = lx * x + ly * y + lz * z;
    const skew = lineSquared * edgeSquared - both * both;
    const onEdge = skew > 0 ? clamp(((ex * x + ey * y + ez * z) * lineSquared - both * alongLine) / skew, 0, 1) : 0;
    const onLine = clamp((both * onEdge - alongLine) / lineSquared, 0, 1);
    x += lx * onLine - ex * onEdge;
    y += ly * onLine - ey * onEdge;
    z += lz * onLine - ez * onEdge;
    if (x * x + y * y + z * z >= least * least) continue;
    normal[0] = x;
    normal[1] = y;
    normal[2] = z;
    least = normalize(normal, 3);
    for (let i = 0; i < 3; i++) point[i] = from[i]! + (to[i]! - from[i]!) * onLine;
  }
  return least;
}

const TRIANGLE: Form = {
  support: ({ points }, direction, out) => furthestCorner(points, 0, FACE_NORMAL, direction, out),
  distance: ({ points }, point, tie, normal) => faceDistance(points, 0, point, tie, normal),
  cross({ points, axis }, line) {
    const along = -heightOver(points, 0, line.start) / dot(line.heading, axis, 3);
    if (!Number.isFinite(along)) return;
    for (let i = 0; i < 3; i++) crossing[i] = line.start[i]! + line.heading[i]! * along;
    if (faceDistance(points, 0, crossing, 1, away) <= line.span.tolerance) line.add(along, along);
  },
  extent: extentBySupport,
  lineDistance({ points }, from, to, point, normal) {
    const first = heightOver(points, 0, from);
    const second = heightOver(points, 0, to);
    const isFirstLower = Math.abs(first) <= Math.abs(second);
    copy(point, isFirstLower ? from : to, 3);
    let least = faceDistance(points, 0, point, 1, normal);
    if (first * second > 0) {
      // Standing over the face, which is the commonest case.
      if (least === Math.abs(isFirstLower ? first : second)) return least;
    } else if (first !== second) {
      for (let i = 0; i < 3; i++) crossing[i] = from[i]! + ((to[i]! - from[i]!) * first) / (first - second);
      if (faceDistance(points, 0, crossing, 1, away) < 1e-9) return 0;
    }
    const other = faceDistance(points, 0, isFirstLower ? to : from, 1, away);
    if (other < least) {
      least = other;
      copy(point, isFirstLower ? to : from, 3);
      copy(normal, away, 3);
    }
    return passEdges(points, from, to, least, point, normal);
  },
};

/** @param face - Its corners, with room for the normal. It is kept. */
export function createTriangle(face: Doubles, space: Space, shape: Collider['shape']): Collider {
  const triangle = new Collider(TRIANGLE, space, shape);
  const doubleArea = setNormal(face, 0);
  let perimeter = 0;
  for (let from = 6, to = 0; to < 9; from = to, to += 3) {
    for (let i = 0; i < 3; i++) away[i] = face[to + i]! - face[from + i]!;
    perimeter += normalize(away, 3);
    for (let i = 0; i < 3; i++) away[i] = face[to + i]!;
    triangle.reach = Math.max(triangle.reach, normalize(away, 3));
  }
  for (let i = 0; i < 3; i++) {
    triangle.min[i] = Math.min(face[i]!, face[3 + i]!, face[6 + i]!);
    triangle.max[i] = Math.max(face[i]!, face[3 + i]!, face[6 + i]!);
  }
  triangle.points = face;
  triangle.axis = padded(face.slice(FACE_NORMAL));
  triangle.thickness = doubleArea / perimeter;
  triangle.isFlat = true;
  return triangle;
}
