import type { CommandIn, FeatureTypes } from '../../kernel';
import type { Amount } from '../../model';

/** A resource that is spent and comes back, such as mana. Its amounts follow its own entity's stats. */
export interface PoolDefinition {
  readonly max: Amount;
  /** What comes back each second. Below 0 it drains, as rage does. Default: 0. */
  readonly perSecond?: Amount;
  /** Seconds that the refill waits after the pool last fell, or that a drain waits after it last rose. Default: 0. */
  readonly delay?: number;
  /** What it holds at first. Default: `max`. */
  readonly start?: number;
}

/** A pool as one snapshot has it. */
export interface Pool {
  readonly current: number;
  readonly max: number;
}

export interface PoolFields extends Pool {
  readonly entity: string;
  /** Its name. */
  readonly pool: string;
  /** What it has just become. */
  readonly type: 'empty' | 'full';
}

export interface PoolTypes extends FeatureTypes {
  definition: {
    /** By name, such as `{ mana: { max: 100, perSecond: 5 } }`. */
    readonly pools?: Readonly<Record<string, PoolDefinition>>;
  };
  traits: {
    /** As they were defined. `snapshot.pool` gives what one holds. */
    readonly pools?: Readonly<Record<string, PoolDefinition>>;
  };
  commands: {
    changePool: { readonly id: string; readonly pool: string; readonly by: number };
  };
  cmd: {
    /** Adds to one of an entity's pools, or with a negative number takes from it. It stays from 0 to its `max`. */
    changePool: (id: string, pool: string, by: number) => CommandIn<PoolTypes['commands'], 'changePool'>;
  };
  events: {
    pool: PoolFields;
  };
}
