/**
 * Pushes movers apart, each dynamic body of a pair in inverse ratio to its weight.
 *
 * The rows are relaxed one after another, over several passes (projected Gauss–Seidel). That shares a push fairly, but
 * is slow to carry it along a row of bodies. So what overlap is left is then passed outwards from the walls, with the
 * body nearer the wall held still (shock propagation: Guendelman, Bridson and Fedkiw, 2003).
 */
import { clamp } from '../../geometry/arithmetic';
import { doubles, withCapacity, type Doubles } from '../../geometry/buffers';
import { ABSENT, NORMAL, PRESSED, PUSHED, TURN, type ContactConstraints } from './constraints';
import type { Paths } from './paths';
import type { Solids } from './solids';

/** Up to this many pairs get the most passes. A crowd gets fewer, unless an overlap is deep. */
const FEW_PAIRS = 450;
const MIN_PASSES = 3;
const MAX_PASSES = 64;
/** A push this small is not worth another pass. */
const SETTLED = 1e-11;
/**
 * A body holds up another if the cosine between that one's push and its own support is more than this. A slanted
 * support would act as a wedge, and layer upon layer of them would fling a heap into the air.
 */
const HOLDS = 0.999;
/** After the first passes of a tick, a push is overdone by this factor, which carries it through a heap sooner. */
const EAGERNESS = 1.6;

/**
 * The effort, and more for each mover, after which a jam or a ram gives up and halts whoever is still in trouble.
 * Bodies that are crushed or fast may yet settle, so they get {@link PATIENCE} times as long. No other tick gives up.
 */
const EFFORT = 130_000;
const EFFORT_EACH = 300;
const PATIENCE = 6;
/** A push along walls takes about as long as this many looks at a pair. */
const PUSH_EFFORT = 2;

export class Pusher {
  /** The first pass of the last call. It pushed the bodies whose `movedIn` is this or more. */
  firstPass = 0;

  readonly #solids: Solids;
  readonly #paths: Paths;
  readonly #constraints: ContactConstraints;
  readonly #dimensions: number;
  /** Counts the passes of a tick. A pair needs a visit if one of its bodies moved in this pass or the last. */
  #pass = 0;
  /** The pass in which intruders were last looked for. */
  #checkedIn = 0;
  #hasMoved = false;
  #wasJammed = false;
  /** The pair and the row of each contact that waits its turn. `#firstTurn` has each body's earliest. */
  readonly #waiting: number[] = [];
  #firstTurn = doubles(0);
  /** A *side* is twice a pair, plus 1 for its second body. Each body's sides are a linked list. */
  #firstSide = new Int32Array(0);
  #nextSide = new Int32Array(0);
  /** Contacts in which the other body supports this one, nearest the wall first. `#isHeld[pair]` marks them. */
  #held = new Int32Array(0);
  #heldCount = 0;
  #isHeld = new Uint8Array(0);

  constructor(solids: Solids, paths: Paths, constraints: ContactConstraints) {
    this.#solids = solids;
    this.#paths = paths;
    this.#constraints = constraints;
    this.#dimensions = solids.space.dimensions;
  }

  /** @param wasJammed - Whether fast bodies had their moves cut short, which strains a tick however it goes on. */
  begin(wasJammed: boolean): void {
    this.#wasJammed = wasJammed;
    const { capacity } = this.#solids;
    this.#firstTurn = withCapacity(this.#firstTurn, capacity);
    this.#firstSide = withCapacity(this.#firstSide, capacity);
    this.#pass = this.#checkedIn = 0;
  }

