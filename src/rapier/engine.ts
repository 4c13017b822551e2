/**
 * Has Rapier move the solids. The world stays the owner of every position and velocity: before each step, each body
 * is put where the world has it and given the velocity that would take it where it wants to go. So gravity, orders,
 * teleports and restores need nothing of Rapier, whose only memory is that of its contacts.
 */
import { dot, HUGE, scratch } from '../geometry/arithmetic';
import { arcOf, type Turn } from '../geometry/rotation';
import { bodyCollider } from '../geometry/shapes/body';
import type { Space } from '../geometry/space';
import type { Motion } from '../world';
import type { PhysicsBody } from '../world';
import type { PhysicsEngine } from '../world';
import { describeParts } from './colliders';
import { FastBodies } from './fast-bodies';
import { toRotation, toVector } from './module';
import type * as Rapier from './module';
import { Nearby } from './nearby';
import { meet, touchOf, type Solid } from './solid';

/** What a few steps of 32-bit rounding can add to a coordinate, as a share of it. */
const ROUNDING = 5e-7;
/** In metres. Solids that end this close together touch, since Rapier leaves no contact exact. */
const SKIN = 0.002;

const IDENTITY = ['id', 'body', 'shape'] as const;
const AXES = ['x', 'y', 'z'] as const;

/** The checked options of `rapierPhysics`. */
export interface Settings {
  readonly lengthUnit?: number;
  readonly world?: Rapier.World;
  readonly events?: Rapier.EventQueue;
  readonly hooks?: Rapier.Hooks;
  onBody?(id: string, body: Rapier.RigidBody): void;
}

export class RapierEngine implements PhysicsEngine {
  readonly restoresExactly = false;
  readonly supports = ['rotation', 'hull', 'mesh'] as const;
  readonly #world: Rapier.World;
  /** Rapier calls hooks only in a step that has an event queue. */
  readonly #events: Rapier.EventQueue;
  readonly #bySlot = new Map<number, Solid>();
  readonly #byCollider = new Map<number, Solid>();
  readonly #movers = new Set<Solid>();
  /** By slot. Changes wait for a step, because when they arrive depends on who has queried a snapshot. */
  readonly #changes = new Map<number, PhysicsBody | undefined>();
  readonly #nearby: Nearby;
  readonly #fastBodies: FastBodies;

