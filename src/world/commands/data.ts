import { enablePatches, Immer, type Patch } from 'immer';
import { json, parseArgument, type Json } from '../../check';
import type { Draft, Issued } from '../draft';
import { command as commandParser } from './parse';
import type { CommandOf } from './types';

let immer: Immer | undefined;

/** Our own instance, which freezes nothing: what a recipe assigns may still belong to the caller. */
function ownImmer(): Immer {
  if (!immer) enablePatches();
  return (immer ??= new Immer({ autoFreeze: false }));
}

/** Runs an edit's recipe, and returns the same change as JSON. A recipe that fails changes nothing. */
export function toPatch(
  draft: Draft,
  { command: { id, recipe }, cause }: Issued<CommandOf<'edit'>>,
): CommandOf<'patch'> {
  const data = draft.state.find(id)?.data;
  try {
    // What a recipe returns is ignored, so that `(data) => data.gold++` does what it seems to.
    const [next, patches] =
      data === undefined ? [null, []] : ownImmer().produceWithPatches(data as unknown, (draft) => void recipe(draft));
    parseArgument('cmd.edit', 'data', json, next);
    return commandParser({ type: 'patch', id, patches }, { dimensions: 0 }) as CommandOf<'patch'>;
  } catch (error) {
    draft.fail(cause?.rule ?? 'cmd.edit', error);
    return { type: 'patch', id, patches: [] };
  }
}

export function patch({ state }: Draft, slot: number, { patches }: CommandOf<'patch'>): string | void {
  if (patches.length === 0) return;
  try {
    const data: unknown = ownImmer().applyPatches(state.at(slot).data as object, patches as Patch[]);
    state.edit(slot).data = parseArgument<Json>('cmd.edit', 'data', json, data);
  } catch {
    return 'the patches do not fit its data';
  }
}
