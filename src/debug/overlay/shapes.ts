/** A snapshot as a list of things to draw, for any renderer. */
import { behaviorState } from '../../ai';
import { flag, object, optional, parseArgument, type Fields, type Parser } from '../../check';
import { fates, flying, positionOf, volleys } from '../../combat/ranged/volleys';
import type { Entity, Snapshot, Volume } from '../../world';
import { aSnapshot } from '../parsers';
import { Bounds } from './bounds';
import { along, figureOf, flatten, type Axes, type Figure, type Point } from './figures';
import { meshLines } from './mesh';
import { axesParser, defaultAxes } from './view';

/** From the back of the picture to the front. */
const LAYERS = [
  'triggers',
  'sensors',
  'bodies',
  'hurtboxes',
  'aggro',
  'hitboxes',
  'health',
  'names',
  'states',
] as const;

/** A part of the picture that can be turned off. */
export type DebugLayer = (typeof LAYERS)[number];

/** A layer is drawn unless it is `false` here. */
export type DebugLayers = Readonly<Partial<Record<DebugLayer, boolean>>>;

/** What a shape stands for, which decides its colour. `solid` is a static body. */
export type DebugRole =
  | 'solid'
  | 'body'
  | 'dead'
  | 'trigger'
  | 'sensor'
  | 'sensorLit'
  | 'hurtbox'
  | 'hitbox'
  | 'aggro'
  | 'health'
  | 'healthLow'
  | 'text';

/** Where something goes that keeps its size on the screen: beside a body that reaches `clearance` above and below `at`. */
interface Attached {
  readonly at: Point;
  readonly clearance: number;
}

/** The rest of what is drawn, beside the outlines of shapes. */
export type Annotation =
  | { readonly type: 'line' | 'arrow'; readonly from: Point; readonly to: Point }
  | ({ readonly type: 'bar'; readonly current: number; readonly max: number } & Attached)
  | ({ readonly type: 'label'; readonly text: string } & Attached);

/** One thing to draw. Plain JSON, in world units on the two chosen axes. */
export interface DebugShape {
  readonly layer: DebugLayer;
  readonly role: DebugRole;
  /** The id of the entity that it belongs to. */
  readonly entity: string;
  /** Of a sensor, a hurtbox or a hitbox. */
  readonly name?: string;
  /** Of a body. */
  readonly faction?: string;
  readonly figure: Figure | Annotation;
}

export interface DebugShapeOptions {
  /** Default: x and y in 2D; otherwise the ground, which is the first two axes that are not `up`. */
  readonly axes?: Axes;
  /** Default: all. */
  readonly layers?: DebugLayers;
}

/** At or below this share of its maximum, health is low. */
const LOW_HEALTH = 0.3;

export const layersParser: Parser<DebugLayers> = (value, reading) =>
  object(Object.fromEntries(LAYERS.map((layer) => [layer, optional(flag)])) as Fields<DebugLayers>)(value, reading);

