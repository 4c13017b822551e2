/**
 * The built-in physics: bodies have no mass or momentum, and go as near to where they want as the solids allow.
 *
 * - Nothing dynamic passes through a static, at any speed or under any push.
 * - Two dynamic bodies share a push by their weights. Kinematic and external bodies push and are never pushed.
 * - A dense crowd may be left with shallow overlaps, which later ticks work off. A body that would be left more than
 *   half way into another is halted instead, unless one of them began the tick that deep in something.
 * - A tick's result depends on the bodies, `start` and `end` alone. Work is done in order of id, and the caches change
 *   no bit of it.
 * - No tick stalls. `Piles`, `findJam` and the pusher's limit on effort take over where exact work would.
 *
 * A tick slides each mover through the statics, pushes the movers apart, and slides those that were pushed again. That
 * repeats while a push leads somewhere unforeseen.
 */
import { scratch, TOUCH } from '../../geometry/arithmetic';
import type { Space } from '../../geometry/space';
import { BroadPhase } from './broad-phase';
import { ContactConstraints } from './constraints';
import { Crowd } from './crowd';
import { dropJammed, findJam } from './jam';
import { Paths } from './paths';
import type { Motion, Physics, PhysicsBody, PhysicsEngine } from './physics';
import { Piles } from './piles';
import { Pusher } from './push';
import { Slider } from './slide';
import { Solids } from './solids';
import { Walking } from './walking/walking';

const MAX_ROUNDS = 6;
/** With more near pairs than this to a mover, they are in a pile that will take many ticks whatever is done. */
const PILE = 50;

class BuiltInEngine implements PhysicsEngine {
  readonly isBuiltIn = true;
  readonly #dimensions: number;
  readonly #solids: Solids;
  readonly #paths: Paths;
  readonly #broadPhase: BroadPhase;
  readonly #slider: Slider;
  readonly #constraints: ContactConstraints;
  readonly #pusher: Pusher;
  readonly #crowd: Crowd;
  readonly #piles: Piles;
  readonly #walking: Walking;
  readonly #expected = scratch();

