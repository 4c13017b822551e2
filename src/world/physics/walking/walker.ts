/**
 * Takes one character through its terrain.
 *
 * Level movement and vertical movement are made apart. To level movement a gentle surface is a ramp, and a steep one
 * is an upright wall, so that no walk gains height on it. Vertical movement slides along whatever is not ground.
 * On the ground a character walks in short stages, and after each it comes down to find its ground again.
 */
import { addScaled, copy, dot, flatten, magnitudeOf, normalize } from '../../../geometry/arithmetic';
import { scale, scratch, TOUCH } from '../../../geometry/arithmetic';
import { doubles, type Doubles } from '../../../geometry/buffers';
import { confine } from '../half-spaces';
import type { Figure } from './figure';
import { NOTHING, type Stride } from './stride';
import { Hit, type Terrain } from './terrain';

/** A character that needs more legs than this stops where the last one ends. */
const MAX_LEGS = 8;
/** A stage is at most half a thickness long, unless that would make more than this many. */
const MAX_STAGES = 64;
/** Heights that differ by this many skins are the same. */
const SLACK = 16;

/** Planes for {@link confine}. */
export class Planes {
  readonly data = doubles(5 * MAX_LEGS);
  length = 0;

  /** Keeps a point at least `gap` in front of `position`, along a unit `normal`. */
  add(normal: Doubles, position: Doubles, gap: number, dimensions: number): void {
    for (let i = 0; i < dimensions; i++) this.data[this.length++] = -normal[i]!;
    this.data[this.length++] = -dot(normal, position, dimensions) - gap;
  }
}

export class Walker {
  readonly position = scratch();
  /** The walls that the last level movement met, and how much of it they took. */
  readonly walls = new Planes();
  readonly lost = scratch();
  /** What it stands on now, the point that holds it up, and that ground's normal. */
  ground = NOTHING;
  readonly foothold = scratch();
  readonly normal = scratch();
  /** The last solid that stopped or turned it. */
  lastStop = NOTHING;

  #figure!: Figure;
  #stride!: Stride;
  #legs = 0.5;
  readonly #up: Doubles;
  readonly #hit = new Hit();
  readonly #felt = new Hit();
  readonly #faces = new Planes();
  readonly #goal = scratch();
  readonly #step = scratch();
  readonly #slope = scratch();
  readonly #level = scratch();
  readonly #stage = scratch();
  readonly #across = scratch();
  readonly #probe = scratch();
  readonly #probeStep = scratch();
  /** Where it was: when the stage began, before it tried a step, and before it came down. */
  readonly #stageStart = scratch();
  readonly #stageNormal = scratch();
  readonly #beforeStep = scratch();
  readonly #beforeFall = scratch();

  constructor(
    private readonly terrain: Terrain,
    private readonly dimensions: number,
    /** Told of each solid that stops or turns it. */
    private readonly onHit: (hit: Hit) => void,
  ) {
    this.#up = terrain.up;
  }

  begin(figure: Figure, stride: Stride): void {
    this.#figure = figure;
    this.#stride = stride;
    this.#legs = figure.legs(this.#up);
    this.ground = NOTHING;
    this.walls.length = 0;
  }

