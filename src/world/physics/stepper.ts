/**
 * Works out how a body that turns, or a mesh that moves, pushes a dynamic one. No single plane parts such a pair, so
 * the tick is taken in steps too short for either to pass the other, and after each the dynamic body is moved clear.
 */
import { addScaled, clear, dot, normalize, scratch } from '../../geometry/arithmetic';
import { Pose } from '../../geometry/pose';
import { Contact, separation } from '../../geometry/queries/contact';
import { copyContact } from '../../geometry/queries/pair';
import { arcOf, turnBack } from '../../geometry/rotation';
import type { Paths } from './paths';
import type { Solids } from './solids';
import { toleranceOf } from './tolerance';

const MAX_STEPS = 4096;
/** In a corner, leaving one face can lead into another. */
const MAX_FACES = 4;

export class Stepper {
  /** The unit direction in which the dynamic body is pushed, and how far. */
  readonly direction = scratch();
  distance = 0;
  /** The last moment at which they are known to be apart, and where they then meet. */
  fraction = 0;
  readonly contact = new Contact();

  readonly #own = new Pose();
  readonly #other = new Pose();
  readonly #ownEnd = scratch();
  readonly #otherEnd = scratch();
  readonly #trial = new Contact();

  constructor(
    private readonly solids: Solids,
    private readonly paths: Paths,
  ) {}

  /** Returns whether the dynamic body in `slot` is pushed by the one in `other`. */
  push(slot: number, other: number): boolean {
    const { solids, paths } = this;
    const { dimensions } = solids.space;
    const [own, theirs] = [solids.colliders[slot]!, solids.colliders[other]!];
    const turn = solids.turns.get(other);
    const arc = turn && arcOf(turn);
    const [ownEnd, otherEnd, trial] = [this.#ownEnd, this.#otherEnd, this.#trial];
    const pushed = clear(this.direction);
    this.#other.unturn();
    this.fraction = Infinity;
    for (let time = 0, earlier = 0; ;) {
      const until = Math.min(paths.nextBend(slot, time), paths.nextBend(other, time));
      paths.positionAt(slot, time, this.#own.position);
      paths.positionAt(other, time, this.#other.position);
      paths.positionAt(slot, until, ownEnd);
      paths.positionAt(other, until, otherEnd);
      for (let i = 0; i < dimensions; i++) {
        ownEnd[i]! -= this.#own.position[i]! + otherEnd[i]! - this.#other.position[i]!;
        otherEnd[i] = (this.#own.position[i]! += pushed[i]!) - this.#other.position[i]!;
      }
      if (arc) turnBack(this.#other, arc, 1 - time);
      let gap = 0;
      for (let face = 0; face < MAX_FACES; face++) {
        gap = separation(own, this.#own, theirs, this.#other, trial);
        if (gap >= -toleranceOf(this.#own, dimensions)) break;
        if (this.fraction === Infinity) copyContact(this.contact, trial);
        this.fraction = Math.min(this.fraction, earlier);
        addScaled(pushed, pushed, trial.normal, gap, dimensions);
        addScaled(this.#own.position, this.#own.position, trial.normal, gap, dimensions);
      }
      if (time === 1) break;
      const travel = Math.sqrt(dot(ownEnd, ownEnd, dimensions)) / (until - time);
      const radius = Math.min(theirs.reach, Math.sqrt(dot(otherEnd, otherEnd, dimensions)) + own.reach + travel);
      const speed = travel + (arc ? arc.angle * radius : 0);
      earlier = Math.min(until, time + Math.max(0, gap) / (speed || 1));
      time = Math.min(until, time + Math.max((Math.max(0, gap) + own.thickness / 2) / speed, 1 / MAX_STEPS));
    }
    this.distance = normalize(pushed, dimensions);
    return this.distance > 0;
  }
}
