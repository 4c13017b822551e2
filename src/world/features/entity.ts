/** An entity, as all the features together define and show it. */
import type { Fields, Parser } from '../../check';
import type { Dimensions } from '../../geometry/vector';
import type { FeatureTypes } from '../kernel';
import type { BodyDefinition, BodyTraits, BodyView } from '../model';
import { schema, type AllTypes } from '.';

type Part<Name extends keyof FeatureTypes, D extends Dimensions, Data> = AllTypes<D, Data>[Name];

/** An entity as a game writes it, for `createWorld({ entities })` and `cmd.spawn`. Plain JSON. */
export interface EntityDefinition<D extends Dimensions = Dimensions, Data = unknown>
  extends BodyDefinition<D>, Part<'definition', D, Data> {}

/** An entity as one snapshot has it. See {@link EntityDefinition} for the fields that come from there. */
export interface Entity<D extends Dimensions = Dimensions, Data = unknown>
  extends BodyView<D>, BodyTraits<D>, Part<'traits', D, Data>, Part<'view', D, Data> {}

type Traits = BodyTraits & AllTypes['traits'];

/** The traits that have no default. */
type Removable = { [Field in keyof Traits]-?: undefined extends Traits[Field] ? Field : never }[keyof Traits];

/** What `cmd.set` can change. Each field given replaces the whole of the old one, and `null` removes it. */
export type EntityChanges<D extends Dimensions = Dimensions, Data = unknown> = Omit<
  EntityDefinition<D, Data>,
  'id' | 'position' | 'velocity' | 'facing' | Removable
> & { readonly [Field in Removable]?: EntityDefinition<D>[Field] | null };

export const entityFields = schema.entity.fields as Fields<EntityDefinition>;
export const entityDefinition = schema.entity.definition as Parser<EntityDefinition>;
