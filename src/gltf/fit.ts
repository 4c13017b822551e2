/**
 * Finds few keys that follow a movement closely. It samples the movement until the samples blend to within a hundredth
 * of the tolerance, and then keeps only those that the rest of the tolerance cannot spare.
 */
import { vec3 } from 'gl-matrix';
import { slerp, triple, turn, type Quaternion, type Triple } from './transform';

export interface Sample {
  /** In whole microseconds. */
  readonly time: number;
  readonly offset: Triple;
  readonly rotation: Quaternion;
}

export interface Movement {
  /** The start, the end, and each time between at which it may turn sharply or jump, in order. */
  readonly corners: readonly number[];
  /** The points, in the moving axes, that must stay close. */
  readonly points: readonly Triple[];
  at(time: number, justBefore: boolean): Sample;
}

/** The shares of the tolerance. What is left over covers the rounding of keys, and peaks between samples. */
const FOR_SAMPLING = 0.01;
const FOR_THINNING = 0.97;

/** A stretch is halved at least this often, since an S-bend is back on its chord in the middle. */
const LEAST_HALVINGS = 2;

function blend(from: Sample, to: Sample, time: number): Sample {
  const share = (time - from.time) / (to.time - from.time);
  const offset = vec3.lerp(triple(), from.offset, to.offset, share) as Triple;
  return { time, offset, rotation: slerp(from.rotation, to.rotation, share) };
}

const placed = (point: Triple, { offset, rotation }: Sample): Triple =>
  vec3.add(triple(), offset, turn(point, rotation)) as Triple;

function strays(a: Sample, b: Sample, points: readonly Triple[], limit: number): boolean {
  return points.some((point) => vec3.distance(placed(point, a), placed(point, b)) > limit);
}

/** Dense samples, in runs with a jump between each and the next. */
function runsOf({ corners, points, at }: Movement, limit: number): Sample[][] {
  const runs: Sample[][] = [];
  const extend = (run: Sample[], to: Sample, halvings: number): void => {
    const from = run.at(-1)!;
    const time = Math.floor((from.time + to.time) / 2);
    const middle = time > from.time && time < to.time && at(time, false);
    if (middle && (halvings < LEAST_HALVINGS || strays(blend(from, to, time), middle, points, limit))) {
      extend(run, middle, halvings + 1);
      extend(run, to, halvings + 1);
    } else run.push(to);
  };
  for (let i = 1; i < corners.length; i++) {
    const [start, last] = [at(corners[i - 1]!, false), runs.at(-1)?.at(-1)];
    if (!last || strays(last, start, points, limit)) runs.push([start]);
    extend(runs.at(-1)!, at(corners[i]!, true), 0);
  }
  return runs;
}

/** Goes as far as it can with each key, then drops any that its neighbours make needless. */
function thinned(run: readonly Sample[], points: readonly Triple[], limit: number): Sample[] {
  const spans = (first: number, last: number): boolean => {
    for (let i = first + 1; i < last; i++)
      if (strays(blend(run[first]!, run[last]!, run[i]!.time), run[i]!, points, limit)) return false;
    return true;
  };
  const kept = [0];
  for (let first = 0; first < run.length - 1;) {
    // The stride doubles until it fails and then halves, so a long calm stretch costs n log n.
    let [last, stride, isGrowing] = [first + 1, 1, true];
    while (stride >= 1) {
      if (last + stride < run.length && spans(first, last + stride)) last += stride;
      else isGrowing = false;
      stride = isGrowing ? stride * 2 : stride / 2;
    }
    while (kept.length > 1 && spans(kept.at(-2)!, last)) kept.pop();
    kept.push((first = last));
  }
  return kept.map((i) => run[i]!);
}

/** Keys that keep every one of the movement's points within `tolerance` of its true place. Two at one time are a jump. */
export function fit(movement: Movement, tolerance: number): Sample[] {
  const { points } = movement;
  const fine = tolerance * FOR_SAMPLING;
  const keys = runsOf(movement, fine).flatMap((run) => thinned(run, points, tolerance * FOR_THINNING));
  const isStill = keys.length === 2 && !strays(keys[0]!, keys[1]!, points, fine);
  return isStill ? [keys[0]!] : keys;
}
