/**
 * The characters' part of the built-in physics. Where the slider takes any other mover through the statics, this takes
 * a character through its terrain: the statics, the kinematic and external bodies, and the tops of loose ones.
 *
 * The solver then pushes characters and the other dynamic bodies apart. A push is added to a character's own move, and
 * the whole of it is walked again, so that one who is shoved also keeps its ground and climbs steps.
 */
import { addScaled, copy, dot, flatten, scale, scratch } from '../../../geometry/arithmetic';
import { doubles, withCapacity, type Doubles } from '../../../geometry/buffers';
import { Pose } from '../../../geometry/pose';
import { Contact, separation } from '../../../geometry/queries/contact';
import type { BroadPhase } from '../broad-phase';
import type { Paths } from '../paths';
import type { Motion } from '../physics';
import type { Slider } from '../slide';
import { SlotRecords } from '../slot-records';
import type { Solids } from '../solids';
import { figureOf, type Figure } from './figure';
import { Platforms } from './platforms';
import { NOTHING, type Stride } from './stride';
import { STILL, Terrain } from './terrain';
import { Walker } from './walker';

export class Walking {
  readonly #dimensions: number;
  readonly #terrain: Terrain;
  readonly #walker: Walker;
  readonly #platforms: Platforms;
  #strides: readonly (Stride | undefined)[] = [];
  /** For each character, the solids that it met: slot, point and the normal into that solid. */
  readonly #met: SlotRecords;
  /** By slot: the pushes so far, and the aim and the end that the last walk left. */
  #ends = doubles(0);
  #pushes = doubles(0);
  #aims = doubles(0);
  /** By slot, the loose body that it stands on. The solver leaves those two alone. */
  #perches = new Int32Array(0);
  #slot = 0;
  readonly #wanted = scratch();
  readonly #move = scratch();
  readonly #pose = new Pose();
  readonly #contact = new Contact();

