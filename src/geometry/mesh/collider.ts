/** A mesh as one body has it: turned by that body's rotation, and offering its triangles as convex colliders. */
import { copy, dot, scale, scratch, setAxis, toleranceAt } from '../arithmetic';
import type { Doubles } from '../buffers';
import { Pose } from '../pose';
import { Collider, type Form, type Triangles } from '../shapes/collider';
import type { Crossings } from '../shapes/crossings';
import { FACE_NORMAL, FACE_SIZE, furthestCorner } from '../shapes/face';
import { PARALLEL } from '../shapes/span';
import { extentBySupport } from '../shapes/support';
import type { Space } from '../space';
import { lengthOf } from '../unit';
import type { Numbers } from '../vector';
import type { Surface } from './surface';
import { createTriangle } from './triangle';

/** A triangle's collider takes about 600 bytes, so no more than this many are kept. */
const KEPT = 16_384;

const local = /* @__PURE__ */ scratch();
const course = /* @__PURE__ */ scratch();
const extent = /* @__PURE__ */ scratch();
const answer = /* @__PURE__ */ scratch();
const corner = /* @__PURE__ */ scratch();
const turned = /* @__PURE__ */ scratch();
const STILL = /* @__PURE__ */ scratch();

class BodyTriangles implements Triangles {
  readonly #kept = new Map<number, Collider>();

  constructor(
    private readonly surface: Surface,
    private readonly mesh: Collider,
    private readonly turn: Pose,
  ) {}

  #triangle(face: number): Collider {
    let triangle = this.#kept.get(face);
    if (triangle) return triangle;
    const corners = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5];

    for (let at = 0; at < FACE_NORMAL; at += 3) {
      for (let i = 0; i < 3; i++) corner[i] = this.surface.faces[face * FACE_SIZE + at + i]!;
      this.turn.toWorld(corner, turned, 3);
      for (let i = 0; i < 3; i++) corners[at + i] = turned[i]!;
    }
    if (this.#kept.size === KEPT) this.#kept.clear();
    this.#kept.set(face, (triangle = createTriangle(corners, this.mesh.space, this.mesh.shape)));
    return triangle;
  }

  /** Sets `local` and `extent` to a box in the surface's axes that holds this one. */
  #enclose(middle: Numbers, half: Numbers): void {
    const { basis } = this.turn;
    this.turn.toLocal(middle, local, 3);
    for (let axis = 0; axis < 3; axis++) {
      extent[axis] = 0;
      for (let i = 0; i < 3; i++) extent[axis]! += Math.abs(basis[4 * axis + i]!) * half[i]!;
    }
  }

  /** Whether a face's bounds touch a box in the surface's axes. */
  #isWithin(face: number, low: Numbers, high: Numbers): boolean {
    const { faces } = this.surface;
    for (let i = 0, at = face * FACE_SIZE; i < 3; i++, at++) {
      if (faces[at]! > high[i]! && faces[at + 3]! > high[i]! && faces[at + 6]! > high[i]!) return false;
      if (faces[at]! < low[i]! && faces[at + 3]! < low[i]! && faces[at + 6]! < low[i]!) return false;
    }
    return true;
  }

  near(middle: Numbers, half: Numbers, out: Collider[]): void {
    let count = 0;
    this.along(middle, half, undefined, (triangle) => {
      out[count++] = triangle;
      return 1;
    });
    if (out.length > count) out.length = count;
  }

  along(middle: Numbers, half: Numbers, motion: Numbers | undefined, visit: (triangle: Collider) => number): void {
    this.#enclose(middle, half);
    this.turn.toLocal(motion ?? STILL, course, 3);
    const [low, high] = [
      [0.5, 0.5, 0.5],
      [0.5, 0.5, 0.5],
    ];
    for (let i = 0; i < 3; i++) {
      extent[i]! += toleranceAt(Math.abs(local[i]!) + extent[i]!);
      low[i] = local[i]! - extent[i]! + Math.min(0, course[i]!);
      high[i] = local[i]! + extent[i]! + Math.max(0, course[i]!);
    }
    let limit = 1;
    this.surface.tree.cast(local, extent, course, limit, (face) =>
      this.#isWithin(face, low, high) ? (limit = visit(this.#triangle(face))) : limit,
    );
  }

  around(point: Numbers, visit: (triangle: Collider) => number): void {
    this.turn.toLocal(point, local, 3);
    this.surface.tree.around(local[0]!, local[1]!, local[2]!, Infinity, (face) => visit(this.#triangle(face)));
  }

  #aim({ start, heading }: Crossings): void {
    this.turn.toLocal(start, local, 3);
    this.turn.toLocal(heading, course, 3);
  }

  cast(line: Crossings, limit: number, normal: Doubles): number {
    const { surface } = this;
    this.#aim(line);
    const distance = surface.cast(local, course, limit, line.span.tolerance);
    if (distance === Infinity) return distance;
    for (let i = 0; i < 3; i++) answer[i] = surface.faces[surface.hit + FACE_NORMAL + i]!;
    if (dot(answer, course, 3) > PARALLEL) scale(answer, answer, -1, 3);
    this.turn.toWorld(answer, normal, 3);
    return distance;
  }

  parts(line: Crossings, length: number): boolean {
    this.#aim(line);
    return this.surface.parts(local, course, length, line.span.tolerance);
  }
}

const MESH: Form = {
  support({ faces, turn }, direction, out) {
    turn!.toLocal(direction, local, 3);
    let furthest = -Infinity;
    for (let at = 0; at < faces.length; at += FACE_SIZE) {
      furthestCorner(faces, at, at + FACE_NORMAL, local, corner);
      if (dot(corner, local, 3) <= furthest) continue;
      furthest = dot(corner, local, 3);
      copy(answer, corner, 3);
    }
    turn!.toWorld(answer, out, 3);
  },
  distance({ triangles }, point, tie, normal) {
    let least = Infinity;
    triangles!.around(point, (triangle) => {
      const distance = triangle.form.distance(triangle, point, tie, answer);
      if (distance < least) copy(normal, answer, 3);
      return (least = Math.min(least, distance));
    });
    return least;
  },
  // It has no inside. Rays and sight ask its triangles.
  cross() {},
  extent: extentBySupport,
};

export function createMeshCollider(
  surface: Surface,
  shape: Collider['shape'],
  space: Space,
  turn = new Pose(),
): Collider {
  const mesh = new Collider(MESH, space, shape);
  const { min, max } = surface;
  mesh.faces = surface.faces;
  mesh.turn = turn;
  mesh.triangles = new BodyTriangles(surface, mesh, turn);
  mesh.reach = lengthOf(min.map((low, i) => Math.max(-low, max[i]!)));
  // These bounds are those of its turned box, so a mesh that turns on every tick costs no more for being large.
  for (let axis = 0; axis < 3; axis++) {
    setAxis(answer, axis, 1);
    turn.toLocal(answer, local, 3);
    for (let i = 0; i < 3; i++) {
      mesh.min[axis]! += Math.min(local[i]! * min[i]!, local[i]! * max[i]!);
      mesh.max[axis]! += Math.max(local[i]! * min[i]!, local[i]! * max[i]!);
    }
  }
  return mesh;
}