  /** Whether this tick has done all the work that it may. */
  isSpent(): boolean {
    const constraints = this.#constraints;
    const { movers } = this.#solids;
    const { isCrushed, isFast, walls } = this.#paths;
    const effort = constraints.effort - EFFORT_EACH * movers.size;
    if (effort <= EFFORT) return false;
    if (this.#wasJammed || (!walls.isEmpty && constraints.anyInContact((slot) => this.#isRam(slot)))) return true;
    return effort > PATIENCE * EFFORT && constraints.anyInContact((slot) => (isCrushed[slot]! | isFast[slot]!) === 1);
  }

  #isRam(slot: number): boolean {
    const { start, end } = this.#paths;
    if (this.#solids.isDynamic[slot]) return false;
    for (let at = slot * this.#dimensions; at < (slot + 1) * this.#dimensions; at++)
      if (end[at] !== start[at]) return true;
    return this.#solids.turns.has(slot);
  }

  /** Has a body's pairs visited again. */
  wake(slot: number): void {
    this.#paths.movedIn[slot] = this.#pass;
  }

  separate(): void {
    const share = FEW_PAIRS / this.#constraints.count;
    const passes = clamp(Math.floor(MAX_PASSES * share * share), MIN_PASSES, MAX_PASSES);
    this.firstPass = this.#pass + 1;
    for (let pass = 1; pass <= MAX_PASSES; pass++) {
      const needsMore = this.#relaxAll(pass > 8 && pass < passes - 2 ? EAGERNESS : 1);
      if (!needsMore && (!this.#hasMoved || pass >= passes)) break;
      if (this.isSpent()) break;
    }
    if (this.#hasMoved && this.#solids.hasWeights) this.#clearTheUnpushable();
    if (this.#hasMoved || this.#pass > this.firstPass) this.#passOutwards(passes - 2);
    // A crowd has had its share of passes. Another round is for those that are woken.
    if (passes === MIN_PASSES) this.#pass++;
  }

  /**
   * The last resort against tunnelling: halts each body that is still on its way through another, first where it met
   * something and then where it began. Returns whether it changed a path.
   */
  haltIntruders(): boolean {
    const constraints = this.#constraints;
    const { slots } = constraints;
    const { movedIn, isCrushed } = this.#paths;
    const since = this.#checkedIn;
    this.firstPass = this.#checkedIn = ++this.#pass;
    this.#hasMoved = false;
    for (let pair = 0; pair < constraints.count; pair++) {
      const a = slots[2 * pair]!;
      const b = slots[2 * pair + 1]!;
      if (movedIn[a]! < since && movedIn[b]! < since) continue;
      if (isCrushed[a]! | isCrushed[b]!) continue;
      const row = this.#rowNow(pair, a, b);
      if (row === ABSENT || !constraints.isIntrusion(constraints.overlapOf(row, a, b), a, b)) continue;
      constraints.rows[row + PRESSED] = 1;
      // If neither has gained on the other, their paths bent on the way, and both are to blame.
      const advanceA = this.#advanceOf(a, row);
      const advanceB = -this.#advanceOf(b, row);
      if (advanceA > 0 || advanceB <= 0) this.#halt(a);
      if (advanceB > 0 || advanceA <= 0) this.#halt(b);
    }
    return this.#hasMoved;
  }

  /** How far a body has gone along a row's normal. */
  #advanceOf(slot: number, row: number): number {
    const { start, end } = this.#paths;
    let advance = 0;
    for (let i = 0, at = slot * this.#dimensions; i < this.#dimensions; i++, at++) {
      advance += this.#constraints.rows[row + NORMAL + i]! * (end[at]! - start[at]!);
    }
    return advance;
  }

  #halt(slot: number): void {
    const { isHalted, pushedAt, movedIn } = this.#paths;
    // A path that is yet to be retraced says nothing of where the body ends. It is looked at in the next pass.
    if (!this.#solids.isDynamic[slot] || movedIn[slot] === this.#pass || (isHalted[slot] && pushedAt[slot] === 0))
      return;
    if (isHalted[slot]) pushedAt[slot] = 0;
    isHalted[slot] = 1;
    this.#notePushed(slot);
  }

  /** A pair's row, adopted out of turn if it is new. */
  #rowNow(pair: number, a: number, b: number): number {
    let row = this.#constraints.rowOf[pair]!;
    if (row === ABSENT && (row = this.#constraints.find(pair, a, b)) !== ABSENT) this.#adopt(pair, a, b, row);
    return row;
  }

  /** Adopting a row cuts both paths short, so they need retracing even if no push follows. */
  #adopt(pair: number, a: number, b: number, row: number): void {
    this.#constraints.adopt(pair, a, b, row);
    if (this.#solids.isDynamic[a]) this.#notePushed(a);
    if (this.#solids.isDynamic[b]) this.#notePushed(b);
  }

  /** One pass. Returns whether it met something that must not be left as it is. */
  #relaxAll(eagerness: number): boolean {
    const constraints = this.#constraints;
    const { slots, rowOf, count } = constraints;
    const { movedIn } = this.#paths;
    const since = this.#pass++;
    let isDeep = false;
    this.#hasMoved = false;
    constraints.effort += count;
    for (let pair = 0; pair < count; pair++) {
      const a = slots[2 * pair]!;
      const b = slots[2 * pair + 1]!;
      if (movedIn[a]! < since && movedIn[b]! < since) continue;
      let row = rowOf[pair]!;
      if (row === ABSENT) {
        row = constraints.find(pair, a, b);
        if (row === ABSENT) continue;
        if (constraints.rows[row + TURN]! >= 0) {
          this.#waiting.push(pair, row);
          this.#firstTurn[a] = this.#firstTurn[b] = Infinity;
          continue;
        }
        this.#adopt(pair, a, b, row);
      }
      if (this.#relax(row, a, b, eagerness)) isDeep = true;
    }
    return (this.#waiting.length > 0 && this.#adoptFirstTurns()) || isDeep;
  }

  /** Each body's earliest contact changes its path, so the later ones may never happen. They are found afresh. */
  #adoptFirstTurns(): true {
    const { slots, rows } = this.#constraints;
    const { isDynamic } = this.#solids;
    const waiting = this.#waiting;
    const firstTurn = this.#firstTurn;
    for (let i = 0; i < waiting.length; i++) {
      const slot = slots[2 * waiting[i & ~1]! + (i & 1)]!;
      if (isDynamic[slot]) firstTurn[slot] = Math.min(firstTurn[slot]!, rows[waiting[i | 1]! + TURN]!);
    }
    for (let i = 0; i < waiting.length; i += 2) {
      const pair = waiting[i]!;
      const row = waiting[i + 1]!;
      const a = slots[2 * pair]!;
      const b = slots[2 * pair + 1]!;
      if (rows[row + TURN]! > Math.min(firstTurn[a]!, firstTurn[b]!) + SETTLED) this.wake(isDynamic[a] ? a : b);
      else {
        this.#adopt(pair, a, b, row);
        this.#relax(row, a, b, 1);
      }
    }
    waiting.length = 0;
    return true;
  }

  /** Pushes a pair apart, or takes back a push that it no longer needs. Returns whether the overlap was deep. */
  #relax(row: number, a: number, b: number, eagerness: number): boolean {
    const constraints = this.#constraints;
    const { rows } = constraints;
    const { isDynamic } = this.#solids;
    const { end, walls, movedIn } = this.#paths;
    const shares = isDynamic[a]! + isDynamic[b]!;
    if (shares === 0) return false;
    const overlap = constraints.overlapOf(row, a, b);
    if (shares === 2 && this.#solids.hasWeights && this.#areUneven(a, b))
      return this.#relaxByWeight(row, a, b, overlap);
    const pushed = rows[row + PUSHED]!;
    const share = shares === 2 ? (overlap * eagerness) / 2 : overlap;
    const distance = share > -pushed ? share : -pushed;
    if (Math.abs(distance) <= SETTLED) return false;
    rows[row + PUSHED] = pushed + distance;
    if (shares === 2 && !walls.has(a) && !walls.has(b)) {
      // The crowd's case, written out.
      const dimensions = this.#dimensions;
      for (let i = 0; i < dimensions; i++) {
        const part = rows[row + NORMAL + i]! * distance;
        end[a * dimensions + i]! -= part;
        end[b * dimensions + i]! += part;
      }
      movedIn[a] = movedIn[b] = this.#pass;
      this.#hasMoved = true;
    } else {
      if (isDynamic[a]) this.#push(a, row, -distance);
      if (isDynamic[b]) this.#push(b, row, distance);
    }
    return shares === 2 && constraints.isIntrusion(overlap, a, b);
  }

  #areUneven(a: number, b: number): boolean {
    const { weights } = this.#solids;
    return weights[a] !== weights[b] || weights[a] === Infinity;
  }

  #relaxByWeight(row: number, a: number, b: number, overlap: number): boolean {
    const { rows } = this.#constraints;
    const { weights } = this.#solids;
    let distance = Math.max(overlap, -rows[row + PUSHED]!);
    let shareOfA = 1 / (1 + weights[a]! / weights[b]!);
    if (weights[a] === weights[b]) {
      // Neither can be pushed, so each gives up only its own advance on the other.
      const [advanceA, advanceB] = [Math.max(0, this.#advanceOf(a, row)), Math.max(0, -this.#advanceOf(b, row))];
      distance = clamp(overlap, 0, advanceA + advanceB);
      shareOfA = advanceA / (advanceA + advanceB);
    }
    if (Math.abs(distance) <= SETTLED) return false;
    rows[row + PUSHED]! += distance;
    if (shareOfA > 0) this.#push(a, row, -distance * shareOfA);
    if (shareOfA < 1) this.#push(b, row, distance * (1 - shareOfA));
    return this.#constraints.isIntrusion(overlap, a, b);
  }

  /** A body that cannot be pushed holds a crowd back as a wall does. */
  #clearTheUnpushable(): void {
    const { slots, rowOf, count } = this.#constraints;
    const { weights, isDynamic } = this.#solids;
    for (let pair = 0; pair < count; pair++) {
      const [a, b, row] = [slots[2 * pair]!, slots[2 * pair + 1]!, rowOf[pair]!];
      if (row === ABSENT || (weights[a] === Infinity) === (weights[b] === Infinity)) continue;
      const overlap = this.#constraints.overlapOf(row, a, b);
      if (overlap > SETTLED && isDynamic[a]! & isDynamic[b]!) this.#relaxByWeight(row, a, b, overlap);
    }
  }

  #push(slot: number, row: number, distance: number): void {
    this.#constraints.effort += PUSH_EFFORT;
    this.#paths.push(slot, this.#constraints.rows, row + NORMAL, distance);
    this.#notePushed(slot);
  }

  #notePushed(slot: number): void {
    this.#paths.movedIn[slot] = this.#pass;
    this.#hasMoved = true;
  }

  #passOutwards(sweeps: number): void {
    const { ranked, isDynamic } = this.#solids;
    const { walls } = this.#paths;
    const { slots, rowOf, count } = this.#constraints;
    if (walls.isEmpty && this.#solids.areAllDynamic) return;
    const firstSide = this.#firstSide;
    const nextSide = (this.#nextSide = withCapacity(this.#nextSide, 2 * count));
    this.#held = withCapacity(this.#held, count);
    this.#isHeld = withCapacity(this.#isHeld, count).fill(0, 0, count);
    this.#heldCount = 0;
    for (let rank = 0; rank < ranked.length; rank++) firstSide[ranked[rank]!] = ABSENT;
    for (let side = 2 * count - 1; side >= 0; side--) {
      nextSide[side] = firstSide[slots[side]!]!;
      firstSide[slots[side]!] = side;
    }
    for (let rank = 0; rank < ranked.length; rank++) {
      const slot = ranked[rank]!;
      if (isDynamic[slot]) {
        for (let at = walls.from[slot]!; at < walls.to[slot]!; at += walls.stride) {
          if (this.#paths.pressesOn(slot, at)) this.#holdUp(slot, walls.data, at, 1);
        }
        continue;
      }
      for (let side = firstSide[slot]!; side !== ABSENT; side = nextSide[side]!) {
        if (rowOf[side >> 1] !== ABSENT) this.#hold(side ^ 1);
      }
    }
    for (let sweep = 0, needsMore = true; needsMore && sweep < MAX_PASSES; sweep++) {
      needsMore = false;
      this.#constraints.effort += this.#heldCount;
      if (sweep > 1 && this.isSpent()) break;
      for (let i = 0; i < this.#heldCount; i++) {
        const side = this.#held[i]!;
        const row = rowOf[side >> 1]!;
        const sign = side & 1 ? 1 : -1;
        const overlap = this.#constraints.overlapOf(row, slots[side & ~1]!, slots[side | 1]!);
        const isDeep = this.#constraints.isIntrusion(overlap, slots[side]!, slots[side ^ 1]!);
        // A body that has been pushed anyway may as well end exactly on the plane.
        if (overlap > (this.#paths.movedIn[slots[side]!]! >= this.firstPass ? 0 : SETTLED))
          this.#shove(slots[side]!, row, sign * overlap, !isDynamic[slots[side ^ 1]!]);
        if (sweep === 0 || isDeep) this.#holdUp(slots[side]!, this.#constraints.rows, row + NORMAL, -sign);
        needsMore ||= isDeep || (overlap > SETTLED && sweep + 1 < sweeps);
      }
    }
  }

  /** Makes a body, whose own support lies along `sign × support[at]`, hold up those that push it that way. */
  #holdUp(slot: number, support: Doubles, at: number, sign: number): void {
    const constraints = this.#constraints;
    const { slots } = constraints;
    for (let side = this.#firstSide[slot]!; side !== ABSENT; side = this.#nextSide[side]!) {
      const pair = side >> 1;
      if (this.#isHeld[pair]) continue;
      const isAwake = this.#paths.movedIn[slot] === this.#pass;
      const row = isAwake ? this.#rowNow(pair, slots[2 * pair]!, slots[2 * pair + 1]!) : constraints.rowOf[pair]!;
      if (row === ABSENT) continue;
      let along = 0;
      for (let i = 0; i < this.#dimensions; i++) along += constraints.rows[row + NORMAL + i]! * support[at + i]!;
      if (along * (side & 1 ? sign : -sign) > HOLDS) this.#hold(side ^ 1);
    }
  }

  #hold(side: number): void {
    if (this.#isHeld[side >> 1] || !this.#solids.isDynamic[this.#constraints.slots[side]!]) return;
    this.#isHeld[side >> 1] = 1;
    this.#held[this.#heldCount++] = side;
  }

  /** Moves one body of a pair by the whole of their overlap. */
  #shove(slot: number, row: number, distance: number, isByDriven: boolean): void {
    this.#constraints.rows[row + PRESSED] = 1;
    if (this.#solids.weights[slot] === Infinity && !isByDriven) {
      // It can be stopped, but not moved.
      const back = -this.#advanceOf(slot, row);
      distance = distance > 0 ? clamp(back, 0, distance) : clamp(back, distance, 0);
      if (distance === 0) return;
    }
    this.#paths.letGo(slot, this.#constraints.rows, row + NORMAL, Math.sign(distance));
    this.#push(slot, row, distance);
  }
}
