/**
 * A message as bytes: JSON, which holds whatever a save can, deflated if it is long. The first byte says which, and a
 * deflated one goes on with its length when inflated.
 */
import { deflateSync, inflateSync } from 'fflate';
import { Problem } from '../../check';

const [PLAIN, DEFLATED, DEFLATED_AFTER_LAST] = [0, 1, 2];
const HEADER_BYTES = 5;
/** Below this, deflating on its own saves too little for its time. */
const WORTH_DEFLATING = 400;
export const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;
/** Deflate can do no better, so a message that claims more is false. */
const MAX_RATIO = 1032;
const DICTIONARY_BYTES = 4096;

const utf8 = /* @__PURE__ */ new TextEncoder();

function deflated(json: Uint8Array, kind: number, dictionary?: Uint8Array): Uint8Array {
  const body = deflateSync(json, { level: 4, dictionary });
  const message = new Uint8Array(HEADER_BYTES + body.length);
  message[0] = kind;
  new DataView(message.buffer).setUint32(1, json.length);
  message.set(body, HEADER_BYTES);
  return message;
}

/** A message that any stream can carry. */
export function pack(message: object): Uint8Array {
  const json = utf8.encode(JSON.stringify(message));
  if (json.length >= WORTH_DEFLATING) return deflated(json, DEFLATED);
  const plain = new Uint8Array(1 + json.length);
  plain.set(json, 1);
  return plain;
}

/** One end of one stream. It deflates a run of messages that resemble each other, each against those before it. */
export class Packer {
  #recent: Uint8Array | undefined;

  packAfterLast(message: object): Uint8Array {
    const json = utf8.encode(JSON.stringify(message));
    const packed = deflated(json, DEFLATED_AFTER_LAST, this.#recent);
    this.#remember(json);
    return packed;
  }

  /** @throws A problem, before it allocates more than the message could hold. */
  unpack(message: Uint8Array): unknown {
    try {
      if (message[0] !== DEFLATED_AFTER_LAST) this.#recent = undefined;
      const json = message[0] === PLAIN ? message.subarray(1) : this.#inflate(message);
      return JSON.parse(new TextDecoder().decode(json));
    } catch (error) {
      throw new Problem(`cannot be read (${(error as Error).message}).`);
    }
  }

  #inflate(message: Uint8Array): Uint8Array {
    const length = new DataView(message.buffer, message.byteOffset, message.length).getUint32(1);
    const most = Math.min(MAX_MESSAGE_BYTES, MAX_RATIO * message.length);
    if (length > most) throw new RangeError(`it claims ${length} bytes, but can hold at most ${most}`);
    const dictionary = this.#recent;
    const json = inflateSync(message.subarray(HEADER_BYTES), { out: new Uint8Array(length), dictionary });
    if (message[0] === DEFLATED_AFTER_LAST) this.#remember(json);
    return json;
  }

  #remember(json: Uint8Array): void {
    const added = json.subarray(-DICTIONARY_BYTES);
    const kept = this.#recent?.subarray(Math.max(0, this.#recent.length + added.length - DICTIONARY_BYTES)) ?? [];
    this.#recent = new Uint8Array(kept.length + added.length);
    this.#recent.set(kept);
    this.#recent.set(added, kept.length);
  }
}
