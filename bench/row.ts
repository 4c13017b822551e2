import { figure, ms } from './measure';

/** One line of the table that `npm run bench` prints. */
export interface Row {
  readonly work: string;
  readonly ours: string;
  readonly peer: string;
  readonly result: string;
  /** Empty for a figure that is only reported. */
  readonly target: string;
  readonly met: boolean;
}

/** Our milliseconds beside a baseline's, of which they may be `most` times. */
export function costRow(work: string, ours: number, baseline: string, theirs: number, most: number): Row {
  const [peer, result] = [`${baseline} ${ms(theirs)}`, `${figure(ours / theirs)}× the cost`];
  return { work, ours: ms(ours), peer, result, target: `${most}× at most`, met: ours <= most * theirs };
}

/** Our milliseconds beside a peer's. We should be `least` times as fast, if that is given. */
export function speedRow(work: string, ours: number, name: string, theirs: number, least?: number): Row {
  const [peer, result] = [`${name} ${ms(theirs)}`, `${figure(theirs / ours)}× as fast`];
  return { work, ours: ms(ours), peer, result, target: least ? `${least}×` : '', met: theirs >= (least ?? 0) * ours };
}
