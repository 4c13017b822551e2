import { flag, integerFrom, isPlainObject, mustBe, names, nonNegative, object, optional } from '../../../check';
import type { Fields, Parser } from '../../../check';
import { shape, type Shape } from '../../../geometry/shapes';
import { direction, vector, type Dimensions, type Vec } from '../../../geometry/vector';
import type { CommandIn, FeatureTypes } from '../../kernel';
import type { ExitReason } from '../../model';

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

export const sensorParser: Parser<Sensor> = object(sensorFields);

export interface SensorFields {
  readonly owner: string;
  readonly sensor: string;
  readonly entity: string;
}

export interface SensorLoseFields<D extends Dimensions = Dimensions> extends SensorFields {
  /** Where the sensor last detected it. */
  readonly lastPosition: Vec<D>;
  readonly reason: ExitReason | 'disabled' | 'cleared';
}

export interface SensorTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  definition: {
    readonly sensors?: Readonly<Record<string, Sensor<D>>>;
  };
  traits: {
    readonly sensors: Readonly<Record<string, Sensor<D>>>;
  };
  commands: {
    setSensor: { readonly id: string; readonly sensor: string; readonly fields: Partial<Sensor<D>> };
    clearSensor: { readonly id: string; readonly sensor?: string };
  };
  cmd: {
    /** Changes fields of one sensor. Disabling it loses at once all that it sensed; a new shape counts from its next look. */
    setSensor: <D extends Dimensions = never>(
      id: string,
      sensor: string,
      fields: Partial<Sensor<D>>,
    ) => Made<'setSensor', D>;

    /** Makes one sensor, or all of an entity's, lose what it senses. Its next look starts afresh. */
    clearSensor: (id: string, sensor?: string) => Made<'clearSensor'>;
  };
  events: {
    sensorDetect: SensorFields;
    /** Every tick from the one after the detection. */
    sensorStay: SensorFields;
    sensorLose: SensorLoseFields<D>;
  };
}

export type Made<Type extends keyof SensorTypes['commands'], D extends Dimensions = Dimensions> = CommandIn<
  SensorTypes<D>['commands'],
  Type
>;
