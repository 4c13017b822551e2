/**
 * The parts of a glTF file that bear on shape and movement, under the format's own names. Once parsed, every index
 * points at something that exists, and every accessor has the type that its use needs.
 */
import { dictionary, finite, flag, integerBetween, integerFrom, isPlainObject, list, mustBe } from '../check';
import { numberThat, oneOf, optional, Problem, refine, show, text, type Parser } from '../check';
import { fault, field } from '../importers/input/faults';
import { picking } from '../importers/input/picking';

export const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 } as const;

/** By `componentType`. */
export const COMPONENT_BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 } as const;

export interface Buffer {
  readonly uri?: string;
}

export interface ByteRange {
  readonly buffer: number;
  readonly byteOffset: number;
  readonly byteLength: number;
}

export interface Meshopt extends ByteRange {
  readonly byteStride: number;
  readonly count: number;
  readonly mode: string;
  readonly filter?: string;
}

export interface BufferView extends ByteRange {
  readonly byteStride?: number;
  readonly extensions?: { readonly EXT_meshopt_compression?: Meshopt; readonly KHR_meshopt_compression?: Meshopt };
}

export interface Stored {
  readonly bufferView: number;
  readonly byteOffset: number;
}

export interface Accessor {
  readonly bufferView?: number;
  readonly byteOffset: number;
  readonly componentType: keyof typeof COMPONENT_BYTES;
  readonly type: keyof typeof COMPONENTS;
  readonly count: number;
  readonly normalized?: boolean;
  readonly sparse?: {
    readonly count: number;
    readonly indices: Stored & { readonly componentType: 5121 | 5123 | 5125 };
    readonly values: Stored;
  };
}

export interface Draco {
  readonly bufferView: number;
  readonly attributes: Readonly<Record<string, number>>;
}

export interface Primitive {
  /** `POSITION`, and each `JOINTS_n` and `WEIGHTS_n`. */
  readonly attributes: Readonly<Record<string, number | undefined>>;
  readonly indices?: number;
  readonly mode?: number;
  readonly targets?: readonly { readonly POSITION?: number }[];
  readonly extensions?: { readonly KHR_draco_mesh_compression?: Draco };
}

export interface Mesh {
  readonly primitives: readonly Primitive[];
  readonly weights?: readonly number[];
}

export interface Skin {
  readonly joints: readonly number[];
  readonly inverseBindMatrices?: number;
}

export interface Instancing {
  readonly attributes: { readonly TRANSLATION?: number; readonly ROTATION?: number; readonly SCALE?: number };
}

export interface Node {
  readonly name?: string;
  readonly children?: readonly number[];
  readonly matrix?: readonly number[];
  readonly translation?: readonly number[];
  readonly rotation?: readonly number[];
  readonly scale?: readonly number[];
  readonly mesh?: number;
  readonly skin?: number;
  readonly weights?: readonly number[];
  readonly extras?: unknown;
  readonly extensions?: { readonly EXT_mesh_gpu_instancing?: Instancing };
}

export interface Animation {
  readonly name?: string;
  readonly channels: readonly {
    readonly sampler: number;
    readonly target: { readonly node?: number; readonly path: string };
  }[];
  readonly samplers: readonly {
    readonly input: number;
    readonly output: number;
    readonly interpolation?: 'LINEAR' | 'STEP' | 'CUBICSPLINE';
  }[];
}

export interface Model {
  readonly buffers: readonly Buffer[];
  readonly bufferViews: readonly BufferView[];
  /** Only those that the rest of the model uses, by index. */
  readonly accessors: ReadonlyMap<number, Accessor>;
  readonly meshes: readonly Mesh[];
  readonly skins: readonly Skin[];
  readonly nodes: readonly Node[];
  readonly animations: readonly Animation[];
  /** The nodes that the default scene lists, if there is a scene. */
  readonly scene: readonly number[] | undefined;
}

/** How many of each a file may have. */
const LIMITS = {
  buffers: 10_000,
  bufferViews: 500_000,
  accessors: 500_000,
  meshes: 100_000,
  skins: 100_000,
  nodes: 100_000,
  animations: 10_000,
  scenes: 10_000,
};

const count = integerFrom(0);
const byteOffset: Parser<number> = (value, reading) => count(value ?? 0, reading);
const weights = optional(list(finite));
const numbers = (length: number): Parser<readonly number[] | undefined> =>
  optional(
    refine(list(finite), (values) => {
      if (values.length !== length) throw mustBe(values, `${length} numbers`);
    }),
  );

function indexBelow(length: number, things: string): Parser<number> {
  const expectation = `the index of one of the ${length} ${things}, counted from 0`;
  return numberThat(expectation, (n) => Number.isInteger(n) && n >= 0 && n < length);
}

