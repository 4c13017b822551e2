/**
 * The difference between two JSON values. A patch of an object is an object, with a patch for each field that differs.
 * `[value]` replaces whatever was there, and `[]` removes it.
 */
import { getOwn, isPlainObject, mustBe, setOwn } from '../../../check';

/** Deeper than any save nests. */
const MAX_DEPTH = 128;

/** `undefined` if nothing differs. */
export function diff(before: unknown, after: unknown): unknown {
  if (before === after) return undefined;
  if (after === undefined) return [];
  if (Array.isArray(before) && Array.isArray(after)) {
    const isSame = before.length === after.length && after.every((item, i) => !diff(before[i], item));
    return isSame ? undefined : [after];
  }
  if (!isPlainObject(before) || !isPlainObject(after)) return [after];
  let patch: Record<string, unknown> | undefined;
  for (const key in after) {
    const part = diff(getOwn(before, key), after[key]);
    if (part) setOwn((patch ??= {}), key, part);
  }
  for (const key in before)
    if (!Object.hasOwn(after, key) && before[key] !== undefined) setOwn((patch ??= {}), key, []);
  return patch;
}

/** A new value, which shares with `before` whatever the patch leaves alone. */
export function applyPatch(before: unknown, patch: unknown, depth = 0): unknown {
  if (patch === undefined) return before;
  if (Array.isArray(patch)) return patch[0];
  if (!isPlainObject(patch) || !isPlainObject(before) || depth > MAX_DEPTH)
    throw mustBe(patch, 'a change to what was sent before').within('patch');
  const after = { ...before };
  for (const key in patch) {
    const part = applyPatch(getOwn(before, key), patch[key], depth + 1);
    if (part === undefined) delete after[key];
    else setOwn(after, key, part);
  }
  return after;
}
