import { name, names, object, optional, parseArgument } from '../../../check';
import { shape, type Shape } from '../../../geometry/shapes';
import type { Dimensions } from '../../../geometry/vector';
import { aSnapshot, type Snapshot } from '../snapshot';

export interface ShotCasterOptions<D extends Dimensions = Dimensions> {
  /** Turns to face the way it travels. */
  readonly shape: Shape<D>;
  /** The layers that the shots hit and that stop them. Default: all. */
  readonly mask?: readonly string[];
  /** They spare this faction and its allies, unless there is friendly fire. Default: they spare nobody. */
  readonly faction?: string;
}

const casterOptions = /* @__PURE__ */ (() =>
  object<ShotCasterOptions>({ shape, mask: optional(names), faction: optional(name) }))();

export function checked(where: string, snapshot: Snapshot, options: ShotCasterOptions): ShotCasterOptions {
  const { dimensions } = parseArgument(where, 'snapshot', aSnapshot, snapshot);
  return parseArgument(where, 'options', casterOptions, options, dimensions);
}
