/** A mesh's faces and the index over them, which every body that has the mesh shares. All is in the mesh's own axes. */
import { scratch } from '../arithmetic';
import { FACE_NORMAL, FACE_SIZE, heightOver, setNormal } from '../shapes/face';
import { PARALLEL } from '../shapes/span';
import { Bvh } from '../spatial/bvh';
import type { Numbers } from '../vector';

/** A triangle that is narrower than this share of its length is a line, give or take rounding. */
const SLIVER = 1e-12;

const low = /* @__PURE__ */ scratch();
const high = /* @__PURE__ */ scratch();
const point = /* @__PURE__ */ scratch();

export class Surface {
  /** Without the triangles that have no area. */
  readonly faces: Float64Array;
  readonly tree = new Bvh(3);
  readonly min = [Infinity, Infinity, Infinity];
  readonly max = [-Infinity, -Infinity, -Infinity];
  /** Where in {@link faces} the last {@link cast} hit. */
  hit = 0;

  // The line in hand.
  #start = scratch();
  #heading = scratch();
  #limit = 0.5;
  #tolerance = 0.5;

  constructor(vertices: Float64Array, indices: Uint32Array) {
    const faces = new Float64Array((indices.length / 3) * FACE_SIZE);
    const { tree, min, max } = this;
    tree.reserve(indices.length / 3);
    let at = 0;
    for (let first = 0; first < indices.length; first += 3) {
      let squared = 0;
      for (let i = 0; i < 3; i++) {
        const a = (faces[at + i] = vertices[3 * indices[first]! + i]!);
        const b = (faces[at + 3 + i] = vertices[3 * indices[first + 1]! + i]!);
        const c = (faces[at + 6 + i] = vertices[3 * indices[first + 2]! + i]!);
        const side = (high[i] = Math.max(a, b, c)) - (low[i] = Math.min(a, b, c));
        squared += side * side;
      }
      if (setNormal(faces, at) <= SLIVER * squared) continue;
      for (let i = 0; i < 3; i++) {
        min[i] = Math.min(min[i]!, low[i]!);
        max[i] = Math.max(max[i]!, high[i]!);
      }
      tree.set(at / FACE_SIZE, low, high);
      at += FACE_SIZE;
    }
    this.faces = faces.subarray(0, at);
    // The first search builds the tree. That belongs on the loading screen, and not in a tick.
    if (at > 0) tree.query(low, low);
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
    this.tree.cast(start, heading, limit, visit);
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
