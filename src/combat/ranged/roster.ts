/**
 * Which projectiles need a look. Most fly straight through open space, and those are passed over in bulk, which makes
 * 5,000 of them several times cheaper. It only saves work: a look at one that was passed over would change nothing.
 */
import type { TableStore } from '../../streams';
import { nearStatics, type Snapshot } from '../../world';
import type { Flight } from './flights-table';
import type { ProjectileDefinition } from './projectile';

/** A list of ids in which each keeps its place for as long as it can, as `nearStatics` likes. */
class IdList {
  readonly ids: string[] = [];
  readonly #places = new Map<string, number>();

  add(id: string): void {
    if (!this.#places.has(id)) this.#places.set(id, this.ids.push(id) - 1);
  }

  delete(id: string): void {
    const place = this.#places.get(id)!;
    const last = this.ids.pop()!;
    if (last !== id) this.#places.set((this.ids[place] = last), place);
    this.#places.delete(id);
  }
}

export class Roster {
  /** Those whose rows are new, or hold something to act on. */
  #busy: Set<string> | undefined;
  /** The rest, by definition. Some may have gone. */
  readonly #cruising = new Map<ProjectileDefinition, IdList>();

  constructor(private readonly table: TableStore<Flight>) {}

  /** Has a projectile looked at next time. */
  wake(id: string): void {
    this.#busy?.add(id);
  }

  /** Lets a projectile be passed over while nothing is in its way. */
  rest(id: string, definition: ProjectileDefinition): void {
    this.#busy!.delete(id);
    if (!this.#cruising.has(definition)) this.#cruising.set(definition, new IdList());
    this.#cruising.get(definition)!.add(id);
  }

  /** The flights to look at, by id. They include all those whose definitions pass `needsAll`. */
  due(snapshot: Snapshot, needsAll: (definition: ProjectileDefinition) => boolean): [id: string, flight: Flight][] {
    const busy = (this.#busy ??= new Set(this.table.entries().map(([id]) => id)));
    for (const [definition, list] of this.#cruising) {
      if (list.ids.length === 0) continue;
      const { shape, mask } = definition;
      for (const id of needsAll(definition) ? [...list.ids] : nearStatics(snapshot, list.ids, { shape, mask })) {
        list.delete(id);
        busy.add(id);
      }
    }
    const due: [string, Flight][] = [];
    for (const id of [...busy].sort()) {
      const flight = this.table.get(id);
      if (flight) due.push([id, flight]);
      else busy.delete(id);
    }
    return due;
  }
}
