/**
 * The seam between the world and whatever moves its solids.
 *
 * The world decides where each body wants to go, from velocity, gravity, orders and root motion. The engine decides
 * where it gets to and what it touches. Triggers, sensors and hitboxes are the world's own work, along those paths.
 * An engine knows bodies by slot: a small whole number that may be reused, and that must never affect a result.
 */
import type { Rotation } from '../../geometry/rotation';
import type { Mesh, Shape } from '../../geometry/shapes';
import type { Space } from '../../geometry/space';
import type { Vec } from '../../geometry/vector';
import type { BodyKind } from '../model/body';
import type { SlotSet } from '../store/slot-set';
import type { Stride } from './walking/stride';

/** A solid: an entity that has a shape and is not a trigger. */
export interface PhysicsBody {
  readonly id: string;
  readonly body: BodyKind;
  readonly shape: Shape;
  /** How its shape is turned. One that turns in a step is set again before it, with the rotation that it ends with. */
  readonly rotation?: Rotation;
  /** The triangles, if its shape is a mesh. */
  readonly mesh?: Mesh;
  readonly layer: string;
  /** The layers it meets, or `undefined` for all. Two solids collide when both masks agree. */
  readonly mask: readonly string[] | undefined;
  /** @internal */
  readonly crowd?: boolean;
  /** @internal Infinity if no dynamic body can push it. Default: 1. */
  readonly weight?: number;
  /** @internal */
  readonly oneWay?: boolean;
  /** @internal */
  readonly isCharacter?: boolean;
  /** The dead meet static solids and nothing else. */
  readonly dead: boolean;
  /** Where it is now. A static body is set again when it is teleported; for the others, see {@link Motion.start}. */
  readonly position: Vec;
}

/** Where two solids touch. The world copies what it needs at once, so an engine can reuse one object. */
export interface PhysicsContact {
  readonly point: ArrayLike<number>;
  /** A unit vector from the first body to the second. */
  readonly normal: ArrayLike<number>;
  /** Negative by the depth of an overlap. */
  readonly distance: number;
}

/** One tick's movement. The vector of a slot starts at `slot * dimensions`. */
export interface Motion {
  /** Seconds. */
  readonly dt: number;
  /** Where each body is. A teleport or a restore may have moved it since the last step. Read only. */
  readonly start: number[];
  /** Where each body wants to be. The engine overwrites this for the dynamic bodies that are stopped or pushed. */
  readonly end: number[];
  /** By slot, the kinematic and external bodies that turn on the way, the shorter way. `undefined` is unturned. */
  readonly turns?: ReadonlyMap<number, { readonly from: Rotation | undefined; readonly to: Rotation | undefined }>;
  /** @internal */
  readonly gravity?: Vec;
  /** @internal The bodies whose `start` and `end` may differ or have changed. The engine adds those that it pushes. */
  readonly stirring?: SlotSet;
  /** @internal By slot, for each character. */
  readonly strides?: readonly (Stride | undefined)[];
  /** @internal The slots that fall through `oneWay` solids on this tick. */
  readonly dropping?: ReadonlySet<number>;
  /** Reports, once a tick for each pair, two solids that pressed together on the way or touch at the end. */
  touch(a: number, b: number, contact: PhysicsContact): void;
  /** Reports a corner in a body's path, `fraction` of the way through the tick. In order. Otherwise it is straight. */
  bend(slot: number, fraction: number, position: ArrayLike<number>): void;
}

/** Moves the solids of one world. */
export interface PhysicsEngine {
  /** @internal It then supports everything, and gives `touch` a static second, and otherwise the lower id first. */
  readonly isBuiltIn?: boolean;
  /** Make it false if a step depends on earlier ones, as with cached contacts. A rollback session then warns. */
  readonly restoresExactly?: boolean;
  /** A world refuses a solid with a rotation, a hull or a mesh unless that is listed here. */
  readonly supports?: readonly ('rotation' | 'hull' | 'mesh')[];
  /** Adds or replaces the solid in a slot, or with `undefined` removes it. */
  setBody(slot: number, body: PhysicsBody | undefined): void;
  step(motion: Motion): void;
  dispose(): void;
}

/** Makes the engine for a world: the `physics` option of `createWorld`. */
export type Physics = (space: Space) => PhysicsEngine;
