/** Why an entity is not running a branch of its behaviour, from the notes that its last turn took. */
import type { PassedBranch } from '../../ai/trace';
import type { Snapshot } from '../../world';
import { named } from '../causes/describe';
import { roughly, type Idle } from './answers';
import type { Memory } from './memory';
import { whyUnseen } from './unseen';

function whyNoTarget(memory: Memory, snapshot: Snapshot, id: string): string {
  if (!snapshot.get(id)!.threat) return 'it has no threat table. Give it threat: {}';
  if (snapshot.threat(id).length > 0) return 'no rule has chosen one from its threat table';
  const enemies = snapshot.ids().filter((other) => snapshot.isEnemy(id, other));
  if (enemies.length === 0) return 'it has no living enemy with health';
  const nearest = enemies.reduce((a, b) => (snapshot.distance(id, b) < snapshot.distance(id, a) ? b : a));
  return (
    whyUnseen(memory, snapshot, id, nearest)?.text ?? `it senses ${named(nearest)}, who is not in its threat table`
  );
}

function sentenceOf(passed: PassedBranch, snapshot: Snapshot): string {
  const { reason, ability, refusal, until = 0, score, best } = passed;
  if (reason === 'condition') return 'its condition does not hold';
  if (reason === 'noEvent') return 'the event that it waits for has not come';
  if (reason === 'noPath') return 'there is no path to where it would go';
  if (reason === 'failed') return 'one of its steps failed';
  if (reason === 'refused') return `${named(ability!)} would be refused (${named(refusal!)})`;
  if (reason === 'outscored') {
    if (score === undefined) return 'it was not drawn';
    return best === undefined
      ? `it scored ${roughly(score)}, and needs more than 0`
      : `it scored ${roughly(score)} against ${roughly(best)}`;
  }
  if (until === Infinity) return 'it has run once, which is all that it may';
  return `${ability === undefined ? 'it' : named(ability)} is ready in ${roughly((until - snapshot.tick) / snapshot.tickRate)} s`;
}

export function whyIdle(memory: Memory, snapshot: Snapshot, id: string): Idle[] {
  const entity = snapshot.get(id);
  const who = named(id);
  if (!entity) return [{ branch: '', reason: 'gone', text: `there is no entity called ${who}` }];
  if (entity.behavior === undefined) return [{ branch: '', reason: 'noBehavior', text: `${who} has no behavior` }];
  if (!entity.alive) return [{ branch: '', reason: 'dead', text: `${who} is dead` }];
  const branches = memory.branchesOf(id, snapshot.tick);
  if (!branches)
    return [{ branch: '', reason: 'notYet', text: `${who} has not taken a turn yet. Step the world once` }];

  let cause: string | undefined;
  const textOf = (passed: PassedBranch): string => {
    const name = passed.branch === '' ? named(entity.behavior!) : named(passed.branch);
    const own =
      passed.inner.length > 0 ? passed.inner.map(textOf).join('; ') : `${name}: ${sentenceOf(passed, snapshot)}`;
    if (!passed.lackedTarget || entity.target !== null) return own;
    return `${own}. ${who} has no target, because ${(cause ??= whyNoTarget(memory, snapshot, id))}`;
  };
  return branches.map((passed) => {
    const { branch, reason, refusal } = passed;
    return { branch, reason, text: textOf(passed), ...(refusal !== undefined && { detail: refusal }) };
  });
}
