/**
 * The built-in physics: bodies have no mass or momentum, and go as near to where they want as the solids allow.
 *
 * - Nothing dynamic passes through a static, at any speed or under any push.
 * - Two dynamic bodies share a push by their weights. Kinematic and external bodies push and are never pushed.
 * - A dense crowd may be left with shallow overlaps, which later ticks work off. A body that would be left more than
 *   half way into another is halted instead, unless one of them began the tick that deep in something.
 * - A tick's result depends on the bodies, `start` and `end` alone. Work is done in order of id, and the caches change
 *   no bit of it.
 *
 * A tick slides each mover through the statics, pushes the movers apart, and slides those that were pushed again. That
 * repeats while a push leads somewhere unforeseen.
 */
import { scratch, TOUCH } from '../../geometry/arithmetic';
import type { Space } from '../../geometry/space';
import { BroadPhase } from './broad-phase';
import { ContactConstraints } from './constraints';
import { Crowd } from './crowd';
import { Paths } from './paths';
import type { Motion, Physics, PhysicsBody, PhysicsEngine } from './physics';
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
  readonly #walking: Walking;
  readonly #expected = scratch();

  constructor(space: Space) {
    const solids = (this.#solids = new Solids(space));
    const paths = (this.#paths = new Paths(solids));
    this.#dimensions = space.dimensions;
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
    const changed = this.#solids.update(motion.turns);
    const movers = this.#solids.movers.slots;
    const { isCharacter } = this.#solids;
    const hasCharacters = this.#solids.characters.size > 0;
    const broadPhase = this.#broadPhase;
    this.#crowd.spread(motion);
    this.#paths.begin(motion);
    if (hasCharacters || this.#solids.hasOneWay) this.#solids.takeUp(motion.gravity);
    this.#solids.oneWay.begin(motion.start, this.#paths.wish, motion.dropping);
    broadPhase.begin(changed);
    this.#slider.begin();
    this.#constraints.begin();
    this.#pusher.begin();
    for (let nth = 0; nth < movers.length; nth++) {
      if (hasCharacters && isCharacter[movers[nth]!]) continue;
      const statics = broadPhase.staticsNear(movers[nth]!);
      if (statics > 0) this.#slide(movers[nth]!, statics);
    }
    if (hasCharacters) this.#walking.begin(motion.strides!);
    this.#addPairs(false);
    for (let round = 0, isUnsettled = true; round < MAX_ROUNDS && isUnsettled; round++) {
      this.#pusher.separate();
      isUnsettled = this.#followPushes() && this.#constraints.count < PILE * movers.length;
    }
    while (this.#pusher.haltIntruders()) this.#followPushes();
    this.#paths.report(motion);
    this.#slider.report(motion);
    if (hasCharacters) this.#walking.report(motion);
    this.#constraints.report(motion);
  }

  dispose(): void {
    // It holds nothing but memory.
  }

  /** Retraces the paths of the bodies that were pushed, and tells whether any led to a static or a new neighbour. */
  #followPushes(): boolean {
    const { end, isHalted, movedIn } = this.#paths;
    const { movers, characters, isCharacter } = this.#solids;
    const { firstPass } = this.#pusher;
    let isUnsettled = false;
    for (let nth = 0; nth < movers.slots.length; nth++) {
      const slot = movers.slots[nth]!;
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
    return this.#addPairs(true) || isUnsettled;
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

  #addPairs(onlyNew: boolean): boolean {
    let count = this.#broadPhase.findPairs(onlyNew);
    const { pairs } = this.#broadPhase;
    if (this.#solids.hasOneWay || this.#solids.characters.size > 0) count = this.#keepBlocking(pairs, count);
    this.#constraints.add(pairs, count);
    if (onlyNew) for (let i = 0; i < count; i++) this.#pusher.wake(pairs[2 * i]!);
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
