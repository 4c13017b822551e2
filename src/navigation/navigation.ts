import type { PathFunction } from '../ai';
import { GUIDE, type Guide } from '../ai/guide';
import { mustBe, names, nonNegative, numberThat, object, optional, parse, parseArgument, refine, show } from '../check';
import type { Dimensions, Vec } from '../geometry';
import { colliderOf } from '../geometry/shapes';
import { vector } from '../geometry/vector';
import type { Snapshot as PublicSnapshot } from '../world';
import { aSnapshot, Snapshot } from '../world/snapshot/snapshot';
import { Floors } from './floors/floors';
import { Walker } from './floors/walker';
import { Level, type End } from './level';
import type { Terrain } from './map/model';
import { Plane } from './plane/plane';

/** The walker that paths are for. A 2D world uses only `radius` and `mask`. */
export interface NavigationOptions {
  /** How far its centre keeps from walls. For a box, give half of its level diagonal. */
  readonly radius: number;
  /** The headroom that it needs. Default: twice the radius. */
  readonly height?: number;
  /** The highest step that it can take, up or down. Default: 0. */
  readonly stepHeight?: number;
  /** The steepest floor that it can walk. Default: 50. */
  readonly maxSlopeDegrees?: number;
  /** Only the solids on these layers are floors and walls. Default: all. */
  readonly mask?: readonly string[];
}

/** Finds paths among the static solids of any number of worlds. Give it to `b.moveTo` or `b.patrol` as `path`. */
export interface Navigation {
  /** It is also a {@link PathFunction}, so one of a game's own can call it. */
  <D extends Dimensions>(from: Vec<D>, to: Vec<D>, c: { readonly snapshot: PublicSnapshot<D> }): Vec<D>[] | undefined;

  /**
   * The waypoints after `from`, ending at `to`, or `undefined` if there is no way. An end that is too near a wall is
   * replaced by the nearest standing place, and one inside a solid has no path. In 3D an end stands for the floor
   * beneath it, and the waypoints between the ends lie on the floor.
   * @throws In a 4D world, or a 2D world with gravity.
   */
  find<D extends Dimensions, Data>(
    snapshot: PublicSnapshot<D, Data>,
    from: Vec<NoInfer<D>>,
    to: Vec<NoInfer<D>>,
  ): Vec<D>[] | undefined;

  /** Maps the whole level now. Without it, each part is mapped when a path first needs it. No result depends on it. */
  prepare<D extends Dimensions, Data>(snapshot: PublicSnapshot<D, Data>): void;
}

const size = /* @__PURE__ */ numberThat('a number from 0.000001 to 1,000,000,000', (n) => n >= 1e-6 && n <= 1e9);

function checkHeights({ radius, height = 2 * radius, stepHeight = 0 }: NavigationOptions): void {
  if (stepHeight >= height)
    throw mustBe(stepHeight, `less than the height, ${show(height)}`, 'Give a greater height.').within('stepHeight');
}

function parserOfOptions() {
  const fields = object<NavigationOptions>({
    radius: size,
    height: optional(size),
    stepHeight: optional(nonNegative),
    maxSlopeDegrees: optional(numberThat('an angle from 0 up to but not including 90', (n) => n >= 0 && n < 90)),
    mask: optional(names),
  });
  return refine(fields, checkHeights);
}

function terrainOf(snapshot: PublicSnapshot, options: NavigationOptions): Terrain {
  const { dimensions, gravity } = snapshot;
  if (dimensions === 2 && !gravity) return new Plane(options.radius);
  if (dimensions === 3) {
    const { radius, height = 2 * radius, stepHeight = 0, maxSlopeDegrees = 50 } = options;
    return new Floors(new Walker(radius, height, stepHeight, maxSlopeDegrees), snapshot);
  }
  const world = dimensions === 2 ? `is 2D with the gravity ${show(gravity)}` : `has ${dimensions} dimensions`;
  throw new RangeError(
    `navigation: this world ${world}, but paths need a 2D world without gravity, or a 3D one. ` +
      'Leave path out to go in a straight line, or give a path function of your own.',
  );
}

/**
 * Makes a pathfinder for walkers of one size. A path depends only on the snapshot's static solids and on its two ends,
 * so it is the same after a rollback and on every JavaScript engine. All who use one pathfinder share its map, and
 * those with the same goal share their search.
 *
 * @example
 * const paths = navigation({ radius: 0.4, height: 1.8, stepHeight: 0.3 });
 * const hunter = behavior((b) => b.moveTo((c) => c.target, { path: paths }));
 */
export function navigation(options: NavigationOptions): Navigation {
  const settings = parse('navigation', parserOfOptions(), options);
  const levels = new WeakMap<object, Level>();

  function levelOf(snapshot: PublicSnapshot): Level {
    const world = Snapshot.stateOf(snapshot).constants;
    let level = levels.get(world);
    if (!level) levels.set(world, (level = new Level(terrainOf(snapshot, settings), settings.mask)));
    try {
      level.follow(snapshot);
    } catch (error) {
      // A map that is half changed must not answer the next question.
      levels.delete(world);
      throw error;
    }
    return level;
  }

  function find(given: unknown, from: unknown, to: unknown): Vec[] | undefined {
    const snapshot = parseArgument('paths.find', 'snapshot', aSnapshot, given);
    const level = levelOf(snapshot);
    const start = parseArgument('paths.find', 'from', vector, from, snapshot.dimensions);
    const end = parseArgument('paths.find', 'to', vector, to, snapshot.dimensions);
    return level.route(snapshot, { point: start }, { point: end })?.points;
  }

  function prepare(snapshot: unknown): void {
    levelOf(parseArgument('paths.prepare', 'snapshot', aSnapshot, snapshot)).prepare();
  }

  function endAt(snapshot: PublicSnapshot, place: Vec | string): End {
    if (typeof place !== 'string') return { point: place };
    const state = Snapshot.stateOf(snapshot);
    const { slot, traits } = state.find(place)!;
    const point = state.position.get(slot);
    if (traits.body !== 'static') return { point, isMoving: true };
    if (!traits.shape || traits.shape.type === 'plane') return { point };
    return { point, solid: { id: place, reach: colliderOf(traits.shape, state.constants.space).reach } };
  }

  const guide: Guide = {
    radius: settings.radius,
    digest: (snapshot) => levelOf(snapshot).digest,
    route: (snapshot, id, to, most, hovers) =>
      levelOf(snapshot).route(snapshot, endAt(snapshot, id), endAt(snapshot, to), most, hovers),
  };
  const path: PathFunction = (from, to, c) => find(c.snapshot, from, to);
  return Object.freeze(Object.assign(path, { find, prepare, [GUIDE]: guide })) as unknown as Navigation;
}
