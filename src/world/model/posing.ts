/** Where in the world the shapes are that an entity carries. */
import type { Pose } from '../../geometry/pose';
import { colliderOf, type Shape } from '../../geometry/shapes';
import type { Space } from '../../geometry/space';
import { lengthOf } from '../../geometry/unit';
import { readVec, type Dimensions, type Numbers, type Vec } from '../../geometry/vector';
import { Blend, countPassed } from './blend';
import { characterOf } from './character';
import type { PoseKey } from './keys';
import { COMPASS, type KeyedPlacement, type Placement } from './placement';
import { TIME_TOLERANCE } from './time';

/** A shape that an entity carries, placed in the world. */
export interface Volume<D extends Dimensions = Dimensions> {
  readonly owner: string;
  readonly name: string;
  readonly shape: Shape<D>;
  readonly position: Vec<D>;
  /** Where the shape's own axes point, forward first. */
  readonly axes: readonly Vec<D>[];
}

const HEADINGS = [1, 0, 1, 1, 0, 1, -1, 1, -1, 0, -1, -1, 0, -1, 1, -1];

const TAN_22_5_DEGREES = Math.SQRT2 - 1;

/** The place in `COMPASS` of the point nearest to a 2D facing. */
function compassPoint(x: number, y: number): number {
  if (Math.abs(y) < Math.abs(x) * TAN_22_5_DEGREES) return x > 0 ? 0 : 4;
  if (Math.abs(x) < Math.abs(y) * TAN_22_5_DEGREES) return y > 0 ? 2 : 6;
  return y > 0 ? (x > 0 ? 1 : 3) : x > 0 ? 7 : 5;
}

/** How an entity's hitboxes, hurtboxes and root motion follow its facing when they do not say. */
export function usualTurn(traits: object, { dimensions, up }: Space): 'rotate' | 'mirror' {
  // A side view's hero who turns round must not end up upside down.
  return dimensions === 2 && up[0] === 0 && characterOf(traits) ? 'mirror' : 'rotate';
}

const mirrored = new WeakMap<KeyedPlacement, KeyedPlacement>();

/** A placement as an entity with these traits carries it. */
export function carriedBy(traits: object, placement: KeyedPlacement, space: Space): KeyedPlacement {
  if (placement.turn || usualTurn(traits, space) === 'rotate') return placement;
  if (!mirrored.has(placement)) mirrored.set(placement, { ...placement, turn: 'mirror' });
  return mirrored.get(placement)!;
}

/** Moves a pose from its owner's position to where a hitbox or a hurtbox is, given the facing at `facing[at]`. */
export function place(pose: Pose, placement: Placement, facing: Numbers, at: number, space: Space): Pose {
  const { offset, offsets, turn } = placement;
  if (offsets) {
    const point = compassPoint(facing[at]!, facing[at + 1]!);
    const shifted = pose.unturn().shift(offsets[COMPASS[point]!], 2);
    return shifted.turnTo(HEADINGS, 2 * point, space);
  }
  if (turn === 'mirror') pose.mirrorBy(facing, at);
  else pose.turnTo(facing, at, space);
  return offset ? pose.shift(offset, space.dimensions) : pose;
}

/** As {@link place}, and then to where its keys, if it has any, put it at `time`. */
export function placeAt(
  pose: Pose,
  placement: KeyedPlacement,
  time: number,
  facing: Numbers,
  at: number,
  space: Space,
): Pose {
  const { keys } = placement;
  place(pose, placement, facing, at, space);
  if (!keys) return pose;
  const blend = new Blend(
    keys,
    countPassed(keys, (keyTime) => keyTime <= time + TIME_TOLERANCE),
  );
  return blend.apply(pose, blend.shareAt(time), space.dimensions);
}

const furthestOffsets = new WeakMap<readonly PoseKey[], number>();

function furthestOffset(keys: readonly PoseKey[]): number {
  let furthest = furthestOffsets.get(keys);
  if (furthest === undefined) {
    furthest = keys.reduce((most, { offset }) => Math.max(most, lengthOf(offset ?? [])), 0);
    furthestOffsets.set(keys, furthest);
  }
  return furthest;
}

/** How far from its owner a placed shape can reach, whatever the facing. */
export function reachOf({ shape, offset, offsets, keys }: KeyedPlacement, space: Space): number {
  const shifts: readonly (readonly number[])[] = offsets ? Object.values(offsets) : [offset ?? []];
  return colliderOf(shape, space).reach + Math.max(...shifts.map(lengthOf)) + (keys ? furthestOffset(keys) : 0);
}

export function volumeAt(
  owner: string,
  name: string,
  shape: Shape,
  { position, basis }: Pose,
  dimensions: number,
): Volume {
  const axes = Array.from({ length: dimensions }, (_, axis) => readVec(basis, 4 * axis, dimensions));
  return { owner, name, shape, position: readVec(position, 0, dimensions), axes };
}
