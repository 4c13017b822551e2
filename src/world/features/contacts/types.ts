import type { Dimensions, Vec } from '../../../geometry/vector';
import type { FeatureTypes } from '../../kernel';
import type { ExitReason } from '../../model';

export interface ContactFields<D extends Dimensions = Dimensions> {
  /** A static body is always `b`; otherwise `a` has the lower id. */
  readonly a: string;
  readonly b: string;
  readonly point: Vec<D>;
  /** A unit vector from `a` to `b`. */
  readonly normal: Vec<D>;
  /** How far they overlapped before they were pushed apart. */
  readonly depth: number;
}

export interface ContactTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  events: {
    /** Two solids first touch. */
    collision: ContactFields<D>;
    collisionEnd: ContactFields<D> & { readonly reason: ExitReason };
  };
}
