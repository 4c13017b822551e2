/** Which `oneWay` solids hold up which dynamic bodies in this tick. Characters find that out as they walk. */
import { dot, scale, scratch } from '../../geometry/arithmetic';
import type { Doubles } from '../../geometry/buffers';
import { Pose } from '../../geometry/pose';
import { Contact, gapAlong } from '../../geometry/queries/contact';
import { sweep } from '../../geometry/queries/sweep';
import type { Collider } from '../../geometry/shapes';
import { toleranceOf } from './tolerance';

/** A surface is a top if its normal leans no more than 60° from up. */
const TOP = 0.5;
/** A body in a heap may be left this share of its thickness inside a mover. */
const SAG = 1e-4;

const NOBODY: ReadonlySet<number> = new Set();

export class OneWay {
  /** Those who fall through on this tick. */
  dropping = NOBODY;
  /** By slot, where each body begins the tick and where it wants to end. */
  #start: Doubles = [];
  #wish: Doubles = [];
  readonly #own = new Pose();
  readonly #ledge = new Pose();
  readonly #motion = scratch();
  readonly #down = scratch();
  readonly #contact = new Contact();

  constructor(
    private readonly colliders: readonly Collider[],
    private readonly up: Doubles,
  ) {}

  begin(start: Doubles, wish: Doubles, dropping = NOBODY): void {
    this.#start = start;
    this.#wish = wish;
    this.dropping = dropping;
  }

  /**
   * Whether a dynamic body begins the tick outside a ledge, and comes to it, if at all, from above.
   * @param staticPositions - Given if the ledge is static.
   */
  holds(ledge: number, slot: number, staticPositions: Doubles | undefined): boolean {
    if (this.dropping.has(slot)) return false;
    const [start, wish, colliders] = [this.#start, this.#wish, this.colliders];
    const [own, theirs, contact] = [colliders[slot]!, colliders[ledge]!, this.#contact];
    const { dimensions } = own.space;
    const pose = this.#own.moveTo(start, slot * dimensions, dimensions);
    const ledgePose = this.#ledge.moveTo(staticPositions ?? start, ledge * dimensions, dimensions);
    const tolerance = staticPositions ? 2 * toleranceOf(pose, dimensions) : SAG * own.thickness;
    for (let i = 0, at = slot * dimensions, other = ledge * dimensions; i < dimensions; i++, at++, other++) {
      this.#motion[i] = wish[at]! - start[at]! - (staticPositions ? 0 : wish[other]! - start[other]!);
    }
    scale(this.#down, this.up, -1, dimensions);
    const fraction = sweep(own, pose, this.#motion, theirs, ledgePose, contact);
    if (fraction <= 1 && dot(contact.normal, this.#down, dimensions) >= TOP) return contact.distance >= -tolerance;
    // One that lies flush with the top meets the next tile corner to corner, with any normal.
    if (fraction > 0 && fraction <= 1) return false;
    return !theirs.triangles && gapAlong(own, pose, theirs, ledgePose, this.#down) >= -tolerance;
  }
}
