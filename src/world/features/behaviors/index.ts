/** Which behaviour an entity follows. The behaviours themselves are rules, outside the world. */
import { name, optional, unknownName } from '../../../check';
import { CachePart, checkingFields, Local, traitsOf } from '../../kernel';
import type { EntityRecord, Feature, FeatureTypes } from '../../kernel';

export interface BehaviorTypes extends FeatureTypes {
  definition: {
    /** The name of one of the world's `behaviors`. */
    readonly behavior?: string;
  };
  traits: { readonly behavior: string | undefined };
}

export const behaviorOf = (record: EntityRecord): string | undefined =>
  traitsOf<BehaviorTypes['traits']>(record).behavior;

/** The names of the world's behaviours. */
export const behaviorNames = new Local<readonly string[]>('world', () => []);

export const behaving = new CachePart((cache) => cache.entitiesThat((record) => behaviorOf(record) !== undefined));

export const behaviors = {
  fields: { behavior: optional(name) },
  traits: { behavior: ({ behavior }) => behavior },
  caches: [behaving],
  listens: [
    checkingFields.on((context, { behavior }: BehaviorTypes['definition']) => {
      const known = behaviorNames.get(context);
      if (behavior && !known.includes(behavior)) throw unknownName(behavior, 'behaviors', known).within('behavior');
    }),
  ],
} satisfies Feature<BehaviorTypes>;
