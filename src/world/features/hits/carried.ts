/** A shape that an entity carries, and where it is at each fraction of a tick. */
import { clamp, scratch } from '../../../geometry/arithmetic';
import { Pose } from '../../../geometry/pose';
import { arcOf, turnBack, type Arc, orientationOf } from '../../../geometry/rotation';
import { colliderOf, type Collider, type Shape } from '../../../geometry/shapes';
import type { Vec } from '../../../geometry/vector';
import type { QueryCache } from '../../kernel';
import {
  Blend,
  carriedBy,
  countPassed,
  place,
  placeAt,
  reachOf,
  turnWithin,
  type KeyedPlacement,
  type Span,
} from '../../model';

/** The time of a shape's keys as a tick begins and ends. Outside `from` and `to` that time stands still. */
export interface KeyTimes extends Span {
  readonly start: number;
  readonly end: number;
}

/** Facings this nearly opposite have no shorter way between them. */
const REVERSED = -1 + 1e-9;

const lag = scratch();
const frame = new Pose();

/** Mutable, so that a hot loop can reuse one. */
export class CarriedShape {
  slot = 0;
  collider!: Collider;
  /** Where it ends the tick, or where {@link moveTo} last put it. */
  readonly pose = new Pose();
  /** The fractions of the tick between which it is there. */
  first = 0;
  last = 1;
  #cache!: QueryCache;
  #placement: KeyedPlacement | undefined;
  #times: KeyTimes | undefined;
  #blend: Blend | undefined;
  /** How the owner's facing turned on this tick or, for its own shape, how its body did. */
  #ownersTurn: Arc | undefined;

  get shape(): Shape | undefined {
    return this.#placement?.shape ?? this.#cache.records[this.slot]!.traits.shape;
  }

  get isKeyed(): boolean {
    return this.#times !== undefined;
  }

  /** Whether it does more than slide on this tick. */
  get curves(): boolean {
    return this.#times !== undefined || this.#ownersTurn !== undefined;
  }

  /** With no placement it is the entity's own shape. A placement with keys needs their `times`. */
  set(cache: QueryCache, slot: number, given: KeyedPlacement | undefined, times?: KeyTimes): this {
    const placement = given && carriedBy(cache.records[slot]!.traits, given, cache.space);
    this.#cache = cache;
    this.#placement = placement;
    this.#times = times;
    this.#blend = undefined;
    const turn = placement || cache.trails.turns.size === 0 ? undefined : cache.trails.turns.get(slot);
    this.#ownersTurn = turn && arcOf(turn);
    this.slot = slot;
    this.first = 0;
    this.last = 1;
    this.collider = placement ? colliderOf(placement.shape, cache.space) : cache.colliders[slot]!;
    cache.poseOf(slot, this.pose);
    if (placement) {
      const time = times ? this.#timeAt(1) : 0;
      placeAt(this.pose, placement, time, cache.facing.values, slot * cache.dimensions, cache.space);
    }
    return this;
  }

  /** Has it turn with its owner, who began the tick with this facing. A flip or an eight-way step is a jump. */
  turnFrom(before: Vec): void {
    const { facing, dimensions, space } = this.#cache;
    const { turn, offsets } = this.#placement!;
    const at = this.slot * dimensions;
    if (turn === 'mirror' || offsets || before.every((part, axis) => part === facing.values[at + axis])) return;
    if (before.reduce((sum, part, axis) => sum + part * facing.values[at + axis]!, 0) < REVERSED) return;
    const from = orientationOf(new Pose().turnTo(before, 0, space));
    this.#ownersTurn = arcOf({ from, to: orientationOf(new Pose().turnTo(facing.values, at, space)) });
  }

  /** Begins the stretch of the tick in which it moves as it does just after `fraction`, and returns where that ends. */
  beginStretch(fraction: number): number {
    const corner = Math.min(this.last, this.#cache.trails.cornerAfter(this.slot, fraction));
    if (!this.#times) return corner;
    const { start, end, from, to } = this.#times;
    const keys = this.#placement!.keys!;
    const fractionOf = (at: number): number => (at - start) / (end - start);
    const passed = countPassed(keys, (at) => at <= from || (at < to && (at <= start || fractionOf(at) <= fraction)));
    this.#blend = new Blend(keys, passed);
    const next = keys[passed]?.at ?? Infinity;
    return next < to ? Math.min(corner, fractionOf(next)) : corner;
  }

  /** In the present stretch, the fastest that any of its points moves about its owner, in units a tick. */
  get speed(): number {
    const { reach } = this.collider;
    const own = this.#blend ? this.#blend.speedFor(reach) * (this.#times!.end - this.#times!.start) : 0;
    if (!this.#ownersTurn) return own;
    return own + this.#ownersTurn.angle * (this.#placement ? reachOf(this.#placement, this.#cache.space) : reach);
  }

  /** Puts its pose where it is at a fraction of the tick that lies in the present stretch. */
  moveTo(fraction: number): Pose {
    const { trails, facing, dimensions, space } = this.#cache;
    const { pose, slot } = this;
    const placement = this.#placement;
    this.#cache.poseOf(slot, pose);
    trails.lag(slot, fraction, lag);
    for (let axis = 0; axis < dimensions; axis++) pose.position[axis]! += lag[axis]!;
    if (this.#ownersTurn) turnBack(pose, this.#ownersTurn, 1 - fraction);
    if (!placement) return pose;
    if (!this.#ownersTurn) place(pose, placement, facing.values, slot * dimensions, space);
    else {
      turnWithin(pose, frame.turnTo(facing.values, slot * dimensions, space), dimensions);
      if (placement.offset) pose.shift(placement.offset, dimensions);
    }
    return this.#blend?.apply(pose, this.#blend.shareAt(this.#timeAt(fraction)), dimensions) ?? pose;
  }

  #timeAt(fraction: number): number {
    const { start, end, from, to } = this.#times!;
    return clamp(start * (1 - fraction) + end * fraction, from, to);
  }
}
