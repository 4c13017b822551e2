/**
 * A state laid out for hot loops: flat arrays by slot, lists of who needs each kind of work, and spatial indexes.
 *
 * It is only a cache. `follow` turns it into the scene of any state at the cost of what differs, which is how old
 * snapshots answer queries without keeping an index each, and why a restore is immediate.
 */
import { colliderOf, type Collider } from '../../geometry/collider';
import type { Pose } from '../../geometry/pose';
import type { Space } from '../../geometry/space';
import { readVec } from '../../geometry/vector';
import type { Sensor } from '../definitions/sensor';
import { Layers, type Mask } from '../layers';
import { compareText } from '../order';
import type { PhysicsEngine } from '../physics/physics';
import { hurtboxReach } from '../queries/hurtboxes';
import { isDead, NONE, type EntityRecord, type Traits } from '../record';
import type { State } from '../state';
import { PAGE_SLOTS } from '../store/column';
import { SharedArray } from '../store/shared-array';
import { BodyIndex } from './body-index';
import { grown, Mirror } from './mirror';
import { Paths } from './paths';
import { Roster } from './roster';

/** A sensor with its shapes and its mask looked up. */
export interface ReadySensor {
  readonly name: string;
  readonly definition: Sensor;
  readonly collider: Collider;
  readonly loseCollider: Collider | undefined;
  readonly mask: Mask;
  readonly everyTicks: number;
}

export class Scene {
  readonly dimensions: number;
  readonly position: Mirror;
  readonly velocity: Mirror;
  readonly facing: Mirror;
  readonly paths: Paths;
  readonly layers = new Layers();

  readonly slots = new Map<string, number>();

  /** These are by slot. */
  readonly records: (EntityRecord | undefined)[] = [];
  readonly ids: string[] = [];
  readonly colliders: Collider[] = [];
  readonly masks: Mask[] = [];
  /** The enabled ones, by name. */
  readonly sensors: (readonly ReadySensor[])[] = [];
  layer = new Int32Array(0);
  /** 1 for the living entities that are neither static nor triggers: those that triggers and sensors see. */
  visible = new Uint8Array(0);
  /** 1 for a body that this tick's velocity alone moves. */
  coasts = new Uint8Array(0);
  /** The radius of a sphere or a point, and −1 for other shapes. */
  radius = new Float64Array(0);
  extents = new Float64Array(0);
  /** Scratch space for a step, which leaves both all 0. */
  gone = new Uint8Array(0);
  marks = new Int32Array(0);

  /** Every entity is in exactly one of these three. */
  readonly statics: BodyIndex;
  readonly actors: BodyIndex;
  readonly triggers: BodyIndex;

  readonly everyone = new Roster();
  readonly movers = new Roster();
  readonly watching = new Roster();
  readonly playing = new Roster();
  readonly ordered = new Roster();
  readonly modified = new Roster();
  readonly armed = new Roster();
  readonly touching = new Roster();
  readonly inside = new Roster();
  readonly wary = new Roster();
  readonly behaving = new Roster();

  #seen = new SharedArray<EntityRecord>();
  #state: State | undefined;
  readonly #displaced: number[] = [];

  constructor(
    readonly space: Space,
    private readonly falls: boolean,
    private readonly physics?: PhysicsEngine,
  ) {
    this.dimensions = space.dimensions;
    this.position = new Mirror(space.dimensions);
    this.velocity = new Mirror(space.dimensions);
    this.facing = new Mirror(space.dimensions);
    this.paths = new Paths(this.position);
    this.statics = new BodyIndex(this.position, this.paths, this);
    this.actors = new BodyIndex(this.position, this.paths, this);
    this.triggers = new BodyIndex(this.position, this.paths, this);
  }

