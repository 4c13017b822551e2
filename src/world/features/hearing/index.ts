/** Noises, and who hears them. */
import { flag, json, name, nullable, optional, positive, type Json } from '../../../check';
import { sphere } from '../../../geometry/shapes';
import { vector, type Dimensions, type Vec } from '../../../geometry/vector';
import { changed, overlapping, TickContext, traitsOf } from '../../kernel';
import type { CommandIn, Feature, FeatureTypes } from '../../kernel';
import type { SensorTypes } from '../sensors';

export interface NoiseOptions<D extends Dimensions = Dimensions> {
  readonly position: Vec<D>;
  /** It reaches the listeners whose shape touches this sphere, through walls. */
  readonly radius: number;
  /** Who made it, and does not hear it. */
  readonly source?: string | null;
  readonly data?: Json;
}

export interface NoiseFields<D extends Dimensions = Dimensions> {
  /** The listener. */
  readonly entity: string;
  readonly source: string | null;
  readonly position: Vec<D>;
  readonly radius: number;
  readonly data?: Json;
}

export interface HearingTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  definition: {
    /** Whether `cmd.noise` reaches it. Default: true if it has sensors. */
    readonly hearing?: boolean;
  };
  traits: { readonly hearing: boolean };
  commands: { noise: NoiseOptions<D> };
  cmd: {
    /** Makes a sound, which each living listener in range reports on `noise$`. */
    noise: <D extends Dimensions>(options: NoiseOptions<D>) => Made<'noise', D>;
  };
  events: { noise: NoiseFields<D> };
}

type Made<Type extends 'noise', D extends Dimensions = Dimensions> = CommandIn<HearingTypes<D>['commands'], Type>;
type Given = HearingTypes['definition'] & SensorTypes['definition'];

const hasSensors = ({ sensors = {} }: Given): boolean => Object.keys(sensors).length > 0;

function noise(context: TickContext, { position, radius, source = null, data }: Made<'noise'>): void {
  const { state, tick } = context;
  const hears = (slot: number): boolean => {
    const record = state.at(slot);
    return record.alive && traitsOf<HearingTypes['traits']>(record).hearing && record.id !== source;
  };
  for (const slot of overlapping(context.cache(), { shape: sphere(radius), position }, true, hears)) {
    const entity = state.at(slot).id;
    context.emit<HearingTypes['events']>({
      kind: 'noise',
      tick,
      entity,
      source,
      position,
      radius,
      ...(data !== undefined && { data }),
    });
  }
}

export const hearing = {
  fields: { hearing: optional(flag) },
  traits: { hearing: (definition) => definition.hearing ?? hasSensors(definition) },
  commands: {
    noise: {
      fields: { position: vector, radius: positive, source: optional(nullable(name)), data: optional(json) },
      isLate: true,
      apply: noise,
    },
  },
  cmd: (make) => ({ noise: (options) => make('noise', {}, options) }),
  events: { noise: ['entity', 'source'] },
  listens: [
    // One that gets its first sensors starts to hear, as it would have if it had spawned with them.
    changed.on(({ state }, slot, changes: Given, previous) => {
      if (changes.hearing !== undefined || !hasSensors(changes) || hasSensors(previous as Given)) return;
      state.change(slot, { traits: { ...state.at(slot).traits, hearing: true } });
    }),
  ],
} satisfies Feature<HearingTypes>;
