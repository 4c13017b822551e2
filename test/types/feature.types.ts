/** A feature that leaves out a part of itself does not compile. */
import { flag, name, optional } from '../../src/check';
import type { Feature, FeatureTypes } from '../../src/world/kernel/feature';
import { PerEntity } from '../../src/world/kernel/parts';
import { savedCount } from '../../src/world/kernel/saved';

interface Types extends FeatureTypes {
  definition: { readonly glows?: boolean };
  traits: { readonly glows: boolean | undefined };
  view: { readonly flashes: number | undefined };
  commands: { flash: { readonly id: string } };
  events: { flash: { readonly entity: string } };
}

const state = { flashes: new PerEntity<number>() };
type Glow = Feature<Types, typeof state>;

const whole: Glow = {
  fields: { glows: optional(flag) },
  traits: { glows: ({ glows }) => glows },
  view: { flashes: (now, { slot }) => state.flashes.get(now, slot) },
  state,
  saved: { flashes: savedCount(state.flashes) },
  commands: { flash: { fields: { id: name }, apply: () => {} } },
  events: { flash: ['entity'] },
};

const { saved: _saved, ...unsaved } = whole;

export const refused: Glow[] = [
  // @ts-expect-error It has state, and no saved form.
  unsaved,
  // @ts-expect-error A part of its state has no saved form.
  { ...whole, saved: {} },
  // @ts-expect-error A field has no parser.
  { ...whole, fields: {} },
  // @ts-expect-error A trait has no default.
  { ...whole, traits: {} },
  // @ts-expect-error A field of the entity is not shown.
  { ...whole, view: {} },
  // @ts-expect-error A command's field has no parser.
  { ...whole, commands: { flash: { fields: {}, apply: () => {} } } },
  // @ts-expect-error A command does nothing.
  { ...whole, commands: { flash: { fields: { id: name } } } },
  // @ts-expect-error An event has no routes.
  { ...whole, events: {} },
];

// @ts-expect-error Its state is not among its type's parts.
export const undeclared = { state } satisfies Feature<FeatureTypes>;
