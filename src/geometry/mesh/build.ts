/**
 * Builds the tree over a mesh's faces, from the top down. Each cut is the one of a few even ones that leaves the least
 * area times faces on its two sides, which is what a ray pays for (the binned surface area heuristic: Wald, 2007).
 * It is judged on a sample of the faces, so building takes little more than one pass for each level.
 *
 * A node has a box, min then max, for each of its children, and then a link to each. A link is where a node begins,
 * or for a leaf the complement of twice its first face, plus 1 if it has a second. The cuts give nodes of two
 * children, which are then gathered into nodes of four. That makes rays a tenth quicker.
 */

const LINKS = 12;
const NODE = 14;
export const WIDTH = 4;
export const WIDE_LINKS = 24;
const WIDE_NODE = 28;

/** Past this many cuts a range is cut by count, which bounds the depth whatever the spread of the faces. */
const MAX_CUTS = 40;
/** No search has more children than this waiting. */
export const MAX_WAITING = 192;

const BINS = 8;
const SAMPLES = 32;
/** No more faces than this are simply cut across their middle. */
const FEW = 24;

const area = (x: number, y: number, z: number): number => x * y + y * z + z * x;

export class Builder {
  /** The faces, in the order in which the leaves have them. */
  readonly order: Int32Array;
  readonly #bounds: Float32Array;
  readonly #links: Int32Array;
  #used = 0;
  /** The cut in hand: its axis, and twice the coordinate below which a face's middle is on its first side. */
  #axis = 0;
  #pivot = 0.5;
  /** For each bin, a box and how many it holds. */
  readonly #bins = new Float64Array(7 * BINS);
  readonly #costs = new Float64Array(BINS);

  /** @param boxes - For each face, its min and its max. */
  constructor(
    private readonly boxes: Float32Array,
    count: number,
  ) {
    this.order = new Int32Array(count);
    for (let i = 0; i < count; i++) this.order[i] = i;
    this.#bounds = new Float32Array(NODE * count);
    this.#links = new Int32Array(this.#bounds.buffer);
  }

  /** Returns the nodes of four, the root first. A child that is missing has a box of NaN, which nothing meets. */
  build(): ArrayBuffer {
    const { length } = this.order;
    if (length > 1) this.#addNode(0, length, 0);
    else this.#addChild(0, 0, 0, 1, 0);
    const wide = new Float32Array(2 * this.#used + WIDE_NODE);
    const links = new Int32Array(wide.buffer);
    let used = 0;
    const gather = (first: number, second: number): number => {
      // Each child is given by where its box is. The largest that are nodes make way for their own two.
      const children = second < 0 ? [first] : [first, second];
      while (children.length < WIDTH) {
        const largest = this.#largestNode(children);
        if (largest < 0) break;
        children.push((children[largest] = this.#linkOf(children[largest]!)) + 6);
      }
      const node = used;
      used += WIDE_NODE;
      for (let i = 0; i < WIDTH; i++) {
        const isMissing = i >= children.length;
        for (let k = 0; k < 6; k++) wide[node + 6 * i + k] = isMissing ? NaN : this.#bounds[children[i]! + k]!;
        const link = isMissing ? -1 : this.#linkOf(children[i]!);
        links[node + WIDE_LINKS + i] = link < 0 ? link : gather(link, link + 6);
      }
      return node;
    };
    gather(0, length > 1 ? 6 : -1);
    return wide.buffer.slice(0, 4 * used);
  }

  #linkOf(box: number): number {
    return this.#links[box % NODE === 0 ? box + LINKS : box + LINKS - 5]!;
  }

  /** The place among some children of the node with the largest area, or −1 if all are leaves. */
  #largestNode(children: readonly number[]): number {
    const bounds = this.#bounds;
    let largest = -1;
    let most = -1;
    for (let i = 0; i < children.length; i++) {
      const at = children[i]!;
      const size = area(
        bounds[at + 3]! - bounds[at]!,
        bounds[at + 4]! - bounds[at + 1]!,
        bounds[at + 5]! - bounds[at + 2]!,
      );
      if (size <= most || this.#linkOf(at) < 0) continue;
      most = size;
      largest = i;
    }
    return largest;
  }

  #addNode(from: number, to: number, cuts: number): number {
    const node = this.#used;
    this.#used += NODE;
    let middle = cuts < MAX_CUTS ? this.#partition(from, to) : from;
    if (middle === from || middle === to) middle = (from + to) >> 1;
    this.#addChild(node, 0, from, middle, cuts + 1);
    this.#addChild(node, 1, middle, to, cuts + 1);
    return node;
  }

  #addChild(node: number, side: number, from: number, to: number, cuts: number): void {
    const isLeaf = to - from <= 2;
    const link = (this.#links[node + LINKS + side] = isLeaf ? ~(from + to - 1) : this.#addNode(from, to, cuts));
    const bounds = this.#bounds;
    const source = isLeaf ? this.boxes : bounds;
    const first = isLeaf ? 6 * this.order[from]! : link;
    const second = isLeaf ? 6 * this.order[to - 1]! : link + 6;
    for (let i = 0, at = node + 6 * side; i < 3; i++, at++) {
      bounds[at] = Math.min(source[first + i]!, source[second + i]!);
      bounds[at + 3] = Math.max(source[first + 3 + i]!, source[second + 3 + i]!);
    }
  }

  /** Chooses a cut, moves the faces on its first side to the front, and returns their end. */
  #partition(from: number, to: number): number {
    const { boxes, order } = this;
    this.#chooseCut(from, to);
    const axis = this.#axis;
    const pivot = this.#pivot;
    let middle = from;
    for (let i = from; i < to; i++) {
      const face = order[i]!;
      order[i] = order[middle]!;
      order[middle] = face;
      middle += Number(boxes[6 * face + axis]! + boxes[6 * face + 3 + axis]! < pivot);
    }
    return middle;
  }

