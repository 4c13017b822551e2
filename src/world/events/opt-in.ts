/** The events that opt-in rules emit. The world knows only their names and types, and offers a stream for each. */

export interface BehaviorFields {
  readonly entity: string;
  /** The branch that now runs, or `null`. */
  readonly state: string | null;
  readonly previous: string | null;
}

export interface EffectFields {
  readonly entity: string;
}

export interface AbilityFields {
  readonly entity: string;
}

export interface ComboFields {
  readonly entity: string;
}
