/** Where an animation puts a node at any time, by the interpolation rules of glTF 2.0. Times are whole microseconds. */
import { fault } from '../importers/input/faults';
import { Budget } from '../importers/input/budget';
import type { Values } from './accessors';
import { EXPORT_AGAIN } from './container';
import type { Animation } from './model';
import { compose, elementAt, identity, localMatrixOf, restOf, slerp, times, unit } from './transform';
import type { Matrix, Parts } from './transform';
import type { Tree } from './tree';

export const MICROSECONDS = 1e6;

export const microseconds = (seconds: number): number => Math.round(seconds * MICROSECONDS);

const SIZES = { translation: 3, rotation: 4, scale: 3 };

/** A bone that is hidden by a scale of 0 still points somewhere. */
const LEAST_SCALE = 1e-9;

const MAX_POSES = 4_000_000;

type Sampler = Animation['samplers'][number];

/** One animated property of one node. */
class Track {
  readonly times: readonly number[];
  readonly interpolation: Sampler['interpolation'];
  readonly #outputs: ArrayLike<number>;

  constructor(
    readonly path: keyof Parts,
    { input, output, interpolation }: Sampler,
    values: Values,
  ) {
    this.times = Array.from(values(input), microseconds);
    this.interpolation = interpolation;
    this.#outputs = values(output);
    if (this.times.some((time, i) => time < this.times[i - 1]!))
      throw fault(`accessors[${input}]`, `holds an animation's times, but they are out of order. ${EXPORT_AGAIN}`);
    const [found, keys] = [this.#outputs.length / SIZES[path], this.times.length];
    if (keys === 0 || found !== keys * (interpolation === 'CUBICSPLINE' ? 3 : 1))
      throw fault(`accessors[${output}]`, `has ${found} values for an animation's ${keys} times. ${EXPORT_AGAIN}`);
  }

  /** @param justBefore - Where the value jumps at `time`, gives the one that it jumps from. */
  at(time: number, justBefore: boolean): number[] {
    const { times, interpolation } = this;
    const isCubic = interpolation === 'CUBICSPLINE';
    const element = (index: number): number[] => elementAt(this.#outputs, index, SIZES[this.path]);
    const value = (key: number): number[] => element(isCubic ? 3 * key + 1 : key);
    let [next, end] = [0, times.length];
    while (next < end) {
      const middle = (next + end) >>> 1;
      if (justBefore ? times[middle]! < time : times[middle]! <= time) next = middle + 1;
      else end = middle;
    }
    const last = Math.max(0, next - 1);
    if (next === 0 || next === times.length || interpolation === 'STEP') return value(last);

    const span = times[next]! - times[last]!;
    const t = (time - times[last]!) / span;
    const [from, to] = [value(last), value(next)];
    if (!isCubic)
      return this.path === 'rotation' ? slerp(unit(from), unit(to), t) : from.map((x, i) => x + (to[i]! - x) * t);
    // A Hermite spline. Each key is stored as its in-tangent, its value and its out-tangent, in units a second.
    const [leaving, arriving] = [element(3 * last + 2), element(3 * next)];
    const bend = (t * (1 - t) * span) / MICROSECONDS;
    return from.map(
      (x, i) => x + (to[i]! - x) * t * t * (3 - 2 * t) + bend * ((1 - t) * leaving[i]! - t * arriving[i]!),
    );
  }
}

/** One node as an animation moves it. */
export interface Bone {
  /** When it or an ancestor has a key, in order. Between two of these it moves smoothly. */
  readonly keyTimes: readonly number[];
  readonly hasSplines: boolean;
  /** From its axes to the model's. */
  matrixAt(time: number, justBefore: boolean): Matrix;
}

/** The time of an animation's last key, whatever that key moves. */
export function durationOf({ samplers }: Animation, values: Values): number {
  const lastOf = (times: ArrayLike<number>): number => times[times.length - 1] ?? 0;
  return microseconds(samplers.reduce((latest, { input }) => Math.max(latest, lastOf(values(input))), 0));
}

export function boneIn({ channels, samplers }: Animation, index: number, tree: Tree, values: Values): Bone {
  const budget = new Budget(MAX_POSES, 'poses of nodes for one bone', 'Shorten the window, or raise the tolerance.');
  const keyTimes = new Set<number>();
  const links = tree.chain(index).map((link) => {
    const node = tree.nodes[link]!;
    const tracks = (Object.keys(SIZES) as (keyof Parts)[]).flatMap((path) => {
      const channel = channels.find(({ target }) => target.node === link && target.path === path);
      if (!channel) return [];
      const sampler = samplers[channel.sampler]!;
      budget.spend(values(sampler.input).length / 3);
      return new Track(path, sampler, values);
    });
    for (const { times } of tracks) for (const time of times) keyTimes.add(time);
    return { tracks, rest: restOf(node), fixed: node.matrix && tracks.length === 0 && localMatrixOf(node) };
  });
  return {
    keyTimes: [...keyTimes].sort((a, b) => a - b),
    hasSplines: links.some(({ tracks }) => tracks.some(({ interpolation }) => interpolation === 'CUBICSPLINE')),
    matrixAt(time, justBefore) {
      budget.spend(links.length);
      return links.reduce((above, { tracks, rest, fixed }) => {
        if (fixed) return times(above, fixed);
        const parts = { ...rest };
        for (const track of tracks) parts[track.path] = track.at(time, justBefore);
        return times(above, compose({ ...parts, scale: parts.scale.map((size) => size || LEAST_SCALE) }));
      }, identity());
    },
  };
}
