import { finite, integerBetween, mustBe, object, parse, parseAt, Problem, type Parser } from '../../check';
import type { Collider } from '../shapes';
import { preparedMeshes, type Mesh } from '../shapes/mesh';
import type { Space } from '../space';
import { isCoordinate } from '../vector';
import { createMeshCollider } from './collider';
import { Surface, withArea } from './surface';

const MAX_TRIANGLES = 2_000_000;

/** A flat list that is read in threes. It is not copied. */
function triples(what: string, most: number): Parser<ArrayLike<unknown>> {
  return (value) => {
    if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && 'length' in value)) {
      throw mustBe(value, `a flat array, with 3 numbers for each ${what}`);
    }
    const { length } = value as ArrayLike<unknown>;
    if (length > 3 * most) {
      const limit = `${most.toLocaleString('en')} at most. Split the mesh, or simplify it.`;
      throw new Problem(`has ${length} numbers, which is 3 for each ${what}, and there can be ${limit}`, RangeError);
    }
    if (length > 0 && length % 3 === 0) return value as ArrayLike<unknown>;
    throw new Problem(`has ${length} items but must have 3 numbers for each ${what}, in one flat array.`, RangeError);
  };
}

/** Sixteen hexadecimal digits, from two lanes of MurmurHash3's mixing. Saves store it, so it can never change. */
function digestOf(vertices: Float64Array, indices: Uint32Array): string {
  let low = vertices.length;
  let high = indices.length;
  const mix = (word: number): void => {
    low = Math.imul(low ^ word, 0xcc9e2d51);
    low ^= low >>> 15;
    high = Math.imul(high ^ low, 0x1b873593);
    high ^= high >>> 13;
    low = (low + high) | 0;
  };
  const bits = new DataView(new ArrayBuffer(8));
  for (let i = 0; i < vertices.length; i++) {
    bits.setFloat64(0, vertices[i]!);
    mix(bits.getInt32(0));
    mix(bits.getInt32(4));
  }
  for (let i = 0; i < indices.length; i++) mix(indices[i]!);
  return [low, high].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}

const read: Parser<Mesh> = (value, reading) => {
  const given = object({
    vertices: triples('vertex', 3 * MAX_TRIANGLES),
    indices: triples('triangle', MAX_TRIANGLES),
  })(value, reading);
  const vertices = new Float64Array(given.vertices.length);
  const indices = new Uint32Array(given.indices.length);
  const last = vertices.length / 3 - 1;
  // The parsers run only to word an error.
  const refuse = (field: string, at: number, parser: Parser<number>, item: unknown): number =>
    parseAt(field, () => parseAt(at, parser, item, reading), item, reading);
  for (let at = 0; at < vertices.length; at++) {
    const part = given.vertices[at];
    vertices[at] = isCoordinate(part) ? part + 0 : refuse('vertices', at, finite, part);
  }
  for (let at = 0; at < indices.length; at++) {
    const index = given.indices[at];
    const isValid = typeof index === 'number' && index >>> 0 === index && index <= last;
    indices[at] = isValid ? index : refuse('indices', at, integerBetween(0, last), index);
  }
  const kept = withArea(vertices, indices);
  if (kept.length === 0) {
    throw new Problem('make no triangle that has any area. Give it three corners that are not in line.').within(
      'indices',
    );
  }
  const surface = new Surface(vertices, kept);

  // Few games read the numbers back, and a frozen list of them costs more than the index does.
  let lists: Mesh | undefined;
  const listed = (): Mesh =>
    (lists ??= { vertices: Object.freeze(Array.from(vertices)), indices: Object.freeze(Array.from(indices)) });
  const mesh: Mesh = Object.freeze({
    get vertices() {
      return listed().vertices;
    },
    get indices() {
      return listed().indices;
    },
  });
  const unturned = new WeakMap<Space, Collider>();
  preparedMeshes.set(mesh, {
    digest: digestOf(vertices, indices),
    collider(shape, space, turn) {
      if (turn) return createMeshCollider(surface, shape, space, turn);
      if (!unturned.has(space)) unturned.set(space, createMeshCollider(surface, shape, space));
      return unturned.get(space)!;
    },
  });
  return mesh;
};

/**
 * Prepares triangles for the `meshes` option of `createWorld`. Any number of worlds and bodies can share the result.
 * Their winding does not matter, and those with no area are ignored. The arrays are copied, and may be typed ones.
 *
 * @param triangles.vertices - x, y and z for each vertex.
 * @param triangles.indices - Three vertices for each of up to 2,000,000 triangles, counted from 0.
 * @example defineMesh({ vertices: [0, 0, 0, 8, 0, 0, 0, 0, 8], indices: [0, 1, 2] })
 */
export function defineMesh(triangles: {
  readonly vertices: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}): Mesh {
  return preparedMeshes.has(triangles as Mesh) ? (triangles as Mesh) : parse('defineMesh', read, triangles);
}
