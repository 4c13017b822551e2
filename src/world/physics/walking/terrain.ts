/**
 * The solids that one character walks among, each where it ends the tick. Other characters are no part of it.
 *
 * A `oneWay` solid, and a loose one such as a crate, is only a floor: it counts where the character comes onto it from
 * outside and could stand. The solver does the pushing between a character and what is loose.
 */
import { copy, dot, magnitudeOf, scale, scratch, toleranceAt } from '../../../geometry/arithmetic';
import type { Doubles } from '../../../geometry/buffers';
import { Pose } from '../../../geometry/pose';
import { Contact } from '../../../geometry/queries/contact';
import { sweep } from '../../../geometry/queries/sweep';
import type { Collider } from '../../../geometry/shapes';
import { partsNear } from '../../../geometry/shapes/body';
import type { BroadPhase } from '../broad-phase';
import type { Paths } from '../paths';
import type { Solids } from '../solids';
import type { Figure } from './figure';
import { NOTHING } from './stride';

/** A convex part of a solid. */
export interface Piece {
  slot: number;
  part: Collider;
  readonly pose: Pose;
  isStatic: boolean;
  isLoose: boolean;
  isOneWay: boolean;
}

/** Where a cast ended. */
export class Hit {
  slot = NOTHING;
  /** The share of the step that was clear. */
  fraction = 0.5;
  /** Out of the surface. */
  readonly normal = scratch();
  readonly point = scratch();
  /** How far the shape was inside the solid already. */
  depth = 0.5;
  isLoose = false;
}

/** A step only brushes a surface if no more than this share of it points inwards. */
const BRUSHING = 1e-12;
/** The solver leaves a heap slightly squeezed, so a loose floor still holds one who is this share of a thickness in it. */
const SAG = 0.25;

export class Terrain {
  /** The first {@link count} are those near the last box that was asked for. */
  readonly pieces: Piece[] = [];
  count = 0;
  /** A solid that casts pass through for now. */
  skipped = NOTHING;
  passesOneWay = false;
  /** Whether a cast has found the character inside a static. */
  isBuried = false;
  readonly up: Doubles;

  readonly #dimensions: number;
  #slot = 0;
  #figure!: Figure;
  #cosSlope = 0.5;
  #margin = 0.5;
  #isAtStart = false;
  #hasPieces = false;
  /** The box that the pieces were gathered for, and the one in hand. */
  readonly #low = scratch();
  readonly #high = scratch();
  readonly #min = scratch();
  readonly #max = scratch();
  readonly #localLow = scratch();
  readonly #localHigh = scratch();
  readonly #parts: Collider[] = [];
  readonly #pose = new Pose();
  readonly #contact = new Contact();

  constructor(
    private readonly solids: Solids,
    private readonly paths: Paths,
    private readonly broadPhase: BroadPhase,
  ) {
    this.#dimensions = solids.space.dimensions;
    this.up = solids.up;
  }

  /** @param margin - How far the character is likely to look, so that one search serves its whole move. */
  begin(slot: number, figure: Figure, cosSlope: number, margin: number): void {
    this.#slot = slot;
    this.#figure = figure;
    this.#cosSlope = cosSlope;
    this.#margin = margin;
    this.#hasPieces = this.#isAtStart = this.isBuried = this.passesOneWay = false;
    this.skipped = NOTHING;
  }

  /** With true, movers are where they begin the tick, until it is called again with false. */
  rewind(isAtStart: boolean): void {
    if (!this.solids.areAllCharacters) this.#hasPieces = false;
    this.#isAtStart = isAtStart;
  }

