/**
 * A state laid out for hot loops: flat arrays by slot, lists of who needs each kind of work, and spatial indexes.
 *
 * It is only a cache. `follow` turns it into the scene of any state at the cost of what differs, which is how old
 * snapshots answer queries without keeping an index each, and why a restore is immediate.
 */
import { doubles, grown } from '../../geometry/buffers';
import type { Pose } from '../../geometry/pose';
import { BOX, colliderOf, type Collider } from '../../geometry/shapes';
import type { Space } from '../../geometry/space';
import { readVec } from '../../geometry/vector';
import { Layers, type Mask } from '../layers';
import { compareText } from '../order';
import type { PhysicsEngine } from '../physics/physics';
import { hurtboxReach } from '../queries/hurtboxes';
import { isDead, type EntityRecord } from '../record';
import { State, type Constants } from '../state';
import { PAGE_SLOTS } from '../store/column';
import { NONE } from '../store/lists';
import { same } from '../store/same';
import { THREAT_ROW } from '../threat-table';
import type { Traits } from '../traits';
import { BodyIndex } from './body-index';
import { Links } from './links';
import { Mirror } from './mirror';
import { Orders } from './orders';
import { Paths } from './paths';
import { armedUntil, restsUntil } from './rest';
import { Roster } from './roster';
import { SensorKits, type ReadySensor } from './sensor-kits';

export type ListName = 'sighted' | 'touched' | 'entered' | 'threats';

export class Scene {
  readonly space: Space;
  readonly dimensions: number;
  readonly position: Mirror;
  readonly velocity: Mirror;
  readonly facing: Mirror;
  readonly paths: Paths;
  readonly layers = new Layers();

  /** These are by slot. */
  readonly records: (EntityRecord | undefined)[] = [];
  readonly ids: string[] = [];
  readonly colliders: Collider[] = [];
  readonly masks: Mask[] = [];
  /** The enabled ones, by name. */
  readonly sensors: (readonly ReadySensor[])[] = [];
  /** Each record's `birth`, and 0 for an empty slot. */
  births = doubles(0);
  layer = new Int32Array(0);
  /** 1 for the living entities that are neither static nor triggers: those that triggers and sensors see. */
  visible = new Uint8Array(0);
  /** 1 for a body that this tick's velocity alone moves. */
  coasts = new Uint8Array(0);
  /** The radius of a sphere or a point, and −1 for other shapes. */
  radius = doubles(0);
  extents = doubles(0);
  /** 1 for a living sphere or box with no hurtboxes, which `radius` and `extents` describe in full. */
  simple = new Uint8Array(0);
  /** For one who plays a clip, a tick before which nothing can happen in it. */
  restsUntil = doubles(0);
  /** For one who has hitboxes, a tick before which none of them ends. */
  armedUntil = doubles(0);
  /** Each record's `turn`. */
  turns = new Int32Array(0);
  /** 1 for an owner whose first sighting has `positions`. */
  keepsPositions = new Uint8Array(0);
  /** Scratch space for a step, which leaves it all 0. */
  marks = new Int32Array(0);

  /** Every entity is in exactly one of these three. */
  readonly statics: BodyIndex;
  readonly actors: BodyIndex;
  readonly triggers: BodyIndex;

  readonly everyone = new Roster();
  readonly movers = new Roster();
  readonly watching = new Roster();
  readonly playing = new Roster();
  readonly modified = new Roster();
  readonly armed = new Roster();
  readonly touching = new Roster();
  readonly inside = new Roster();
  readonly wary = new Roster();
  readonly behaving = new Roster();

  readonly orders = new Orders(this);
  /** Whom each entity senses, touches, is inside and has in its threat table. */
  readonly sighted = new Links(16);
  readonly touched = new Links(8);
  readonly entered = new Links(4);
  readonly threats = new Links(16);

