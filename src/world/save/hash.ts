/**
 * A 64-bit hash of plain JSON, for telling states apart and not for keeping out forgers. Numbers count by their bits.
 * The order of an object's fields does not count, nor do fields that are `undefined`.
 * Saves and replays store its results, so it can never change.
 */

const lanes = /* @__PURE__ */ new Int32Array(2);
const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Clips and a game's data can be large. They are frozen and shared by many states, so each is read once. */
const known = /* @__PURE__ */ new WeakMap<object, FieldSum>();
/** For an object of fewer fields than this, those inside it included, remembering costs more than it saves. */
const WORTH_KNOWING = 24;
let fieldsRead = 0;

/** The multipliers are MurmurHash3's. Each lane feeds the other, so that a change cannot cancel out in one alone. */
function mix(word: number): void {
  let low = Math.imul(lanes[0]! ^ word, 0x85ebca6b);
  low ^= low >>> 15;
  let high = Math.imul(lanes[1]! ^ low, 0xc2b2ae35);
  high ^= high >>> 13;
  lanes[0] = low + high;
  lanes[1] = high;
}

function absorbText(text: string): void {
  const { length } = text;
  mix(8 * length + 1);
  for (let i = 1; i < length; i += 2) mix((text.charCodeAt(i - 1) << 16) | text.charCodeAt(i));
  if (length % 2 === 1) mix(text.charCodeAt(length - 1));
}

function hashField(key: string, value: unknown): void {
  lanes[0] = lanes[1] = 0x9e3779b9;
  absorbText(key);
  absorb(value);
  mix(0);
}

/** Stands for an object, as the sum of its fields' hashes. Fields can be added and taken away in any order. */
export class FieldSum {
  constructor(
    public low = 0,
    public high = 0,
  ) {}

  /** Adds a field, or with a `sign` of −1 takes it away. */
  field(key: string, value: unknown, sign = 1): this {
    if (value === undefined) return this;
    hashField(key, value);
    return this.add(lanes[0]!, lanes[1]!, sign);
  }

  add(low: number, high: number, sign = 1): this {
    this.low = (this.low + sign * low) | 0;
    this.high = (this.high + sign * high) | 0;
    return this;
  }
}

/** An object counts as the sum of its fields' hashes, which no order can change. */
function absorbObject(object: Record<string, unknown>): void {
  const outerLow = lanes[0]!;
  const outerHigh = lanes[1]!;
  const sum = object instanceof FieldSum ? object : known.get(object);
  let low = sum?.low ?? 0;
  let high = sum?.high ?? 0;
  if (!sum) {
    const before = fieldsRead;
    for (const key in object) {
      const value = object[key];
      if (value === undefined) continue;
      hashField(key, value);
      low = (low + lanes[0]!) | 0;
      high = (high + lanes[1]!) | 0;
      fieldsRead++;
    }
    if (fieldsRead - before >= WORTH_KNOWING && Object.isFrozen(object)) known.set(object, new FieldSum(low, high));
  }
  lanes[0] = outerLow;
  lanes[1] = outerHigh;
  mix(4);
  mix(low);
  mix(high);
}

/** Each kind of value begins with a word of its own, so that no two values give the same words. */
function absorb(value: unknown): void {
  if (typeof value === 'number') {
    bits.setFloat64(0, value + 0);
    mix(2);
    mix(bits.getInt32(0));
    mix(bits.getInt32(4));
  } else if (typeof value === 'string') {
    absorbText(value);
  } else if (Array.isArray(value)) {
    mix(8 * value.length + 3);
    for (let i = 0; i < value.length; i++) absorb(value[i]);
  } else if (typeof value === 'object' && value !== null) {
    absorbObject(value as Record<string, unknown>);
  } else {
    mix(value === null ? 5 : value ? 6 : 7);
  }
}

/** Sixteen hexadecimal digits. */
export function hashJson(value: unknown): string {
  hashField('', value);
  return Array.from(lanes, (lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}
