/** Leaves are narrow, since a tick's writes are scattered and each copies its leaf. */
const LEAF_BITS = 3;
const BRANCH_BITS = 5;
const LEAF = 1 << LEAF_BITS;
const BRANCH = 1 << BRANCH_BITS;

type Leaf<T> = (T | undefined)[];
type Branch<T> = (Leaf<T> | undefined)[];
type Root<T> = (Branch<T> | undefined)[];

function itemAt<T>(root: Root<T>, index: number): T | undefined {
  return root[index >> (BRANCH_BITS + LEAF_BITS)]?.[(index >> LEAF_BITS) & (BRANCH - 1)]?.[index & (LEAF - 1)];
}

type Visit<T> = (index: number, item: T | undefined) => void;

function diff<T>(root: Root<T>, previous: Root<T>, visit: Visit<T>): void {
  const branches = Math.max(root.length, previous.length);
  for (let high = 0; high < branches; high++) {
    const branch = root[high];
    const previousBranch = previous[high];
    if (branch === previousBranch) continue;
    for (let middle = 0; middle < BRANCH; middle++) {
      const leaf = branch?.[middle];
      const previousLeaf = previousBranch?.[middle];
      if (leaf === previousLeaf) continue;
      const first = (high * BRANCH + middle) * LEAF;
      for (let low = 0; low < LEAF; low++) if (leaf?.[low] !== previousLeaf?.[low]) visit(first + low, leaf?.[low]);
    }
  }
}

/** The items under one root, laid out flat. All forks share it, and it follows whichever was written last. */
interface Flat<T> {
  root: Root<T>;
  readonly items: (T | undefined)[];
}

/** Fills any gap before the item, because an engine turns an array with a wide gap into a hash table. */
function put<T>(items: (T | undefined)[], index: number, item: T | undefined): void {
  while (items.length < index) items.push(undefined);
  items[index] = item;
}

/** The indexes that were written between two forks. Its identity names the version that they led to. */
type Writes = readonly number[];

/** How many forks back the writes are kept: enough for a busy tick. */
const FORKS_LOGGED = 16;

/**
 * A sparse array that forks in constant time. Forks share chunks, and a write copies only the chunks on its path,
 * once between forks. A chunk is this array's own exactly when it differs from the one it had at the last fork.
 */
export class SharedArray<T> {
  #root: Root<T>;
  #shared: Root<T>;
  readonly #flat: Flat<T>;

  /** How `#shared` came about, newest first, and the indexes that have been written since. */
  #log: readonly Writes[];
  #written: number[] = [];

  /** An empty array, or a fork of one that has been made ready by {@link fork}. */
  constructor(source?: SharedArray<T>) {
    this.#root = this.#shared = source ? source.#root : [];
    this.#log = source ? source.#log : [[]];
    this.#flat = source ? source.#flat : { root: this.#root, items: [] };
  }

  get(index: number): T | undefined {
    return this.#flat.root === this.#root ? this.#flat.items[index] : itemAt(this.#root, index);
  }

  /** The item, provided that it was set since the last fork, so that no fork can see it change. */
  getIfOwn(index: number): T | undefined {
    const item = this.get(index);
    return item === itemAt(this.#shared, index) ? undefined : item;
  }

  set(index: number, item: T | undefined): void {
    const high = index >> (BRANCH_BITS + LEAF_BITS);
    const middle = (index >> LEAF_BITS) & (BRANCH - 1);
    const flat = this.#flat;
    if (flat.root !== this.#root) diff(this.#root, flat.root, (other, held) => put(flat.items, other, held));
    if (this.#root === this.#shared) this.#root = this.#root.slice();
    flat.root = this.#root;
    put(flat.items, index, item);
    const sharedBranch = this.#shared[high];
    let branch = this.#root[high];
    if (!branch || branch === sharedBranch) branch = this.#root[high] = branch?.slice() ?? new Array(BRANCH);
    let leaf = branch[middle];
    if (!leaf || leaf === sharedBranch?.[middle]) leaf = branch[middle] = leaf?.slice() ?? new Array(LEAF);
    leaf[index & (LEAF - 1)] = item;
    this.#written.push(index);
  }

  fork(): SharedArray<T> {
    if (this.#written.length > 0) {
      this.#log = [this.#written, ...this.#log.slice(0, FORKS_LOGGED)];
      this.#written = [];
    }
    this.#shared = this.#root;
    return new SharedArray(this);
  }

  /** Whether neither has been written since one was forked from the other. */
  sameAs(other: SharedArray<T>): boolean {
    return this.#root === other.#root;
  }

  /**
   * Visits each index whose item is not the one in `previous`, perhaps more than once, and perhaps some that were
   * written and put back. It costs what changed. Both must be forks that have not been written.
   */
  changesSince(previous: SharedArray<T>, visit: Visit<T>): void {
    if (this.sameAs(previous)) return;
    const forks = this.#log.indexOf(previous.#log[0]!);
    let count = 0;
    for (let fork = 0; fork < forks; fork++) count += this.#log[fork]!.length;
    // Many writes are likely to repeat each other, as when a threat table gains a thousand rows in one round.
    const { length } = this.#flat.items;
    if (forks > 0 && count < (forks === 1 ? LEAF + 2 * length : length / 2)) {
      for (let fork = 0; fork < forks; fork++) for (const index of this.#log[fork]!) visit(index, this.get(index));
      return;
    }
    diff(this.#root, previous.#root, visit);
  }
}
