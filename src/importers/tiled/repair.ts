/**
 * Turns an outline that crosses or touches itself into simple polygons that cover what Tiled fills.
 *
 * Tiled fills by the even-odd rule, so ground that the outline goes round twice is a hole. A shape can have no hole, so a
 * polygon with one is cut in two through it.
 */
import { intersection, xor } from 'polyclip-ts';
import { Problem, show } from '../../check';
import { areaOf, cornersOf, findCrossing } from '../../geometry/shapes/outline';
import { Budget } from '../input/budget';
import { fault } from '../input/faults';
import type { Pair } from './affine';
import { boundsOf, centreOf } from './bounds';
import type { MapObject, Point } from './model';

/** An outline, then its holes. */
type Region = Pair[][];
type Spend = (steps: number) => void;

const MAX_STEPS = 10_000;
const MAX_STEPS_IN_A_MAP = 50_000;
/** In pixels. A piece that is no thicker is left by rounding or by a nudge. */
const SLIVER = 1e-4;
/**
 * In pixels. The library can fail where three edges cross at one point. Moving every corner a little, and each in its
 * own way, parts them.
 */
const NUDGES = [0, 1e-6, 1e-5];

/**
 * The ground under each stretch of an outline that runs one way along x. A point is inside the outline if it is under an
 * odd number of them. The library would fill the outline itself by the non-zero rule.
 */
function shadowsOf(outline: readonly Pair[]): Pair[][] {
  const floor = Math.ceil(boundsOf(outline)[3]) + 1;
  const stretches: Pair[][] = [];
  let heading = 0;
  outline.forEach((to, i) => {
    const from = outline.at(i - 1)!;
    const step = Math.sign(to[0] - from[0]);
    if (step !== 0 && step !== heading) stretches.push([from]);
    heading = step || heading;
    stretches.at(-1)?.push(to);
  });
  return stretches.map((stretch) => [...stretch, [stretch.at(-1)![0], floor], [stretch[0]![0], floor]]);
}

function isSubstantial(ring: readonly Pair[]): boolean {
  const [left, top, right, bottom] = boundsOf(ring);
  return Math.abs(areaOf(ring)) > SLIVER * Math.max(right - left, bottom - top);
}

const nudged = (outline: readonly Pair[], by: number): Pair[] =>
  outline.map(([x, y], i) => [
    x + (by * ((i * i * 37 + 11) % 101)) / 101,
    y + (by * ((i * i * i * 53 + 29) % 103)) / 103,
  ]);

/** Counts the corners, and the pairs of edges that lie over each other, before the slow, exact arithmetic starts. */
function charge(outline: readonly Pair[], spend: Spend): void {
  spend(outline.length);
  const edges = outline.map((to, i) => boundsOf([outline.at(i - 1)!, to])).sort((a, b) => a[0] - b[0]);
  edges.forEach((edge, i) => {
    for (let j = i + 1; edges[j] && edges[j]![0] < edge[2]; j++) spend(1);
  });
}

function halvesOf(region: Region, hole: readonly Pair[]): Region[] {
  const [left, top, right, bottom] = boundsOf(region[0]!);
  const [middle] = centreOf(boundsOf(hole));
  return [left - 1, right + 1].flatMap((edge) => {
    const side: Pair[] = [
      [edge, top - 1],
      [middle, top - 1],
      [middle, bottom + 1],
      [edge, bottom + 1],
    ];
    return intersection(region, [side]);
  });
}

/** Returns `undefined` if the library fails. */
function untangle(outline: readonly Pair[], spend: Spend): Pair[][] | undefined {
  charge(outline, spend);
  const [first, ...rest] = shadowsOf(outline).map((shadow) => [shadow]);
  const pieces: Pair[][] = [];
  try {
    const regions = first ? xor(first, ...rest) : [];
    for (const region of regions) {
      const rings = region.filter(isSubstantial);
      const [ring, hole] = rings;
      if (hole) {
        spend(2 * rings.flat().length);
        regions.push(...halvesOf(rings, hole));
      } else if (ring) pieces.push(cornersOf(ring) as Pair[]);
    }
  } catch (error) {
    if (error instanceof Problem) throw error;
    return undefined;
  }
  return pieces;
}

export class Repairs {
  readonly #budget = new Budget(
    MAX_STEPS_IN_A_MAP,
    'steps in repairing polygons',
    'Redraw some so that they do not cross.',
  );
  /** The objects of one template or tile share its points. */
  readonly #known = new WeakMap<readonly Point[], Pair[][]>();

  /**
   * The pieces of an object's polygon, in the object's own space, where its numbers are still as they were typed.
   *
   * @param isUsable - Whether a piece is still simple once it is placed.
   */
  piecesOf(object: MapObject, isUsable: (piece: readonly Pair[]) => boolean): Pair[][] {
    const drawn = object.polygon!;
    const known = this.#known.get(drawn);
    if (known?.every(isUsable)) return known;
    const outline = drawn.map(({ x, y }): Pair => [x, y]);
    for (const nudge of NUDGES) {
      const own = new Budget(
        MAX_STEPS,
        'steps in repairing one polygon',
        'Redraw it so that it does not cross itself.',
      );
      const pieces = untangle(nudged(outline, nudge), (steps) =>
        [own, this.#budget].forEach((one) => one.spend(steps)),
      );
      if (!pieces?.every(isUsable)) continue;
      this.#known.set(drawn, pieces);
      return pieces;
    }
    throw beyondRepair(object);
  }
}

/** Names the edges by where the editor shows their ends before the object is turned. */
function beyondRepair({ x = 0, y = 0, polygon = [] }: MapObject): Problem {
  const ends = findCrossing(cornersOf(polygon.map((point): Pair => [point.x, point.y])))?.map((end) =>
    show([x + end[0], y + end[1]].map((part) => Number(part.toFixed(3)))),
  );
  const where = ends ? ` where the edge from ${ends[0]} to ${ends[1]} meets the one from ${ends[2]} to ${ends[3]}` : '';
  return fault('its polygon', `crosses or touches itself${where}, and cannot be repaired. Move its corners apart.`);
}
