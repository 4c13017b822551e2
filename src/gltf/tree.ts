/** The hierarchy of a file's nodes, which must be a set of trees. */
import { show } from '../check';
import { fault } from '../importers/input/faults';
import { EXPORT_AGAIN } from './container';
import type { Node } from './model';
import { localMatrixOf, times, type Matrix } from './transform';

const MAX_DEPTH = 256;

export class Tree {
  readonly #parents = new Map<number, number>();
  readonly #matrices = new Map<number, Matrix>();

  constructor(readonly nodes: readonly Node[]) {
    nodes.forEach(({ children = [] }, parent) => {
      for (const child of children) {
        if (this.#parents.has(child)) throw fault(this.describe(child), `is a child twice over. ${EXPORT_AGAIN}`);
        this.#parents.set(child, parent);
      }
    });
    const reached = new Set<number>();
    let generation = this.roots();
    for (let depth = 1; generation.length > 0; depth++) {
      if (depth > MAX_DEPTH)
        throw fault('the file', `passes the limit of ${MAX_DEPTH} levels of nodes. Flatten it.`, RangeError);
      for (const index of generation) reached.add(index);
      generation = generation.flatMap((index) => nodes[index]!.children ?? []);
    }
    const lost = nodes.findIndex((_, index) => !reached.has(index));
    if (lost >= 0) throw fault(this.describe(lost), `has ancestors that form a cycle. ${EXPORT_AGAIN}`);
  }

  /** A node as messages name it. */
  describe(index: number): string {
    const { name } = this.nodes[index]!;
    return name ? `node ${show(name)}` : `nodes[${index}]`;
  }

  roots(): number[] {
    return [...this.nodes.keys()].filter((index) => !this.#parents.has(index));
  }

  /** A node's ancestors from the root down, and then the node. */
  chain(index: number): number[] {
    const links: number[] = [];
    for (let link: number | undefined = index; link !== undefined; link = this.#parents.get(link)) links.push(link);
    return links.reverse();
  }

  /** From a node's axes to the file's, when no animation plays. */
  matrixOf(index: number): Matrix {
    if (!this.#matrices.has(index)) {
      const [parent, local] = [this.#parents.get(index), localMatrixOf(this.nodes[index]!)];
      this.#matrices.set(index, parent === undefined ? local : times(this.matrixOf(parent), local));
    }
    return this.#matrices.get(index)!;
  }
}
