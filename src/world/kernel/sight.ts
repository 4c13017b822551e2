/**
 * What one client of a host may know. A saved form says in `inView` how it looks through this.
 *
 * An id is *hidden* if it names an entity, living or lately gone, that is out of view. So is text that has such an id
 * between slashes, such as the hitbox `sniper/#3`. The methods return the very same value if nothing in it is hidden.
 */
import { setOwn } from '../../check';

/** Keys such as `combat/casts/mage` have a few parts. Text with more is no key. */
const MAX_PARTS = 8;

export class Sight {
  constructor(
    readonly sees: (id: string) => boolean,
    private readonly isHiddenId: (id: string) => boolean,
    /** Whether the game gives every client the state, table or event of this name. */
    readonly isShared: (name: string) => boolean,
    /** What is left of a row of a table whose rule says so itself. `null` leaves it to the table's keys. */
    readonly rowInView: (table: string) => ((row: never, key: string) => unknown) | null = () => null,
  ) {}

  hides(text: string): boolean {
    if (this.isHiddenId(text)) return true;
    if (!text.includes('/')) return false;
    const parts = text.split('/', MAX_PARTS);
    return parts.some((_, from) => parts.some((_, to) => this.isHiddenId(parts.slice(from, to + 1).join('/'))));
  }

  /** A game's JSON, with `null` for each hidden id, and without the fields whose keys are hidden. */
  blank<T>(value: T): T {
    if (typeof value === 'string') return (this.hides(value) ? null : value) as T;
    return this.#mapParts(value, true, (part) => this.blank(part));
  }

  /**
   * A saved value without whatever refers to a hidden entity. A list or a `ByName` loses those items, and goes if none
   * is left. A record goes whole.
   */
  drop<T>(value: T): T | undefined {
    if (typeof value === 'string') return this.hides(value) ? undefined : value;
    if (typeof value !== 'object' || value === null) return value;
    const isByName = Object.getPrototypeOf(value) === null;
    const kept = this.#mapParts(value, isByName, (part) => this.drop(part));
    if (kept === value) return value;
    const count = (parts: object): number => Object.values(parts).filter((part) => part !== undefined).length;
    return (isByName || Array.isArray(value) ? count(kept) > 0 : count(kept) === count(value)) ? kept : undefined;
  }

  /** Parts that become `undefined` are left out. */
  #mapParts<T>(value: T, checksKeys: boolean, convert: (part: unknown) => unknown): T {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) {
      const items = value.map(convert);
      return (items.every((item, i) => item === value[i]) ? value : items.filter((item) => item !== undefined)) as T;
    }
    let copy: Record<string, unknown> | undefined;
    for (const key in value) {
      const part = checksKeys && this.hides(key) ? undefined : convert(value[key]);
      if (part === value[key]) continue;
      copy ??= { ...(value as object) };
      if (part === undefined) delete copy[key];
      else setOwn(copy, key, part);
    }
    return (copy as T) ?? value;
  }
}
