/** Bakes an animation into a clip, whose hitboxes and hurtboxes follow bones by keys. */
import { quat, vec3 } from 'gl-matrix';
import { Problem, underPath } from '../check';
import { colliderOf, type Shape } from '../geometry/shapes';
import { createSpace } from '../geometry/space';
import { clip as clipParser, type Clip, type MotionWindow, type Span } from '../world/model/clip';
import { boneIn, durationOf, microseconds, MICROSECONDS, type Bone } from './animation';
import { fit, type Sample } from './fit';
import { indexOf } from './names';
import type { BonePlacement, GltfClipOptions } from './options';
import type { Source } from './source';
import { column, orientationOf, rounded, triple, turn, unturned, type Quaternion, type Triple } from './transform';

/** A model faces +z, and a clip's forward is +x. */
const TO_CLIP: Quaternion = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
const toClip = ([x, y, z]: Triple): Triple => [z, y, -x];

/** A clip cannot be shorter, and a pose has no length at all. */
const LEAST_DURATION = 0.001;

/** The share of the tolerance that root motion may use, out of that of the shapes which it carries. */
const FOR_ROOT_MOTION = 0.1;

const SPACE = /* @__PURE__ */ createSpace(3);

const tidy = <T extends number[]>(values: T): T => values.map((value) => rounded(value, 1e6)) as T;

/** Points of a shape of which one is always moved furthest by an error in its pose. */
function extremesOf(shape: Shape<3>): Triple[] {
  if (shape.type === 'sphere') return [triple()];
  if (shape.type === 'plane') throw new Problem('is a plane, which has no end. Use a box.').within('shape');
  if ('from' in shape) return [[...shape.from], [...shape.to]];
  const { min, max, radius } = colliderOf(shape, SPACE);
  const corner = (bits: number): Triple =>
    triple().map((_, axis) => ((bits >> axis) & 1 ? max[axis]! - radius : min[axis]! + radius)) as Triple;
  return Array.from({ length: 8 }, (_, bits) => corner(bits));
}

const flip = ([x, y, z]: readonly number[]): Triple => [x!, y!, -z!];

/** A key cannot mirror a shape, so one on a mirrored bone is mirrored beforehand. */
function flipped(shape: Shape<3>): Shape<3> {
  if ('from' in shape) return { ...shape, from: flip(shape.from), to: flip(shape.to) };
  return 'points' in shape ? ({ ...shape, points: shape.points.map(flip) } as Shape<3>) : shape;
}

function cornersOf(bones: readonly (Bone | undefined)[], from: number, to: number): number[] {
  const inside = bones.flatMap((bone) => bone?.keyTimes ?? []).filter((time) => time > from && time < to);
  return [from, ...[...new Set(inside)].sort((a, b) => a - b), to];
}

class Baker {
  readonly duration: number;
  readonly #root: Bone | undefined;
  readonly #rootStart: Triple;

  constructor(
    private readonly source: Source,
    private readonly animation: Source['model']['animations'][number],
    private readonly options: GltfClipOptions,
  ) {
    const { duration, rootMotion } = options;
    this.duration = duration ?? Math.max(LEAST_DURATION, durationOf(animation, source.values) / MICROSECONDS);
    this.#root = rootMotion === undefined ? undefined : this.#bone(rootMotion, 'rootMotion');
    this.#rootStart = this.#root ? column(this.#root.matrixAt(0, false), 3) : triple();
  }

