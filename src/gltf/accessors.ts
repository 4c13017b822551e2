/**
 * Decodes the accessors that a model uses, with glTF Transform. That library trusts its input, so every size and range
 * is checked first. It is shown the accessors alone, and so never asks for an image.
 */
import { Logger, MathUtils, WebIO, type GLTF, type JSONDocument, type TypedArray } from '@gltf-transform/core';
import { MAX_MAGNITUDE, mustBe } from '../check';
import { Budget } from '../importers/input/budget';
import { fault, messageOf } from '../importers/input/faults';
import { Buffers, isRequired } from './buffers';
import { EXPORT_AGAIN, type Container } from './container';
import { COMPONENT_BYTES, COMPONENTS, type Accessor, type Model, type Primitive, type Stored } from './model';
import type { GltfOptions } from './options';

/** The numbers of an accessor, flat, with normalised integers as fractions. Each is finite. */
export type Values = (accessor: number) => ArrayLike<number>;

const MAX_DECODED_BYTES = 256 * 1024 * 1024;
const DRACO = 'KHR_draco_mesh_compression';

const elementBytes = ({ type, componentType }: Pick<Accessor, 'type' | 'componentType'>): number =>
  COMPONENTS[type] * COMPONENT_BYTES[componentType];

/** The primitives that are to be decompressed. */
function dracoPrimitives(container: Container, model: Model, { draco }: GltfOptions): Primitive[] {
  const packed = model.meshes.flatMap(({ primitives }) => primitives.filter(({ extensions }) => extensions?.[DRACO]));
  if (draco) return packed;
  const hasFallback = ({ attributes }: Primitive): boolean =>
    model.accessors.get(attributes.POSITION!)?.bufferView !== undefined && !isRequired(container, DRACO);
  if (packed.every(hasFallback)) return [];
  const fix =
    "Pass draco: await createDecoderModule(), from the package 'draco3dgltf', or export it without compression.";
  throw fault('the file', `is compressed with ${DRACO}. ${fix}`);
}

/** A glTF document with nothing but some accessors, and the bytes that they need. */
class Extract {
  readonly #resources: JSONDocument['resources'] = {};
  readonly #bufferViews: GLTF.IBufferView[] = [];
  /** The extract's index for each of the model's buffer views, and for each block of memory. */
  readonly #views = new Map<number, number>();
  readonly #buffers = new Map<ArrayBufferLike, number>();

  constructor(
    private readonly model: Model,
    private readonly source: Buffers,
  ) {}

  async view(index: number): Promise<number> {
    if (!this.#views.has(index)) {
      const { buffer: memory, byteOffset, byteLength } = await this.source.view(index);
      const buffer = this.#buffers.get(memory) ?? this.#buffers.size;
      this.#buffers.set(memory, buffer);
      this.#resources[buffer] ??= new Uint8Array(memory as ArrayBuffer);
      // Some exporters write a stride of 0 for none.
      const byteStride = this.model.bufferViews[index]!.byteStride || undefined;
      this.#views.set(index, this.#bufferViews.push({ buffer, byteOffset, byteLength, byteStride }) - 1);
    }
    return this.#views.get(index)!;
  }

