/** Applies Immer's patches to JSON. Its own `applyPatches` refuses a path through a key such as `constructor`. */
import type { Patch } from 'immer';
import { getOwn, setOwn } from '../../../check';

type Container = Record<string, unknown>;

/**
 * A patched copy, which shares what did not change.
 * @throws If a path leads nowhere.
 */
export function patched(data: unknown, patches: readonly Patch[]): unknown {
  const copies = new Set<unknown>();
  const own = (value: unknown): Container => {
    if (typeof value !== 'object' || value === null) throw new TypeError('A patch leads into something with no parts.');
    const copy = copies.has(value) ? value : Array.isArray(value) ? [...(value as unknown[])] : { ...value };
    copies.add(copy);
    return copy as Container;
  };
  const root: Container = { data };
  for (const { op, path, value } of patches) {
    let parent = root;
    let key = 'data';
    for (const next of path) {
      const child = own(getOwn(parent, key));
      setOwn<unknown>(parent, key, child);
      [parent, key] = [child, String(next)];
    }
    if (Array.isArray(parent) && op === 'add') parent.splice(key === '-' ? parent.length : Number(key), 0, value);
    else if (Array.isArray(parent) && op === 'remove') parent.splice(Number(key), 1);
    else if (op === 'remove') Reflect.deleteProperty(parent, key);
    else setOwn(parent, key, value);
  }
  return root['data'];
}
