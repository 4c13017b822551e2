import { scratch } from '../../geometry/arithmetic';
import { doubles, withCapacity } from '../../geometry/buffers';
import { arcOf, type Turn } from '../../geometry/rotation';
import type { Collider } from '../../geometry/shapes';
import { bodyCollider } from '../../geometry/shapes/body';
import type { Space } from '../../geometry/space';
import { Bvh } from '../../geometry/spatial/bvh';
import type { Vec } from '../../geometry/vector';
import { upOf } from '../model/character';
import { admits, Layers, type Mask } from '../store/layers';
import { SlotSet } from '../store/slot-set';
import { OneWay } from './one-way';
import type { PhysicsBody } from './physics';

/** The solids that meet the same others. */
interface Group {
  readonly layer: number;
  readonly mask: Mask;
  readonly dead: boolean;
  readonly isStatic: boolean;
  size: number;
  /** Whether it moves, and any group that is present meets it. */
  isActive: boolean;
}

function agree(a: Group, b: Group): boolean {
  return (a.isStatic || b.isStatic || !(a.dead || b.dead)) && admits(a.mask, b.layer) && admits(b.mask, a.layer);
}

/** What the engine knows of its bodies between ticks. A *mover* is a body that is not static and can meet another. */
export class Solids {
  readonly space: Space;
  readonly statics: Bvh;
  /** The world axis that is up, or −1 if up is slanted. */
  readonly upAxis: number;
  /** For work whose order does not matter. */
  readonly movers = new SlotSet();
  /** The movers that may need work. One that is not has stood still for some ticks, with no static near it. */
  readonly awake = new SlotSet();
  /** The movers' slots, in order of id. */
  readonly ranked: number[] = [];
  /** Those of the movers that are characters. */
  readonly characters = new SlotSet();
  areAllDynamic = true;
  /** The living members of the crowd that can meet anything, in order of id. It is replaced when any changes. */
  crowd: readonly number[] = [];
  /** Whether their layers and masks let all of them meet each other. */
  doesCrowdMingle = true;
  /** Whether the dynamic bodies may differ in weight. */
  hasWeights = false;
  hasOneWay = false;
  /** Against gravity. */
  readonly up = scratch();
  /** The movers that turn in this tick. */
  readonly turns = new Map<number, Turn>();

  // By slot.
  readonly ids: string[] = [];
  /** With each body's rotation built in. */
  readonly colliders: Collider[] = [];
  /** A mover's place in {@link ranked}. */
  ranks = new Int32Array(0);
  isDynamic = new Uint8Array(0);
  /** 1 for a member of the crowd, and 2 for one only while it is in a pile. */
  inCrowd = new Uint8Array(0);
  isCharacter = new Uint8Array(0);
  isOneWay = new Uint8Array(0);
  /** Infinity for a body that cannot be pushed. */
  weights = doubles(0);
  isBall = new Uint8Array(0);
  /** Half the straight part of a capsule that stands along {@link upAxis}. 0 for a ball, else −Infinity. */
  trunks = doubles(0);
  /** For a ball or a capsule, its radius. */
  thickness = doubles(0);
  /** Of statics. */
  positions = doubles(0);
  /** Local bounds: min, then max. For a body that turns, they hold it all through the tick. */
  extents = doubles(0);

  readonly oneWay = new OneWay(this.colliders, this.up);

  readonly #layers = new Layers();
  readonly #groups = new Set<Group>();
  readonly #groupOf: (Group | undefined)[] = [];
  /** The slots that may have joined or left the movers. */
  readonly #changed = new Set<number>();
  #haveGroupsChanged = false;
  #piled: readonly number[] = [];
  readonly #min = scratch();
  readonly #max = scratch();

  constructor(space: Space) {
    this.space = space;
    this.statics = new Bvh(space.dimensions);
    this.upAxis = space.up.findIndex((part) => Math.abs(part) === 1);
  }

  /** A number above every slot that has been used. */
  get capacity(): number {
    return this.ranks.length;
  }

  takeUp(gravity: Vec | undefined): void {
    upOf({ space: this.space, gravity }).forEach((part, axis) => (this.up[axis] = part));
  }

  get areAllCharacters(): boolean {
    return this.characters.size === this.movers.size;
  }

  /** Whether their layers and masks let two solids meet. Two of a crowd never do. */
  agree(a: number, b: number): boolean {
    return this.inCrowd[a]! * this.inCrowd[b]! === 0 && this.mingle(a, b);
  }

  /** Whether a mover counts towards a pile. See `piles.ts`. */
  canPile(slot: number): boolean {
    return this.isDynamic[slot] === 1 && this.inCrowd[slot] !== 1 && this.mingle(slot, slot);
  }