  constructor(
    private readonly rapier: Rapier.RapierModule,
    private readonly space: Space,
    private readonly settings: Settings,
  ) {
    this.#world = settings.world ?? new rapier.World({ x: 0, y: 0, z: 0 });
    this.#events = settings.events ?? new rapier.EventQueue(true);
    if (settings.lengthUnit) this.#world.lengthUnit = settings.lengthUnit;
    this.#nearby = new Nearby(space.dimensions, this.#bySlot);
    this.#fastBodies = new FastBodies({
      rapier,
      world: this.#world,
      isPrivate: !settings.world,
      hooks: settings.world && settings.hooks,
      nearby: this.#nearby,
      byCollider: this.#byCollider,
      dimensions: space.dimensions,
    });
    if (settings.world) return;
    // Velocities are set afresh for each step. Substeps would repeat the impulse that stops them, and shake a crowd.
    this.#world.numSolverIterations = 1;
    this.#world.numInternalPgsIterations = 16;
  }

  setBody(slot: number, definition: PhysicsBody | undefined): void {
    this.#changes.set(slot, definition);
  }

  step(motion: Motion): void {
    const changes = [...this.#changes].sort(([a], [b]) => a - b);
    this.#changes.clear();
    for (const [slot, definition] of changes) this.#change(slot, definition);
    const world = this.#world;
    const isPrivate = !this.settings.world;
    // Nothing in a private world knows the time. A long step makes contacts stiff and puts the speed limit far off.
    const dt = isPrivate ? 1 : motion.dt;
    const skin = SKIN * world.lengthUnit;
    let stride = skin;
    for (const solid of this.#movers) this.#noteWish(solid, motion);
    for (const solid of this.#movers) {
      const distance = Math.sqrt(dot(solid.travel, solid.travel, this.space.dimensions));
      // Contacts that are foreseen stop a body at a surface, where others would let it sink in. Foreseeing them by
      // velocity misses those within a queue whose head is about to stop, so it is kept for when distance will not do.
      const isFast = distance > solid.shape.thickness;
      const isByVelocity = isFast || !isPrivate;
      solid.body.setSoftCcdPrediction(isByVelocity ? distance : 0);
      // Rapier 0.19 foresees nothing on the first tick of a dash.
      const needsCcd = isFast && solid.definition.body === 'dynamic' && this.#fastBodies.plan(solid, motion);
      solid.body.enableCcd(needsCcd);
      this.#launch(solid, motion, dt);
      if (!isByVelocity) stride = Math.max(stride, distance);
    }
    const turning = [...(motion.turns ?? [])].filter(([slot]) => this.#bySlot.has(slot));
    for (const [slot, turn] of turning) stride = Math.max(stride, this.#spin(this.#bySlot.get(slot)!, turn, dt));
    if (isPrivate) world.integrationParameters.normalizedPredictionDistance = (2 * stride) / world.lengthUnit;
    world.timestep = dt;
    world.step(this.#events, this.#hooks);
    for (const [slot, { to }] of turning) this.#spin(this.#bySlot.get(slot)!, { from: to, to }, dt);
    for (const solid of this.#movers) {
      if (solid.definition.body !== 'dynamic') continue;
      this.#land(solid, motion);
      if (!isPrivate && this.#fastBodies.review(solid, motion)) this.#place(solid, motion.end);
    }
    for (const solid of this.#movers) {
      for (const [other, wasPushed] of this.#neighbours(solid)) {
        const contact = touchOf(solid, other, motion, wasPushed, skin);
        if (contact) motion.touch(solid.slot, other.slot, contact);
      }
    }
  }

  dispose(): void {
    if (!this.settings.events) this.#events.free();
    if (this.settings.world) for (const solid of this.#bySlot.values()) this.#remove(solid);
    else this.#world.free();
  }

  /** A hook has no limit on the number of layers, and leaves Rapier's 16 collision groups to the game. */
  readonly #hooks: Rapier.Hooks = {
    filterContactPair: (...pair) => {
      const a = this.#byCollider.get(pair[0]);
      const b = this.#byCollider.get(pair[1]);
      if (a && b && !meet(a.definition, b.definition)) return null;
      const { hooks } = this.settings;
      return hooks && !(a && b) ? hooks.filterContactPair(...pair) : this.rapier.SolverFlags.COMPUTE_IMPULSE;
    },
    filterIntersectionPair: (...pair) => this.settings.hooks?.filterIntersectionPair(...pair) ?? true,
  };

  #change(slot: number, definition: PhysicsBody | undefined): void {
    const solid = this.#bySlot.get(slot);
    // The rigid body outlasts a death or a new mask, and with it whatever the game has attached.
    if (solid && definition && IDENTITY.every((field) => solid.definition[field] === definition[field])) {
      if (solid.definition.rotation !== definition.rotation) this.#turn(solid, definition);
      solid.definition = definition;
      this.#nearby.update(solid);
      solid.body.setTranslation(toVector(definition.position, 0, this.space.dimensions), true);
      return;
    }
    if (solid) this.#remove(solid);
    if (definition) this.#add(slot, definition);
  }

  #turn(solid: Solid, { shape, rotation, mesh }: PhysicsBody): void {
    solid.shape = bodyCollider(shape, rotation, mesh, this.space);
    solid.body.setRotation(toRotation(rotation, this.space.dimensions), true);
  }

  /** Puts a body at the start of a turn, with the spin that completes it in a step. Returns how far its tip goes. */
  #spin({ body, shape }: Solid, turn: Turn, dt: number): number {
    const { dimensions } = this.space;
    const { axis, angle } = arcOf(turn);
    const spin = axis.map((part) => (part * angle) / dt);
    body.setRotation(toRotation(turn.from, dimensions), true);
    body.setAngvel(dimensions === 2 ? spin[2]! : toVector(spin, 0, 3), true);
    return shape.reach === HUGE ? 0 : angle * shape.reach;
  }

  #add(slot: number, definition: PhysicsBody): void {
    const { RigidBodyDesc, ActiveHooks, ActiveCollisionTypes: types } = this.rapier;
    const kind = definition.body;
    const { x, y, z } = toVector(definition.position, 0, this.space.dimensions);
    const description =
      RigidBodyDesc[kind === 'static' ? 'fixed' : kind === 'dynamic' ? kind : 'kinematicVelocityBased']();
    const body = this.#world.createRigidBody(
      description.setTranslation(x, y, z).setGravityScale(0).setCanSleep(false).lockRotations(),
    );
    const shape = bodyCollider(definition.shape, undefined, definition.mesh, this.space);
    const colliders = describeParts(this.rapier, shape).map((part) =>
      this.#world.createCollider(
        part
          .setFriction(0)
          .setMass(1 / shape.parts.length)
          .setActiveHooks(ActiveHooks.FILTER_CONTACT_PAIRS)
          .setActiveCollisionTypes(types.DEFAULT | types.KINEMATIC_FIXED | types.KINEMATIC_KINEMATIC),
        body,
      ),
    );
    const solid = { slot, definition, shape, body, colliders, travel: scratch(), struck: new Set<Solid>() };
    if (definition.rotation !== undefined) this.#turn(solid, definition);
    this.#nearby.update(solid);
    this.#bySlot.set(slot, solid);
    for (const { handle } of colliders) this.#byCollider.set(handle, solid);
    if (kind !== 'static') this.#movers.add(solid);
    this.settings.onBody?.(definition.id, body);
  }

  #remove(solid: Solid): void {
    this.#bySlot.delete(solid.slot);
    for (const { handle } of solid.colliders) this.#byCollider.delete(handle);
    this.#movers.delete(solid);
    this.#nearby.remove(solid);
    this.#world.removeRigidBody(solid.body);
  }

  #noteWish(solid: Solid, { start, end }: Motion): void {
    const { dimensions } = this.space;
    for (let i = 0, at = solid.slot * dimensions; i < dimensions; i++, at++) solid.travel[i] = end[at]! - start[at]!;
    if (solid.struck.size > 0) solid.struck.clear();
    this.#nearby.update(solid);
  }

  #place({ slot, body }: Solid, positions: readonly number[]): void {
    const { dimensions } = this.space;
    body.setTranslation(toVector(positions, slot * dimensions, dimensions), true);
  }

  #launch(solid: Solid, { start, end }: Motion, dt: number): void {
    const { dimensions } = this.space;
    // Rapier looks along a body's path only if it finds the body moved, so it goes to its start by way of its end.
    this.#place(solid, end);
    this.#place(solid, start);
    const at = solid.slot * dimensions;
    const [from, to] = [toVector(start, at, dimensions), toVector(end, at, dimensions)];
    solid.body.setLinvel({ x: (to.x - from.x) / dt, y: (to.y - from.y) / dt, z: (to.z - from.z) / dt }, true);
  }

  /** Where Rapier differs from the wish by rounding alone, the wish stands, so that free movement keeps 64 bits. */
  #land({ slot, body }: Solid, { start, end }: Motion): void {
    const { dimensions } = this.space;
    const position = body.translation();
    for (let i = 0, at = slot * dimensions; i < dimensions; i++, at++) {
      const reached = position[AXES[i]!]! + 0;
      if (Math.abs(reached - end[at]!) > ROUNDING * Math.max(Math.abs(start[at]!), Math.abs(end[at]!)))
        end[at] = reached;
    }
  }

  /** The solids near a mover, each pair once, and whether the two were pushed apart. */
  #neighbours(solid: Solid): Map<Solid, boolean> {
    const world = this.#world;
    const found = new Map<Solid, boolean>();
    const isReportedBy = (other: Solid): boolean => this.#movers.has(other) && other.slot <= solid.slot;
    for (const other of solid.struck) if (!isReportedBy(other)) found.set(other, true);
    for (const own of solid.colliders) {
      const near: Rapier.Collider[] = [];
      world.contactPairsWith(own, (collider) => near.push(collider));
      for (const collider of near) {
        const other = this.#byCollider.get(collider.handle);
        if (!other || isReportedBy(other)) continue;
        if (!meet(solid.definition, other.definition)) continue;
        let impulse = 0;
        world.contactPair(own, collider, (manifold) => {
          for (let i = manifold.numContacts() - 1; i >= 0; i--) impulse += manifold.contactImpulse(i);
        });
        found.set(other, found.get(other) || impulse > 0);
      }
    }
    return found;
  }
}
