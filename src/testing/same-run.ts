/** Compares two runs of one tick, and says who is to blame for a difference. */
import { diffSnapshots } from '../world';
import type { Deed, Moment, Run } from './watched-world';

/** Who first did something else. Up to then both worlds gave it the same events, so the fault is its own. */
function firstDeviation(expected: readonly Moment[], actual: readonly Moment[]): string[] {
  for (const [i, { event, deeds }] of expected.entries()) {
    const other = actual[i]!;
    const by = (who: string, all: readonly Deed[]): string =>
      all.flatMap((deed) => (deed.who === who ? deed.what : [])).join('; ') || 'did nothing';
    const culprit = [...deeds, ...other.deeds].find(({ who }) => by(who, deeds) !== by(who, other.deeds))?.who;
    if (culprit) {
      return [
        `${culprit} keeps state outside the snapshot, or is not pure.`,
        `  on ${event}`,
        `  undisturbed, it ${by(culprit, deeds)}`,
        `  restored, it ${by(culprit, other.deeds)}`,
        'Replace scan, take, distinct and variables with scanState, throttleTicks or rule.state, and Math.random with snapshot.random.',
      ];
    }
    if (event !== other.event) return ['the events differ.', `  undisturbed: ${event}`, `  restored: ${other.event}`];
  }
  return [];
}

const MAX_FIELDS_SHOWN = 10;

/**
 * Throws unless a tick did the same after a restore as it did undisturbed.
 *
 * @param notes - Lines to end the message with.
 */
export function assertSameRun(expected: Run, actual: Run, ...notes: string[]): void {
  const deviation = firstDeviation(expected.moments, actual.moments);
  const differences = diffSnapshots(expected.snapshot, actual.snapshot);
  if (deviation.length + differences.length === 0) return;
  const [summary = 'the state differs, though every rule did the same.', ...details] = deviation;
  const fields = differences
    .slice(0, MAX_FIELDS_SHOWN)
    .map(({ path, a, b }) => `  ${path} is ${JSON.stringify(a)} undisturbed, but ${JSON.stringify(b)} restored`);
  throw new Error(
    [`syncTest: on tick ${expected.snapshot.tick}, ${summary}`, ...details, ...fields, ...notes].join('\n'),
  );
}
