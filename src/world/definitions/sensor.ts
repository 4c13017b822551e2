import {
  flag,
  integerFrom,
  isPlainObject,
  mustBe,
  names,
  nonNegative,
  object,
  optional,
  type Fields,
  type Parser,
} from '../../check';
import { shape, type Shape } from '../../geometry/shapes';
import { direction, vector, type Dimensions, type Vec } from '../../geometry/vector';

/** A volume that turns with its owner and detects the living, non-static, non-trigger entities that touch it. */
export interface Sensor<D extends Dimensions = Dimensions> {
  readonly shape: Shape<D>;
  /** A larger shape that a detected entity must also leave before it is lost, so that the edge does not flicker. */
  readonly loseShape?: Shape<D>;
  /** From the owner's position, with +x forward: eye height, say. */
  readonly offset?: Vec<D>;
  /** Where it looks, relative to the owner. Default: +x, forward. */
  readonly direction?: Vec<D>;
  /** Detects only entities that have one of these tags. */
  readonly include?: readonly string[];
  /** Ignores entities that have one of these tags. */
  readonly exclude?: readonly string[];
  /** The layers it detects, whatever their own masks say. Default: all. */
  readonly mask?: readonly string[];
  /** Whether static solids block it. Sight runs to the target's position, plus `targetOffset` in world axes. */
  readonly lineOfSight?: boolean | { readonly targetOffset?: Vec<D> };
  /** Default: true. */
  readonly enabled?: boolean;
  /** Looks once in this many ticks. Owners take turns, which spreads the work evenly. Default: 1. */
  readonly everyTicks?: number;
  /** Seconds for which an entity that it can no longer detect still counts as sensed. Default: 0. */
  readonly memory?: number;
}

const sightOptions = object<{ targetOffset?: Vec }>({ targetOffset: optional(vector) });

const sight: Parser<Sensor['lineOfSight']> = (value, reading) => {
  if (isPlainObject(value)) return sightOptions(value, reading);
  if (typeof value !== 'boolean') throw mustBe(value, 'true, false or { targetOffset }');
  return value;
};

export const sensorFields: Fields<Sensor> = {
  shape,
  loseShape: optional(shape),
  offset: optional(vector),
  direction: optional(direction),
  include: optional(names),
  exclude: optional(names),
  mask: optional(names),
  lineOfSight: optional(sight),
  enabled: optional(flag),
  everyTicks: optional(integerFrom(1)),
  memory: optional(nonNegative),
};

export const sensor: Parser<Sensor> = object(sensorFields);
