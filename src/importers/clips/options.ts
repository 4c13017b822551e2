import { object, oneOf, optional, positive, type Parser } from '../../check';
import type { Dimensions } from '../../geometry/vector';

/** What a file does not say for itself. All but `dimensions` concern CSV alone. */
export interface ParseClipsOptions<D extends Dimensions = Dimensions> {
  /** The length that every vector must have. Default: what the file uses, which in a sheet is its last axis. */
  readonly dimensions?: D;
  /** For times whose cell and heading name no unit. Default: frames if there is an `fps`, and otherwise seconds. */
  readonly unit?: 'seconds' | 'milliseconds' | 'frames';
  /** Frames a second, for clips with nothing in an `fps` column. */
  readonly fps?: number;
  /** The number of a clip's first frame. Default: 1. */
  readonly firstFrame?: 0 | 1;
  /** Decides a number such as `1,250`. Default: the mark that the sheet's other numbers use. */
  readonly decimal?: '.' | ',';
}

export const parseClipsOptions: Parser<ParseClipsOptions> = object<ParseClipsOptions>({
  dimensions: optional(oneOf(2, 3, 4)),
  unit: optional(oneOf('seconds', 'milliseconds', 'frames')),
  fps: optional(positive),
  firstFrame: optional(oneOf(0, 1)),
  decimal: optional(oneOf('.', ',')),
});
