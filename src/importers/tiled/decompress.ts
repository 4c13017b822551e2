/** Unpacks tile data whose size is known beforehand, and gives up as soon as there is more than that. */
import { Gunzip, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';

/** Deflate expands about a thousandfold at most, so a step yields a few megabytes however it was made. */
const STEP = 4096;

/**
 * A zstd frame that asks for no more memory than `size` needs. The decoder sets aside, and shifts after each block,
 * whatever window the header states, but no match can reach further back than the data is long. See RFC 8878, 3.1.1.
 */
function modestFrame(bytes: Uint8Array, size: number): Uint8Array {
  const [flags = 0, descriptor = 0] = bytes.subarray(4);
  const isSingleSegment = (flags & 0x20) !== 0;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : Number(isSingleSegment);
  const start = 5 + Number(!isSingleSegment) + [0, 1, 2, 4][flags & 3]! + sizeBytes;

  let end = start;
  for (let blocks = 1, isLast = false; !isLast; blocks++) {
    if (end + 3 > bytes.length) throw new Error('it ends too soon');
    if (blocks > 16 + size / 4096) throw new Error('it has too many blocks');
    const header = bytes[end]! | (bytes[end + 1]! << 8) | (bytes[end + 2]! << 16);
    const isOneByteRepeated = ((header >> 1) & 3) === 1;
    end += 3 + (isOneByteRepeated ? 1 : header >> 3);
    isLast = (header & 1) === 1;
  }
  const checksum = flags & 4;
  if (end + checksum !== bytes.length) throw new Error('it is not one whole frame');

  const enough = Math.max(0, 22 - Math.clz32(size)) << 3;
  const frame = new Uint8Array(6 + bytes.length - start);
  frame.set([...bytes.subarray(0, 4), checksum, isSingleSegment ? enough : Math.min(descriptor, enough)]);
  frame.set(bytes.subarray(start), 6);
  return frame;
}

/** Returns at most `size` bytes. Throws an error whose message can follow "cannot be unpacked:". */
export function decompress(bytes: Uint8Array, compression: 'zlib' | 'gzip' | 'zstd', size: number): Uint8Array {
  const output = new Uint8Array(size);
  let length = 0;
  const collect = (part: Uint8Array): void => {
    if (length + part.length > size) throw new Error(`it holds more than the ${size / 4} cells that it should`);
    output.set(part, length);
    length += part.length;
  };
  if (compression === 'zstd') {
    new Decompress(collect).push(modestFrame(bytes, size), true);
  } else {
    const stream = compression === 'gzip' ? new Gunzip(collect) : new Unzlib(collect);
    for (let at = 0; at < bytes.length; at += STEP)
      stream.push(bytes.subarray(at, at + STEP), at + STEP >= bytes.length);
  }
  return output.subarray(0, length);
}
