/**
 * The solids that one character walks among, each where it ends the tick. Other characters are no part of it.
 *
 * A `oneWay` solid, and a loose one such as a crate, is only a floor: it counts where the character comes onto it from
 * outside and could stand. The solver does the pushing between a character and what is loose.
 */
import { dot, magnitudeOf, scratch, toleranceAt } from '../../../geometry/arithmetic';
import type { Doubles } from '../../../geometry/buffers';
import { Pose } from '../../../geometry/pose';
import { Contact } from '../../../geometry/queries/contact';
import { sweep } from '../../../geometry/queries/sweep';
import { BOX, type Collider } from '../../../geometry/shapes';
import { partsNear } from '../../../geometry/shapes/body';
import type { BroadPhase } from '../broad-phase';
import type { Paths } from '../paths';
import type { Solids } from '../solids';
import { facetsOf } from './facets';
import type { Figure } from './figure';
import { QuickSweep, Verdict } from './quick-sweep';
import { NOTHING, type Stride } from './stride';

/** A convex part of a solid. */
export class Piece {
  slot = NOTHING;
  part!: Collider;
  readonly pose = new Pose();
  readonly low = scratch();
  readonly high = scratch();
  /** Found when a cast first needs them. */
  facets: Doubles | undefined = undefined;
  /** In a cast, a moment before which it is not hit. Above 1 once it is settled. */
  earliest = 0.5;
  isStatic = false;
  isLoose = false;
  isOneWay = false;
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

export const STILL = /* @__PURE__ */ scratch();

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
  #tolerance = 0.5;
  readonly #margin = scratch();
  readonly #quick = new QuickSweep();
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

