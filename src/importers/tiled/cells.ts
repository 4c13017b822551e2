/** Decodes the cells of a tile layer, in any of the forms that Tiled writes. */
import { mustBe } from '../../check';
import { fault, field, messageOf } from '../input/faults';
import { decompress } from './decompress';
import { gid, type Chunk, type Layer } from './model';

function checkCount(found: number, { width, height }: Chunk): void {
  if (found === width * height) return;
  throw fault(
    'data',
    `has ${found} cells but must have ${width} × ${height}. Save the map from Tiled again.`,
    RangeError,
  );
}

function fromList(items: readonly unknown[], chunk: Chunk): Uint32Array {
  checkCount(items.length, chunk);
  const gids = new Uint32Array(items.length);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (typeof item !== 'number' || item !== item >>> 0) {
      const { x = 0, y = 0, width } = chunk;
      field(`cell (${x + (i % width)}, ${y + Math.floor(i / width)}), data[${i}]`, gid, item);
    }
    gids[i] = item as number;
  }
  return gids;
}

function fromBase64(text: string, chunk: Chunk, compression: Layer['compression']): Uint32Array {
  let bytes: Uint8Array;
  try {
    const binary = atob(text);
    bytes = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
    if (compression) bytes = decompress(bytes, compression, chunk.width * chunk.height * 4);
  } catch (error) {
    const form = compression ? `base64 and ${compression}` : 'base64';
    throw fault(
      'data',
      `cannot be unpacked as ${form}: ${messageOf(error)}. Save the map from Tiled again.`,
      SyntaxError,
    );
  }
  checkCount(bytes.length / 4, chunk);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const gids = new Uint32Array(bytes.length / 4);
  for (let i = 0; i < gids.length; i++) gids[i] = view.getUint32(i * 4, true);
  return gids;
}

/** A chunk's gids, flags included, row by row. */
export function gidsOf(chunk: Chunk, { encoding, compression }: Layer): Uint32Array {
  const { data } = chunk;
  if (Array.isArray(data)) return fromList(data, chunk);
  if (typeof data !== 'string') throw mustBe(data, 'an array of tile ids, or text').within('data');
  if (encoding !== 'csv') return fromBase64(data, chunk, compression);
  return fromList(
    data.split(',').map((item) => (/^\s*\d+\s*$/.test(item) ? Number(item) : item)),
    chunk,
  );
}

/** An infinite map's empty layer has no chunks, which in TMX looks like empty data. */
export function isBlank({ data }: Chunk): boolean {
  return typeof data === 'string' ? data.trim() === '' : Array.isArray(data) && data.length === 0;
}
