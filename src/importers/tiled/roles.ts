/** Reads what an object, a tile or a layer is meant to be, from the options, its custom properties or its class. */
import { getOwn } from '../../check';
import type { Properties } from './model';
import type { TiledMapping, TiledOptions, TiledRole } from './options';

/** `'passable'` is what `solid: false` says: anything but a solid. */
export type Role = TiledRole | 'passable';

export interface Verdict {
  readonly role?: Role;
  readonly fields?: Omit<TiledMapping, 'role'>;
}

export interface Described {
  readonly class: string;
  readonly properties: Properties;
}

const SOLID_PROPERTY = /^(solid|collides|collidable|collision)$/i;
const TRIGGER_PROPERTY = /^(trigger|sensor)$/i;

function roleNamed(word: string): Role | undefined {
  if (/^(solid|wall|collision|collider|obstacle)s?$/i.test(word)) return 'solid';
  if (/^(trigger|sensor|zone)s?$/i.test(word)) return 'trigger';
  return /^spawn([ _-]?point)?s?$/i.test(word) ? 'spawn' : undefined;
}

function roleIn(properties: Properties): Role | undefined {
  // Old versions of Tiled had only text properties.
  const says = (pattern: RegExp, answer: RegExp): boolean =>
    Object.entries(properties).some(
      ([key, value]) => pattern.test(key) && typeof value !== 'object' && answer.test(String(value)),
    );
  if (says(TRIGGER_PROPERTY, /^(true|1)$/i)) return 'trigger';
  if (says(SOLID_PROPERTY, /^(true|1)$/i)) return 'solid';
  return says(SOLID_PROPERTY, /^(false|0)$/i) ? 'passable' : undefined;
}

function mapped(mappings: TiledOptions['classes'] = {}, key: string): Verdict {
  const mapping = getOwn(mappings, key);
  if (typeof mapping !== 'object') return { role: mapping };
  const { role = mapping.oneWay ? 'solid' : undefined, ...fields } = mapping;
  return { role, fields };
}

/** `inner` where it has an opinion, and otherwise `outer`. */
export function over(inner: Verdict, outer: Verdict): Verdict {
  const fields = inner.fields && outer.fields ? { ...outer.fields, ...inner.fields } : (inner.fields ?? outer.fields);
  return { role: inner.role ?? outer.role, fields };
}

export function verdictOn(thing: Described, options: TiledOptions): Verdict {
  return over(mapped(options.classes, thing.class), { role: roleIn(thing.properties) ?? roleNamed(thing.class) });
}

export function verdictOnLayer(name: string, layer: Described, options: TiledOptions): Verdict {
  return over(mapped(options.layers, name), over(verdictOn(layer, options), { role: roleNamed(name) }));
}
