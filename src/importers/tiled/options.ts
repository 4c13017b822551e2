import { callable, dictionary, name, object, oneOf, optional, positive, text, type Parser } from '../../check';
import type { EntityDefinition } from '../../world';
import { entityFields } from '../../world/features/entity';
import type { FileContents } from '../input/text';

/** What something in a map becomes: a static solid, a static trigger, a point with no shape, or nothing. */
export type TiledRole = 'solid' | 'trigger' | 'spawn' | 'ignore';

/** A role, and fields for each entity that gets it. Give a spawn point a `shape` and it is a dynamic body instead. */
export interface TiledMapping extends Omit<EntityDefinition<2>, 'id' | 'position' | 'data'> {
  /** Default: `'solid'` with `oneWay`, and otherwise whatever the map says. */
  readonly role?: TiledRole;
}

/** How {@link fromTiled} turns a map into entities. */
export interface TiledOptions {
  /**
   * Supplies an external tileset or template: its text, bytes or parsed JSON. It is called at most once for each file
   * that the map uses. The path is relative to the map's folder, unless `path` is given.
   */
  readonly read?: (path: string) => FileContents | object | undefined;
  /** The map's own path or URL. Paths for `read` are resolved against it. */
  readonly path?: string;
  /** What objects, tiles and layers become, by class. This outranks their custom properties. */
  readonly classes?: Readonly<Record<string, TiledRole | TiledMapping>>;
  /** What the contents of layers and groups become, by name, unless they say otherwise themselves. */
  readonly layers?: Readonly<Record<string, TiledRole | TiledMapping>>;
  /** World units to a pixel. Default: 1. */
  readonly scale?: number;
  /** How far inside an oval its polygon may lie, in pixels. Default: 0.25. */
  readonly tolerance?: number;
  /** The thickness of a polyline, in pixels. Default: 1. */
  readonly wallThickness?: number;
  /** Starts every id, so that several maps can share a world. Default: `'tiled:'`. */
  readonly idPrefix?: string;
}

const role = oneOf('solid', 'trigger', 'spawn', 'ignore');
const { id, position, data, ...fields } = entityFields;
const mapping = object({ role: optional(role), ...fields }) as Parser<TiledMapping>;
const mappings = optional(dictionary((value, reading) => (typeof value === 'object' ? mapping : role)(value, reading)));

export const tiledOptions: Parser<TiledOptions> = object<TiledOptions>({
  read: optional(callable()),
  path: optional(name),
  classes: mappings,
  layers: mappings,
  scale: optional(positive),
  tolerance: optional(positive),
  wallThickness: optional(positive),
  idPrefix: optional(text),
});
