/** Compares two runs of one tick, and says who is to blame for a difference. */
import { diffSnapshots } from '../world';
import type { Deed, Moment, Run } from './watched-world';

/** Finds all that one doer did, as text. A horde has thousands of doers in one moment. */
function byDoer(deeds: readonly Deed[]): (who: string) => string {
  const texts = new Map<string, string>();
  for (const { who, what } of deeds) texts.set(who, texts.has(who) ? `${texts.get(who)}; ${what}` : what);
  return (who) => texts.get(who) || 'did nothing';
}

/** Who first did something else. Up to then both worlds gave it the same events, so the fault is its own. */
function firstDeviation(expected: readonly Moment[], actual: readonly Moment[]): string[] {
  for (const [i, { event, deeds }] of expected.entries()) {
    const other = actual[i]!;
    const [undisturbed, restored] = [byDoer(deeds), byDoer(other.deeds)];
    const doers = new Set([...deeds, ...other.deeds].map(({ who }) => who));
    const culprit = [...doers].find((who) => undisturbed(who) !== restored(who));
    if (culprit) {
      return [
        `${culprit} keeps state outside the snapshot, or is not pure.`,
        `  on ${event}`,
        `  undisturbed, it ${undisturbed(culprit)}`,
        `  restored, it ${restored(culprit)}`,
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
