import { nullable, object, optional, parseArgument, positive, text } from '../../parsers';
import { cmd, ifPossible, type LockOnOptions } from '../../world';
import type { Given } from '../context';
import { defineNode, reader, type Node } from '../node';

export function lockOn(target: Given<string | null | undefined>, options: LockOnOptions = {}): Node {
  const read = reader('b.lockOn', 'target', optional(nullable(text)), target);
  const settings = parseArgument(
    'b.lockOn',
    'options',
    object<LockOnOptions>({ turnRate: optional(positive) }),
    options,
  );
  return defineNode(() => (turn, saved) => {
    const progress = turn.resume('lockOn', saved);
    const wanted = read(turn);
    if (progress && wanted === progress.target) return turn.entity.lockedOn === wanted ? progress : 'failed';
    if (!wanted || wanted === turn.id || !turn.snapshot.get(wanted)?.alive) {
      turn.stop(progress);
      return 'failed';
    }
    turn.commands.push(ifPossible(cmd.lockOn(turn.id, wanted, settings)));
    return { node: 'lockOn', target: wanted, since: turn.tick };
  });
}
