/** Meshes are configuration. A save and the hash hold only the digest of each one that a body has. */
import { mustBe, optional, Problem, show, text } from '../../../check';
import { preparedMeshes } from '../../../geometry/shapes/mesh';
import { changed, checkingFields, onEntity, PerEntity, spawned } from '../../kernel';
import type { Feature, FeatureTypes, State, TickContext } from '../../kernel';
import { meshOf, shapeProblem, type BodyDefinition } from '../../model';

const digests = new PerEntity<string>();

function digestOf({ constants, records }: State, slot: number): string | undefined {
  const mesh = meshOf(records.get(slot)!.traits, constants);
  return mesh && preparedMeshes.get(mesh)!.digest;
}

function noteDigest({ state }: TickContext, slot: number): void {
  digests.set(state, slot, digestOf(state, slot));
}

function read(state: State, slot: number, digest: string | undefined): void {
  const { traits } = state.at(slot);
  const problem = shapeProblem(traits, state.constants);
  if (problem) throw new Problem(`cannot be used, because the ${problem.path[0]} ${problem.complaint}`);
  if (digest === digestOf(state, slot)) return digests.set(state, slot, digest);
  if (traits.shape?.type !== 'mesh') throw mustBe(digest, 'absent for a body that has no mesh');
  const complaint = `is ${show(digest)}, but this world's mesh ${show(traits.shape.name)} has other triangles.`;
  throw new Problem(`${complaint} Give createWorld the mesh that the save was made with.`);
}

const state = { meshDigest: digests };

export const meshes = {
  state,
  saved: { meshDigest: onEntity({ parser: optional(text), write: (state, slot) => digests.get(state, slot), read }) },
  listens: [
    spawned.on(noteDigest),
    changed.on(noteDigest),
    checkingFields.on(({ state }, fields: BodyDefinition) => {
      const problem = shapeProblem(fields, state.constants);
      if (problem) throw problem;
    }),
  ],
} satisfies Feature<FeatureTypes, typeof state>;
