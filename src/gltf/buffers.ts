/** Finds the bytes of buffer views: in the file, through the game's `read`, or by decompressing them. */
import { BufferUtils } from '@gltf-transform/core';
import { mustBe } from '../check';
import { Budget } from '../importers/input/budget';
import { fault, messageOf, showPath } from '../importers/input/faults';
import { isFileContents } from '../importers/input/text';
import { bytesOf, EXPORT_AGAIN, MAX_FILE_BYTES, type Container } from './container';
import type { BufferView, ByteRange, Meshopt, Model } from './model';
import type { GltfOptions } from './options';

export const meshoptOf = ({ extensions }: BufferView): Meshopt | undefined =>
  extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression;

export const isRequired = ({ json }: Container, extension: string): boolean =>
  Array.isArray(json.extensionsRequired) && json.extensionsRequired.includes(extension);

/** Older exporters leave a name such as `100%.bin` unescaped. */
function pathOf(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

export class Buffers {
  readonly #loaded = new Map<number | string, Uint8Array>();
  readonly #outside = new Budget(MAX_FILE_BYTES, 'bytes in outside buffers', 'Split it.');

  constructor(
    private readonly container: Container,
    private readonly model: Model,
    private readonly options: GltfOptions,
    /** Counts the bytes that decompression makes. */
    private readonly decoded: Budget,
  ) {}

  async view(index: number): Promise<Uint8Array> {
    const view = this.model.bufferViews[index]!;
    const subject = `bufferViews[${index}]`;
    const packed = meshoptOf(view);
    const decoder = this.options.meshopt;
    if (!packed) return this.#range(view, subject);
    if (!decoder) {
      const extension = Object.keys(view.extensions!)[0]!;
      if (!isRequired(this.container, extension)) return this.#range(view, subject);
      const fix = "Pass meshopt: MeshoptDecoder, from the package 'meshoptimizer', or export it without compression.";
      throw fault('the file', `is compressed with ${extension}. ${fix}`);
    }
    const { count, byteStride, mode, filter } = packed;
    this.decoded.spend(count * byteStride);
    const source = await this.#range(packed, subject);
    const bytes = new Uint8Array(count * byteStride);
    await decoder.ready;
    try {
      decoder.decodeGltfBuffer(bytes, count, byteStride, source, mode, filter);
    } catch (error) {
      throw fault(subject, `cannot be decompressed: ${messageOf(error)}. ${EXPORT_AGAIN}`);
    }
    return bytes;
  }

  async #range({ buffer, byteOffset, byteLength }: ByteRange, subject: string): Promise<Uint8Array> {
    const { uri } = this.model.buffers[buffer]!;
    const isOutside = uri !== undefined && !/^data:/i.test(uri);
    const key = isOutside ? pathOf(uri) : buffer;
    const bytes =
      this.#loaded.get(key) ?? (typeof key === 'string' ? await this.#read(key) : this.#inside(buffer, uri));
    this.#loaded.set(key, bytes);
    const end = byteOffset + byteLength;
    if (end <= bytes.length) return bytes.subarray(byteOffset, end);
    const which = `buffer ${typeof key === 'string' ? showPath(key) : key}`;
    throw fault(subject, `ends at byte ${end}, but ${which} has only ${bytes.length}. Copy or export it again.`);
  }

  #inside(index: number, uri: string | undefined): Uint8Array {
    const subject = `buffers[${index}]`;
    if (uri === undefined) {
      if (index === 0 && this.container.binary) return this.container.binary;
      throw fault(subject, `is missing: it has no uri, and is not the binary chunk of a .glb. ${EXPORT_AGAIN}`);
    }
    // Checked here because Node skips what is not base64, where a browser throws.
    const start = /^data:[^,]*;base64,/.exec(uri)?.[0].length;
    const digits = uri.slice(start).replace(/={1,2}$/, '');
    if (start === undefined || digits.length % 4 === 1 || /[^\w+/]|_/.test(digits))
      throw fault(`${subject}.uri`, `is a data URI whose base64 is damaged. ${EXPORT_AGAIN}`);
    return BufferUtils.createBufferFromDataURI(uri.slice(0, start) + digits);
  }

  async #read(path: string): Promise<Uint8Array> {
    const subject = `the buffer ${showPath(path)}`;
    const { read } = this.options;
    if (!read) throw fault(subject, "is outside the file. Pass read: (path) => that file's bytes, or export a .glb.");
    let file: unknown;
    try {
      file = await read(path);
    } catch (cause) {
      throw new Error(`readGltf: ${subject}: read failed: ${messageOf(cause)}`, { cause });
    }
    if (!isFileContents(file) || typeof file === 'string')
      throw mustBe(file ?? undefined, 'bytes', 'Return a Uint8Array or an ArrayBuffer from read.').within(subject);
    this.#outside.spend(file.byteLength);
    return bytesOf(file);
  }
}
