import type { Rotation } from '../../../geometry/rotation';
import type { Dimensions, Vec } from '../../../geometry/vector';
import type { CommandIn, FeatureTypes } from '../../kernel';

export interface MoveOptions {
  /** In units a second. Default: the entity's `speed`. */
  readonly speed?: number;
  /** It has arrived when the centres are this close. Default: 0 for a point, and touching for an entity. */
  readonly within?: number;
  /** Whether it turns to face the way it goes. Default: true. */
  readonly face?: boolean;
}

export interface LockOnOptions {
  /** How fast it turns, in degrees a second. Default: at once. */
  readonly turnRate?: number;
}

export interface SyncOptions<D extends Dimensions = Dimensions> {
  /** Only reported: an external body never moves by itself. */
  readonly velocity?: Vec<D>;
  readonly facing?: Vec<D>;
  /** It turns to this on the way, the shorter way. */
  readonly rotation?: Rotation<D>;
}

/** An id has a signature of its own, or its `length` would pass for a vector's and fit no world. */
export interface MoveTo {
  (id: string, to: string, options?: MoveOptions): Made<'moveTo', never>;
  <D extends Dimensions>(id: string, to: Vec<D> | string, options?: MoveOptions): Made<'moveTo', D>;
}

export interface MovementTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  definition: {
    /** How fast `cmd.moveTo` moves it, in units a second. */
    readonly speed?: number;
    /** Where it returns to. Default: where it spawns. */
    readonly home?: Vec<D>;
    /** Multiplies the world's gravity for this dynamic body. Default: 1. */
    readonly gravityScale?: number;
    /** Whether it stops when it dies, as by `cmd.halt`, so that only its fall goes on. Default: it keeps its velocity. */
    readonly haltOnDeath?: boolean;
    /** Two dynamic bodies share a push in inverse ratio to their weights. Default: 1. */
    readonly weight?: number;
    /** With false no other dynamic body moves it, and two such stop each other. Default: true. */
    readonly pushable?: boolean;
    /** It holds up a dynamic body that comes down on it from above, and blocks nothing else: no body, sight or shot. */
    readonly oneWay?: boolean;
  };
  traits: {
    readonly speed: number | undefined;
    readonly gravityScale: number;
    readonly haltOnDeath?: boolean;
    readonly weight?: number;
    readonly pushable?: boolean;
    readonly oneWay?: boolean;
  };
  view: {
    readonly home: Vec<D>;
    /** Where a `cmd.moveTo` is taking it: a point or an id. */
    readonly destination: Vec<D> | string | undefined;
    /** The entity that `cmd.lockOn` keeps it facing. */
    readonly lockedOn?: string;
  };
  commands: {
    lockOn: { readonly id: string; readonly target: string | null } & LockOnOptions;
    setVelocity: { readonly id: string; readonly velocity: Vec<D> };
    teleport: { readonly id: string; readonly position: Vec<D> };
    moveTo: { readonly id: string; readonly to: Vec<D> | string } & MoveOptions;
    halt: { readonly id: string };
    face: { readonly id: string; readonly direction: Vec<D> };
    sync: { readonly id: string; readonly position: Vec<D> } & SyncOptions<D>;
  };
  cmd: {
    /** In units a second. It lasts, even against a wall, and ends any `moveTo`. */
    setVelocity: <D extends Dimensions>(id: string, velocity: Vec<D>) => Made<'setVelocity', D>;

    /** Moves an entity at once, touching nothing on the way. */
    teleport: <D extends Dimensions>(id: string, position: Vec<D>) => Made<'teleport', D>;
    /**
     * A standing order to head straight for a point, or for an entity wherever it goes. `moveEnd$` reports its end.
     * Under gravity it steers, and measures its distance, across the fall only.
     */
    moveTo: MoveTo;

    /** Ends any `moveTo` and stands still. A fall goes on. */
    halt: (id: string) => Made<'halt'>;

    /**
     * Turns an entity, with its sensors, hitboxes and hurtboxes. The direction may have any length but 0.
     * A character takes only the level part, and keeps its facing if there is none.
     */
    face: <D extends Dimensions>(id: string, direction: Vec<D>) => Made<'face', D>;

    /**
     * A standing order to face an entity wherever either goes. It has the last word over `moveTo` and `face`.
     * `null` ends it, and `lockEnd$` reports each end.
     */
    lockOn: (id: string, target: string | null, options?: LockOnOptions) => Made<'lockOn'>;

    /** Says where an `'external'` body has got to. It is swept there in the next move. */
    sync: <D extends Dimensions>(id: string, position: Vec<D>, options?: SyncOptions<NoInfer<D>>) => Made<'sync', D>;
  };
  events: {
    /** A `cmd.lockOn` is over. `'lost'` means that its target has died or despawned. */
    lockEnd: {
      readonly entity: string;
      readonly target: string;
      readonly reason: 'released' | 'replaced' | 'lost' | 'despawned' | 'died';
    };
    /**
     * How far knockback, any other `push` and root motion would have moved an `'external'` body on this tick, for the
     * game's own engine to apply. It comes only on its own stream, and not on `events$`.
     */
    externalMove: { readonly entity: string; readonly by: Vec<D> };
    /** A `cmd.moveTo` is over. `'lost'` means that the entity it followed has despawned. */
    moveEnd: { readonly entity: string; readonly reason: 'arrived' | 'lost' | 'interrupted' | 'despawned' | 'died' };
  };
}

export type Made<Type extends keyof MovementTypes['commands'], D extends Dimensions = Dimensions> = CommandIn<
  MovementTypes<D>['commands'],
  Type
>;
