/** Writes glTF by hand, byte by byte, so that the reader is not checked against the library that it is built on. */
import { box, createWorld, cmd } from 'rx-combat';
import { readGltf } from 'rx-combat/gltf';

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const SIZES = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
const padding = (length: number) => -length & 3;

export class Draft {
  json: Record<string, any> = { asset: { version: '2.0' } }; // eslint-disable-line @typescript-eslint/no-explicit-any
  binary = Buffer.alloc(0);

  add(list: string, item: object): number {
    return (this.json[list] ??= []).push(item) - 1;
  }

  view(data: ArrayBufferView, fields = {}): number {
    const { byteLength } = data;
    const byteOffset = this.binary.length;
    const bytes = new Uint8Array(data.buffer, data.byteOffset, byteLength);
    this.binary = Buffer.concat([this.binary, bytes, Buffer.alloc(padding(byteLength))]);
    return this.add('bufferViews', { buffer: 0, byteOffset, byteLength, ...fields });
  }

  accessor(type: keyof typeof SIZES, values, fields = {}): number {
    const data = Array.isArray(values) ? Float32Array.from(values.flat()) : values;
    const componentType = COMPONENT_TYPES[data.constructor.name];
    const count = data.length / SIZES[type];
    return this.add('accessors', { bufferView: this.view(data), componentType, type, count, ...fields });
  }

  /** `positions` is a list of points, or an accessor. */
  mesh(positions, { indices = undefined, attributes = {}, ...fields } = {}): number {
    const POSITION = typeof positions === 'number' ? positions : this.accessor('VEC3', positions);
    const order = indices && { indices: this.accessor('SCALAR', Uint16Array.from(indices)) };
    return this.add('meshes', { primitives: [{ attributes: { POSITION, ...attributes }, ...order, ...fields }] });
  }

  /** A cube of side 1 about `[x, 0, 0]`. */
  cube(x = 0): number {
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [(i & 1) - 0.5 + x, ((i >> 1) & 1) - 0.5, (i >> 2) - 0.5]);
    const faces = [
      [0, 1, 3, 2],
      [4, 5, 7, 6],
      [0, 1, 5, 4],
      [2, 3, 7, 6],
      [0, 2, 6, 4],
      [1, 3, 7, 5],
    ];
    return this.mesh(corners, { indices: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]) });
  }

  node(fields: object): number {
    return this.add('nodes', fields);
  }

  animation(name: string, tracks: { node: number; path: string; times: number[]; values; interpolation?: string }[]) {
    this.add('animations', {
      name,
      channels: tracks.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
      samplers: tracks.map(({ path, times, values, interpolation }) => ({
        input: this.accessor('SCALAR', times),
        output: this.accessor({ rotation: 'VEC4', weights: 'SCALAR' }[path] ?? 'VEC3', values),
        interpolation,
      })),
    });
  }

  /** The JSON, with a scene of all the roots unless it has its own. */
  document(uri?: string): object {
    const { nodes = [] } = this.json;
    const children = new Set(nodes.flatMap((node) => node.children ?? []));
    const roots = [...nodes.keys()].filter((i) => !children.has(i));
    return { scenes: [{ nodes: roots }], buffers: [{ uri, byteLength: this.binary.length }], ...this.json };
  }

  gltf(uri = `data:application/octet-stream;base64,${this.binary.toString('base64')}`): string {
    return JSON.stringify(this.document(uri), null, 2);
  }

  glb(): Uint8Array {
    const json = Buffer.from(JSON.stringify(this.document()));
    const text = Buffer.concat([json, Buffer.alloc(padding(json.length), ' ')]);
    const word = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
    const chunks = Buffer.concat([
      word(text.length),
      Buffer.from('JSON'),
      text,
      word(this.binary.length),
      Buffer.from('BIN\0'),
      this.binary,
    ]);
    return new Uint8Array(Buffer.concat([Buffer.from('glTF'), word(2), word(12 + chunks.length), chunks]));
  }

  read(options?) {
    return readGltf(this.glb(), options);
  }
}

export function drafted(write: (draft: Draft) => unknown): Draft {
  const draft = new Draft();
  write(draft);
  return draft;
}

/** The quaternion of a turn about x, y or z. */
export function about(axis: 'x' | 'y' | 'z', degrees: number): number[] {
  const half = (degrees * Math.PI) / 360;
  return [...['x', 'y', 'z'].map((name) => (name === axis ? Math.sin(half) : 0)), Math.cos(half)];
}

/** The triangles of each entity where a world puts them, as lists of three corners. */
export function trianglesOf({ entities, meshes }): Record<string, number[][][]> {
  const { snapshot } = createWorld({ dimensions: 3, entities, meshes });
  const inThrees = (items) => Array.from({ length: items.length / 3 }, (_, i) => items.slice(3 * i, 3 * i + 3));
  return Object.fromEntries(
    entities.map(({ id }) => [id, inThrees(inThrees(Array.from(snapshot.triangles(id) ?? [])))]),
  );
}

/** A world in which `hero` has just begun a clip, and is at its time 0. */
export function playing(clip, hero = {}, tickRate = 60) {
  const entities = [{ id: 'hero', facing: [0, 0, 1], shape: box([0.1, 0.1, 0.1]), health: 1, ...hero }];
  const world = createWorld({ dimensions: 3, tickRate, clips: [clip], entities });
  world.dispatch(cmd.play('hero', clip.name));
  world.step();
  return world;
}
