/** A mesh's faces and the index over them, which every body that has the mesh shares. All is in the mesh's own axes. */
import { scratch } from '../arithmetic';
import { FACE_NORMAL, FACE_SIZE, heightOver, setNormal } from '../shapes/face';
import { PARALLEL } from '../shapes/span';
import { Builder } from './build';
import { FaceTree } from './tree';

/** A triangle that is narrower than this share of its length is a line, give or take rounding. */
const SLIVER = 1e-12;

/** More than storing a number in 32 bits can change it by, as a share of it. */
const ROUNDING = 2e-7;

const margin = /* @__PURE__ */ scratch();
const point = /* @__PURE__ */ scratch();

/** Returns twice its area. */
function writeFace(
  vertices: Float64Array,
  indices: Uint32Array,
  triangle: number,
  out: Float64Array,
  at: number,
): number {
  for (let corner = 0; corner < 3; corner++) {
    const vertex = 3 * indices[3 * triangle + corner]!;
    for (let i = 0; i < 3; i++) out[at + 3 * corner + i] = vertices[vertex + i]!;
  }
  return setNormal(out, at);
}

/** The indices of the triangles that have any area. */
export function withArea(vertices: Float64Array, indices: Uint32Array): Uint32Array {
  const kept = new Uint32Array(indices.length);
  const face = new Float64Array(FACE_SIZE);
  let length = 0;
  for (let first = 0; first < indices.length; first += 3) {
    const area = writeFace(vertices, indices, first / 3, face, 0);
    let size = 0;
    for (let i = 0; i < 3; i++) size += Math.abs(face[3 + i]! - face[i]!) + Math.abs(face[6 + i]! - face[i]!);
    if (area > SLIVER * size * size) for (let i = first; i < first + 3; i++) kept[length++] = indices[i]!;
  }
  return kept.subarray(0, length);
}

export class Surface {
  readonly faces: Float64Array;
  readonly tree: FaceTree;
  readonly min = [Infinity, Infinity, Infinity];
  readonly max = [-Infinity, -Infinity, -Infinity];
  /** Where in {@link faces} the last {@link cast} hit. */
  hit = 0;

  // The line in hand.
  #start = scratch();
  #heading = scratch();
  #limit = 0.5;
  #tolerance = 0.5;

  /** @param indices - Of triangles that {@link withArea} has kept, and at least one. */
  constructor(vertices: Float64Array, indices: Uint32Array) {
    const count = indices.length / 3;
    const boxes = new Float32Array(6 * count);
    for (let i = 0; i < 3; i++) {
      let [least, most] = [Infinity, -Infinity];
      for (let face = 0; face < count; face++) {
        const a = vertices[3 * indices[3 * face]! + i]!;
        const b = vertices[3 * indices[3 * face + 1]! + i]!;
        const c = vertices[3 * indices[3 * face + 2]! + i]!;
        const low = Math.min(a, b, c);
        const high = Math.max(a, b, c);
        if (low < least) least = low;
        if (high > most) most = high;
        boxes[6 * face + i] = low - Math.abs(low) * ROUNDING;
        boxes[6 * face + 3 + i] = high + Math.abs(high) * ROUNDING;
      }
      this.min[i] = least;
      this.max[i] = most;
    }
    const builder = new Builder(boxes, count);
    this.tree = new FaceTree(builder.build());
    this.faces = new Float64Array(count * FACE_SIZE);
    for (let face = 0; face < count; face++)
      writeFace(vertices, indices, builder.order[face]!, this.faces, face * FACE_SIZE);
  }

  /** How far along a unit `heading` the first face is, or Infinity past `limit`. A line within a face's plane misses it. */
  cast(start: number[], heading: number[], limit: number, tolerance: number): number {
    this.hit = -1;
    this.#walk(start, heading, limit + tolerance, tolerance, this.#meet);
    return this.hit < 0 ? Infinity : this.#limit;
  }

  /** Whether a line of this length passes from one side of a face to the other. */
  parts(start: number[], heading: number[], length: number, tolerance: number): boolean {
    this.#walk(start, heading, length, tolerance, this.#part);
    return this.#limit < 0;
  }

  #walk(start: number[], heading: number[], limit: number, tolerance: number, visit: (face: number) => number): void {
    this.#start = start;
    this.#heading = heading;
    this.#limit = limit;
    this.#tolerance = tolerance;
    margin[0] = margin[1] = margin[2] = 4 * tolerance;
    this.tree.cast(start, margin, heading, limit, visit);
  }

  #rateOf(at: number): number {
    const { faces } = this;
    const heading = this.#heading;
    return (
      heading[0]! * faces[at + FACE_NORMAL]! +
      heading[1]! * faces[at + FACE_NORMAL + 1]! +
      heading[2]! * faces[at + FACE_NORMAL + 2]!
    );
  }

  readonly #meet = (face: number): number => {
    const at = face * FACE_SIZE;
    const height = heightOver(this.faces, at, this.#start);
    const rate = this.#rateOf(at);
    const along = Math.abs(height) <= this.#tolerance ? 0 : Math.abs(rate) < PARALLEL ? -1 : -height / rate;
    if (along >= 0 && along <= this.#limit && this.#holds(at, along)) {
      this.#limit = along;
      this.hit = at;
    }
    return this.#limit;
  };

  readonly #part = (face: number): number => {
    const at = face * FACE_SIZE;
    const height = heightOver(this.faces, at, this.#start);
    const rate = this.#rateOf(at);
    const last = height + rate * this.#limit;
    const changesSide = height * last < 0 && Math.min(Math.abs(height), Math.abs(last)) > this.#tolerance;
    if (changesSide && this.#holds(at, -height / rate)) this.#limit = -1;
    return this.#limit;
  };

  /** Whether the place `along` the line is inside a face's edges. The tolerance leaves no crack between neighbours. */
  #holds(at: number, along: number): boolean {
    const { faces } = this;
    for (let i = 0; i < 3; i++) point[i] = this.#start[i]! + this.#heading[i]! * along;
    for (let from = at + 6, to = at; to < at + 9; from = to, to += 3) {
      const ex = faces[to]! - faces[from]!;
      const ey = faces[to + 1]! - faces[from + 1]!;
      const ez = faces[to + 2]! - faces[from + 2]!;
      const x = point[0]! - faces[from]!;
      const y = point[1]! - faces[from + 1]!;
      const z = point[2]! - faces[from + 2]!;
      const inside =
        (ey * z - ez * y) * faces[at + 9]! + (ez * x - ex * z) * faces[at + 10]! + (ex * y - ey * x) * faces[at + 11]!;
      if (inside < 0 && inside * inside > this.#tolerance * this.#tolerance * (ex * ex + ey * ey + ez * ez))
        return false;
    }
    return true;
  }
}
