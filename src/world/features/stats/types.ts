import type { FeatureTypes } from '../../kernel';
import type { Stats } from '../../model';

export interface StatFields {
  readonly entity: string;
  /** Its name. */
  readonly stat: string;
  readonly value: number;
  readonly previous: number;
}

export interface StatTypes extends FeatureTypes {
  definition: {
    /** Named numbers that modifiers change and amounts read, such as `{ power: 10 }`. Any other stat starts from 0. */
    readonly stats?: Stats;
  };
  traits: {
    /** As they were defined. `snapshot.stat` gives the value of one, with its modifiers. */
    readonly stats?: Stats;
  };
  events: {
    stat: StatFields;
  };
}