  /** A hitbox or a hurtbox as a clip has it. */
  window({ bone: name, ...fields }: BonePlacement): object {
    const { from = 0, to: given = this.duration } = fields;
    // 25 / 30 is a little past the end of an animation of 25 frames, once that is rounded.
    const to = Math.abs(microseconds(given) - microseconds(this.duration)) <= 1 ? this.duration : given;
    const span: Span = { from, to };
    if (name === undefined) return { ...fields, ...span };
    const bone = this.#bone(name, 'bone');
    const { offset = triple(), shape: drawn, ...rest } = fields;
    // The clip's own parser explains a bad span.
    if (to <= from || to > this.duration) return { ...fields, ...span };

    const start = microseconds(from);
    const { isMirrored } = orientationOf(bone.matrixAt(start, false));
    const [shape, shift] = isMirrored ? [flipped(drawn), flip(offset)] : [drawn, [...offset] as Triple];
    const { origin = triple() } = this.options;
    const at = (time: number, justBefore: boolean): Sample => {
      const matrix = bone.matrixAt(time, justBefore);
      const { rotation } = orientationOf(matrix);
      const place = vec3.add(triple(), column(matrix, 3), turn(shift, rotation)) as Triple;
      vec3.subtract(place, vec3.add(place, place, origin as Triple), this.#travel(time, justBefore));
      return { time, offset: toClip(place), rotation: quat.multiply(unturned(), TO_CLIP, rotation) as Quaternion };
    };
    const corners = cornersOf([bone, this.#root], start, Math.max(start + 1, microseconds(to)));
    const tolerance = this.#toleranceFor(bone) * (this.#root ? 1 - FOR_ROOT_MOTION : 1);
    const keys = fit({ corners, points: extremesOf(shape), at }, tolerance).map((key) => ({
      at: Math.min(key.time / MICROSECONDS, this.duration),
      offset: tidy(key.offset),
      rotation: tidy(key.rotation),
    }));
    return { ...rest, ...span, shape, keys };
  }

  motion(): MotionWindow<3>[] {
    if (!this.#root) return [];
    const at = (time: number, justBefore: boolean): Sample => ({
      time,
      offset: toClip(this.#travel(time, justBefore)),
      rotation: unturned(),
    });
    const end = Math.floor(this.duration * MICROSECONDS + 1e-3);
    const movement = { corners: cornersOf([this.#root], 0, end), points: [triple()], at };
    const stops = [...fit(movement, this.#toleranceFor(this.#root) * FOR_ROOT_MOTION), at(end, false)];
    return stops.slice(1).flatMap(({ time, offset }, i) => {
      const move = tidy(vec3.subtract(triple(), tidy(offset), tidy(stops[i]!.offset)) as Triple);
      // A jump takes the microsecond before it.
      const from = Math.min(stops[i]!.time, time - 1);
      return move.some((part) => part !== 0) ? { from: from / MICROSECONDS, to: time / MICROSECONDS, move } : [];
    });
  }

  #toleranceFor({ hasSplines }: Bone): number {
    return this.options.tolerance ?? (hasSplines ? 0.001 : 0.01);
  }

  /** How far the root has moved over the ground since the start. */
  #travel(time: number, justBefore: boolean): Triple {
    if (!this.#root) return triple();
    const [x, , z] = column(this.#root.matrixAt(time, justBefore), 3);
    return [x - this.#rootStart[0], 0, z - this.#rootStart[2]];
  }

  #bone(name: string, field: string): Bone {
    const { tree, values } = this.source;
    const names = tree.nodes.map((node) => node.name);
    return boneIn(this.animation, indexOf(name, names, 'bones', field), tree, values);
  }
}

export function bakeClip(source: Source, animation: string, options: GltfClipOptions): Clip<3> {
  const index = indexOf(animation, source.animationNames, 'animations', 'animation');
  const baker = new Baker(source, source.model.animations[index]!, options);
  const { origin, rootMotion, tolerance, name = animation, ...tracks } = options;
  const windows = (track: 'hitboxes' | 'hurtboxes'): object[] | undefined =>
    options[track]?.map((placement, i) => underPath([track, i], () => baker.window(placement)));
  const motion = [...baker.motion(), ...(options.motion ?? [])];
  const definition = {
    ...tracks,
    name,
    duration: baker.duration,
    hitboxes: windows('hitboxes'),
    hurtboxes: windows('hurtboxes'),
    motion: motion.length > 0 ? motion : undefined,
  };
  return clipParser(definition, { dimensions: 3 }) as Clip<3>;
}
