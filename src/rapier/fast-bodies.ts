/**
 * Stops fast bodies at walls where Rapier would not. A body is fast if it goes further than its thickness in a tick.
 *
 * - The contacts of a game's own world are soft. A body whose speed is renewed on each tick sinks in by a share of that
 *   speed, and comes out on the far side of a thin wall. So Rapier is asked only for the move that the walls leave.
 * - Before 0.21, continuous detection ignores hooks, and stops a body at what it should pass through. So it is turned
 *   off for a body with such a thing in its way, and the same sweep stands in for it.
 */
import { addScaled, dot, scale, scratch } from '../geometry/arithmetic';
import type { Motion } from '../world';
import { hitOnCollider } from './casts';
import { collidersAlong } from './game-colliders';
import { canPush, earlier, GIVE, hitOnCuboid, hitOnSolid } from './hits';
import type * as Rapier from './module';
import type { Nearby } from './nearby';
import { slide, type Hit, type Leg } from './slide';
import { meet, type Solid } from './solid';

/** Rapier's limit from 0.21 on, in metres a second. */
const SPEED_LIMIT = 400;

interface Scene {
  readonly rapier: Rapier.RapierModule;
  readonly world: Rapier.World;
  readonly isPrivate: boolean;
  readonly hooks: Rapier.Hooks | undefined;
  readonly nearby: Nearby;
  readonly byCollider: ReadonlyMap<number, Solid>;
  readonly dimensions: number;
}

export class FastBodies {
  readonly #isBefore21: boolean;
  #hasStepped = false;

  constructor(private readonly scene: Scene) {
    const [major, minor] = scene.rapier.version().split('.').map(Number);
    this.#isBefore21 = major === 0 && minor! < 21;
  }

  /** Before the step: shortens a fast body's move in `motion.end`. Returns whether Rapier's detection is fit for it. */
  plan(solid: Solid, motion: Motion): boolean {
    const { world, isPrivate, dimensions } = this.scene;
    const leg = this.#legOf(solid, motion);
    const canDetect = !this.#isBefore21 || !this.#passesThrough(solid, leg, motion);
    if (isPrivate && canDetect) return true;
    if (!this.#isBefore21) {
      // A wall that the limit keeps it from reaching must not turn it.
      const share = (SPEED_LIMIT * world.lengthUnit * motion.dt) / this.#lengthOf(leg);
      scale(leg.velocity, leg.velocity, Math.min(1, share), dimensions);
    }
    const hits = slide(leg, () => this.#firstHit(solid, leg, motion, !canDetect), dimensions);
    if (hits.length > 0) this.#settle(solid, leg, hits, motion);
    return canDetect;
  }

  /**
   * After a step of the game's own world: takes back a move that went through a wall all the same, because the body was
   * shoved or the wall is new. Returns whether it changed `motion.end`.
   */
  review(solid: Solid, motion: Motion): boolean {
    const { dimensions } = this.scene;
    this.#hasStepped = true;
    if (!this.#hasGoneFar(solid, motion)) return false;
    const leg = this.#legOf(solid, motion);
    const hits = slide(leg, () => this.#firstHit(solid, leg, motion, false), dimensions);
    const error = this.#vectorOf(solid, motion.end);
    addScaled(error, error, leg.from, -1, dimensions);
    if (Math.sqrt(dot(error, error, dimensions)) <= GIVE * solid.shape.thickness) return false;
    this.#settle(solid, leg, hits, motion);
    return true;
  }

  #hasGoneFar({ slot, shape }: Solid, { start, end }: Motion): boolean {
    const { dimensions } = this.scene;
    let squared = 0;
    for (let at = slot * dimensions; at < (slot + 1) * dimensions; at++) {
      squared += (end[at]! - start[at]!) * (end[at]! - start[at]!);
    }
    return squared > shape.thickness * shape.thickness;
  }

  #vectorOf({ slot }: Solid, vectors: readonly number[]): Leg['from'] {
    const { dimensions } = this.scene;
    const vector = scratch();
    for (let i = 0; i < dimensions; i++) vector[i] = vectors[slot * dimensions + i]!;
    return vector;
  }

  #legOf(solid: Solid, { start, end }: Motion): Leg {
    const [from, velocity] = [this.#vectorOf(solid, start), this.#vectorOf(solid, end)];
    addScaled(velocity, velocity, from, -1, this.scene.dimensions);
    return { from, velocity, elapsed: 0 };
  }

  #lengthOf({ velocity }: Leg): number {
    return Math.sqrt(dot(velocity, velocity, this.scene.dimensions));
  }