  /** Whether it is resting on ground already. It does not move. */
  findGround(): boolean {
    copy(this.#beforeFall, this.position, this.dimensions);
    const isResting = this.#fall(SLACK * this.#figure.skin);
    copy(this.position, this.#beforeFall, this.dimensions);
    return isResting;
  }

  /** Moves through the air. It lands only if the move is downwards. */
  fly(move: Doubles): void {
    const { dimensions, position } = this;
    this.ground = NOTHING;
    this.walls.length = 0;
    if (magnitudeOf(move, dimensions) === 0) return;
    const level = this.#level;
    copy(level, move, dimensions);
    const rise = flatten(level, this.#up, dimensions);
    const isSlanted = rise !== 0 && magnitudeOf(level, dimensions) > 0;
    if (isSlanted && !this.#cast(move)) return addScaled(position, position, move, 1, dimensions);
    if (rise > 0) this.#rise(rise);
    copy(this.#slope, this.#up, dimensions);
    this.#cross(level, false);
    if (rise < 0) this.#fall(-rise);
  }

  /** Makes a level move along the ground that it stands on. Whatever is left when the ground ends is made in the air. */
  walk(move: Doubles): void {
    const { dimensions, position } = this;
    const length = Math.sqrt(dot(move, move, dimensions));
    const stages = Math.min(MAX_STAGES, Math.ceil((2 * length) / this.#figure.whole.thickness)) || 1;
    const stage = this.#stage;
    scale(stage, move, 1 / stages, dimensions);
    for (let done = 1; done <= stages; done++) {
      const { ground } = this;
      copy(this.#stageStart, position, dimensions);
      copy(this.#stageNormal, this.normal, dimensions);
      copy(this.#slope, this.normal, dimensions);
      const isGrounded = this.#cross(stage, this.#stride.stepHeight > 0) || this.#keepGround(length / stages);
      if (length > 0 && this.#stride.stopsAtLedges && (!isGrounded || this.#hasPassedLedge())) {
        copy(position, this.#stageStart, dimensions);
        copy(this.normal, this.#stageNormal, dimensions);
        this.walls.length = 0;
        // Its ground may have gone from under it.
        if (!this.findGround()) return void (this.ground = NOTHING);
        this.ground = ground;
        this.#stride.isAtLedge = true;
        return;
      }
      if (isGrounded && done < stages && this.#isWhereStageBegan()) {
        // The other stages would get no further.
        return addScaled(this.lost, this.lost, stage, stages - done, dimensions);
      }
      if (isGrounded) continue;
      scale(stage, stage, stages - done, dimensions);
      return this.fly(stage);
    }
  }

  #isWhereStageBegan(): boolean {
    addScaled(this.#probe, this.position, this.#stageStart, -1, this.dimensions);
    return magnitudeOf(this.#probe, this.dimensions) <= TOUCH;
  }

  #meet(hit: Hit): void {
    this.lastStop = hit.slot;
    this.onHit(hit);
  }

  #heightOf(point: Doubles): number {
    return dot(point, this.#up, this.dimensions);
  }

  #cast(step: Doubles, hit = this.#hit): boolean {
    return this.terrain.cast(this.#figure.core, this.position, step, hit);
  }

  /** How far the character must back away from where its core hit. One that began inside stays as deep. */
  #gapOf({ depth, normal, isLoose }: Hit): number {
    return depth > 0 && !isLoose ? 0 : depth + this.#figure.skinAlong(normal);
  }

  /** Goes along a step until the whole shape touches what the core hit. Returns the gap that is still to be made. */
  #stopShort(step: Doubles, hit: Hit): number {
    const closing = -dot(step, hit.normal, this.dimensions);
    const share = hit.fraction - this.#gapOf(hit) / closing;
    if (share <= 0) return -share * closing;
    addScaled(this.position, this.position, step, share, this.dimensions);
    return 0;
  }

  /** Sets the step to what the planes allow of the way to the goal. False if that is nothing. */
  #planLeg({ data, length }: Planes, isLevel: boolean): boolean {
    const { dimensions } = this;
    const step = this.#step;
    copy(step, this.#goal, dimensions);
    if (length > 0) confine(step, data, 0, length, dimensions);
    addScaled(step, step, this.position, -1, dimensions);
    if (isLevel) flatten(step, this.#up, dimensions);
    return magnitudeOf(step, dimensions) > TOUCH;
  }

  /** Makes a level move, following `#slope` and any other ramp. Returns whether it ended by climbing a step. */
  #cross(move: Doubles, mayStep: boolean): boolean {
    const { dimensions, position, walls, lost } = this;
    const hit = this.#hit;
    const up = this.#up;
    const step = this.#step;
    const slope = this.#slope;
    const across = this.#across;
    let hasStepped = false;
    walls.length = 0;
    addScaled(this.#goal, position, move, 1, dimensions);
    for (let leg = 0; leg < MAX_LEGS && this.#planLeg(walls, true); leg++) {
      hasStepped = false;
      addScaled(step, step, up, -dot(step, slope, dimensions) / this.#heightOf(slope), dimensions);
      if (!this.#cast(step)) {
        addScaled(position, position, step, 1, dimensions);
        break;
      }
      const gap = this.#stopShort(step, hit);
      if (this.terrain.isGentle(hit.normal)) {
        copy(slope, hit.normal, dimensions);
        this.#meet(hit);
        continue;
      }
      if (mayStep && (hasStepped = this.#climb())) {
        copy(slope, this.normal, dimensions);
        continue;
      }
      this.#meet(hit);
      // The wall as it meets the ramp, so that a low ceiling is a wall too.
      addScaled(across, hit.normal, slope, -this.#heightOf(hit.normal) / this.#heightOf(slope), dimensions);
      const squareness = normalize(across, dimensions);
      if (squareness < TOUCH) break;
      walls.add(across, position, Math.min(gap / squareness, SLACK * this.#figure.skin), dimensions);
    }
    addScaled(lost, this.#goal, position, -1, dimensions);
    flatten(lost, up, dimensions);
    return hasStepped;
  }

  /** Tries going up, on towards the goal and down onto a step. It changes nothing if that fails. */
  #climb(): boolean {
    const { dimensions, position } = this;
    const { stepHeight } = this.#stride;
    const up = this.#up;
    const step = this.#step;
    const felt = this.#felt;
    const before = this.#beforeStep;
    const slack = SLACK * this.#figure.skin;
    const go = (): void => {
      if (this.#cast(step, felt)) this.#stopShort(step, felt);
      else addScaled(position, position, step, 1, dimensions);
    };
    copy(before, position, dimensions);
    scale(step, up, stepHeight + slack, dimensions);
    go();
    const lift = this.#heightOf(position) - this.#heightOf(before);
    copy(this.#beforeFall, position, dimensions);
    if (this.#planLeg(this.walls, true)) go();
    addScaled(step, position, this.#beforeFall, -1, dimensions);
    if (magnitudeOf(step, dimensions) > TOUCH) {
      scale(step, up, -(lift + slack), dimensions);
      if (this.#cast(step, felt)) {
        // A round foot rests on an edge above its lowest point, and the next step counts from that edge.
        const top = this.#heightOf(felt.point) - stepHeight - slack;
        const isLowEnough = top <= this.#heightOf(before) - this.#legs || top <= this.#footingAt(this.#stageStart);
        if (isLowEnough && this.#land(step, felt, true)) return true;
      }
    }
    copy(position, before, dimensions);
    return false;
  }

  /** Comes down after a stage of this length, as far as a slope or a step explains. If not, it stays in the air. */
  #keepGround(length: number): boolean {
    const { dimensions, position } = this;
    const { stepHeight, cosSlope } = this.#stride;
    const slack = (SLACK * this.#figure.skin) / cosSlope;
    const startHeight = this.#heightOf(this.#stageStart);
    const gained = Math.max(0, this.#heightOf(position) - startHeight);
    copy(this.#beforeFall, position, dimensions);
    if (this.#fall(gained + stepHeight + length * tangentOf(cosSlope) + slack, this.#stage)) {
      const descent = startHeight - this.#heightOf(position);
      if (length === 0 && Math.abs(descent) <= slack) copy(position, this.#stageStart, dimensions);
      const steeper = Math.min(this.#heightOf(this.normal), this.#heightOf(this.#stageNormal));
      const bySlope = length * tangentOf(steeper) + slack;
      if (descent <= bySlope) return true;
      if (this.#footingAt(this.#stageStart) - this.#heightOf(this.foothold) <= stepHeight + bySlope) return true;
    }
    copy(position, this.#beforeFall, dimensions);
    this.ground = NOTHING;
    return false;
  }

  #rise(height: number): void {
    const { dimensions, position } = this;
    const faces = this.#faces;
    const hit = this.#hit;
    faces.length = 0;
    addScaled(this.#goal, position, this.#up, height, dimensions);
    for (let leg = 0; leg < MAX_LEGS && this.#planLeg(faces, false); leg++) {
      if (!this.#cast(this.#step)) return addScaled(position, position, this.#step, 1, dimensions);
      faces.add(hit.normal, position, this.#stopShort(this.#step, hit), dimensions);
      this.#meet(hit);
      if (-this.#heightOf(hit.normal) >= this.#stride.cosSlope || this.#isWedged(1)) {
        this.#stride.hasHitCeiling = true;
        return;
      }
    }
  }

  /**
   * Falls, sliding off whatever is steep, and returns whether it landed.
   * @param heading - For one who is walking, which way.
   */
  #fall(height: number, heading?: Doubles): boolean {
    const { dimensions, position } = this;
    const faces = this.#faces;
    const hit = this.#hit;
    faces.length = 0;
    addScaled(this.#goal, position, this.#up, -height, dimensions);
    for (let leg = 0; leg < MAX_LEGS && this.#planLeg(faces, false); leg++) {
      if (!this.#cast(this.#step)) {
        addScaled(position, position, this.#step, 1, dimensions);
        break;
      }
      if (this.#land(this.#step, hit, !!heading && dot(heading, hit.normal, dimensions) <= 0)) return true;
      faces.add(hit.normal, position, this.#stopShort(this.#step, hit), dimensions);
      this.#meet(hit);
      if (!this.#isWedged(-1)) continue;
      // It stands on the crease between the faces.
      addScaled(this.normal, this.#up, this.#probe, 1, dimensions);
      normalize(this.normal, dimensions);
      this.ground = hit.slot;
      addScaled(this.foothold, position, this.#up, -this.#legs, dimensions);
      return true;
    }
    return false;
  }

  /** Whether the faces leave only a gentle way to slide, up with 1 or down with −1. That way is left in `#probe`. */
  #isWedged(sense: number): boolean {
    const { dimensions } = this;
    const { data, length } = this.#faces;
    if (length <= dimensions + 1) return false;
    for (let at = 0; at < length; at++) throughOrigin[at] = at % (dimensions + 1) === dimensions ? 0 : data[at]!;
    scale(this.#probe, this.#up, sense, dimensions);
    confine(this.#probe, throughOrigin, 0, length, dimensions);
    const { cosSlope } = this.#stride;
    return dot(this.#probe, this.#probe, dimensions) <= 1 - cosSlope * cosSlope;
  }

  /**
   * Stands on what a step has hit, if that is ground: a gentle surface, or for a round foot the edge of one.
   * @param isClimbing - If not, the edge must be within a step of the feet.
   */
  #land(step: Doubles, hit: Hit, isClimbing: boolean): boolean {
    const { dimensions, position } = this;
    const { whole, skin } = this.#figure;
    const { stepHeight } = this.#stride;
    const upness = this.#heightOf(hit.normal);
    let lift = this.#gapOf(hit) / upness;
    if (this.terrain.isGentle(hit.normal)) {
      copy(this.normal, hit.normal, dimensions);
    } else {
      const { radius } = whole;
      const isLowEnough = isClimbing || radius * (1 - upness) <= stepHeight + SLACK * skin;
      if (radius === 0 || stepHeight === 0 || upness <= 0 || !isLowEnough || !this.#feelsTread(hit)) return false;
      // Round an edge the way back is a chord of the foot.
      const below = (radius - skin) * upness;
      if (lift > 0) lift = Math.sqrt(below * below + skin * (2 * radius - skin)) - below;
    }
    scale(this.#across, step, hit.fraction, dimensions);
    addScaled(this.#across, this.#across, this.#up, lift, dimensions);
    // A level floor must not change a height by rounding.
    if (magnitudeOf(this.#across, dimensions) > TOUCH) addScaled(position, position, this.#across, 1, dimensions);
    this.ground = hit.slot;
    copy(this.foothold, hit.point, dimensions);
    this.lastStop = hit.slot;
    return true;
  }

  /** Whether the surface just beyond a hit is gentle, as the top of a stair is. If so, it sets the normal to that. */
  #feelsTread({ point, normal }: Hit): boolean {
    const { dimensions } = this;
    const { feeler } = this.#figure;
    const probe = this.#probe;
    const step = this.#probeStep;
    copy(probe, normal, dimensions);
    flatten(probe, this.#up, dimensions);
    normalize(probe, dimensions);
    addScaled(probe, point, probe, -2 * feeler.radius, dimensions);
    addScaled(probe, probe, this.#up, 8 * feeler.radius, dimensions);
    scale(step, this.#up, -16 * feeler.radius, dimensions);
    if (!this.terrain.cast(feeler, probe, step, tread) || tread.fraction === 0) return false;
    if (!this.terrain.isGentle(tread.normal)) return false;
    copy(this.normal, tread.normal, dimensions);
    return true;
  }

  /** The height of the point that held the character up at a position. */
  #footingAt(position: Doubles): number {
    const { core, skin, whole } = this.#figure;
    scale(this.#probeStep, this.#up, -Math.sqrt(4 * skin * whole.thickness), this.dimensions);
    const isHeld = this.terrain.cast(core, position, this.#probeStep, tread);
    return isHeld ? this.#heightOf(tread.point) : this.#heightOf(position) - this.#legs;
  }

  /** Whether this stage has taken its middle from above ground to above a drop. */
  #hasPassedLedge(): boolean {
    return !this.#isAboveGround(this.position) && this.#isAboveGround(this.#stageStart);
  }

  #isAboveGround(position: Doubles): boolean {
    const { feeler, whole } = this.#figure;
    const { stepHeight, cosSlope } = this.#stride;
    // On a slope the ground beneath its middle is lower than its feet.
    const halfWidth = Math.sqrt(Math.max(0, whole.reach * whole.reach - this.#legs * this.#legs));
    const bySlope = whole.radius > 0 ? whole.radius * (1 / cosSlope - 1) : halfWidth * tangentOf(cosSlope);
    scale(this.#probeStep, this.#up, -(this.#legs + stepHeight + bySlope), this.dimensions);
    return this.terrain.cast(feeler, position, this.#probeStep, tread) && this.terrain.isGentle(tread.normal);
  }
}

const tread = /* @__PURE__ */ new Hit();
const throughOrigin = /* @__PURE__ */ doubles(5 * MAX_LEGS);

function tangentOf(cosine: number): number {
  return Math.sqrt(Math.max(0, 1 - cosine * cosine)) / cosine;
}