  /** A key that is equal for solids that meet the same others. */
  kindOf(slot: number): number {
    return [...this.#groups].indexOf(this.#groupOf[slot]!);
  }

  /** Makes these movers, and no others, part of the crowd for being in a pile. It takes effect at the next update. */
  setPiled(slots: readonly number[]): void {
    if (slots.length + this.#piled.length === 0) return;
    for (const slot of this.#piled) if (this.inCrowd[slot] === 2) this.inCrowd[slot] = 0;
    for (const slot of slots) this.inCrowd[slot] = 2;
    for (const slot of [...this.#piled, ...slots]) this.#changed.add(slot);
    this.#piled = slots;
  }

  /** Whether two of a crowd keep apart. */
  mingle(a: number, b: number): boolean {
    return agree(this.#groupOf[a]!, this.#groupOf[b]!);
  }

  /** Whether a mover and another solid block each other in this tick. */
  meet(a: number, b: number): boolean {
    if (!this.agree(a, b)) return false;
    if (!this.hasOneWay || !(this.isOneWay[a]! | this.isOneWay[b]!)) return true;
    const [ledge, other] = this.isOneWay[b] ? [b, a] : [a, b];
    return (
      this.isDynamic[other] === 1 && this.oneWay.holds(ledge, other, this.isMover(ledge) ? undefined : this.positions)
    );
  }

  isMover(slot: number): boolean {
    return this.#groupOf[slot]?.isActive === true;
  }

  set(slot: number, body: PhysicsBody | undefined): void {
    const previous = this.#groupOf[slot];
    const group = body && this.#join(body);
    if (previous && --previous.size === 0) this.#haveGroupsChanged = this.#groups.delete(previous);
    if (previous?.isActive || group?.isActive) this.#changed.add(slot);
    this.statics.remove(slot);
    // Filling the gaps keeps the arrays dense, and so fast.
    while (this.#groupOf.length < slot) this.#groupOf.push(undefined);
    this.#groupOf[slot] = group;
    if (body) this.#describe(slot, body);
  }

  /** Brings {@link movers} up to date, and returns the slots that joined, left or were replaced. */
  update(turns?: ReadonlyMap<number, Turn>): number[] {
    if (this.#haveGroupsChanged) this.#activateGroups();
    if (turns && turns.size + this.turns.size > 0) this.#takeTurns(turns);
    const changed = [...this.#changed];
    if (changed.length === 0) return changed;
    this.#changed.clear();
    const { ids, ranks, ranked, isDynamic } = this;
    for (const slot of changed) {
      ranks[slot] = -1;
      this.movers.toggle(slot, this.isMover(slot));
      this.awake.toggle(slot, this.isMover(slot));
      this.characters.toggle(slot, this.isMover(slot) && this.isCharacter[slot] === 1);
    }
    let kept = 0;
    for (let rank = 0; rank < ranked.length; rank++) if (ranks[ranked[rank]!]! >= 0) ranked[kept++] = ranked[rank]!;
    ranked.length = kept;
    const joined = changed.filter((slot) => this.isMover(slot)).sort((a, b) => (ids[a]! < ids[b]! ? -1 : 1));
    for (const slot of joined) ranked.push(slot);
    // From the back, each finds its place by halving, since reading every id is what would make this slow.
    for (let i = joined.length - 1; i >= 0; i--) {
      let place = 0;
      for (let high = kept; place < high;) {
        const middle = (place + high) >> 1;
        if (ids[ranked[middle]!]! < ids[joined[i]!]!) place = middle + 1;
        else high = middle;
      }
      for (; kept > place; kept--) ranked[kept + i] = ranked[kept - 1]!;
      ranked[place + i] = joined[i]!;
    }
    let areAllDynamic = 1;
    const crowd: number[] = [];
    for (let rank = 0; rank < ranked.length; rank++) {
      ranks[ranked[rank]!] = rank;
      if (this.inCrowd[ranked[rank]!]) crowd.push(ranked[rank]!);
      areAllDynamic &= isDynamic[ranked[rank]!]!;
    }
    this.areAllDynamic = areAllDynamic === 1;
    const crowds = [...new Set(crowd.map((slot) => this.#groupOf[slot]!))];
    this.crowd = crowd;
    this.doesCrowdMingle = crowds.every((group) => crowds.every((other) => agree(group, other)));
    return changed;
  }

  #takeTurns(turns: ReadonlyMap<number, Turn>): void {
    for (const slot of this.turns.keys()) this.#widen(slot, 0);
    this.turns.clear();
    for (const [slot, turn] of turns) {
      if (!this.isMover(slot)) continue;
      this.turns.set(slot, turn);
      this.#widen(slot, arcOf(turn).angle);
    }
  }

  /** Makes a body's extents hold it through a turn of this many radians. */
  #widen(slot: number, angle: number): void {
    const { dimensions } = this.space;
    const { min, max, reach } = this.colliders[slot]!;
    for (let i = 0, at = slot * 2 * dimensions; i < dimensions; i++, at++) {
      this.extents[at] = Math.min(min[i]!, Math.max(min[i]! - angle * reach, -reach));
      this.extents[at + dimensions] = Math.max(max[i]!, Math.min(max[i]! + angle * reach, reach));
    }
    this.#changed.add(slot);
  }

  /** Whether a body is a mesh, or turns in this tick. `Stepper` says how such a one pushes. */
  isStepped(slot: number): boolean {
    return this.colliders[slot]!.triangles !== undefined || (this.turns.size > 0 && this.turns.has(slot));
  }

  #join({ body, dead, layer: layerName, mask: maskNames }: PhysicsBody): Group {
    const isStatic = body === 'static';
    const layer = this.#layers.numberOf(layerName);
    const mask = this.#layers.maskOf(maskNames);
    for (const group of this.#groups) {
      if (group.layer !== layer || group.mask !== mask || group.dead !== dead || group.isStatic !== isStatic) continue;
      group.size++;
      return group;
    }
    const group = { layer, mask, dead, isStatic, size: 1, isActive: false };
    this.#groups.add(group);
    this.#haveGroupsChanged = true;
    return group;
  }

  #activateGroups(): void {
    const groups = [...this.#groups];
    const flipped = new Set<Group | undefined>();
    for (const group of groups) {
      const isActive = !group.isStatic && groups.some((other) => agree(group, other));
      if (isActive !== group.isActive) flipped.add(group);
      group.isActive = isActive;
    }
    if (flipped.size > 0) this.#groupOf.forEach((group, slot) => flipped.has(group) && this.#changed.add(slot));
    this.#haveGroupsChanged = false;
  }

  #describe(slot: number, solid: PhysicsBody): void {
    const { id, body, shape, rotation, mesh, position, weight = 1 } = solid;
    const { dimensions } = this.space;
    if (slot >= this.capacity) {
      const capacity = (this.ranks = withCapacity(this.ranks, slot + 1)).length;
      this.isDynamic = withCapacity(this.isDynamic, capacity);
      this.inCrowd = withCapacity(this.inCrowd, capacity);
      this.isCharacter = withCapacity(this.isCharacter, capacity);
      this.isOneWay = withCapacity(this.isOneWay, capacity);
      this.weights = withCapacity(this.weights, capacity);
      this.isBall = withCapacity(this.isBall, capacity);
      this.trunks = withCapacity(this.trunks, capacity);
      this.thickness = withCapacity(this.thickness, capacity);
      this.positions = withCapacity(this.positions, capacity * dimensions);
      this.extents = withCapacity(this.extents, capacity * 2 * dimensions);
    }
    const collider = bodyCollider(shape, rotation, mesh, this.space);
    for (let gap = this.ids.length; gap < slot; gap++) {
      this.ids.push(id);
      this.colliders.push(collider);
    }
    this.ids[slot] = id;
    this.colliders[slot] = collider;
    this.isDynamic[slot] = Number(body === 'dynamic');
    this.inCrowd[slot] = Number(solid.crowd === true && body === 'dynamic' && !solid.dead);
    this.isCharacter[slot] = Number(solid.isCharacter === true);
    this.isOneWay[slot] = Number(solid.oneWay === true);
    this.weights[slot] = weight;
    this.hasOneWay ||= solid.oneWay === true;
    this.hasWeights ||= weight !== 1;
    this.isBall[slot] = Number(collider.isBall);
    const isUpright = shape.type === 'capsule' && 'height' in shape && this.upAxis >= 0 && !collider.turn;
    this.trunks[slot] = collider.isBall || isUpright ? collider.length : -Infinity;
    this.thickness[slot] = collider.thickness;
    for (let i = 0; i < dimensions; i++) {
      this.positions[slot * dimensions + i] = position[i]!;
      this.#min[i] = position[i]! + (this.extents[slot * 2 * dimensions + i] = collider.min[i]!);
      this.#max[i] = position[i]! + (this.extents[(slot * 2 + 1) * dimensions + i] = collider.max[i]!);
    }
    if (body === 'static') this.statics.set(slot, this.#min, this.#max);
  }
}