  constructor(space: Space) {
    const solids = (this.#solids = new Solids(space));
    const paths = (this.#paths = new Paths(solids));
    this.#dimensions = space.dimensions;
    this.#piles = new Piles(solids);
    this.#crowd = new Crowd(solids);
    this.#broadPhase = new BroadPhase(solids, paths);
    this.#slider = new Slider(solids, paths);
    this.#constraints = new ContactConstraints(solids, paths);
    this.#pusher = new Pusher(solids, paths, this.#constraints);
    this.#walking = new Walking(solids, paths, this.#broadPhase, this.#slider);
  }

  setBody(slot: number, body: PhysicsBody | undefined): void {
    this.#solids.set(slot, body);
    if (body?.body === 'static') this.#broadPhase.staticAdded(slot);
  }

  step(motion: Motion): void {
    const changed = this.#update(motion);
    const { isCharacter, inCrowd, awake, movers } = this.#solids;
    const hasCharacters = this.#solids.characters.size > 0;
    const broadPhase = this.#broadPhase;
    this.#crowd.spread(motion);
    this.#paths.begin(motion);
    if (hasCharacters || this.#solids.hasOneWay) this.#solids.takeUp(motion.gravity);
    this.#solids.oneWay.begin(motion.start, this.#paths.wish, motion.dropping);
    broadPhase.begin(changed);
    this.#slider.begin();
    this.#constraints.begin();
    const { stillFor } = this.#paths;
    for (let nth = 0, slots = awake.slots; nth < slots.length; nth++) {
      const slot = slots[nth]!;
      if (hasCharacters && isCharacter[slot]) continue;
      const statics = broadPhase.staticsNear(slot);
      if (statics > 0) this.#slide(slot, statics);
      else if (stillFor[slot] === 2 && !inCrowd[slot] && motion.stirring?.has(slot) === false)
        awake.toggle(slot, false);
    }
    if (hasCharacters) this.#walking.begin(motion.strides!);
    // Sleepers that did not touch on the last tick do not now.
    const isQuiet = this.#constraints.wasQuiet && broadPhase.areOnlySleepersPaired();
    let count = isQuiet ? 0 : this.#findPairs(false);
    const isJammed = this.#easeJam(count);
    if (isJammed) {
      count = this.#findPairs(false);
      count = dropJammed(this.#solids, this.#paths, broadPhase.pairs, count);
    }
    this.#constraints.add(broadPhase.pairs, count);
    this.#pusher.begin(isJammed);
    for (let round = 0, isUnsettled = true; round < MAX_ROUNDS && isUnsettled; round++) {
      this.#pusher.separate();
      isUnsettled = this.#followPushes() && this.#constraints.count < PILE * movers.size && !this.#pusher.isSpent();
    }
    while (this.#pusher.haltIntruders()) this.#followPushes();
    this.#wakePushed();
    this.#reportStirred(motion);
    this.#paths.report(motion);
    this.#slider.report(motion);
    if (hasCharacters) this.#walking.report(motion);
    this.#constraints.report(motion);
  }

  dispose(): void {
    // It holds nothing but memory.
  }

  /** Brings the solids up to date, and returns the slots that have changed. */
  #update(motion: Motion): number[] {
    const { turns, stirring } = motion;
    const solids = this.#solids;
    const { awake, movers } = solids;
    const changed = solids.update(turns);
    if (awake.size < movers.size)
      for (const slot of (stirring ?? movers).slots) if (movers.has(slot)) awake.toggle(slot, true);
    const piles = this.#piles.find(awake.slots, motion.start);
    for (const pile of piles) this.#piles.burst(pile, motion);
    solids.setPiled(piles.flat());
    return changed.concat(solids.update());
  }

  /** Returns whether there was one. */
  #easeJam(pairs: number): boolean {
    const shares = findJam(this.#solids, this.#paths, this.#broadPhase.pairs, pairs);
    for (const [slot, share] of shares ?? []) {
      this.#paths.shorten(slot, share);
      this.#broadPhase.fit(slot);
      this.#slide(slot, 0);
    }
    return shares !== undefined;
  }

  /** Wakes the sleeping bodies that a contact has affected. */
  #wakePushed(): void {
    const { awake, movers } = this.#solids;
    const { slots, count } = this.#constraints;
    const { movedIn, isCrushed, isFast } = this.#paths;
    for (let side = 0; side < 2 * count && awake.size < movers.size; side++) {
      const slot = slots[side]!;
      if (movedIn[slot]! | isCrushed[slot]! | isFast[slot]!) awake.toggle(slot, true);
    }
  }

  #reportStirred({ stirring }: Motion): void {
    for (let nth = 0, slots = this.#solids.awake.slots; nth < slots.length; nth++) {
      const slot = slots[nth]!;
      if (stirring?.has(slot) === false && this.#hasMoved(slot)) {
        stirring.toggle(slot, true);
      }
    }
  }

  #hasMoved(slot: number): boolean {
    const { start, end, bends } = this.#paths;
    for (let at = slot * this.#dimensions; at < (slot + 1) * this.#dimensions; at++)
      if (end[at] !== start[at]) return true;
    return bends.has(slot);
  }

  /** Retraces the paths of the bodies that were pushed, and tells whether any led to a static or a new neighbour. */
  #followPushes(): boolean {
    const { end, isHalted, movedIn } = this.#paths;
    const { awake, characters, isCharacter } = this.#solids;
    const { firstPass } = this.#pusher;
    this.#wakePushed();
    let isUnsettled = false;
    for (let nth = 0, slots = awake.slots; nth < slots.length; nth++) {
      const slot = slots[nth]!;
      if (movedIn[slot]! < firstPass || isCharacter[slot]) continue;
      this.#broadPhase.cover(slot, end, slot * this.#dimensions);
      const statics = this.#broadPhase.staticsNear(slot);
      if (statics === 0 && !isHalted[slot]) continue;
      this.#expect(slot);
      this.#slide(slot, statics);
      if (this.#wakeIfAstray(slot)) isUnsettled = true;
    }
    // They come last, since they may stand on the others.
    for (const slot of characters.slots) {
      this.#expect(slot);
      if (this.#walking.followPush(slot, firstPass) && this.#wakeIfAstray(slot)) isUnsettled = true;
    }
    return this.#addNewPairs() || isUnsettled;
  }

  #expect(slot: number): void {
    for (let i = 0; i < this.#dimensions; i++) this.#expected[i] = this.#paths.end[slot * this.#dimensions + i]!;
  }

  #wakeIfAstray(slot: number): boolean {
    for (let i = 0; i < this.#dimensions; i++) {
      if (Math.abs(this.#paths.end[slot * this.#dimensions + i]! - this.#expected[i]!) <= TOUCH) continue;
      this.#pusher.wake(slot);
      return true;
    }
    return false;
  }

  #slide(slot: number, statics: number): void {
    const { nearStatic, ranges } = this.#broadPhase;
    if (statics === 1 && this.#slider.glide(slot, nearStatic, ranges)) return;
    this.#slider.slide(slot);
    const { data, from, to, stride } = this.#paths.bends;
    for (let at = from[slot]!; at < to[slot]!; at += stride) this.#broadPhase.cover(slot, data, at + 1);
    this.#broadPhase.cover(slot, this.#paths.end, slot * this.#dimensions);
  }

  /** Leaves them in the broad phase's `pairs`, and returns how many they are. */
  #findPairs(onlyNew: boolean): number {
    const count = this.#broadPhase.findPairs(onlyNew);
    const mayPass = this.#solids.hasOneWay || this.#solids.characters.size > 0;
    return mayPass ? this.#keepBlocking(this.#broadPhase.pairs, count) : count;
  }

  #addNewPairs(): boolean {
    const count = this.#findPairs(true);
    const { pairs } = this.#broadPhase;
    this.#constraints.add(pairs, count);
    for (let i = 0; i < count; i++) this.#pusher.wake(pairs[2 * i]!);
    return count > 0;
  }

  /** Leaves out the pairs that pass through each other, or that a walk keeps apart. Returns how many are left. */
  #keepBlocking(pairs: Int32Array, count: number): number {
    let kept = 0;
    for (let at = 0; at < 2 * count; at += 2) {
      const [a, b] = [pairs[at]!, pairs[at + 1]!];
      if (this.#walking.handles(a, b) || !this.#solids.meet(a, b)) continue;
      pairs[kept++] = a;
      pairs[kept++] = b;
    }
    return kept / 2;
  }
}

/** The physics of a world that names no other. */
export const builtInPhysics: Physics = (space) => new BuiltInEngine(space);
