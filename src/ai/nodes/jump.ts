import { vec } from '../../geometry';
import { flag, object, optional, positive } from '../../parsers';
import { cmd, type JumpOptions } from '../../world';
import type { Given } from '../context';
import { defineNode, reader, type Node } from '../node';

export function jump(options: Given<JumpOptions>): Node {
  const read = reader(
    'b.jump',
    'options',
    object<JumpOptions>({ height: positive, inAir: optional(flag), canCut: optional(flag) }),
    options,
  );
  return defineNode(() => (turn, saved) => {
    const progress = turn.resume('jump', saved);
    const { id, snapshot, self } = turn;
    const isGrounded = snapshot.ground(id) !== undefined;
    if (progress) {
      if (!self.character) return 'failed';
      // One who is frozen by a hitstop is still on the ground, with its jump yet to begin.
      return isGrounded && vec.dot(self.velocity, snapshot.gravity!) >= 0 ? 'succeeded' : progress;
    }
    const given = read(turn);
    if (self.character && !isGrounded && !given.inAir) return 'failed';
    // For one that cannot jump at all, `rejected$` says why.
    turn.commands.push(cmd.jump(id, given));
    return self.character ? { node: 'jump' } : 'failed';
  });
}