  /** Becomes the scene of a state that will not be written again. */
  follow(state: State): this {
    if (state === this.#state) return this;
    this.#state = state;
    if (state.head.slotCount > this.layer.length) this.#grow(state.head.slotCount);
    this.position.follow(state.position, (slot) => this.#displaced.push(slot));
    this.velocity.follow(state.velocity);
    this.facing.follow(state.facing);
    state.records.changesSince(this.#seen, (slot, record) => this.#update(slot, record));
    this.#seen = state.records;
    for (const slot of this.#displaced) {
      const record = this.records[slot];
      if (!record) continue;
      this.#indexOf(record.traits).place(slot, record.traits.body !== 'static');
      if (record.traits.body === 'static') this.#tellPhysics(slot, record);
    }
    this.#displaced.length = 0;
    return this;
  }

  /** Puts a pose where a body is, unturned. */
  poseOf(slot: number, pose: Pose): Pose {
    return pose.unturn().moveTo(this.position.values, slot * this.dimensions, this.dimensions);
  }

  /** Sorts slots by id, in place. */
  sort(slots: number[]): number[] {
    const { ids } = this;
    return slots.length < 2 ? slots : slots.sort((a, b) => compareText(ids[a]!, ids[b]!));
  }

  #grow(slotCount: number): void {
    const capacity = Math.ceil(Math.max(slotCount, this.layer.length * 1.5) / PAGE_SLOTS) * PAGE_SLOTS;
    for (const part of [this.position, this.velocity, this.facing, this.paths]) part.grow(capacity);
    this.layer = grown(this.layer, capacity);
    this.visible = grown(this.visible, capacity);
    this.coasts = grown(this.coasts, capacity);
    this.gone = grown(this.gone, capacity);
    this.marks = grown(this.marks, capacity);
    this.radius = grown(this.radius, capacity);
    this.extents = grown(this.extents, capacity * 2 * this.dimensions);
    const point = colliderOf(undefined, this.space);
    while (this.records.length < capacity) {
      this.records.push(undefined);
      this.ids.push('');
      this.colliders.push(point);
      this.masks.push(undefined);
      this.sensors.push(NONE);
    }
  }

  #indexOf({ trigger, body }: Traits): BodyIndex {
    return trigger ? this.triggers : body === 'static' ? this.statics : this.actors;
  }

  #update(slot: number, record: EntityRecord | undefined): void {
    let previous = this.records[slot];
    this.records[slot] = record;
    if (previous && previous.id !== record?.id) {
      this.#vacate(slot, previous);
      previous = undefined;
    }
    if (!record) return;

    const { traits } = record;
    if (!previous || traits !== previous.traits || isDead(record) !== isDead(previous))
      this.#describe(slot, record, previous);
    else if (record.play?.clip.hurtboxes !== previous.play?.clip.hurtboxes) this.#measure(slot, record);

    const isPlain = traits.timeScale === 1 && record.modifiers.length === 0 && traits.body !== 'external';
    this.coasts[slot] = isPlain && !(this.falls && traits.body === 'dynamic') ? 1 : 0;
    this.playing.toggle(slot, record.play !== undefined);
    this.ordered.toggle(slot, record.order !== undefined);
    this.modified.toggle(slot, record.modifiers.length > 0);
    this.armed.toggle(slot, record.hitboxes.length > 0);
    this.touching.toggle(slot, record.touching.length > 0);
    this.inside.toggle(slot, record.inside.length > 0);
  }

  #vacate(slot: number, previous: EntityRecord): void {
    const { everyone, movers, watching, playing, ordered, modified, armed, touching, inside, wary, behaving } = this;
    for (const roster of [
      everyone,
      movers,
      watching,
      playing,
      ordered,
      modified,
      armed,
      touching,
      inside,
      wary,
      behaving,
    ]) {
      roster.toggle(slot, false);
    }
    this.#indexOf(previous.traits).remove(slot);
    this.visible[slot] = 0;
    if (this.slots.get(previous.id) === slot) this.slots.delete(previous.id);
    this.physics?.setBody(slot, undefined);
  }

  /** Works out everything that follows from an entity's traits and from whether it lives. */
  #describe(slot: number, record: EntityRecord, previous: EntityRecord | undefined): void {
    const { traits } = record;
    const collider = colliderOf(traits.shape, this.space);
    const index = this.#indexOf(traits);
    if (previous && this.#indexOf(previous.traits) !== index) this.#indexOf(previous.traits).remove(slot);
    this.ids[slot] = record.id;
    // Within a round, an id can be both on its way out of one slot and new in another.
    if (this.#state!.slots.get(record.id) === slot) this.slots.set(record.id, slot);
    this.colliders[slot] = collider;
    this.radius[slot] = collider.isBall ? collider.radius : -1;
    this.layer[slot] = this.layers.numberOf(traits.layer);
    this.masks[slot] = this.layers.maskOf(traits.mask);
    this.visible[slot] = index === this.actors && !isDead(record) ? 1 : 0;
    if (traits.sensors !== previous?.traits.sensors) this.sensors[slot] = this.#ready(traits.sensors);
    this.everyone.toggle(slot, true);
    this.movers.toggle(slot, traits.body !== 'static');
    this.watching.toggle(slot, this.sensors[slot]!.length > 0 && !isDead(record));
    this.wary.toggle(slot, traits.threat !== undefined);
    this.behaving.toggle(slot, traits.behavior !== undefined);
    this.#measure(slot, record);
    this.#tellPhysics(slot, record);
  }

  #ready(sensors: Traits['sensors']): readonly ReadySensor[] {
    const names = Object.keys(sensors).filter((name) => sensors[name]!.enabled !== false);
    if (names.length === 0) return NONE;
    return names.sort(compareText).map((name) => {
      const definition = sensors[name]!;
      return {
        name,
        definition,
        collider: colliderOf(definition.shape, this.space),
        loseCollider: definition.loseShape && colliderOf(definition.loseShape, this.space),
        mask: this.layers.maskOf(definition.mask),
        everyTicks: definition.everyTicks ?? 1,
      };
    });
  }

  #measure(slot: number, record: EntityRecord): void {
    const { dimensions, extents } = this;
    const { min, max } = this.colliders[slot]!;
    const reach = hurtboxReach(record, this.space);
    for (let axis = 0; axis < dimensions; axis++) {
      extents[slot * 2 * dimensions + axis] = Math.min(min[axis]!, -reach);
      extents[(slot * 2 + 1) * dimensions + axis] = Math.max(max[axis]!, reach);
    }
    this.#indexOf(record.traits).place(slot, record.traits.body !== 'static');
  }

  #tellPhysics(slot: number, record: EntityRecord): void {
    const { shape, body, trigger, layer, mask } = record.traits;
    const dead = isDead(record);
    if (!shape || trigger || (dead && body === 'static')) return this.physics?.setBody(slot, undefined);
    const position = readVec(this.position.values, slot * this.dimensions, this.dimensions);
    this.physics?.setBody(slot, { id: record.id, body, shape, layer, mask, dead, position });
  }
}
