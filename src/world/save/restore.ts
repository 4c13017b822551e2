import { show } from '../../check';
import type { Simulation } from '../simulation';
import { Snapshot } from '../snapshot';
import { Phase, type State } from '../state';

/** The state behind what a caller passed to `restore`, provided that this world can carry on from it. */
export function stateToRestore(source: unknown, simulation: Simulation): State {
  if (!(source instanceof Snapshot)) {
    throw new TypeError(`restore: the argument is ${show(source)} but must be a value of snapshot$.`);
  }
  const state = Snapshot.stateOf(source);
  if (state.head.phase !== Phase.done) {
    throw new RangeError(`restore: the snapshot is from the middle of tick ${source.tick}. Use a value of snapshot$.`);
  }
  if (JSON.stringify(state.constants) !== JSON.stringify(simulation.draft.state.constants)) {
    throw new RangeError('restore: the snapshot is from a world with other dimensions, tickRate, gravity or up.');
  }
  return state;
}
