/** Makes a state from a save whose fields are well formed, and refuses one that no world could have been in. */
import { underPath } from '../../check';
import { schema } from '../features';
import { expect, sortedEntries, State, type Constants } from '../kernel';
import type { Clip } from '../model';
import { entityForms, worldForms, type SavedEntity } from './document';
import type { Save } from './schema';

const fieldOf = (saved: object, field: string): unknown => (saved as Record<string, unknown>)[field];

/** Gives a play its clip in place of the clip's number. */
function withClip(saved: SavedEntity, clips: readonly Clip[]): SavedEntity {
  const play = fieldOf(saved, 'play') as { readonly clip: number } | undefined;
  if (!play) return saved;
  expect(clips[play.clip], play.clip, 'a place in playing', 'play', 'clip');
  return Object.assign({}, saved, { play: { ...play, clip: clips[play.clip] } });
}

/**
 * @param clips - What stands for each of `save.playing`.
 * @param state - It may hold other entities already, to which the save's can refer.
 */
export function rebuild(save: Save, constants: Constants, clips: readonly Clip[], state = new State(constants)): State {
  Object.assign(state.head, { tick: save.tick, seed: save.seed, lastId: save.lastId });
  const isStatic = ([, { body }]: [string, SavedEntity]): number => Number(body === 'static');
  // Movers first, as in a new world, so that they share as few pages as can be.
  const inOrder = sortedEntries(save.entities).sort((a, b) => isStatic(a) - isStatic(b));
  const traitsOf = schema.entity.createKinds();
  const entities = inOrder.map(([id, saved]) => {
    expect(id, id, 'keyed by ids that are not empty', 'entities');
    const traits = traitsOf(saved);
    const mayMove = traits.body !== 'static' || saved.velocity.every((part) => part === 0);
    expect(mayMove, saved.velocity, 'zero for a static body', 'entities', id, 'velocity');
    const slot = state.add(id, traits);
    for (const column of ['position', 'velocity', 'facing'] as const) state[column].set(slot, saved[column]);
    return { id, slot, saved: underPath(['entities', id], () => withClip(saved, clips)) };
  });
  for (const [field, form] of entityForms) {
    for (const { id, slot, saved } of entities)
      underPath(['entities', id, field], () => form.read(state, slot, fieldOf(saved, field)));
  }
  for (const [field, form] of worldForms) underPath([field], () => form.read(state, fieldOf(save, field)));
  return state;
}
