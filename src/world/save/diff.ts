import { getOwn, isPlainObject, parseArgument, type Json } from '../../check';
import type { Dimensions } from '../../geometry/vector';
import { aSnapshot, Snapshot } from '../snapshot/snapshot';
import { toDocument } from './document';

/** One field on which two snapshots disagree. */
export interface Difference {
  /** Where it is in a save, such as `entities.orc.health.current` or `tables["lava/burn"].rows.hero`. */
  readonly path: string;
  /** Its value in each, or `undefined` in one that lacks it. */
  readonly a: Json | undefined;
  readonly b: Json | undefined;
}

function pathTo(path: string, key: string): string {
  return /^[a-z_$][\w$]*$/i.test(key) ? (path && `${path}.`) + key : `${path}[${JSON.stringify(key)}]`;
}

/** A copy, since the document shares parts of the state that are not frozen. */
function copyOf(value: unknown): Json | undefined {
  return value === undefined ? undefined : (JSON.parse(JSON.stringify(value)) as Json);
}

function compare(path: string, a: unknown, b: unknown, found: Difference[]): void {
  if (a === b) return;
  if (isPlainObject(a) && isPlainObject(b)) {
    for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
      compare(pathTo(path, key), getOwn(a, key), getOwn(b, key), found);
    }
    return;
  }
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
    // A vector, or a list of names, reads better whole.
    if (a.some(isPlainObject) || a.some(Array.isArray)) {
      return a.forEach((item, i) => compare(`${path}[${i}]`, item, b[i], found));
    }
    if (a.every((item, i) => item === b[i])) return;
  }
  found.push({ path, a: copyOf(a), b: copyOf(b) });
}

/**
 * The fields on which two snapshots differ. It is empty exactly when they hold the same state, and so the same hash.
 *
 * @example diffSnapshots(before, after) // [{ path: 'entities.orc.health.current', a: 30, b: 20 }, …]
 */
export function diffSnapshots<D extends Dimensions, Data>(a: Snapshot<D, Data>, b: Snapshot<D, Data>): Difference[] {
  const read = (name: string, value: unknown): unknown =>
    toDocument(Snapshot.stateOf(parseArgument('diffSnapshots', name, aSnapshot, value)));
  const found: Difference[] = [];
  compare('', read('a', a), read('b', b), found);
  return found;
}
