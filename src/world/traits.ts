import type { EntityDefinition } from './definitions/entity';
import type { Entity } from './queries/entity';

/** The fields of a definition that entities of one kind have in common. `tags` are only the entity's own. */
export type Traits = Pick<
  Entity,
  | 'shape'
  | 'body'
  | 'trigger'
  | 'layer'
  | 'mask'
  | 'tags'
  | 'faction'
  | 'speed'
  | 'timeScale'
  | 'gravityScale'
  | 'sensors'
  | 'hearing'
  | 'hurtboxes'
  | 'threat'
  | 'behavior'
>;

export const NO_TAGS: readonly string[] = Object.freeze([]);
const NO_SENSORS = Object.freeze({});

function traitsOf(definition: EntityDefinition): Traits {
  const { shape, sensors = NO_SENSORS } = definition;
  return {
    shape,
    body: definition.body ?? (shape?.type === 'plane' ? 'static' : 'dynamic'),
    trigger: definition.trigger ?? false,
    layer: definition.layer ?? 'default',
    mask: definition.mask,
    tags: definition.tags ?? NO_TAGS,
    faction: definition.faction,
    speed: definition.speed,
    timeScale: definition.timeScale ?? 1,
    gravityScale: definition.gravityScale ?? 1,
    sensors,
    hearing: definition.hearing ?? Object.keys(sensors).length > 0,
    hurtboxes: definition.hurtboxes,
    threat: definition.threat,
    behavior: definition.behavior,
  };
}

/** Whether two JSON values are equal, down to the order of their fields. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  const others = Object.keys(b);
  let count = 0;
  for (const key in a) {
    if (key !== others[count++] || !isSame(a[key as keyof object], b[key as keyof object])) return false;
  }
  return count === others.length;
}

function areAlike(a: Traits, b: Traits): boolean {
  for (const field in a) if (!isSame(a[field as keyof Traits], b[field as keyof Traits])) return false;
  return true;
}

const KINDS_KEPT = 16;

/** Gives entities of one kind the same traits, which then take no memory each and stay in the processor's cache. */
export class Kinds {
  /** Newest first. */
  readonly #recent: Traits[] = [];

  traitsOf(definition: EntityDefinition): Traits {
    const traits = traitsOf(definition);
    for (const known of this.#recent) if (areAlike(known, traits)) return known;
    if (this.#recent.unshift(traits) > KINDS_KEPT) this.#recent.pop();
    return traits;
  }
}
