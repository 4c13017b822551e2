/** A world without its streams: the live state, and the configuration that the features need. */
import { parse, underPath } from '../check';
import { schema } from './features';
import { behaviorNames } from './features/behaviors';
import { registeredClips } from './features/clips';
import type { Commands } from './features/cmd';
import type { EntityDefinition } from './features/entity';
import { setUpSides } from './features/factions';
import { connectPhysics } from './features/movement';
import { addEntity, checkingFields, departed, generateId, Issued, stages, State, TickContext } from './kernel';
import type { Constants } from './kernel';
import type { Clip } from './model';
import type { Physics, PhysicsEngine } from './physics/physics';
import { hashState } from './save/state-hash';
import { Snapshot } from './snapshot/snapshot';
import type { Stages } from './snapshot/stages';
import { compareText } from './store';
import { applyRound } from './tick';

/** A world's options, checked. */
export interface Setup extends Pick<Constants, 'space' | 'tickRate' | 'gravity' | 'meshes'> {
  readonly seed: number;
  readonly alliances: readonly (readonly string[])[];
  readonly friendlyFire: boolean;
  readonly clips: readonly Clip[];
  readonly entities: readonly EntityDefinition[];
  readonly stages: Stages;
  readonly behaviors: readonly string[];
  readonly physics: Physics;
  readonly warn: TickContext['warn'];
}

export class Simulation {
  readonly context: TickContext<Snapshot>;
  readonly #physics: PhysicsEngine;

  constructor(private readonly setup: Setup) {
    const { space, tickRate, gravity, meshes } = setup;
    this.#physics = setup.physics(space);
    const supports = this.#physics.isBuiltIn ? undefined : (this.#physics.supports ?? []);
    const state = new State({ space, tickRate, gravity, meshes, supports, ...schema.parts });
    const context: TickContext<Snapshot> = new TickContext(
      state,
      schema.createMechanics(),
      (fork) => new Snapshot(fork, source, registeredClips.get(context), departed.get(context)),
      setup.warn,
    );
    const source = { caches: context.caches, hash: hashState };
    this.context = context;
    state.head.seed = setup.seed;
    setUpSides(state, setup.alliances, setup.friendlyFire);
    this.configure(setup);
    connectPhysics(context, this.#physics);
    this.#populate(setup.entities);
  }

  /** Sets what a running world can change. */
  configure(setup: Pick<Setup, 'clips' | 'stages' | 'behaviors'>): void {
    const { context } = this;
    registeredClips.set(context, new Map(setup.clips.map((clip) => [clip.name, clip])));
    stages.set(context, setup.stages);
    behaviorNames.set(context, setup.behaviors);
  }

  #populate(definitions: readonly EntityDefinition[]): void {
    const given = new Set(definitions.map(({ id }) => id));
    const entities = definitions.map((definition, place) => ({
      place,
      id: definition.id ?? generateId(this.context, (id) => given.has(id)),
      isStatic: Number(definition.body === 'static'),
      definition,
    }));
    // By id, so that the order of the list shows nowhere. Movers first, so that they share as few pages as can be.
    entities.sort((a, b) => a.isStatic - b.isStatic || compareText(a.id, b.id));
    for (const { id, place, definition } of entities) {
      const check = (): void => this.context.raise(checkingFields, this.context, definition as never);
      parse('createWorld', () => underPath(['entities', place], check), definition);
      addEntity(this.context, id, definition);
    }
  }

  get restoresExactly(): boolean {
    return this.#physics.restoresExactly ?? true;
  }

  /** Carries on from a state that is at the end of a tick. */
  restore(state: State): Snapshot {
    this.context.restart(state);
    return this.context.capture();
  }

  /** What a state becomes through some rounds of commands. They run in a world of their own, where nobody listens. */
  amend(state: State, rounds: readonly ((snapshot: Snapshot) => Commands)[]): State {
    const clips = [...registeredClips.get(this.context).values()];
    const physics: Physics = () => ({ setBody() {}, step() {}, dispose() {} });
    const { context } = new Simulation({ ...this.setup, clips, entities: [], physics, warn() {} });
    context.restart(state);
    for (const commandsFor of rounds) {
      const issued = [commandsFor(context.capture())].flat().map((one) => new Issued(context.check('restore', one)));
      applyRound(context, issued);
    }
    return context.state;
  }

  /** Adds or replaces a clip. Plays in progress keep their version, and the new snapshot has the very same state. */
  register(clip: Clip): Snapshot {
    const { context } = this;
    registeredClips.set(context, new Map(registeredClips.get(context)).set(clip.name, clip));
    return context.capture(context.caches.latest);
  }

  dispose(): void {
    this.#physics.dispose();
  }
}
