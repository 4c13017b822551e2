/** Where two characters meet. They do so at the heights at which they end the tick, and the plane between them is upright. */
import { addScaled, clamp, dot, flatten, normalize, perpendicular, scale } from '../../../geometry/arithmetic';
import { scratch, setAxis, TOUCH } from '../../../geometry/arithmetic';
import { Pose } from '../../../geometry/pose';
import { Contact } from '../../../geometry/queries/contact';
import { sweep } from '../../../geometry/queries/sweep';
import type { Collider } from '../../../geometry/shapes';
import type { Paths } from '../paths';
import type { Solids } from '../solids';
import { toleranceOf } from '../tolerance';
import { figureOf } from './figure';

const MAX_STEPS = 32;

export class LevelContact {
  /** Its normal runs from the first to the second, and its distance is below 0 if they begin the tick overlapping. */
  readonly contact = new Contact();
  /** How far apart along that normal their positions must end. */
  bound = 0.5;

  readonly #first = new Pose();
  readonly #second = new Pose();
  /** The first one's level move, as the second sees it. */
  readonly #motion = scratch();
  readonly #axis = scratch();

  constructor(
    private readonly solids: Solids,
    private readonly paths: Paths,
  ) {}

  /** Whether their moves take them into each other. */
  find(a: number, b: number): boolean {
    const { start, end } = this.paths;
    const { colliders, up, upAxis, space } = this.solids;
    const { dimensions } = space;
    const motion = this.#motion;
    for (let i = 0, atA = a * dimensions, atB = b * dimensions; i < dimensions; i++, atA++, atB++) {
      motion[i] = end[atA]! - start[atA]! - (end[atB]! - start[atB]!);
    }
    flatten(motion, up, dimensions);
    const { position } = this.#first.moveTo(end, a * dimensions, dimensions);
    addScaled(position, position, motion, -1, dimensions);
    this.#second.moveTo(end, b * dimensions, dimensions);
    const areAligned = upAxis >= 0 && figureOf(colliders[a]!).isQuick && figureOf(colliders[b]!).isQuick;
    const meet = areAligned
      ? this.#meetAligned(colliders[a]!, colliders[b]!)
      : this.#meet(colliders[a]!, colliders[b]!);
    let apart = 0;
    for (let i = 0; i < dimensions; i++)
      apart += this.contact.normal[i]! * (end[b * dimensions + i]! - end[a * dimensions + i]!);
    return meet && this.bound - apart > TOUCH;
  }

  /** Boxes, spheres and upright capsules together make one rounded box. That takes a third off a scrum of them. */
  #meetAligned(a: Collider, b: Collider): boolean {
    const { upAxis, space } = this.solids;
    const { dimensions } = space;
    const { normal, point } = this.contact;
    const from = this.#first.position;
    const to = this.#second.position;
    const both = a.radius + b.radius;
    const above = Math.abs(to[upAxis]! - from[upAxis]!) - (a.max[upAxis]! + b.max[upAxis]! - both);
    if (above >= both - TOUCH) return false;
    const radius = above > 0 ? Math.sqrt(both * both - above * above) : both;
    for (let count = 0, time = 0; ; count++) {
      let widest = -Infinity;
      let axis = 0;
      for (let i = 0; i < dimensions; i++) {
        const offset = (this.#axis[i] = to[i]! - from[i]! - this.#motion[i]! * time);
        const beyond = i === upAxis ? -Infinity : Math.abs(offset) - (a.max[i]! + b.max[i]! - both);
        normal[i] = beyond > TOUCH ? Math.sign(offset) * beyond : 0;
        point[i] = to[i]! - clamp((offset * b.max[i]!) / (a.max[i]! + b.max[i]!), -b.max[i]!, b.max[i]!);
        if (beyond <= widest) continue;
        widest = beyond;
        axis = i;
      }
      if (widest <= TOUCH) setAxis(normal, axis, this.#axis[axis]! < 0 ? -1 : 1);
      const gap = (widest > TOUCH ? normalize(normal, dimensions) : widest) - radius;
      this.contact.distance = Math.min(gap, 0);
      this.bound = dot(normal, this.#axis, dimensions) - gap;
      if (gap <= TOUCH || count === MAX_STEPS) return true;
      const closing = dot(normal, this.#motion, dimensions);
      if (closing * (1 - time) <= gap) return false;
      time += gap / closing;
    }
  }

  #meet(a: Collider, b: Collider): boolean {
    const { contact } = this;
    const { up, space } = this.solids;
    const { dimensions } = space;
    const [first, second, motion, axis] = [this.#first, this.#second, this.#motion, this.#axis];
    let fraction = sweep(a, first, motion, b, second, contact);
    if (fraction > 1) return false;
    const { distance } = contact;
    if (distance < -toleranceOf(first, dimensions)) {
      // They overlap already. Coming back from afar shows where they would just touch.
      addScaled(axis, second.position, first.position, -1, dimensions);
      flatten(axis, up, dimensions);
      if (normalize(axis, dimensions) <= TOUCH) perpendicular(axis, up, 1, dimensions);
      scale(motion, axis, 2 * (a.reach + b.reach), dimensions);
      addScaled(first.position, first.position, motion, -1, dimensions);
      fraction = sweep(a, first, motion, b, second, contact);
    }
    flatten(contact.normal, up, dimensions);
    if (fraction > 1 || normalize(contact.normal, dimensions) <= TOUCH) return false;
    addScaled(axis, first.position, motion, fraction, dimensions);
    contact.distance = distance;
    this.bound = dot(contact.normal, second.position, dimensions) - dot(contact.normal, axis, dimensions);
    return true;
  }
}
