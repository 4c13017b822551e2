/** The events that games and opt-in rules emit for themselves. */
import { dictionary, json, Notes, parseAt, Problem, refine, show, type Json, type Parser } from '../../../check';
import type { Dimensions } from '../../../geometry/vector';
import { CUSTOM_ROUTES, emittedChannel, Local, markNamesake } from '../../kernel';
import type { CommandIn, Feature, FeatureTypes } from '../../kernel';
import type { AbilityFields, BehaviorFields, ComboFields, EffectFields } from './opt-in';

/** Names a game's own kind of event. */
export interface EventDefinition<Fields extends object = object, Kind extends string = string> {
  readonly kind: Kind;
  /** Carries the type of the fields. Never set. */
  readonly fields?: Fields;
}

export interface EventTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  commands: {
    emit: { readonly kind: string; readonly fields: Readonly<Record<string, Json>> };
  };
  cmd: {
    /** Emits an event declared with `defineEvent`. */
    emit: <Fields extends object>(event: EventDefinition<Fields>, fields: NoInfer<Fields>) => Made<'emit'>;
  };
  events: {
    behavior: BehaviorFields;
    effect: EffectFields;
    ability: AbilityFields<D>;
    combo: ComboFields;
  };
}

type Made<Type extends 'emit'> = CommandIn<EventTypes['commands'], Type>;

const eventFields = refine(dictionary(json), (fields) => {
  const taken = ['kind', 'tick', 'snapshot', 'cause', 'key'].find((field) => Object.hasOwn(fields, field));
  if (taken) throw new Problem('is a field that the world gives to events. Rename it.').within(taken);
});

/** A definition, as the world reads it. Only one from `defineCommand` has more than a kind. */
export interface CheckedDefinition {
  readonly kind: string;
  readonly parser?: Parser<object>;
  readonly advice?: string;
}

/** The definition of each command that one has made. */
export const definitionOf = new Notes<CheckedDefinition>();

/** By kind, the definitions that this world's rules listen for. They check the commands that arrive as JSON. */
export const knownDefinitions = new Local('world', () => new Map<string, CheckedDefinition>());

export const events = {
  commands: {
    emit: {
      fields: ({ customKind }) => ({ kind: customKind, fields: eventFields }),
      check(context, command, reading) {
        const known = knownDefinitions.get(context).get(command.kind);
        const { parser, advice } = definitionOf.get(command) ?? known ?? {};
        if (parser) parseAt('fields', parser, command.fields, reading);
        if (advice === undefined || known) return;
        context.warn('missingRule', `The command ${show(command.kind)} does nothing without its rule. ${advice}`);
      },
      apply(context, { kind, fields }) {
        const event = context.emit<Record<string, object>>({ kind, tick: context.tick, ...fields });
        if (emittedChannel(kind, context.mechanics.routes) !== kind) markNamesake(event);
      },
    },
  },
  cmd: (make) => ({ emit: (event, fields) => make('emit', { kind: event?.kind, fields }) }),
  events: { behavior: CUSTOM_ROUTES, effect: CUSTOM_ROUTES, ability: CUSTOM_ROUTES, combo: CUSTOM_ROUTES },
} satisfies Feature<EventTypes>;
