import { clear, scratch } from '../../../geometry/arithmetic';

/** In place of a slot. */
export const NOTHING = -1;

/** One character's tick: what the world knows before the move, and what the physics found. */
export class Stride {
  /** Of the steepest slope that counts as ground. */
  cosSlope = 0.5;
  stepHeight = 0.5;
  stopsAtLedges = false;

  /** What it stood on. `normal` is that ground's. */
  ground = NOTHING;
  readonly normal = scratch();
  /** Whether it may be resting on ground that it does not know of yet, as after a spawn or a teleport. */
  mayBeResting = false;
  /** Whether it is on its way up, so that ground neither holds nor catches it. */
  isRising = false;

  /** What it stands on after the move. */
  newGround = NOTHING;
  readonly newNormal = scratch();
  /** How far its ground took it. */
  readonly carried = scratch();
  hasHitCeiling = false;
  isAtLedge = false;
  /** The mover that squeezes it, and what it is squeezed against. */
  crushedBy = NOTHING;
  crushedAgainst = NOTHING;

  clearResults(): void {
    this.newGround = this.crushedBy = this.crushedAgainst = NOTHING;
    this.hasHitCeiling = this.isAtLedge = false;
    clear(this.carried);
  }
}
