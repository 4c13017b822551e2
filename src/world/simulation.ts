/** The steps of a tick, as plain calls that return events. The caller runs the rules between them. */
import { parseArgument, type Parser } from '../check';
import { applyCommands } from './commands/apply';
import { commandFor } from './commands/fit';
import { addEntity, generateId } from './commands/lifecycle';
import { expireModifiers } from './commands/modifiers';
import { reviewTargets } from './commands/threat';
import { takeDueCommands } from './commands/timers';
import type { Command } from './commands/types';
import type { Clip } from './definitions/clip';
import type { EntityDefinition } from './definitions/entity';
import { Draft, Issued } from './draft';
import { adopt, batchOf, type Batch } from './events/seal';
import type { EventKind } from './events/types';
import { compareText } from './order';
import type { Physics, PhysicsEngine } from './physics/physics';
import { Scenes } from './scene/scenes';
import { Snapshot } from './snapshot';
import type { Stages } from './stages';
import { Phase, State, type Constants, type Relations } from './state';
import { animate } from './step/animate';
import { move } from './step/move';
import { sense, sensorStays } from './step/sense';
import { findTriggers, triggerStays } from './step/triggers';

/** A world's options, checked. */
export interface Setup extends Constants {
  readonly seed: number;
  readonly relations: Relations;
  readonly clips: readonly Clip[];
  readonly entities: readonly EntityDefinition[];
  readonly stages: Stages;
  readonly behaviors: readonly string[];
  readonly physics: Physics;
}

export class Simulation {
  readonly draft: Draft;
  readonly behaviors: readonly string[];
  readonly #physics: PhysicsEngine;
  readonly #command: Parser<Command>;

  constructor({ space, tickRate, gravity, ...setup }: Setup) {
    const constants = { space, tickRate, gravity };
    const state = new State(constants);
    state.head.seed = setup.seed;
    state.head.relations = setup.relations;
    this.behaviors = setup.behaviors;
    this.#physics = setup.physics(space);
    const clips = new Map(setup.clips.map((clip) => [clip.name, clip]));
    this.draft = new Draft(state, new Scenes(constants, this.#physics), clips, setup.stages);
    this.#command = commandFor(this.draft, setup.behaviors);
    this.#populate(setup.entities);
  }

  #populate(definitions: readonly EntityDefinition[]): void {
    const given = new Set(definitions.map(({ id }) => id));
    const entities = definitions.map((definition) => ({
      id: definition.id ?? generateId(this.draft, (id) => given.has(id)),
      isStatic: Number(definition.body === 'static'),
      definition,
    }));
    // By id, so that the order of the list shows nowhere. Movers first, so that they share as few pages as can be.
    entities.sort((a, b) => a.isStatic - b.isStatic || compareText(a.id, b.id));
    for (const { id, definition } of entities) addEntity(this.draft, id, definition);
  }

  /** Checks one command for this world. `where` begins the message if it is bad. */
  check(where: string, command: unknown): Command {
    return parseArgument(where, 'command', this.#command, command, this.draft.state.constants.space.dimensions);
  }

  /** Step 1: begins the next tick with the commands that are due, then the dispatched ones. */
  begin(dispatched: readonly Issued[]): void {
    const { draft } = this;
    const { state } = draft;
    state.head.tick++;
    state.head.phase = Phase.commands;
    expireModifiers(draft);
    applyCommands(draft, [...takeDueCommands(state).map((command) => new Issued(command)), ...dispatched]);
  }

  /** Step 2: advances clips and bodies, and finds what triggers and sensors hold. */
  advance(): { snapshot: Snapshot; batches: Batch[] } {
    const { draft } = this;
    draft.state.head.phase = Phase.moved;
    const rootMotion = animate(draft);
    const scene = draft.scene();
    const before = draft.scenes.latest!;
    const contacts = move(draft, scene, this.#physics, rootMotion);
    const moves = draft.takeRawEvents();
    findTriggers(draft, scene);
    const crossings = draft.takeRawEvents();
    sense(draft, scene);
    const sightings = draft.takeRawEvents();

    const snapshot = draft.snapshot();
    const after = Snapshot.stateOf(snapshot);
    const { scenes } = draft;
    const batch = (kinds: EventKind[], build: Parameters<typeof batchOf>[2]): Batch => batchOf(kinds, snapshot, build);
    const batches = [
      batch(['animationEvent', 'moveEnd'], () => moves),
      batch(['collision', 'collisionEnd'], () => contacts.events(after).map(adopt)),
      batch(['triggerEnter', 'triggerExit'], () => crossings),
      batch(['triggerStay'], () => triggerStays(scenes.of(after), before, after)),
      batch(['sensorDetect', 'sensorLose'], () => sightings),
      batch(['sensorStay'], () => sensorStays(scenes.of(after), before, after)),
    ];
    return { snapshot, batches };
  }

  /** Step 5: returns the entities whose targets are in doubt. */
  think(): readonly string[] {
    this.draft.state.head.phase = Phase.thought;
    return Object.freeze(reviewTargets(this.draft.state));
  }

  /** Step 6: the snapshot that a restore can return to. */
  finish(): Snapshot {
    const { draft } = this;
    draft.state.head.phase = Phase.done;
    draft.endTick();
    return draft.capture();
  }

  /** Carries on from a state that is at the end of a tick. */
  restore(state: State): Snapshot {
    this.draft.state = state.fork();
    this.draft.scenes.present.paths.moved.fill(0);
    return this.draft.capture();
  }

  /** Adds or replaces a clip. Plays in progress keep their version, and the new snapshot has the very same state. */
  register(clip: Clip): Snapshot {
    this.draft.clips = new Map(this.draft.clips).set(clip.name, clip);
    return this.draft.capture(this.draft.scenes.latest);
  }

  dispose(): void {
    this.#physics.dispose();
  }
}