  /** @param move - With the stride, it says how far the character is likely to look, so that one search serves. */
  begin(slot: number, figure: Figure, { cosSlope, stepHeight }: Stride, move: Doubles): void {
    const { reach, thickness } = figure.whole;
    const vertical = stepHeight + 3 * magnitudeOf(move, this.#dimensions);
    for (let i = 0; i < this.#dimensions; i++) {
      this.#margin[i] = Math.min(Math.abs(move[i]! / 4) + Math.abs(this.up[i]!) * vertical + thickness / 64, reach);
    }
    this.#slot = slot;
    this.#figure = figure;
    this.#cosSlope = cosSlope;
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
    if (!fits) this.#gather(slack);
  }

  isNear({ low, high }: Piece, slack: number): boolean {
    for (let i = 0; i < this.#dimensions; i++) {
      if (low[i]! > this.#max[i]! + slack || high[i]! < this.#min[i]! - slack) return false;
    }
    return true;
  }

  /** Finds the first surface in the way of a step, and of equals the one with the lowest id. */
  cast(collider: Collider, from: Doubles, step: Doubles, hit: Hit): boolean {
    const quick = this.#quick;
    const { isQuick } = this.#figure;
    const tolerance = (this.#tolerance = 4 * toleranceAt(magnitudeOf(from, this.#dimensions)));
    let hasDoubts = false;
    this.cover(collider, from, step);
    if (isQuick) quick.begin(collider, step, tolerance);
    hit.slot = NOTHING;
    hit.fraction = 1;
    for (let index = 0; index < this.count; index++) {
      const piece = this.pieces[index]!;
      piece.earliest = 2;
      if (piece.slot === this.skipped || !this.isNear(piece, tolerance)) continue;
      let verdict: number = Verdict.unsure;
      quick.fraction = 0;
      if (isQuick) {
        this.#measureFrom(piece, from);
        if (piece.part.form === BOX) verdict = quick.againstBox(piece.part, this.#contact);
        else verdict = quick.againstFacets((piece.facets ??= facetsOf(piece.part)), this.#contact);
      }
      if (verdict === Verdict.hit) this.#takeQuick(piece, step, hit);
      if (verdict !== Verdict.unsure) continue;
      piece.earliest = quick.fraction;
      hasDoubts = true;
    }
    if (hasDoubts) this.#settleDoubts(collider, from, step, hit);
    return hit.slot !== NOTHING;
  }

  /** An edge that is no nearer than a face which has been hit needs no search. Most are seams in that very face. */
  #settleDoubts(collider: Collider, from: Doubles, step: Doubles, hit: Hit): void {
    const contact = this.#contact;
    const limit = hit.slot === NOTHING ? 1 : hit.fraction * (1 - 1e-6);
    const hasEdges = this.#figure.isQuick && collider.radius > 0;
    for (let index = 0; index < this.count; index++) {
      const piece = this.pieces[index]!;
      if (piece.earliest > limit) continue;
      if (hasEdges && piece.part.isFlat) {
        this.#measureFrom(piece, from);
        const verdict = this.#quick.againstEdges(piece.part, piece.earliest, contact);
        if (verdict === Verdict.hit) this.#takeQuick(piece, step, hit);
        if (verdict !== Verdict.unsure) continue;
      }
      const pose = this.#pose.moveTo(from, 0, this.#dimensions);
      const fraction = sweep(collider, pose, step, piece.part, piece.pose, contact);
      const isInside = fraction === 0 && contact.distance < -this.#tolerance;
      if (isInside && piece.isStatic && !piece.isOneWay && collider === this.#figure.core) this.isBuried = true;
      this.#take(piece, fraction, isInside ? -contact.distance : 0, step, hit);
    }
  }

  #measureFrom({ pose }: Piece, from: Doubles): void {
    for (let i = 0; i < this.#dimensions; i++) this.#quick.offset[i] = from[i]! - pose.position[i]!;
  }

  #takeQuick(piece: Piece, step: Doubles, hit: Hit): void {
    for (let i = 0; i < this.#dimensions; i++) this.#contact.point[i]! += piece.pose.position[i]!;
    this.#take(piece, this.#quick.fraction, 0, step, hit);
  }

  /** Makes the contact in hand the hit, if it is in the way and comes first. */
  #take(piece: Piece, fraction: number, depth: number, step: Doubles, hit: Hit): void {
    const dimensions = this.#dimensions;
    const { normal, point } = this.#contact;
    const { ids } = this.solids;
    if (fraction > hit.fraction || dot(step, normal, dimensions) <= BRUSHING * magnitudeOf(step, dimensions)) return;
    if (!this.counts(piece, normal, depth)) return;
    if (fraction === hit.fraction && hit.slot !== NOTHING && ids[hit.slot]! <= ids[piece.slot]!) return;
    hit.slot = piece.slot;
    hit.fraction = fraction;
    hit.depth = depth;
    hit.isLoose = piece.isLoose;
    for (let i = 0; i < dimensions; i++) {
      hit.normal[i] = 0 - normal[i]!;
      hit.point[i] = point[i]!;
    }
  }

  /** Whether a piece holds the character, given the normal into it and how far the character is inside. */
  counts({ isLoose, isOneWay }: Piece, inwards: Doubles, depth: number): boolean {
    if (!isLoose && !isOneWay) return true;
    if (isOneWay ? depth > 0 || this.passesOneWay : depth > SAG * this.#figure.whole.thickness) return false;
    return -dot(inwards, this.up, this.#dimensions) >= this.#cosSlope;
  }

  #gather(slack: number): void {
    const { statics, positions, areAllCharacters } = this.solids;
    const low = this.#low;
    const high = this.#high;
    for (let i = 0; i < this.#dimensions; i++) {
      low[i] = this.#min[i]! - this.#margin[i]! - slack;
      high[i] = this.#max[i]! + this.#margin[i]! + slack;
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
    for (let i = 0; i < dimensions && collider.triangles; i++) {
      // A mover's parts are wanted all along its path.
      const at = slot * dimensions + i;
      const start = isStatic ? places[at]! : this.paths.start[at]!;
      this.#localLow[i] = this.#low[i]! - Math.max(places[at]!, start);
      this.#localHigh[i] = this.#high[i]! - Math.min(places[at]!, start);
    }
    for (const part of partsNear(collider, this.#localLow, this.#localHigh, this.#parts)) {
      const piece = (this.pieces[this.count++] ??= new Piece());
      piece.slot = slot;
      piece.part = part;
      piece.facets = undefined;
      for (let i = 0; i < dimensions; i++) {
        const place = (piece.pose.position[i] = places[slot * dimensions + i]!);
        piece.low[i] = place + part.min[i]!;
        piece.high[i] = place + part.max[i]!;
      }
      piece.isStatic = isStatic;
      piece.isLoose = solids.isDynamic[slot] === 1;
      piece.isOneWay = solids.isOneWay[slot] === 1;
    }
  }
}
