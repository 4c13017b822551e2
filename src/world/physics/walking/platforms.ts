/** What movers do to a character: its ground carries it, and the kinematic and external ones push it aside. */
import { addScaled, copy, dot, scale, scratch } from '../../../geometry/arithmetic';
import type { Doubles } from '../../../geometry/buffers';
import { Pose } from '../../../geometry/pose';
import { Contact, separation } from '../../../geometry/queries/contact';
import { sweep } from '../../../geometry/queries/sweep';
import { arcOf, turnBack } from '../../../geometry/rotation';
import type { Paths } from '../paths';
import type { Solids } from '../solids';
import type { Figure } from './figure';
import { NOTHING, type Stride } from './stride';
import { STILL, type Piece, type Terrain } from './terrain';
import type { Walker } from './walker';

/** In a corner, getting out of one mover can lead into another. */
const MAX_PUSHES = 4;

export class Platforms {
  readonly #dimensions: number;
  readonly #own = new Pose();
  readonly #pinned = new Pose();
  readonly #other = new Pose();
  readonly #contact = new Contact();
  readonly #arm = scratch();
  readonly #travel = scratch();
  readonly #relative = scratch();
  readonly #outwards = scratch();

  constructor(
    private readonly solids: Solids,
    private readonly paths: Paths,
    private readonly terrain: Terrain,
    private readonly walker: Walker,
  ) {
    this.#dimensions = solids.space.dimensions;
  }

  /** Takes the character as far as the point under its feet goes, and writes that move to `carried`. */
  ride(ground: number, figure: Figure, carried: Doubles): void {
    const { walker, solids } = this;
    const dimensions = this.#dimensions;
    const turn = solids.turns.get(ground);
    copy(carried, this.#travelOf(ground), dimensions);
    if (turn) {
      const arm = this.#arm;
      addScaled(arm, walker.position, solids.up, -figure.legs(solids.up), dimensions);
      for (let i = 0; i < dimensions; i++) arm[i]! -= this.paths.start[ground * dimensions + i]!;
      turnBack(this.#other, arcOf(turn), -1).toWorld(arm, this.#relative, dimensions);
      for (let i = 0; i < dimensions; i++) carried[i]! += this.#relative[i]! - arm[i]!;
    }
    this.#moveIgnoring(ground, carried);
  }

  /**
   * Keeps the character ahead of each mover that would run into it, however fast.
   * @param move - Its own move, which is still to be made. What a push has done already is taken from it.
   */
  giveWay(slot: number, figure: Figure, ground: number, move: Doubles, stride: Stride): void {
    const { walker, terrain, paths } = this;
    const dimensions = this.#dimensions;
    const [contact, relative] = [this.#contact, this.#relative];
    const start = this.#own.moveTo(paths.start, slot * dimensions, dimensions);
    terrain.cover(figure.whole, walker.position, move);
    for (const piece of this.#pushers()) {
      if (piece.slot === ground) continue;
      const travel = this.#travelOf(piece.slot);
      for (let i = 0; i < dimensions; i++)
        relative[i] = walker.position[i]! - start.position[i]! + move[i]! - travel[i]!;
      this.#other.unturn().moveTo(paths.start, piece.slot * dimensions, dimensions);
      const fraction = sweep(figure.core, start, relative, piece.part, this.#other, contact);
      if (fraction > 1 || contact.distance < -figure.skin || dot(relative, contact.normal, dimensions) <= 0) continue;
      if (!terrain.counts(piece, contact.normal, 0)) continue;
      let depth = figure.skinAlong(contact.normal);
      for (let i = 0; i < dimensions; i++) {
        const touching = start.position[i]! + relative[i]! * fraction + travel[i]!;
        depth += (walker.position[i]! - touching) * contact.normal[i]!;
      }
      if (depth <= figure.skin) continue;
      const away = -dot(move, contact.normal, dimensions);
      if (away > 0) addScaled(move, move, contact.normal, Math.min(away, depth), dimensions);
      this.#pushOut(piece.slot, depth);
      if (walker.lastStop === NOTHING || piece.isOneWay || depth < figure.whole.thickness) continue;
      // One that is fast enough goes right through a character who is pinned, and ends clear of it.
      scale(relative, travel, -1, dimensions);
      const pinned = this.#pinned.moveTo(walker.position, 0, dimensions);
      if (sweep(figure.core, pinned, relative, piece.part, this.#other, contact) > 1) continue;
      [stride.crushedBy, stride.crushedAgainst] = [piece.slot, walker.lastStop];
    }
  }

  /** Gets the character out of the movers that it has ended inside, or notes that it is crushed. */
  squeeze(figure: Figure, stride: Stride): boolean {
    let hasMoved = false;
    for (let push = 0; push <= MAX_PUSHES; push++) {
      const inside = this.#findOverlap(figure);
      if (inside === NOTHING) break;
      const against = this.walker.lastStop;
      if (push === MAX_PUSHES) {
        if (against !== NOTHING && against !== inside) [stride.crushedBy, stride.crushedAgainst] = [inside, against];
        break;
      }
      hasMoved = true;
      this.#pushOut(inside, figure.skinAlong(this.#contact.normal) - this.#contact.distance);
    }
    return hasMoved;
  }

  /** The first mover, by id, that the character is inside. It leaves their contact in `#contact`. */
  #findOverlap({ core, skin }: Figure): number {
    const { terrain, walker } = this;
    const pose = this.#own.moveTo(walker.position, 0, this.#dimensions);
    terrain.cover(core, walker.position, STILL);
    for (const piece of this.#pushers()) {
      if (piece.isOneWay || !terrain.isNear(piece, 0)) continue;
      if (separation(core, pose, piece.part, piece.pose, this.#contact) < -skin) return piece.slot;
    }
    return NOTHING;
  }

  /** Copies, since a push may gather the terrain afresh. */
  #pushers(): Piece[] {
    const { pieces, count } = this.terrain;
    const found: Piece[] = [];
    for (let i = 0; i < count; i++) if (!pieces[i]!.isStatic && !pieces[i]!.isLoose) found.push({ ...pieces[i]! });
    return found;
  }

  /** Moves the character away from the surface in `#contact`. A floor lifts it straight up. */
  #pushOut(from: number, depth: number): void {
    const dimensions = this.#dimensions;
    const { up } = this.solids;
    const outwards = this.#outwards;
    scale(outwards, this.#contact.normal, -1, dimensions);
    if (this.terrain.isGentle(outwards)) scale(outwards, up, depth / dot(outwards, up, dimensions), dimensions);
    else scale(outwards, outwards, depth, dimensions);
    this.#moveIgnoring(from, outwards);
  }

  #moveIgnoring(slot: number, move: Doubles): void {
    this.walker.lastStop = NOTHING;
    this.terrain.skipped = slot;
    this.walker.fly(move);
    this.terrain.skipped = NOTHING;
  }

  #travelOf(slot: number): Doubles {
    const { start, end } = this.paths;
    for (let i = 0, at = slot * this.#dimensions; i < this.#dimensions; i++, at++)
      this.#travel[i] = end[at]! - start[at]!;
    return this.#travel;
  }
}