  #settle(solid: Solid, { from }: Leg, hits: readonly Hit[], { end }: Motion): void {
    const { dimensions } = this.scene;
    for (let i = 0; i < dimensions; i++) end[solid.slot * dimensions + i] = from[i]!;
    for (const { solid: other } of hits) {
      if (other) solid.struck.add(other);
      if (other && other.definition.body !== 'static') other.struck.add(solid);
    }
  }

  /** Whether a hook may let the body through something on its way. */
  #passesThrough(solid: Solid, leg: Leg, motion: Motion): boolean {
    const { nearby, hooks } = this.scene;
    const others = nearby.along(solid, leg.from, leg.velocity, motion);
    if (others.some((other) => !meet(solid.definition, other.definition))) return true;
    if (!hooks) return false;
    // Until its first step, Rapier cannot say what is in the way.
    return !this.#hasStepped || !!this.#hitOnGame(solid, leg, (own, other) => !this.#hooksAllow(own, other));
  }

  #firstHit(solid: Solid, leg: Leg, motion: Motion, stopsAtBodies: boolean): Hit | undefined {
    let first = this.#hitOnGame(solid, leg, (own, other) => this.#isWall(solid, own, other, motion.dt));
    for (const other of this.scene.nearby.along(solid, leg.from, leg.velocity, motion)) {
      const gives = other.definition.body === 'dynamic';
      if ((gives && !stopsAtBodies) || !meet(solid.definition, other.definition)) continue;
      const hit = hitOnSolid(solid, leg, other, motion);
      // Once two bodies are close, Rapier has their contact, and lets one push the other.
      const isClose = hit && (leg.elapsed + hit.delay) * hit.closing < GIVE * solid.shape.thickness;
      if (!(gives && isClose)) first = earlier(first, hit);
    }
    return first;
  }

  #hitOnGame(
    solid: Solid,
    leg: Leg,
    accepts: (own: Rapier.Collider, other: Rapier.Collider) => boolean,
  ): Hit | undefined {
    const { rapier, world, isPrivate, byCollider } = this.scene;
    if (isPrivate) return undefined;
    let first: Hit | undefined;
    for (const other of collidersAlong(world, solid.shape, leg)) {
      if (byCollider.has(other.handle)) continue;
      const isCuboid = other.shapeType() === rapier.ShapeType.Cuboid;
      for (const [i, own] of solid.colliders.entries()) {
        if (!accepts(own, other)) continue;
        const part = solid.shape.parts[i]!;
        first = earlier(first, isCuboid ? hitOnCuboid(part, leg, other) : hitOnCollider(part, own, leg, other));
      }
    }
    return first;
  }

  /** A cast takes a collider to be still, so one that gives way or is itself fast is left to Rapier. */
  #isWall({ shape }: Solid, own: Rapier.Collider, other: Rapier.Collider, dt: number): boolean {
    const parent = other.parent();
    if (parent?.isDynamic()) return false;
    const { x, y, z = 0 } = parent?.linvel() ?? { x: 0, y: 0 };
    const isSlow = Math.sqrt(x * x + y * y + z * z) * dt <= shape.thickness;
    return isSlow && canPush(own, other) && this.#hooksAllow(own, other);
  }

  #hooksAllow(own: Rapier.Collider, other: Rapier.Collider): boolean {
    const { hooks, rapier } = this.scene;
    if (!hooks) return true;
    // Rapier too passes no handle for a collider that has no body, whatever its types say.
    const flags = hooks.filterContactPair(
      own.handle,
      other.handle,
      own.parent()!.handle,
      other.parent()?.handle as number,
    );
    return ((flags ?? 0) & rapier.SolverFlags.COMPUTE_IMPULSE) !== 0;
  }
}
