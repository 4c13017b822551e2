import { Pose } from '../../geometry/pose';
import type { Shape } from '../../geometry/shapes';
import { readVec, type Dimensions, type Vec } from '../../geometry/vector';
import { attackOf } from '../attack';
import type { Placement } from '../definitions/placement';
import type { Attack } from '../events/types';
import { compareText } from '../order';
import type { State } from '../state';
import { hurtboxesOf } from './hurtboxes';
import { aim, place } from './placement';

/** A shape that an entity carries, placed in the world. */
export interface Volume<D extends Dimensions = Dimensions> {
  readonly owner: string;
  readonly name: string;
  readonly shape: Shape<D>;
  readonly position: Vec<D>;
  /** Where the shape's own axes point, forward first. */
  readonly axes: readonly Vec<D>[];
}

export interface LiveHitbox<D extends Dimensions = Dimensions> extends Volume<D> {
  readonly id: string;
  /** Who gets the credit. */
  readonly source: string;
  readonly attack: Attack;
}

export interface LiveHurtbox<D extends Dimensions = Dimensions> extends Volume<D> {
  readonly multiplier: number;
}

const pose = new Pose();

function poseAt(state: State, slot: number): Pose {
  return pose.set(state.position.get(slot), undefined, state.constants.space);
}

function volume(state: State, slot: number, name: string, shape: Shape, { position, basis }: Pose): Volume {
  const { dimensions } = state.constants.space;
  const axes = Array.from({ length: dimensions }, (_, axis) => readVec(basis, 4 * axis, dimensions));
  return { owner: state.at(slot).id, name, shape, position: readVec(position, 0, dimensions), axes };
}

function placed(state: State, slot: number, placement: Placement): Pose {
  return place(poseAt(state, slot), placement, state.facing.get(slot), 0, state.constants.space);
}

export function positionOf(state: State, slot: number, placement: Placement): Vec {
  return readVec(placed(state, slot, placement).position, 0, state.constants.space.dimensions);
}

export function liveHitboxes(state: State, slot: number): LiveHitbox[] {
  return state.hitboxes.get(slot).map(({ id, source, definition }) => ({
    id,
    ...volume(state, slot, definition.name, definition.shape, placed(state, slot, definition)),
    source,
    attack: attackOf(definition, 1),
  }));
}

export function liveHurtboxes(state: State, slot: number): LiveHurtbox[] {
  const record = state.at(slot);
  if (!record.health?.current) return [];
  return hurtboxesOf(state, record).flatMap(({ name, definition }) => {
    const shape = definition?.shape ?? record.traits.shape;
    const at = definition ? placed(state, slot, definition) : poseAt(state, slot);
    return shape ? { ...volume(state, slot, name, shape, at), multiplier: definition?.multiplier ?? 1 } : [];
  });
}

export function liveSensors(state: State, slot: number): Volume[] {
  return Object.entries(state.at(slot).traits.sensors)
    .filter(([, sensor]) => sensor.enabled !== false)
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, sensor]) => {
      const at = aim(poseAt(state, slot), sensor, state.facing.get(slot), 0, state.constants.space);
      return volume(state, slot, name, sensor.shape, at);
    });
}
