/** Opens a `.glb` or a `.gltf`, and checks that it is a glTF 2 file whose required extensions can be honoured. */
import { isPlainObject, listOf, mustBe, names, optional, show } from '../check';
import { fault, field } from '../importers/input/faults';
import { parseJson } from '../importers/input/json';
import { isFileContents, textOf } from '../importers/input/text';

export interface Container {
  readonly json: Record<string, unknown>;
  /** The binary chunk of a `.glb`. */
  readonly binary?: Uint8Array;
}

export const MAX_FILE_BYTES = 512 * 1024 * 1024;

export const EXPORT_AGAIN = 'Export it again as glTF 2.0 (.glb or .gltf).';

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** What people pass by mistake, by how it starts. */
const MISTAKES: readonly (readonly [RegExp, string])[] = [
  [/^version https:\/\/git-lfs/, 'is a Git LFS pointer. Run git lfs pull to fetch the model.'],
  [/^\s*<(!doctype|html)/i, 'is a web page. Check the address that it was fetched from.'],
  [/^(BLENDER|Kaydara FBX|; FBX)/, `is a Blender or FBX file. ${EXPORT_AGAIN}`],
  [/^(PK\p{Cc}\p{Cc}|\p{Cc}\u008b)/u, 'is a zip or gzip archive. Unpack it first.'],
  [/^[^\s{]+\.(glb|gltf)$/i, "is a file's name. Read the file, and pass its bytes."],
];

/** Extensions that this reader implements, or that change nothing of a model's shape or movement. */
const HONOURED =
  /^(\w+?_(materials|texture|lights|techniques|xmp)(_|$)|(KHR|EXT)_(mesh_quantization|mesh_gpu_instancing|meshopt_compression|draco_mesh_compression|node_visibility)$)/;

export function bytesOf(file: Uint8Array | ArrayBuffer): Uint8Array {
  return ArrayBuffer.isView(file)
    ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength)
    : new Uint8Array(file);
}

const lettersAt = (bytes: Uint8Array, at: number, count: number): string =>
  String.fromCharCode(...bytes.subarray(at, at + count));

function chunksOf(bytes: Uint8Array): { text: Uint8Array; binary?: Uint8Array } {
  const cutShort = (needed: number): unknown =>
    fault('the file', `is cut short or damaged: it has ${bytes.length} of ${needed} bytes. Copy or export it again.`);
  if (bytes.length < HEADER_BYTES) throw cutShort(HEADER_BYTES);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4, true);
  if (version !== 2) throw fault('the file', `is a .glb of version ${version}, not 2. ${EXPORT_AGAIN}`);
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw cutShort(length);
  const chunkAt = (at: number, type: string): Uint8Array | undefined => {
    const start = at + CHUNK_HEADER_BYTES;
    if (start > length || lettersAt(bytes, at + 4, 4) !== type) return undefined;
    const end = start + view.getUint32(at, true);
    if (end > bytes.length) throw cutShort(end);
    return bytes.subarray(start, end);
  };
  const text = chunkAt(HEADER_BYTES, 'JSON');
  if (!text) throw fault('the file', `is damaged: its first chunk is not JSON. ${EXPORT_AGAIN}`);
  return { text, binary: chunkAt(HEADER_BYTES + CHUNK_HEADER_BYTES + text.length, 'BIN\0') };
}

function checkAsset({ asset, extensionsRequired }: Container['json']): void {
  if (!isPlainObject(asset)) throw fault('the file', `has no asset, so it is not glTF. ${EXPORT_AGAIN}`);
  const { version, minVersion = '2.0' } = asset;
  if (!/^2(\.|$)/.test(typeof version === 'object' ? '' : String(version)))
    throw mustBe(version, '"2.0"', EXPORT_AGAIN).within('asset', 'version');
  if (minVersion !== '2.0') throw mustBe(minVersion, '"2.0"', EXPORT_AGAIN).within('asset', 'minVersion');
  const required = field('extensionsRequired', optional(names), extensionsRequired ?? undefined) ?? [];
  const unknown = required.filter((name) => !HONOURED.test(name));
  if (unknown.length > 0)
    throw fault('the file', `requires the extension ${listOf(unknown)}, which is not supported. Export it without.`);
}

export function open(file: unknown): Container {
  if (!isFileContents(file))
    throw mustBe(file, 'the bytes of a .glb, or the bytes or text of a .gltf').within('the file');
  const contents = typeof file === 'string' ? file : bytesOf(file);
  if (contents.length > MAX_FILE_BYTES) throw fault('the file', 'passes the limit of 512 MiB. Split it.', RangeError);
  const start = typeof contents === 'string' ? contents.slice(0, 200) : lettersAt(contents, 0, 200);
  const mistake = MISTAKES.find(([pattern]) => pattern.test(start));
  if (mistake) throw fault('the file', mistake[1]);
  let chunks: { text: Uint8Array | string; binary?: Uint8Array } = { text: contents };
  if (start.startsWith('glTF')) {
    if (typeof contents === 'string') throw fault('the file', 'is a .glb that was read as text. Pass its bytes.');
    chunks = chunksOf(contents);
  }
  // Some exporters pad the JSON chunk with zeros, where the format asks for spaces.
  const json = parseJson(textOf(chunks.text).replace(/\0{1,3}$/, ''), EXPORT_AGAIN);
  if (!isPlainObject(json)) throw fault('the file', `holds ${show(json)}, so it is not glTF. ${EXPORT_AGAIN}`);
  checkAsset(json);
  return { json, binary: chunks.binary };
}