/** Gathers the shapes of one snapshot, layer by layer. */
class Sketch {
  /** Only the layers that are wanted. */
  readonly layers: Partial<Record<DebugLayer, DebugShape[]>> = {};
  readonly #positions = new Map<string, Point>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly axes: Axes,
    wanted: DebugLayers,
  ) {
    const { layers } = this;
    for (const layer of LAYERS) if (wanted[layer] !== false) layers[layer] = [];
    const entities = snapshot.entities();
    for (const { id, position } of entities) this.#positions.set(id, flatten(position, axes));
    for (const entity of entities) this.#addEntity(entity);
    for (const sensor of layers.sensors ? snapshot.sensors() : []) {
      this.#addVolume(
        'sensors',
        snapshot.sensed(sensor.owner, sensor.name).length > 0 ? 'sensorLit' : 'sensor',
        sensor,
      );
    }
    for (const hurtbox of layers.hurtboxes ? snapshot.hurtboxes() : [])
      this.#addVolume('hurtboxes', 'hurtbox', hurtbox);
    for (const hitbox of layers.hitboxes ? snapshot.hitboxes() : []) this.#addHitbox(hitbox);
    if (layers.hitboxes) this.#addSwarms(layers.hitboxes);
  }

  /** A snapshot does not have the shape of a swarm's shots, so each is a dot that belongs to its shooter. */
  #addSwarms(shapes: DebugShape[]): void {
    const { snapshot } = this;
    for (const [key, volley] of snapshot.rows(volleys)) {
      for (const place of flying(volley, snapshot.row(fates, key))) {
        const center = flatten(positionOf(volley, place, snapshot.tick + 1, snapshot), this.axes);
        const [entity, name] = [volley.sources[place]!, volley.projectile];
        shapes.push({ layer: 'hitboxes', role: 'hitbox', entity, name, figure: { type: 'point', center } });
      }
    }
  }

  #add(layer: DebugLayer, role: DebugRole, entity: string, figure: DebugShape['figure']): void {
    this.layers[layer]?.push({ layer, role, entity, figure });
  }

  #addEntity(entity: Entity): void {
    const { id, faction, health, alive, trigger, target } = entity;
    const figure = figureOf(entity, this.snapshot.up, this.axes);
    for (const [from, to] of this.layers.bodies ? meshLines(this.snapshot, entity, this.axes) : []) {
      this.#add('bodies', !alive ? 'dead' : entity.body === 'static' ? 'solid' : 'body', id, {
        type: 'line',
        from,
        to,
      });
    }
    if (!figure) return;
    const layer = trigger ? 'triggers' : 'bodies';
    const role = trigger ? 'trigger' : !alive ? 'dead' : entity.body === 'static' ? 'solid' : 'body';
    this.layers[layer]?.push({ layer, role, entity: id, figure, ...(faction !== undefined && { faction }) });
    // A level has thousands of walls, and nothing to say about them.
    if (role === 'solid' && !health && !entity.behavior && target === null) return;

    const from = this.#positions.get(id)!;
    const { center: at, width, height } = new Bounds().add(figure);
    const clearance = height / 2;
    if (role === 'body' && width > 0) {
      const to = along(from, flatten(entity.facing, this.axes), Math.min(width, height) / 2);
      this.#add('bodies', 'text', id, { type: 'line', from, to });
    }
    const quarry = target !== null && this.#positions.get(target);
    if (quarry) this.#add('aggro', 'aggro', id, { type: 'arrow', from, to: quarry });
    if (health && alive) {
      const level = health.current <= health.max * LOW_HEALTH ? 'healthLow' : 'health';
      this.#add('health', level, id, { type: 'bar', at, clearance, current: health.current, max: health.max });
    }
    this.#add('names', role === 'trigger' || role === 'dead' ? role : 'text', id, {
      type: 'label',
      at,
      clearance,
      text: id,
    });
    const state = entity.behavior === undefined ? null : behaviorState(this.snapshot, id);
    if (state !== null) this.#add('states', 'text', id, { type: 'label', at, clearance, text: state });
  }

  #addVolume(layer: DebugLayer, role: DebugRole, volume: Volume, figure?: Annotation): void {
    const drawn = figure ?? figureOf(volume, this.snapshot.up, this.axes);
    if (drawn) this.layers[layer]!.push({ layer, role, entity: volume.owner, name: volume.name, figure: drawn });
  }

  /** The line ties a hitbox to its owner. The arrow goes the way the owner faces, as far as the hitbox is offset. */
  #addHitbox(hitbox: Volume): void {
    const { position, facing } = this.snapshot.get(hitbox.owner)!;
    const from = flatten(position, this.axes);
    const offset = this.snapshot.distance(position, hitbox.position);
    this.#addVolume('hitboxes', 'hitbox', hitbox);
    if (offset === 0) return;
    this.#addVolume('hitboxes', 'hitbox', hitbox, { type: 'line', from, to: flatten(hitbox.position, this.axes) });
    const to = along(from, flatten(facing, this.axes), offset);
    this.#addVolume('hitboxes', 'text', hitbox, { type: 'arrow', from, to });
  }
}

/**
 * What there is to see in a snapshot, as plain data from back to front: triggers, sensors, bodies, hurtboxes, aggro
 * lines, hitboxes, health, names and behaviour states. A 3D or 4D shape gives its silhouette on the two axes, and
 * a mesh gives a line for each edge at which it ends or folds.
 *
 * @example debugShapes(world.snapshot, { axes: [0, 2], layers: { names: false } })
 */
export function debugShapes(snapshot: Snapshot, options: DebugShapeOptions = {}): DebugShape[] {
  const { dimensions } = parseArgument('debugShapes', 'snapshot', aSnapshot, snapshot);
  const parser = object<DebugShapeOptions>({ axes: optional(axesParser), layers: optional(layersParser) });
  const { axes, layers = {} } = parseArgument('debugShapes', 'options', parser, options, dimensions);
  return ([] as DebugShape[]).concat(
    ...Object.values(new Sketch(snapshot, axes ?? defaultAxes(snapshot), layers).layers),
  );
}
