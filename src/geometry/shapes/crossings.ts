import { scratch } from '../arithmetic';
import { Span } from './span';

/** A line, and every stretch of it that lies inside a collider. Stretches may overlap, and are in no order. */
export class Crossings {
  /** The line, in the collider's own axes. */
  readonly start = scratch();
  readonly heading = scratch();
  /** The last stretch looked at, which for a ball or a box is the only one. */
  readonly span = new Span();
  /** Where each stretch begins and ends, as distances along the line. Those behind its start are left out. */
  readonly enters = [0.5];
  readonly leaves = [0.5];
  count = 0;

  add(enter: number, leave: number): void {
    if (leave < -this.span.tolerance) return;
    this.enters[this.count] = enter;
    this.leaves[this.count++] = leave;
  }

  /** Adds a span, unless it is empty. */
  keep(span: Span): void {
    if (!span.isEmpty) this.add(span.enter, span.leave);
  }
}
