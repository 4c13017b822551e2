/** How the names in an old save become those of a patched game. */
import { callable, dictionary, getOwn, list, listOf, name, names, object, optional, Problem, show } from '../../check';
import type { Json, Parser } from '../../check';
import type { Dimensions } from '../../geometry/vector';
import type { Commands } from '../features/cmd';
import type { Entity } from '../features/entity';
import type { Snapshot } from '../snapshot/snapshot';

const KINDS = ['clips', 'rules', 'stages', 'behaviors', 'effects', 'abilities', 'projectiles'] as const;

/** For each of the library's kinds of name, and for any that a rule declares. */
type ByKind<T> = { readonly [Kind in (typeof KINDS)[number] | (string & {})]?: T };

export interface RestoreOptions<D extends Dimensions = Dimensions, Data = unknown> {
  /** New names by old, such as `{ effects: { poison: 'venom' } }`. A stage's name begins with `hit.` or `damage.`. */
  readonly rename?: ByKind<Readonly<Record<string, string>>>;
  /** The names to let go of if this world lacks them, or with `true` all that it lacks. What they had begun ends. */
  readonly drop?: boolean | ByKind<readonly string[]>;
  /** The entities to take from this world as it stands, and not from the save. One that only the save has is left out. */
  readonly keep?: readonly string[] | ((entity: Entity<D, Data>) => boolean);
}

/** What a restore has been told of a patch. */
export interface Patch {
  /**
   * What a saved name is called now, or `undefined` if it is dropped.
   * @throws If the world lacks it, which refuses the save.
   */
  need(kind: string, saved: string): string | undefined;
  /** The same for a name that the save can do without. One that the world lacks stays as it is. */
  translate(kind: string, saved: string): string | undefined;
  /** The ids that `keep` has removed, or given to another entity. */
  readonly replaced: readonly string[];
}

interface SavedEvent {
  readonly kind: string;
  readonly fields: Readonly<Record<string, Json>>;
}

/** How one rule's part of a save survives a patch. A function that several rules share is called once. */
export interface Migration {
  /** The names that it offers, and the key for them in `rename` and `drop`. */
  readonly content?: { readonly kind: string; readonly names: readonly string[] };
  /** The commands that bring its state up to date. They apply before the restore, and nobody hears their events. */
  readonly migrate?: (snapshot: Snapshot, patch: Patch) => Commands;
  /** Brings an event that waits in a `cmd.after` up to date, or drops it. It is given every rule's. */
  readonly migrateEvent?: (event: SavedEvent, patch: Patch) => SavedEvent | undefined;
}

export function restoreOptions(ownKinds: Iterable<string>): Parser<RestoreOptions> {
  const byKind = <T>(parser: Parser<T>): Parser<ByKind<T>> =>
    object<Record<string, T | undefined>>(
      Object.fromEntries([...KINDS, ...ownKinds].map((kind) => [kind, optional(parser)])),
    );
  return object<RestoreOptions>({
    rename: optional(byKind(dictionary(name))),
    drop: optional((value, reading) => (typeof value === 'boolean' ? value : byKind(names)(value, reading))),
    keep: optional((value, reading) => (typeof value === 'function' ? callable<never>() : list(name))(value, reading)),
  });
}

export class NamePatch implements Patch {
  readonly replaced: string[] = [];

  /** @param present - The world's names, by kind. */
  constructor(
    private readonly options: RestoreOptions,
    readonly present: ReadonlyMap<string, ReadonlySet<string>>,
  ) {}

  translate(kind: string, saved: string): string | undefined {
    const { rename = {}, drop = false } = this.options;
    const now = getOwn(getOwn(rename, kind) ?? {}, saved) ?? saved;
    if (this.present.get(kind)?.has(now)) return now;
    const isDropped =
      typeof drop === 'boolean' ? drop : getOwn(drop, kind)?.some((one) => one === saved || one === now);
    return isDropped ? undefined : now;
  }

  need(kind: string, saved: string): string | undefined {
    this.needAll(kind, [saved]);
    return this.translate(kind, saved);
  }

  needAll(kind: string, saved: readonly string[]): void {
    const own = this.present.get(kind) ?? new Set();
    const missing = saved.flatMap((one) => this.translate(kind, one) ?? []).filter((now) => !own.has(now));
    if (missing.length === 0) return;
    const fix = `Give createWorld the same ${kind}: it has ${listOf(own)}.`;
    const options = `Or pass rename: { ${kind}: { ${show(missing[0])}: … } }, or drop: { ${kind}: […] }.`;
    throw new Problem(`include ${listOf(missing)}, which this world lacks. ${fix} ${options}`, RangeError).within(kind);
  }
}