  /** Whether a character could stand on a surface with this normal. */
  isGentle(normal: Doubles): boolean {
    return dot(normal, this.up, this.#dimensions) >= this.#cosSlope;
  }

  /** Makes sure of the pieces along a step, and takes its box in hand for {@link isNear}. */
  cover(collider: Collider, from: Doubles, step: Doubles): void {
    const slack = 4 * this.#figure.skin;
    let fits = this.#hasPieces;
    for (let i = 0; i < this.#dimensions; i++) {
      this.#min[i] = from[i]! + collider.min[i]! + Math.min(0, step[i]!);
      this.#max[i] = from[i]! + collider.max[i]! + Math.max(0, step[i]!);
      fits &&= this.#min[i]! - slack >= this.#low[i]! && this.#max[i]! + slack <= this.#high[i]!;
    }
    if (!fits) this.#gather(this.#margin + slack);
  }

  isNear({ part, pose: { position } }: Piece, slack: number): boolean {
    for (let i = 0; i < this.#dimensions; i++) {
      if (position[i]! + part.min[i]! > this.#max[i]! + slack) return false;
      if (position[i]! + part.max[i]! < this.#min[i]! - slack) return false;
    }
    return true;
  }

  /** Finds the first surface in the way of a step, and of equals the one with the lowest id. */
  cast(collider: Collider, from: Doubles, step: Doubles, hit: Hit): boolean {
    const dimensions = this.#dimensions;
    const contact = this.#contact;
    const { ids } = this.solids;
    const pose = this.#pose.moveTo(from, 0, dimensions);
    const tolerance = 4 * toleranceAt(magnitudeOf(from, dimensions));
    const brushing = BRUSHING * magnitudeOf(step, dimensions);
    this.cover(collider, from, step);
    hit.slot = NOTHING;
    hit.fraction = 1;
    for (let index = 0; index < this.count; index++) {
      const piece = this.pieces[index]!;
      if (piece.slot === this.skipped || !this.isNear(piece, tolerance)) continue;
      const fraction = sweep(collider, pose, step, piece.part, piece.pose, contact);
      if (fraction > hit.fraction) continue;
      const depth = contact.distance < -tolerance ? -contact.distance : 0;
      if (depth > 0 && piece.isStatic && !piece.isOneWay && collider === this.#figure.core) this.isBuried = true;
      if (dot(step, contact.normal, dimensions) <= brushing || !this.counts(piece, contact.normal, depth)) continue;
      if (fraction === hit.fraction && hit.slot !== NOTHING && ids[hit.slot]! <= ids[piece.slot]!) continue;
      hit.slot = piece.slot;
      hit.fraction = fraction;
      hit.depth = depth;
      hit.isLoose = piece.isLoose;
      scale(hit.normal, contact.normal, -1, dimensions);
      copy(hit.point, contact.point, dimensions);
    }
    return hit.slot !== NOTHING;
  }

  /** Whether a piece holds the character, given the normal into it and how far the character is inside. */
  counts({ isLoose, isOneWay }: Piece, inwards: Doubles, depth: number): boolean {
    if (!isLoose && !isOneWay) return true;
    if (isOneWay ? depth > 0 || this.passesOneWay : depth > SAG * this.#figure.whole.thickness) return false;
    return -dot(inwards, this.up, this.#dimensions) >= this.#cosSlope;
  }

  #gather(margin: number): void {
    const { statics, positions, areAllCharacters } = this.solids;
    const [low, high] = [this.#low, this.#high];
    for (let i = 0; i < this.#dimensions; i++) {
      low[i] = this.#min[i]! - margin;
      high[i] = this.#max[i]! + margin;
    }
    this.count = 0;
    this.#hasPieces = true;
    for (let found = statics.query(low, high); found-- > 0;) this.#add(statics.found[found]!, positions, true);
    if (areAllCharacters) return;
    const places = this.#isAtStart ? this.paths.start : this.paths.end;
    for (const other of this.broadPhase.moversNear(low, high)) this.#add(other, places, false);
  }

  #add(slot: number, places: Doubles, isStatic: boolean): void {
    const { solids } = this;
    if (!solids.agree(this.#slot, slot)) return;
    const dimensions = this.#dimensions;
    const collider = solids.colliders[slot]!;
    for (let i = 0; i < dimensions; i++) {
      // A mover's parts are wanted all along its path.
      const at = slot * dimensions + i;
      const start = isStatic ? places[at]! : this.paths.start[at]!;
      this.#localLow[i] = this.#low[i]! - Math.max(places[at]!, start);
      this.#localHigh[i] = this.#high[i]! - Math.min(places[at]!, start);
    }
    for (const part of partsNear(collider, this.#localLow, this.#localHigh, this.#parts)) {
      const piece = (this.pieces[this.count++] ??= {
        slot,
        part,
        pose: new Pose(),
        isStatic,
        isLoose: false,
        isOneWay: false,
      });
      piece.slot = slot;
      piece.part = part;
      piece.pose.moveTo(places, slot * dimensions, dimensions);
      piece.isStatic = isStatic;
      piece.isLoose = solids.isDynamic[slot] === 1;
      piece.isOneWay = solids.isOneWay[slot] === 1;
    }
  }
}
