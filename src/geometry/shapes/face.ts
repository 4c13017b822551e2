/** The flat, three-cornered faces of hulls and meshes. A face is 3 corners and then its unit normal, 12 numbers. */
import { clamp } from '../arithmetic';
import type { Doubles } from '../buffers';
import type { Numbers } from '../vector';

export const FACE_NORMAL = 9;
export const FACE_SIZE = 12;

/** Works out the normal of the face at `at`, round which its corners run anticlockwise. Returns twice its area. */
export function setNormal(faces: Doubles | Float64Array, at: number): number {
  const ux = faces[at + 3]! - faces[at]!;
  const uy = faces[at + 4]! - faces[at + 1]!;
  const uz = faces[at + 5]! - faces[at + 2]!;
  const vx = faces[at + 6]! - faces[at]!;
  const vy = faces[at + 7]! - faces[at + 1]!;
  const vz = faces[at + 8]! - faces[at + 2]!;
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  const length = Math.sqrt(x * x + y * y + z * z);
  faces[at + 9] = x / (length || 1) + 0;
  faces[at + 10] = y / (length || 1) + 0;
  faces[at + 11] = z / (length || 1) + 0;
  return length;
}

/** How far in front of a face's plane a point is. */
export function heightOver(faces: Numbers, at: number, point: Numbers): number {
  return (
    (point[0]! - faces[at]!) * faces[at + 9]! +
    (point[1]! - faces[at + 1]!) * faces[at + 10]! +
    (point[2]! - faces[at + 2]!) * faces[at + 11]!
  );
}

/**
 * The distance from a face to a point, and the unit direction towards the point.
 *
 * @param tie - The side, 1 for the front or −1, on which a point in the face itself counts as being.
 */
export function faceDistance(faces: Numbers, at: number, point: Numbers, tie: number, normal: Doubles): number {
  const nx = faces[at + 9]!;
  const ny = faces[at + 10]!;
  const nz = faces[at + 11]!;
  let least = Infinity;
  for (let from = at + 6, to = at; to < at + 9; from = to, to += 3) {
    const ex = faces[to]! - faces[from]!;
    const ey = faces[to + 1]! - faces[from + 1]!;
    const ez = faces[to + 2]! - faces[from + 2]!;
    let x = point[0]! - faces[from]!;
    let y = point[1]! - faces[from + 1]!;
    let z = point[2]! - faces[from + 2]!;
    if ((ey * z - ez * y) * nx + (ez * x - ex * z) * ny + (ex * y - ey * x) * nz >= 0) continue;
    // The point is beyond this edge.
    const share = clamp((x * ex + y * ey + z * ez) / (ex * ex + ey * ey + ez * ez), 0, 1);
    x -= ex * share;
    y -= ey * share;
    z -= ez * share;
    const squared = x * x + y * y + z * z;
    if (squared >= least) continue;
    least = squared;
    normal[0] = x;
    normal[1] = y;
    normal[2] = z;
  }
  if (least > 1e-24 && least < Infinity) {
    const distance = Math.sqrt(least);
    for (let i = 0; i < 3; i++) normal[i]! /= distance;
    return distance;
  }
  const height = heightOver(faces, at, point);
  const side = Math.sign(height) || tie;
  for (let i = 0; i < 3; i++) normal[i] = faces[at + FACE_NORMAL + i]! * side + 0;
  return Math.abs(height);
}

/** Writes the one of some 3D points, listed flat from `start` to `end`, that is furthest along a direction. */
export function furthestCorner(corners: Numbers, start: number, end: number, direction: Numbers, out: Doubles): void {
  let furthest = -Infinity;
  let best = start;
  for (let at = start; at < end; at += 3) {
    const along = corners[at]! * direction[0]! + corners[at + 1]! * direction[1]! + corners[at + 2]! * direction[2]!;
    if (along <= furthest) continue;
    furthest = along;
    best = at;
  }
  for (let i = 0; i < 3; i++) out[i] = corners[best + i]!;
}