  async accessor(index: number, accessor: Accessor): Promise<GLTF.IAccessor> {
    const subject = `accessors[${index}]`;
    const { bufferView, byteOffset, count, sparse } = accessor;
    const size = elementBytes(accessor);
    if (sparse && sparse.count > count)
      throw mustBe(sparse.count, `at most ${count}`).within(subject, 'sparse', 'count');
    return {
      ...accessor,
      ...(bufferView !== undefined && (await this.#stored({ bufferView, byteOffset }, count, size, subject))),
      sparse: sparse && {
        count: sparse.count,
        indices: await this.#stored(
          sparse.indices,
          sparse.count,
          COMPONENT_BYTES[sparse.indices.componentType],
          subject,
        ),
        values: await this.#stored(sparse.values, sparse.count, size, subject),
      },
    };
  }

  document(json: Partial<GLTF.IGLTF>): JSONDocument {
    const buffers = Object.entries(this.#resources).map(([uri, { byteLength }]) => ({ uri, byteLength }));
    const asset = { version: '2.0' };
    return { json: { asset, buffers, bufferViews: this.#bufferViews, ...json }, resources: this.#resources };
  }

  async #stored<T extends Stored>(stored: T, count: number, size: number, subject: string): Promise<T> {
    const bufferView = await this.view(stored.bufferView);
    const { byteLength, byteStride = size } = this.#bufferViews[bufferView]!;
    const view = `bufferViews[${stored.bufferView}]`;
    if (byteStride < size) throw mustBe(byteStride, `at least ${size} for ${subject}`).within(view, 'byteStride');
    const end = stored.byteOffset + (count - 1) * byteStride + size;
    if (end <= byteLength) return { ...stored, bufferView };
    throw fault(subject, `ends at byte ${end}, but ${view} has only ${byteLength}. ${EXPORT_AGAIN}`);
  }
}

/** Draco's glue is in a package of its own, which only a game with such files has to install. */
async function teachDraco(io: WebIO, decoder: object): Promise<void> {
  try {
    const { KHRDracoMeshCompression } = await import('@gltf-transform/extensions');
    io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({ 'draco3d.decoder': decoder });
  } catch (cause) {
    throw new Error(`readGltf: ${DRACO} needs the package '@gltf-transform/extensions'. Install it.`, { cause });
  }
}

function checked(index: number, accessor: Accessor, array: TypedArray): ArrayLike<number> {
  const { componentType, normalized } = accessor;
  if (normalized && COMPONENT_BYTES[componentType] < 4)
    return Float64Array.from(array as ArrayLike<number>, (value) =>
      MathUtils.decodeNormalizedInt(value, componentType),
    );
  for (let i = 0; i < array.length; i++) {
    if (Math.abs(array[i]!) <= MAX_MAGNITUDE) continue;
    throw fault(`accessors[${index}]`, `holds ${array[i]}, where a number up to 1e15 is needed. ${EXPORT_AGAIN}`);
  }
  return array;
}

export async function decodeAccessors(container: Container, model: Model, options: GltfOptions): Promise<Values> {
  const budget = new Budget(MAX_DECODED_BYTES, 'bytes of geometry and animation', 'Split it.');
  for (const accessor of model.accessors.values()) {
    const fractions = accessor.normalized ? COMPONENTS[accessor.type] * Float64Array.BYTES_PER_ELEMENT : 0;
    budget.spend(accessor.count * (elementBytes(accessor) + fractions));
  }
  const packed = dracoPrimitives(container, model, options);

  const extract = new Extract(model, new Buffers(container, model, options, budget));
  const places = new Map<number | undefined, number>();
  const accessors: GLTF.IAccessor[] = [];
  for (const [index, accessor] of model.accessors)
    places.set(index, accessors.push(await extract.accessor(index, accessor)) - 1);

  // The library passes over a sparse index that is out of range, so those are decoded too.
  const sparseIndices = [...model.accessors.keys()].flatMap((index) => {
    const { count, sparse } = accessors[places.get(index)!]!;
    return sparse
      ? { index, count, place: accessors.push({ ...sparse.indices, count: sparse.count, type: 'SCALAR' }) - 1 }
      : [];
  });

  const primitives: GLTF.IMeshPrimitive[] = [];
  for (const { attributes, indices, extensions } of packed) {
    const draco = extensions![DRACO]!;
    const each = (value: (name: string) => number | undefined): Record<string, number> =>
      Object.fromEntries(
        Object.keys(attributes).flatMap((name) => (name in draco.attributes ? [[name, value(name)!]] : [])),
      );
    const compressed = {
      bufferView: await extract.view(draco.bufferView),
      attributes: each((name) => draco.attributes[name]),
    };
    primitives.push({
      attributes: each((name) => places.get(attributes[name])),
      indices: places.get(indices),
      extensions: { [DRACO]: compressed },
    });
  }

  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  if (packed.length > 0) await teachDraco(io, options.draco!);
  const document = await io
    .readJSON(extract.document({ accessors, meshes: [{ primitives }], extensionsUsed: [DRACO] }))
    .catch((error: unknown) => {
      throw fault('the file', `cannot be decoded: ${messageOf(error)} ${EXPORT_AGAIN}`);
    });

  const decoded = document.getRoot().listAccessors();
  for (const { index, count, place } of sparseIndices) {
    const stray = decoded[place]!.getArray()!.find((element: number) => element >= count);
    if (stray !== undefined)
      throw fault(`accessors[${index}]`, `replaces its element ${stray}, but has only ${count}. ${EXPORT_AGAIN}`);
  }
  const arrays = new Map<number, ArrayLike<number>>();
  for (const [index, accessor] of model.accessors)
    arrays.set(index, checked(index, accessor, decoded[places.get(index)!]!.getArray()!));
  return (index) => arrays.get(index)!;
}