  /** The rosters that follow records, and not lists. */
  readonly #rosters = [
    this.everyone,
    this.movers,
    this.watching,
    this.playing,
    this.modified,
    this.wary,
    this.behaving,
  ];
  readonly #links = [this.sighted, this.touched, this.entered, this.threats];
  readonly #sensorKits: SensorKits;
  #state: State;
  readonly #displaced: number[] = [];

  constructor(
    constants: Constants,
    private readonly physics?: PhysicsEngine,
  ) {
    const { space } = constants;
    this.#state = new State(constants);
    this.space = space;
    this.dimensions = space.dimensions;
    this.position = new Mirror(space.dimensions);
    this.velocity = new Mirror(space.dimensions);
    this.facing = new Mirror(space.dimensions);
    this.#sensorKits = new SensorKits(space, this.layers);
    this.paths = new Paths(this.position);
    this.statics = new BodyIndex(this.position, this.paths, this);
    this.actors = new BodyIndex(this.position, this.paths, this);
    this.triggers = new BodyIndex(this.position, this.paths, this);
  }

  /** Becomes the scene of a state that will not be written again. */
  follow(state: State): this {
    const before = this.#state;
    if (state === before) return this;
    this.#state = state;
    if (state.head.slotCount > this.layer.length) this.#grow(state.head.slotCount);
    this.position.follow(state.position, (slot) => this.#displaced.push(slot));
    this.velocity.follow(state.velocity);
    this.facing.follow(state.facing);
    state.records.changesSince(before.records, (slot, record) => this.#update(slot, record));
    this.#followLists(state, before);
    for (const slot of this.#displaced) {
      const record = this.records[slot];
      if (!record) continue;
      this.#indexOf(record.traits).place(slot, record.traits.body !== 'static');
      if (record.traits.body === 'static') this.#tellPhysics(slot, record);
    }
    this.#displaced.length = 0;
    return this;
  }

  slotOf(id: string): number | undefined {
    return this.#state.slotOf(id);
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
    for (const part of [this.position, this.velocity, this.facing, this.paths, ...this.#links]) part.grow(capacity);
    this.layer = grown(this.layer, capacity);
    this.births = grown(this.births, capacity);
    this.visible = grown(this.visible, capacity);
    this.simple = grown(this.simple, capacity);
    this.coasts = grown(this.coasts, capacity);
    this.restsUntil = grown(this.restsUntil, capacity);
    this.armedUntil = grown(this.armedUntil, capacity);
    this.turns = grown(this.turns, capacity);
    this.keepsPositions = grown(this.keepsPositions, capacity);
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
    if (record === previous) return;
    this.records[slot] = record;
    if (previous && previous.birth !== record?.birth) {
      this.#vacate(slot, previous);
      previous = undefined;
    }
    if (!record) return;

    const { traits } = record;
    if (
      !previous ||
      traits !== previous.traits ||
      (!same(record.health, previous.health) && isDead(record) !== isDead(previous))
    )
      this.#describe(slot, record, previous);
    else if (!same(record.play, previous.play) && record.play?.clip.hurtboxes !== previous.play?.clip.hurtboxes)
      this.#measure(slot, record);

    this.#track(slot, record, previous);
  }

  /** Keeps the lists of who needs which work. It reads only the parts of the record that have changed. */
  #track(slot: number, record: EntityRecord, previous: EntityRecord | undefined): void {
    const { traits, modifiers, play } = record;
    const hasNewPace = traits !== previous?.traits || modifiers !== previous.modifiers;
    if (hasNewPace) {
      const isPlain = traits.timeScale === 1 && modifiers.length === 0 && traits.body !== 'external';
      this.coasts[slot] = isPlain && !(this.#state.constants.gravity && traits.body === 'dynamic') ? 1 : 0;
      this.modified.toggle(slot, modifiers.length > 0);
      this.turns[slot] = record.turn;
    }
    if (hasNewPace || !same(record.order, previous?.order)) this.orders.set(slot, record);
    if (!same(play, previous?.play)) {
      this.playing.toggle(slot, play !== undefined);
      if (play) this.restsUntil[slot] = restsUntil(play, this.#state.constants.tickRate);
      if (this.armed.has(slot)) this.armedUntil[slot] = armedUntil(record, this.#state.hitboxes.get(slot));
    }
  }

  /** These follow the lists alone, whoever holds the slot. */
  #followLists(state: State, before: State): void {
    state.sightings.changesSince(before.sightings, (slot, sightings = NONE) => {
      const first = sightings[0];
      this.sighted.set(slot, sightings.length > 1 ? sightings.flatMap(({ slots }) => slots) : (first?.slots ?? NONE));
      this.keepsPositions[slot] = first?.positions ? 1 : 0;
    });
    state.threats.changesSince(before.threats, (slot, rows = NONE) => this.threats.set(slot, rows, THREAT_ROW));
    state.hitboxes.changesSince(before.hitboxes, (slot, hitboxes) => {
      this.armed.toggle(slot, hitboxes !== undefined);
      if (hitboxes) this.armedUntil[slot] = armedUntil(state.at(slot), hitboxes);
    });
    state.touching.changesSince(before.touching, (slot, touching = NONE) => {
      this.touching.toggle(slot, touching.length > 0);
      this.touched.set(slot, touching);
    });
    state.inside.changesSince(before.inside, (slot, inside = NONE) => {
      this.inside.toggle(slot, inside.length > 0);
      this.entered.set(slot, inside);
    });
  }

  #vacate(slot: number, previous: EntityRecord): void {
    for (const roster of this.#rosters) roster.toggle(slot, false);
    this.orders.set(slot, undefined);
    this.ids[slot] = '';
    this.#indexOf(previous.traits).remove(slot);
    this.visible[slot] = 0;
    this.births[slot] = 0;
    this.physics?.setBody(slot, undefined);
  }

  /** Works out everything that follows from an entity's traits and from whether it lives. */
  #describe(slot: number, record: EntityRecord, previous: EntityRecord | undefined): void {
    const { traits } = record;
    const collider = colliderOf(traits.shape, this.space);
    const index = this.#indexOf(traits);
    if (previous && this.#indexOf(previous.traits) !== index) this.#indexOf(previous.traits).remove(slot);
    this.ids[slot] = record.id;
    this.births[slot] = record.birth;
    this.colliders[slot] = collider;
    this.radius[slot] = collider.isBall ? collider.radius : -1;
    this.layer[slot] = this.layers.numberOf(traits.layer);
    this.masks[slot] = this.layers.maskOf(traits.mask);
    this.visible[slot] = index === this.actors && !isDead(record) ? 1 : 0;
    if (traits.sensors !== previous?.traits.sensors) this.sensors[slot] = this.#sensorKits.ready(traits.sensors);
    this.everyone.toggle(slot, true);
    this.movers.toggle(slot, traits.body !== 'static');
    this.watching.toggle(slot, this.sensors[slot]!.length > 0 && !isDead(record));
    this.wary.toggle(slot, traits.threat !== undefined);
    this.behaving.toggle(slot, traits.behavior !== undefined);
    this.#measure(slot, record);
    this.#tellPhysics(slot, record);
  }

  #measure(slot: number, record: EntityRecord): void {
    const { dimensions, extents } = this;
    const { min, max, form, isBall } = this.colliders[slot]!;
    const reach = hurtboxReach(record, this.space);
    this.simple[slot] = (isBall || form === BOX) && reach === 0 && !isDead(record) ? 1 : 0;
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
