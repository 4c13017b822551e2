import type { CommandIn, FeatureTypes } from '../../kernel';

/** Gives an entity a threat table, and so a target. */
export interface ThreatOptions {
  /** With this, a rival further away than it must pass 130% of the target's threat rather than 110%. */
  readonly meleeRange?: number;
}

export interface TargetOptions {
  /** Seconds for which the target holds, whatever the table says. Default: 0. */
  readonly duration?: number;
  /** For `aggro$`. Default: `'set'`. */
  readonly reason?: string;
}

/** One row of a threat table. */
export interface Threat {
  readonly entity: string;
  readonly threat: number;
  /** False for an enemy that has only been sensed. */
  readonly attacked: boolean;
}

export interface AggroFields {
  readonly entity: string;
  readonly target: string | null;
  readonly previous: string | null;
  /** `'acquired'`, `'overtaken'`, `'lost'`, `'died'`, `'despawned'`, or what `cmd.setTarget` was given. */
  readonly reason: string;
}

export interface ThreatTypes extends FeatureTypes {
  definition: { readonly threat?: ThreatOptions };
  traits: { readonly threat: ThreatOptions | undefined };
  view: {
    /** Whom its threat table has it fight. */
    readonly target: string | null;
  };
  commands: {
    addThreat: { readonly id: string; readonly source: string; readonly amount: number; readonly passive?: boolean };
    clearThreat: { readonly id: string; readonly source?: string; readonly passive?: boolean };
    setTarget: { readonly id: string; readonly target: string | null } & TargetOptions;
  };
  cmd: {
    /**
     * Adds to the threat of `source` in the table of `id`. A negative amount lowers it, to no less than 0.
     *
     * @param options.passive - It does not count as an attack. Default: false.
     */
    addThreat: (
      id: string,
      source: string,
      amount: number,
      options?: { readonly passive?: boolean },
    ) => Made<'addThreat'>;

    /**
     * Removes `source`, or everybody, from the table of `id`.
     *
     * @param options.passive - Removes only those who have not attacked. Default: false.
     */
    clearThreat: (id: string, source?: string, options?: { readonly passive?: boolean }) => Made<'clearThreat'>;

    /** Sets the target of an entity that has a threat table, adding it to the table if need be. */
    setTarget: (id: string, target: string | null, options?: TargetOptions) => Made<'setTarget'>;
  };
  events: { aggro: AggroFields };
}

export type Made<Type extends keyof ThreatTypes['commands']> = CommandIn<ThreatTypes['commands'], Type>;
