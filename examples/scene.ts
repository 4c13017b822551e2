import type {
  Commands,
  Dimensions,
  HitReactionOptions,
  ProjectileDefinition,
  Snapshot,
  World,
  WorldOptions,
} from 'rx-combat';

/** The keyboard on one tick, by `KeyboardEvent.code`. */
export interface Keys {
  readonly held: ReadonlySet<string>;
  /** Those that went down since the last tick. */
  readonly pressed: ReadonlySet<string>;
}

/** An example, in the form that the tests, the command line and the playground all run. */
export interface Scene<D extends Dimensions = Dimensions, Data = unknown> {
  readonly title: string;
  /** One sentence. */
  readonly summary: string;
  /** What `createWorld` needs. */
  readonly options: WorldOptions<D, Data>;
  /** What it gives to `hitReactions`, from which the playground works out each move's advantage. */
  readonly reactions?: HitReactionOptions;
  /** Its projectiles that have `swarm: true`, for the playground to draw. */
  readonly swarms?: readonly Pick<ProjectileDefinition, 'name' | 'shape'>[];
  /** For one that is scaled down, so that tests can go through it tick by tick: what the playground shows instead. */
  readonly full?: Scene<D, Data>;
  /** How long the script runs. */
  readonly ticks: number;
  /** A recorded player: the commands for the tick after this snapshot. It keeps no state. */
  script(snapshot: Snapshot<D, Data>): Commands<D, Data>;
  /** A sentence that says how things stand, for a scene whose point the picture alone does not show. */
  status?(snapshot: Snapshot<D, Data>): string;
  /** For a scene that a person can play. */
  readonly keyboard?: {
    /** What the keys do, such as `{ 'W A S D': 'move' }`. */
    readonly legend: Readonly<Record<string, string>>;
    /** The commands for the tick after this snapshot. It keeps no state. */
    play(snapshot: Snapshot<D, Data>, keys: Keys): Commands<D, Data>;
  };
}

/** Plays a scene's script in `world`, from where it is up to tick `until`. */
export function playScript<D extends Dimensions, Data>(
  scene: Scene<D, Data>,
  world: World<D, Data>,
  until = scene.ticks,
): void {
  while (world.tick < until) {
    world.dispatch(scene.script(world.snapshot));
    world.step();
  }
}
