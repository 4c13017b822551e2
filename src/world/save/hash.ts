/**
 * A 64-bit hash of plain JSON, for telling states apart and not for keeping out forgers. Numbers count by their bits.
 * The order of an object's fields does not count, nor do fields that are `undefined`.
 * Saves and replays store its results, so it can never change.
 */
import type { State } from '../state';
import { toDocument } from './document';

const lanes = /* @__PURE__ */ new Int32Array(2);
const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Shapes, clips and rows are frozen and shared by many states, so each is read once. */
const known = /* @__PURE__ */ new WeakMap<object, readonly [number, number]>();

/** The multipliers are MurmurHash3's. Each lane feeds the other, so that a change cannot cancel out in one alone. */
function mix(word: number): void {
  let low = Math.imul(lanes[0]! ^ word, 0x85ebca6b);
  low ^= low >>> 15;
  let high = Math.imul(lanes[1]! ^ low, 0xc2b2ae35);
  high ^= high >>> 13;
  lanes[0] = low + high;
  lanes[1] = high;
}

function hashPair(key: string, value: unknown): void {
  lanes[0] = lanes[1] = 0x9e3779b9;
  absorb(key);
  absorb(value);
  mix(0);
  mix(0);
}

/** A sum over the fields, which no order can change. */
function sumOf(object: Record<string, unknown>): readonly [number, number] {
  let [low, high] = [0, 0];
  for (const key of Object.keys(object)) {
    if (object[key] === undefined) continue;
    hashPair(key, object[key]);
    low = (low + lanes[0]!) | 0;
    high = (high + lanes[1]!) | 0;
  }
  return [low, high];
}

/** Each kind of value begins with a word of its own, so that no two values give the same words. */
function absorb(value: unknown): void {
  if (typeof value === 'string') {
    mix(8 * value.length + 1);
    for (let i = 0; i < value.length; i++) mix(value.charCodeAt(i));
  } else if (typeof value === 'number') {
    bits.setFloat64(0, value + 0);
    mix(2);
    mix(bits.getInt32(0));
    mix(bits.getInt32(4));
  } else if (Array.isArray(value)) {
    mix(8 * value.length + 3);
    for (let i = 0; i < value.length; i++) absorb(value[i]);
  } else if (typeof value === 'object' && value !== null) {
    const low = lanes[0]!;
    const high = lanes[1]!;
    const isShared = Object.isFrozen(value);
    let sum = isShared ? known.get(value) : undefined;
    if (!sum) {
      sum = sumOf(value as Record<string, unknown>);
      if (isShared) known.set(value, sum);
    }
    lanes[0] = low;
    lanes[1] = high;
    mix(4);
    mix(sum[0]);
    mix(sum[1]);
  } else {
    mix(value === null ? 5 : value ? 6 : 7);
  }
}

/** Sixteen hexadecimal digits. */
export function hashJson(value: unknown): string {
  hashPair('', value);
  return Array.from(lanes, (lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}

export function hashState(state: State): string {
  return hashJson(toDocument(state));
}
