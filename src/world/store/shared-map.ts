import { hashText } from './hash';

const BITS = 4;
const WIDTH = 1 << BITS;
const LAST = WIDTH - 1;

/** Keys whose hashes are equal form a chain. */
interface Entry<T> {
  readonly key: string;
  readonly hash: number;
  readonly value: T;
  readonly next: Entry<T> | undefined;
}

type Node<T> = (Node<T> | Entry<T> | undefined)[];

function without<T>(entry: Entry<T> | undefined, key: string): Entry<T> | undefined {
  if (!entry) return undefined;
  return entry.key === key ? entry.next : { ...entry, next: without(entry.next, key) };
}

/** `node`, or a copy of it if a fork shares it, with `key` holding `value`. An emptied node is dropped. */
function write<T>(
  node: Node<T>,
  shared: Node<T> | undefined,
  shift: number,
  key: string,
  hash: number,
  value: T | undefined,
): Node<T> | undefined {
  const own = node === shared ? node.slice() : node;
  const at = (hash >>> shift) & LAST;
  let child = own[at];
  if (child && !Array.isArray(child) && child.hash !== hash) {
    const split: Node<T> = new Array(WIDTH);
    split[(child.hash >>> (shift + BITS)) & LAST] = child;
    child = split;
  }
  if (Array.isArray(child)) {
    own[at] = write(child, shared?.[at] as Node<T> | undefined, shift + BITS, key, hash, value);
  } else {
    const next = without(child, key);
    own[at] = value === undefined ? next : { key, hash, value, next };
  }
  return own[at] || own.some(Boolean) ? own : undefined;
}

type Child<T> = Node<T>[number];
type Visit<T> = (key: string, value: T | undefined, previous: T | undefined) => void;

function collect<T>(node: Child<T>, entries: [string, T][] = []): [string, T][] {
  if (Array.isArray(node)) for (const child of node) collect(child, entries);
  else for (; node; node = node.next) entries.push([node.key, node.value]);
  return entries;
}

function diff<T>(node: Child<T>, previous: Child<T>, visit: Visit<T>): void {
  if (node === previous) return;
  if (Array.isArray(node) && Array.isArray(previous)) {
    for (let at = 0; at < WIDTH; at++) diff(node[at], previous[at], visit);
    return;
  }
  const before = new Map(collect(previous));
  for (const [key, value] of collect(node)) {
    if (value !== before.get(key)) visit(key, value, before.get(key));
    before.delete(key);
  }
  for (const [key, value] of before) visit(key, undefined, value);
}

/** A map from text that forks in constant time: a hash trie, copied on write as a `SharedArray` is. */
export class SharedMap<T> {
  #root: Node<T>;
  #shared: Node<T>;

  constructor(root: Node<T> = []) {
    this.#root = this.#shared = root;
  }

  get(key: string): T | undefined {
    let node: Node<T> | Entry<T> | undefined = this.#root;
    for (let hash = hashText(key); Array.isArray(node); hash >>>= BITS) node = node[hash & LAST];
    while (node && node.key !== key) node = node.next;
    return node?.value;
  }

  /** `undefined` deletes. */
  set(key: string, value: T | undefined): void {
    if (value === undefined && this.get(key) === undefined) return;
    this.#root = write(this.#root, this.#shared, 0, key, hashText(key), value) ?? [];
  }

  get isEmpty(): boolean {
    return this.#root.length === 0;
  }

  /** Sorted by key, so that the trie's shape never shows. */
  entries(): [string, T][] {
    return collect(this.#root).sort(([a], [b]) => (a < b ? -1 : 1));
  }

  /** Visits each key whose value is not the one in `previous`, once and in no set order. It costs what changed. */
  changesSince(previous: SharedMap<T> | undefined, visit: Visit<T>): void {
    diff(this.#root, previous && previous.#root, visit);
  }

  fork(): SharedMap<T> {
    return new SharedMap((this.#shared = this.#root));
  }

  /** Whether neither has been written since one was forked from the other. */
  sameAs(other: SharedMap<T>): boolean {
    return this.#root === other.#root;
  }
}
