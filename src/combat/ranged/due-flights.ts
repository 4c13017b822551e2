/**
 * Which projectiles need a look. Most fly straight through open space, and those are passed over in bulk, which makes
 * 5,000 of them several times cheaper. It only saves work: a look at one that was passed over would change nothing.
 */
import type { TableStore } from '../../streams';
import { wallWatch, type Snapshot, type WallWatch } from '../../world';
import type { Flight } from './flights-table';
import type { ProjectileDefinition } from './projectile';

export class DueFlights {
  /** Those whose rows may hold something to act on. */
  #busy: Set<string> | undefined;
  /** The rest, by definition. Some may have gone. */
  readonly #cruising = new Map<ProjectileDefinition, WallWatch>();

  constructor(private readonly table: TableStore<Flight>) {}

  /** Has a projectile looked at next time. */
  wake(id: string): void {
    this.#busy?.add(id);
  }

  /** Lets a projectile be passed over while nothing is in its way. */
  rest(id: string, definition: ProjectileDefinition): void {
    this.#busy?.delete(id);
    const { shape, mask } = definition;
    if (!this.#cruising.has(definition)) this.#cruising.set(definition, wallWatch({ shape, mask }));
    this.#cruising.get(definition)!.add(id);
  }

  /** The flights to look at, by id. They include all those whose definitions pass `needsAll`. */
  list(snapshot: Snapshot, needsAll: (definition: ProjectileDefinition) => boolean): [id: string, flight: Flight][] {
    const busy = (this.#busy ??= new Set(this.table.entries().map(([id]) => id)));
    for (const [definition, watch] of this.#cruising)
      for (const id of needsAll(definition) ? watch.takeAll() : watch.takeNear(snapshot)) busy.add(id);
    const due: [string, Flight][] = [];
    for (const id of [...busy].sort()) {
      const flight = this.table.get(id);
      if (flight) due.push([id, flight]);
      else busy.delete(id);
    }
    return due;
  }
}
