/** Turns a file, however it was saved, into clean text. */
import { mustBe, show } from '../../check';
import { fault, messageOf } from './faults';

/** A file's text, or its bytes. Give bytes when the encoding is not known: it is then detected. */
export type FileContents = string | Uint8Array | ArrayBuffer;

const MAX_FILE_SIZE = 64 * 1024 * 1024;

export function isFileContents(value: unknown): value is FileContents {
  // `instanceof` would miss a buffer from another realm, such as an iframe.
  const isBuffer = Object.prototype.toString.call(value) === '[object ArrayBuffer]';
  return typeof value === 'string' || ArrayBuffer.isView(value) || isBuffer;
}

function decodeAs(encoding: string, bytes: Uint8Array): string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  // Streaming avoids a shortcut in Node 20 that reads Windows-1252 as Latin-1.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function statedEncoding(bytes: Uint8Array): string | undefined {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  if (first === 0xef && second === 0xbb) return 'utf-8';
  const declared = /^<\?xml[^>]*encoding\s*=\s*["']([^"']+)/.exec(String.fromCharCode(...bytes.subarray(0, 100)))?.[1];
  // A declaration that can be read a byte at a time is not in UTF-16, whatever it says.
  return declared?.toLowerCase().startsWith('utf-16') ? undefined : declared;
}

function decode(bytes: Uint8Array): string {
  const stated = statedEncoding(bytes);
  try {
    return decodeAs(stated ?? 'utf-8', bytes);
  } catch (error) {
    // This is what Excel's plain "CSV" means in Western Europe and the Americas.
    if (stated === undefined) return decodeAs('windows-1252', bytes);
    throw fault('the file', `cannot be read as ${show(stated)} (${messageOf(error)}). Save it as UTF-8.`, SyntaxError);
  }
}

/** The text of a file, with no byte-order mark and with `\n` for every line ending. */
export function textOf(file: unknown): string {
  if (!isFileContents(file)) throw mustBe(file, 'text or bytes').within('the file');
  const size = typeof file === 'string' ? file.length : file.byteLength;
  if (size > MAX_FILE_SIZE) throw fault('the file', 'passes the limit of 64 MiB. Split it.', RangeError);
  let text: string;
  if (typeof file === 'string') text = file;
  else if (ArrayBuffer.isView(file)) text = decode(new Uint8Array(file.buffer, file.byteOffset, size));
  else text = decode(new Uint8Array(file));
  if (text.slice(0, 16).includes('\0')) {
    const fix = 'If it is UTF-16, pass its bytes instead of a string. Otherwise export it as text, in UTF-8.';
    throw fault('the file', `is not text. ${fix}`, SyntaxError);
  }
  text = text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
  if (text.trim() === '') throw fault('the file', 'is empty.', SyntaxError);
  return text;
}
