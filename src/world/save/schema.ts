/** The fields of a save, each checked on its own. `rebuild` checks how they fit together. */
import { dictionary, finite, list, mustBe, names, object, refine, type Parser } from '../../check';
import { vector } from '../../geometry/vector';
import { entityFields } from '../features/entity';
import { computedVector, count, TickContext } from '../kernel';
import { bodyProblem, clip, type Clip } from '../model';
import { entityForms, worldForms, type SavedEntity, type SavedSpace, type StateDocument } from './document';

/** The names of the code and the clips that a world was made with. */
export type Needs = Readonly<Record<'clips' | 'rules' | 'stages' | 'behaviors', readonly string[]>>;

/** In a save, a play refers to its clip by its place in `playing`. */
export interface Save extends Omit<StateDocument, 'phase'> {
  readonly needs: Needs;
  readonly playing: readonly Clip[];
}

const unitVector = refine(vector, (parts) => {
  if (Math.abs(parts.reduce((sum, part) => sum + part * part, -1)) > 1e-6) throw mustBe(parts, 'of length 1');
});

const { id: _id, ...definitionFields } = entityFields;

const entity = refine(
  object<SavedEntity>({
    ...definitionFields,
    position: computedVector,
    velocity: computedVector,
    facing: unitVector,
    ...Object.fromEntries(entityForms.map(([field, { parser }]) => [field, parser])),
  }),
  (saved) => {
    const problem = bodyProblem(saved);
    if (problem) throw problem;
  },
);

export const needs = object<Needs>({ clips: names, rules: names, stages: names, behaviors: names });

/** The parsers given check what only the world that is loading can know. */
export function saveSchema(context: TickContext, world: Parser<SavedSpace>, metNeeds: Parser<Needs>): Parser<Save> {
  return object<Save>({
    world,
    needs: metNeeds,
    tick: count,
    seed: finite,
    lastId: count,
    playing: list(clip),
    entities: dictionary(entity),
    ...Object.fromEntries(worldForms.map(([field, form]) => [field, form.parser(context)])),
  });
}
