/** Keys: how a hitbox or a hurtbox moves and turns about its owner as time passes. */
import { list, mustBe, nonNegative, object, optional, Problem, type Parser } from '../../check';
import { rotation, type Rotation } from '../../geometry/rotation';
import { frozenVec, vector, type Dimensions, type Vec } from '../../geometry/vector';

/** Where a shape is at one moment, in its owner's frame: +x forward, +y up and, in 3D, +z to the right. */
export interface PoseKey<D extends Dimensions = Dimensions> {
  /** Seconds into the clip. For a hitbox that belongs to no clip, seconds since it opened. */
  readonly at: number;
  /** Where the shape's origin is. It adds to the hitbox's own `offset`. Default: none. */
  readonly offset?: Vec<D>;
  /** Turns the shape about its origin: radians from +x towards +y in 2D, a quaternion in 3D. Default: none. */
  readonly rotation?: Rotation;
}

/** An hour of keys at 24 a second. */
const MAX_KEYS = 100_000;

/** It keeps the numbers as they were given, which are often rounded to keep a file short. */
const asGiven: Parser<Rotation> = (value, reading) => {
  const parsed = rotation(value, reading);
  return typeof parsed === 'number'
    ? parsed
    : (frozenVec(Array.from(value as number[], (part) => part + 0)) as Rotation);
};

const keyList = list(object<PoseKey>({ at: nonNegative, offset: optional(vector), rotation: optional(asGiven) }));

function refuseIn4D(dimensions: number): void {
  if (dimensions === 4) throw new Problem('is for 2D and 3D, but this is 4D. Write a window for each place instead.');
}

export const keys: Parser<readonly PoseKey[]> = (value, reading) => {
  refuseIn4D(reading.dimensions);
  if (Array.isArray(value) && value.length > MAX_KEYS) {
    throw new Problem(`has ${value.length} keys, past the limit of ${MAX_KEYS}. Use fewer.`, RangeError);
  }
  const parsed = keyList(value, reading);
  refuseIn4D(reading.dimensions);
  if (reading.dimensions === 0) reading.needsWorld = true;
  if (parsed.length === 0)
    throw mustBe(value, 'a list of one key or more', 'For a shape that holds still, leave it out.');
  parsed.forEach(({ at }, i) => {
    const before = parsed[i - 1]?.at ?? 0;
    if (at < before) throw mustBe(at, `no earlier than the key before it, ${before}`).within(i, 'at');
  });
  return parsed;
};
