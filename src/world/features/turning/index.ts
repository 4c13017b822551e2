/** A kinematic or external body takes a new `rotation` over its next move. Any other takes it at once. */
import { nullable, optional } from '../../../check';
import { rotation, type Rotation } from '../../../geometry/rotation';
import { CachePart, changed, PerEntity, savedAsIs } from '../../kernel';
import type { Feature, FeatureTypes, State, TickContext } from '../../kernel';
import type { BodyTraits } from '../../model';

/** The rotation that a body will have after the next move. `null` is none. */
export const turnTargets = new PerEntity<Rotation | null>();

const turners = new CachePart((cache) => cache.entitiesWith(turnTargets));

const isDriven = ({ body }: BodyTraits): boolean => body === 'kinematic' || body === 'external';

function setRotation(state: State, slot: number, rotation: Rotation | undefined): void {
  state.change(slot, { traits: { ...state.at(slot).traits, rotation } });
}

function putOff(
  { state }: TickContext,
  slot: number,
  changes: { rotation?: Rotation | null },
  before: BodyTraits,
): void {
  if (changes.rotation === undefined) return;
  const { traits } = state.at(slot);
  const isGradual = isDriven(traits) && isDriven(before);
  turnTargets.set(state, slot, isGradual ? changes.rotation : undefined);
  if (isGradual) setRotation(state, slot, before.rotation);
}

/** Gives the bodies their new rotations, and leaves in the trails what each had. It comes just before the move. */
function turn(context: TickContext): void {
  const { state } = context;
  const cache = context.cache();
  const { turns } = cache.trails;
  if (turns.size > 0) turns.clear();
  for (const slot of turners.of(cache).slots) {
    const { traits } = state.at(slot);
    const [from, to] = [traits.rotation, turnTargets.get(state, slot) ?? undefined];
    turnTargets.set(state, slot, undefined);
    if (String(from) === String(to)) continue;
    if (isDriven(traits)) turns.set(slot, { from, to });
    setRotation(state, slot, to);
  }
}

const state = { turnTo: turnTargets };

export const turning = {
  state,
  saved: { turnTo: savedAsIs(turnTargets, optional(nullable(rotation))) },
  caches: [turners],
  systems: { turn },
  listens: [changed.on(putOff)],
} satisfies Feature<FeatureTypes, typeof state>;
