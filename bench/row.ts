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