  #chooseCut(from: number, to: number): void {
    const { boxes, order } = this;
    const stride = (((to - from) / SAMPLES) | 0) + 1;
    let least = Infinity;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = from; i < to; i += stride) {
        const middle = boxes[6 * order[i]! + axis]! + boxes[6 * order[i]! + 3 + axis]!;
        if (middle < low) low = middle;
        if (middle > high) high = middle;
      }
      if (low === high) continue;
      const isFew = to - from <= FEW;
      const cut = isFew ? BINS / 2 : this.#bestCut(from, to, stride, axis, low, BINS / (high - low));
      const cost = isFew ? low - high : this.#costs[cut]!;
      if (cost >= least) continue;
      least = cost;
      this.#axis = axis;
      this.#pivot = low + ((high - low) * cut) / BINS;
    }
  }

  /** Returns the bin before which it is best to cut, and leaves the cost of that in `#costs`. */
  #bestCut(from: number, to: number, stride: number, axis: number, low: number, perUnit: number): number {
    const { boxes, order } = this;
    const bins = this.#bins;
    const costs = this.#costs;
    for (let bin = 0; bin < 7 * BINS; bin += 7) {
      bins[bin] = bins[bin + 1] = bins[bin + 2] = Infinity;
      bins[bin + 3] = bins[bin + 4] = bins[bin + 5] = -Infinity;
      bins[bin + 6] = 0;
    }
    for (let i = from; i < to; i += stride) {
      const box = 6 * order[i]!;
      const bin = 7 * Math.min(BINS - 1, ((boxes[box + axis]! + boxes[box + 3 + axis]! - low) * perUnit) | 0);
      for (let k = 0; k < 3; k++) {
        if (boxes[box + k]! < bins[bin + k]!) bins[bin + k] = boxes[box + k]!;
        if (boxes[box + 3 + k]! > bins[bin + 3 + k]!) bins[bin + 3 + k] = boxes[box + 3 + k]!;
      }
      bins[bin + 6]!++;
    }
    this.#addCosts(0, 1);
    this.#addCosts(BINS - 1, -1);
    let best = 1;
    for (let cut = 2; cut < BINS; cut++) if (costs[cut]! < costs[best]!) best = cut;
    return best;
  }

  /** Going up, sets each cut's cost to that of the bins below it. Going down, adds that of those above. */
  #addCosts(first: number, step: number): void {
    const bins = this.#bins;
    let [minX, minY, minZ] = [Infinity, Infinity, Infinity];
    let [maxX, maxY, maxZ] = [-Infinity, -Infinity, -Infinity];
    for (let bin = first, count = 0, left = BINS - 1; left > 0; left--, bin += step) {
      const at = 7 * bin;
      if (bins[at]! < minX) minX = bins[at]!;
      if (bins[at + 1]! < minY) minY = bins[at + 1]!;
      if (bins[at + 2]! < minZ) minZ = bins[at + 2]!;
      if (bins[at + 3]! > maxX) maxX = bins[at + 3]!;
      if (bins[at + 4]! > maxY) maxY = bins[at + 4]!;
      if (bins[at + 5]! > maxZ) maxZ = bins[at + 5]!;
      count += bins[at + 6]!;
      const cost = count * area(maxX - minX, maxY - minY, maxZ - minZ);
      if (step > 0) this.#costs[bin + 1] = cost;
      else this.#costs[bin]! += cost;
    }
  }
}