export function modelOf(json: Record<string, unknown>): Model {
  const entries = (key: keyof typeof LIMITS): readonly unknown[] => {
    const value = json[key] ?? [];
    if (!Array.isArray(value)) throw mustBe(value, 'an array').within(key);
    if (value.length <= LIMITS[key]) return value;
    throw fault('the file', `has ${value.length} ${key}, past the limit of ${LIMITS[key]}. Split it.`, RangeError);
  };
  const all = <T>(key: keyof typeof LIMITS, item: Parser<T>): readonly T[] => field(key, list(item), entries(key));
  const indexInto = (key: keyof typeof LIMITS): Parser<number> => indexBelow(entries(key).length, key);
  const [node, bufferView, anyAccessor] = [indexInto('nodes'), indexInto('bufferViews'), indexInto('accessors')];

  const range = { buffer: indexInto('buffers'), byteOffset, byteLength: count };
  const meshopt = optional(
    picking<Meshopt>({ ...range, byteStride: integerBetween(1, 256), count, mode: text, filter: optional(text) }),
  );
  const view = picking<BufferView>({
    ...range,
    byteStride: optional(count),
    extensions: optional(picking({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt })),
  });

  const used = new Set<number>();
  const accessorOf = (type: Accessor['type']): Parser<number> =>
    refine(anyAccessor, (index) => {
      const accessor = entries('accessors')[index];
      const found = isPlainObject(accessor) ? accessor.type : undefined;
      if (found !== type)
        throw new Problem(`is accessor ${index}, whose type is ${show(found)} but must be "${type}".`);
      used.add(index);
    });
  const [scalars, triples, fours] = [accessorOf('SCALAR'), optional(accessorOf('VEC3')), optional(accessorOf('VEC4'))];

  const attributes: Parser<Primitive['attributes']> = (value, reading) => {
    const skinning = Object.keys(isPlainObject(value) ? value : {}).filter((key) => /^(JOINTS|WEIGHTS)_\d$/.test(key));
    const fields = { POSITION: triples, ...Object.fromEntries(skinning.map((key) => [key, fours])) };
    return picking<Primitive['attributes']>(fields)(value, reading);
  };
  const draco = optional(picking<Draco>({ bufferView, attributes: dictionary(count) }));
  const primitive = picking<Primitive>({
    attributes,
    indices: optional(scalars),
    mode: optional(integerBetween(0, 6)),
    targets: optional(list(picking({ POSITION: triples }))),
    extensions: optional(picking({ KHR_draco_mesh_compression: draco })),
  });

  const instancing = picking<Instancing>({
    attributes: picking({ TRANSLATION: triples, ROTATION: fours, SCALE: triples }),
  });
  const nodeParser = picking<Node>({
    name: optional(text),
    children: optional(list(node)),
    matrix: numbers(16),
    translation: numbers(3),
    rotation: numbers(4),
    scale: numbers(3),
    mesh: optional(indexInto('meshes')),
    skin: optional(indexInto('skins')),
    weights,
    extras: (value) => value,
    extensions: optional(picking({ EXT_mesh_gpu_instancing: optional(instancing) })),
  });

  const interpolation = optional(oneOf('LINEAR', 'STEP', 'CUBICSPLINE'));
  const outputs: Readonly<Record<string, Parser<unknown>>> = { translation: triples, rotation: fours, scale: triples };
  const animation = refine(
    picking<Animation>({
      name: optional(text),
      channels: list(picking({ sampler: count, target: picking({ node: optional(node), path: text }) })),
      samplers: list(picking({ input: scalars, output: anyAccessor, interpolation })),
    }),
    ({ channels, samplers }) => {
      const known = indexBelow(samplers.length, 'samplers');
      channels.forEach(({ sampler, target: { path } }, i) => {
        field(`channels[${i}].sampler`, known, sampler);
        if (Object.hasOwn(outputs, path))
          field(`samplers[${sampler}].output`, outputs[path]!, samplers[sampler]!.output);
      });
    },
  );

  const stored = { bufferView, byteOffset };
  const accessor = picking<Accessor>({
    bufferView: optional(bufferView),
    byteOffset,
    componentType: oneOf(5120, 5121, 5122, 5123, 5125, 5126),
    type: text as Parser<Accessor['type']>,
    count,
    normalized: optional(flag),
    sparse: optional(
      picking({
        count,
        indices: picking({ ...stored, componentType: oneOf(5121, 5123, 5125) }),
        values: picking(stored),
      }),
    ),
  });

  const scenes = all('scenes', picking<{ nodes?: readonly number[] }>({ nodes: optional(list(node)) }));
  const scene = scenes[field('scene', optional(indexInto('scenes')), json.scene ?? undefined) ?? 0];
  const parts = {
    buffers: all('buffers', picking<Buffer>({ uri: optional(text) })),
    bufferViews: all('bufferViews', view),
    meshes: all('meshes', picking<Mesh>({ primitives: list(primitive), weights })),
    skins: all('skins', picking<Skin>({ joints: list(node), inverseBindMatrices: optional(accessorOf('MAT4')) })),
    nodes: all('nodes', nodeParser),
    animations: all('animations', animation),
    scene: scene && (scene.nodes ?? []),
  };
  const parsed = [...used].map((i) => [i, field(`accessors[${i}]`, accessor, entries('accessors')[i])] as const);
  return { ...parts, accessors: new Map(parsed) };
}