  constructor(
    private readonly solids: Solids,
    private readonly paths: Paths,
    private readonly broadPhase: BroadPhase,
    private readonly slider: Slider,
  ) {
    const dimensions = (this.#dimensions = solids.space.dimensions);
    this.#terrain = new Terrain(solids, paths, broadPhase);
    this.#walker = new Walker(this.#terrain, dimensions, ({ slot, point, normal, isLoose }) => {
      if (!isLoose) this.#note(slot, point, normal, -1);
    });
    this.#platforms = new Platforms(solids, paths, this.#terrain, this.#walker);
    this.#met = new SlotRecords(1 + 2 * dimensions);
  }

  /** Walks every character. The other movers must have been through the statics. */
  begin(strides: readonly (Stride | undefined)[]): void {
    const { capacity, characters } = this.solids;
    const dimensions = this.#dimensions;
    this.#strides = strides;
    this.#met.reset(capacity);
    this.#pushes = withCapacity(this.#pushes, capacity * dimensions);
    this.#aims = withCapacity(this.#aims, capacity * dimensions);
    this.#ends = withCapacity(this.#ends, capacity * dimensions);
    this.#perches = withCapacity(this.#perches, capacity);
    for (const slot of characters.slots) this.walkAfresh(slot);
  }

  /** Walks a character that nothing has pushed yet. */
  walkAfresh(slot: number): void {
    for (let at = slot * this.#dimensions; at < (slot + 1) * this.#dimensions; at++) this.#pushes[at] = 0;
    this.#perches[slot] = NOTHING;
    this.#trace(slot, true);
  }

  /** Whether it is the walk, and not the solver, that keeps these two movers apart. */
  handles(a: number, b: number): boolean {
    const { isCharacter, isDynamic } = this.solids;
    if (isCharacter[a] === isCharacter[b]) return false;
    const [character, other] = isCharacter[a] ? [a, b] : [b, a];
    return !isDynamic[other] || this.#perches[character] === other;
  }

  /** Walks a character again if it or its perch has been pushed since that pass. Returns whether it did. */
  followPush(slot: number, since: number): boolean {
    const { aim, end, walls, movedIn, isHalted } = this.paths;
    const perch = this.#perches[slot]!;
    let hasChanged = perch !== NOTHING && movedIn[perch]! >= since;
    if (movedIn[slot]! >= since) {
      const pushed = walls.has(slot) ? aim : end;
      hasChanged ||= isHalted[slot] === 1;
      for (let at = slot * this.#dimensions; at < (slot + 1) * this.#dimensions; at++) {
        hasChanged ||= pushed[at] !== this.#aims[at] || end[at] !== this.#ends[at];
        this.#pushes[at]! += pushed[at]! - this.#aims[at]!;
        this.#aims[at] = pushed[at]!;
      }
    }
    if (hasChanged) this.#trace(slot, false);
    return hasChanged;
  }

  report(motion: Motion): void {
    const { data, from, to, stride } = this.#met;
    const { ids, movers, characters } = this.solids;
    const contact = this.#contact;
    contact.distance = 0;
    for (const slot of characters.slots) {
      for (let at = from[slot]!; at < to[slot]!; at += stride) {
        const other = data[at]! | 0;
        const isFirst = !movers.has(other) || ids[slot]! < ids[other]!;
        for (let i = 0; i < this.#dimensions; i++) {
          contact.point[i] = data[at + 1 + i]!;
          contact.normal[i] = data[at + 1 + this.#dimensions + i]! * (isFirst ? 1 : -1) + 0;
        }
        motion.touch(isFirst ? slot : other, isFirst ? other : slot, contact);
      }
    }
  }

  #trace(slot: number, isFirst: boolean): void {
    const { paths, solids } = this;
    const dimensions = this.#dimensions;
    const walker = this.#walker;
    const stride = this.#strides[slot]!;
    const figure = figureOf(solids.colliders[slot]!);
    const at = slot * dimensions;
    const wanted = this.#wanted;
    for (let i = 0; i < dimensions; i++) wanted[i] = paths.wish[at + i]! - paths.start[at + i]!;
    const rise = flatten(wanted, solids.up, dimensions);
    if (paths.isHalted[slot]) scale(wanted, wanted, Math.min(1, paths.pushedAt[slot]!), dimensions);
    else for (let i = 0; i < dimensions; i++) wanted[i]! += this.#pushes[at + i]!;
    addScaled(wanted, wanted, solids.up, rise, dimensions);

    this.#slot = slot;
    paths.bends.clear(slot);
    for (let i = 0; i < dimensions; i++) walker.position[i] = paths.start[at + i]!;
    this.#travel(figure, stride);
    if (this.#terrain.isBuried) {
      copy(walker.position, this.slider.wayOut(slot), dimensions);
      paths.bend(slot, 0, walker.position);
      this.#travel(figure, stride);
    }
    stride.newGround = walker.ground;
    copy(stride.newNormal, walker.normal, dimensions);
    if (isFirst && walker.ground !== NOTHING && solids.isDynamic[walker.ground]) this.#perches[slot] = walker.ground;
    this.#noteTouches(figure);
    this.#keepEnd(slot);
  }

  #travel(figure: Figure, stride: Stride): void {
    const { solids } = this;
    const dimensions = this.#dimensions;
    const terrain = this.#terrain;
    const walker = this.#walker;
    const platforms = this.#platforms;
    const move = this.#move;
    const slot = this.#slot;
    const isDropping = solids.hasOneWay && solids.oneWay.dropping.has(slot);
    copy(move, this.#wanted, dimensions);
    terrain.begin(slot, figure, stride, move);
    walker.begin(figure, stride);
    stride.clearResults();
    this.#met.clear(slot);

    let ground = stride.ground;
    const normal = this.#contact.normal;
    copy(normal, stride.normal, dimensions);
    // A mover may have been teleported from under it.
    if (ground === NOTHING ? stride.mayBeResting : solids.isMover(ground)) {
      terrain.rewind(true);
      if (!walker.findGround()) ground = solids.turns.has(ground) ? ground : NOTHING;
      else if (ground === NOTHING || !solids.turns.has(ground)) ground = walker.ground;
      if (walker.ground !== NOTHING) copy(normal, walker.normal, dimensions);
      terrain.rewind(false);
    }
    if (!solids.areAllCharacters) {
      if (ground !== NOTHING && solids.isMover(ground)) platforms.ride(ground, figure, stride.carried);
      platforms.giveWay(slot, figure, ground, move, stride);
    }
    stride.hasHitCeiling = false;
    if (isDropping) {
      // It must get far enough into the ledge for the next tick to see that.
      terrain.passesOneWay = true;
      const rise = flatten(move, solids.up, dimensions);
      addScaled(move, move, solids.up, Math.min(rise, -8 * figure.skin), dimensions);
    }
    if (ground === NOTHING || stride.isRising || isDropping) {
      walker.fly(move);
    } else {
      flatten(move, solids.up, dimensions);
      walker.ground = ground;
      copy(walker.normal, normal, dimensions);
      walker.walk(move);
    }
    // What a rise brushes, or a mover lifts it onto, does not end a jump.
    if (stride.isRising) walker.ground = NOTHING;
    if (solids.areAllCharacters) return;
    const { hasHitCeiling } = stride;
    ground = walker.ground;
    copy(normal, walker.normal, dimensions);
    if (!platforms.squeeze(figure, stride)) return;
    stride.hasHitCeiling = hasHitCeiling;
    walker.ground = ground;
    copy(walker.normal, normal, dimensions);
  }

  /** Notes what it ends against, beside what it ran into. */
  #noteTouches({ whole, skin }: Figure): void {
    const terrain = this.#terrain;
    const contact = this.#contact;
    const { position, ground, normal, foothold } = this.#walker;
    const pose = this.#pose.moveTo(position, 0, this.#dimensions);
    if (ground !== NOTHING && (!this.solids.isDynamic[ground] || ground === this.#perches[this.#slot])) {
      this.#note(ground, foothold, normal, -1);
    }
    terrain.cover(whole, position, STILL);
    for (let index = 0; index < terrain.count; index++) {
      const piece = terrain.pieces[index]!;
      if (piece.isLoose || !terrain.isNear(piece, skin) || this.#hasMet(piece.slot)) continue;
      const gap = separation(whole, pose, piece.part, piece.pose, contact);
      if (gap > skin || (piece.isOneWay && (ground === NOTHING || gap < -skin))) continue;
      if (terrain.counts(piece, contact.normal, 0)) this.#note(piece.slot, contact.point, contact.normal, 1);
    }
  }

  /** Gives the solver the end of the path, and the planes that take up part of any push. */
  #keepEnd(slot: number): void {
    const { end, aim, walls } = this.paths;
    const { position, lost, ground, walls: met } = this.#walker;
    const { up } = this.solids;
    const dimensions = this.#dimensions;
    for (let i = 0, at = slot * dimensions; i < dimensions; i++, at++) {
      this.#ends[at] = end[at] = position[i]! + 0;
      this.#aims[at] = aim[at] = end[at]! + (met.length > 0 ? lost[i]! : 0);
    }
    walls.clear(slot);
    for (let from = 0; from < met.length; from += dimensions + 1) {
      const at = walls.add(slot);
      for (let i = 0; i <= dimensions; i++) walls.data[at + i] = met.data[from + i]!;
    }
    // No push takes it into its ground or off it.
    for (let sense = -1; sense <= 1 && ground !== NOTHING; sense += 2) {
      const at = walls.add(slot);
      for (let i = 0; i < dimensions; i++) walls.data[at + i] = up[i]! * sense;
      walls.data[at + dimensions] = dot(up, position, dimensions) * sense;
    }
    this.broadPhase.cover(slot, end, slot * dimensions);
  }

  #hasMet(other: number): boolean {
    const { data, from, to, stride } = this.#met;
    for (let at = from[this.#slot]!; at < to[this.#slot]!; at += stride) if (data[at] === other) return true;
    return false;
  }

  #note(other: number, point: Doubles, normal: Doubles, sense: number): void {
    if (this.#hasMet(other)) return;
    const at = this.#met.add(this.#slot);
    const { data } = this.#met;
    data[at] = other;
    for (let i = 0; i < this.#dimensions; i++) {
      data[at + 1 + i] = point[i]!;
      data[at + 1 + this.#dimensions + i] = normal[i]! * sense;
    }
  }
}
