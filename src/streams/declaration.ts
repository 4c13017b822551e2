/** What a reusable rule tells its world: what it relies on, and how its part of a save survives a patch. */
import {
  callable,
  dictionary,
  isPlainObject,
  list,
  mustBe,
  name,
  names,
  object,
  optional,
  type Parser,
} from '../check';
import type { Clip, Migration, Snapshot } from '../world';

/** Something without which a piece of content does nothing. `by` names that piece, and begins the warning. */
export type Need = { readonly by: string } & (
  | { readonly clip: Clip | string }
  | { readonly rule: string }
  | { readonly stage: string; readonly group: 'hit' | 'damage' | 'heal' }
);

/** One row of a table, as a host with `visible` is about to send it to one client. */
export interface RowView {
  readonly key: string;
  /** The host's whole world. */
  readonly snapshot: Snapshot;
  /** Whether an entity is in that client's view. */
  sees(id: string): boolean;
}

export interface Declaration extends Migration {
  /** The function that made the rule, by which others need it. */
  readonly name?: string;
  readonly needs?: readonly Need[];
  /**
   * For a host with `visible`: by a table's name, what a client is sent of a row, or `undefined` for nothing.
   * Without it, a row is sent if its key is the id of such an entity.
   */
  readonly rowsInView?: Readonly<Record<string, (row: never, view: RowView) => unknown>>;
}

export const need: Parser<Need> = (value) => {
  const isNeed = isPlainObject(value) && typeof value['by'] === 'string';
  if (isNeed && (value['clip'] || value['rule'] || (value['stage'] && value['group']))) return value as Need;
  throw mustBe(value, '{ by, clip }, { by, rule } or { by, stage, group }');
};

export const declaration = object<Declaration>({
  name: optional(name),
  needs: optional(list(need)),
  rowsInView: optional(dictionary(callable())),
  content: optional(object({ kind: name, names })),
  migrate: optional(callable()),
  migrateEvent: optional(callable()),
});
