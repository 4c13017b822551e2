/** A game's own JSON on each entity. */
import { enablePatches, Immer, type Draft, type Patch } from 'immer';
import { callable, integerFrom, json, list, name, object, oneOf, optional, parseArgument, text } from '../../../check';
import type { Json, Parser } from '../../../check';
import { changed, onEntity, PerEntity, spawned, TickContext, toEntity } from '../../kernel';
import type { CommandIn, Feature, FeatureTypes } from '../../kernel';
import { EMPTY } from '../../store';
import { patched } from './patches';

export interface DataTypes<Data = unknown> extends FeatureTypes {
  definition: {
    /** The game's own plain JSON. Default: `{}`. */
    readonly data?: Data;
  };
  view: { readonly data: Data };
  commands: {
    edit: { readonly id: string; recipe(data: Draft<Data>): unknown };
    /** An `edit`, as it is recorded. */
    patch: { readonly id: string; readonly patches: readonly Patch[] };
  };
  cmd: {
    /** Changes an entity's `data` with an Immer recipe. It is recorded as patches, and cannot be scheduled. */
    edit: <Data>(id: string, recipe: (data: Draft<Data>) => unknown) => Made<'edit', Data>;
  };
}

type Made<Type extends keyof DataTypes['commands'], Data = unknown> = CommandIn<DataTypes<Data>['commands'], Type>;

const NO_DATA = Object.freeze({});
const data = new PerEntity<Json>(Object.is);

let immer: Immer | undefined;

/** Our own instance, which freezes nothing: what a recipe assigns may still belong to the caller. */
function ownImmer(): Immer {
  if (!immer) enablePatches();
  return (immer ??= new Immer({ autoFreeze: false }));
}

/** Runs an edit's recipe, and returns the same change as JSON. A recipe that fails changes nothing. */
function toPatch(context: TickContext, { id, recipe }: Made<'edit'>): Made<'patch'> {
  const slot = context.state.slotOf(id);
  const before: unknown = slot === undefined ? undefined : data.get(context.state, slot);
  let patches: readonly Patch[] = EMPTY;
  try {
    // What a recipe returns is ignored, so that `(data) => data.gold++` does what it seems to.
    const [next, made] =
      before === undefined ? [null, []] : ownImmer().produceWithPatches(before, (draft) => void recipe(draft));
    parseArgument('cmd.edit', 'data', json, next);
    patches = parseArgument('cmd.edit', 'patches', patchList, made);
  } catch (error) {
    context.fail(context.cause?.rule ?? 'cmd.edit', error);
  }
  return Object.freeze({ type: 'patch', id, patches: Object.freeze([...patches]) });
}

function applyPatches({ state }: TickContext, slot: number, { patches }: Made<'patch'>): string | void {
  if (patches.length === 0) return;
  try {
    const next = patched(data.get(state, slot), patches);
    data.set(state, slot, parseArgument<Json>('cmd.edit', 'data', json, next));
  } catch {
    return 'the patches do not fit its data';
  }
}

const patch = object<Patch>({
  op: oneOf('add', 'remove', 'replace'),
  path: list((key, reading) => (typeof key === 'number' ? integerFrom(0) : text)(key, reading)) as Parser<
    Patch['path']
  >,
  value: optional(json),
});
const patchList = list(patch);

const state = { data };

export const entityData = {
  fields: { data: optional(json) },
  view: { data: (state, { slot }) => data.get(state, slot) },
  state,
  saved: {
    data: onEntity<Json | undefined>({
      parser: optional(json),
      inView: (saved, sight) => sight.blank(saved),
      write: (state, slot) => data.get(state, slot),
      read: (state, slot, saved = NO_DATA) => data.set(state, slot, saved),
    }),
  },
  commands: {
    edit: { fields: { id: name, recipe: callable() }, recorded: toPatch },
    patch: { fields: { id: name, patches: patchList }, apply: toEntity(applyPatches) },
  },
  cmd: (make) => ({ edit: (id, recipe) => make('edit', { id, recipe }) }),
  listens: [
    spawned.on(({ state }, slot, { data: given = NO_DATA }: { readonly data?: Json }) => data.set(state, slot, given)),
    changed.on(({ state }, slot, { data: given }: { readonly data?: Json }) => {
      if (given !== undefined) data.set(state, slot, given);
    }),
  ],
} satisfies Feature<DataTypes, typeof state>;
