/**
 * A feature is one folder that declares all of itself: its entity fields, state, commands, events, caches, saved form
 * and systems. Its public types come first, in an interface that extends {@link FeatureTypes}. The compiler then refuses
 * a declaration that leaves out anything which those types or its state call for.
 */
import type { Fields } from '../../check';
import type { BodyDefinition } from '../model/body';
import type { CachePart } from './cache';
import type { CommandIn, CommandSpec, Make } from './commands';
import type { TickContext } from './context';
import type { Listener } from './hook';
import type { StatePart } from './parts';
import type { EntityRecord } from './record';
import type { SavedOnEntity, SavedOnWorld, SavedWithin } from './saved';
import type { State } from './state';

export interface FeatureTypes {
  /** Its fields of an entity's definition. */
  definition: unknown;
  /** Those of them that only `cmd.set` changes, with their defaults filled in. They are shown and saved as they are. */
  traits: unknown;
  /** What else it shows on an entity. */
  view: unknown;
  /** The fields of each type of command. */
  commands: unknown;
  /** Its members of `cmd`. */
  cmd: unknown;
  /** The fields of each kind of event. */
  events: unknown;
}

/** A member that is required if there is anything to put in it, and otherwise not allowed. */
type Needs<Name extends string, Of, Member> = [keyof Of] extends [never] ? unknown : { readonly [N in Name]: Member };

/** @typeParam Parts - Its parts of the state, each under the name of its field in a save. */
export type Feature<T extends FeatureTypes, Parts extends Record<string, StatePart> = Record<never, never>> = {
  readonly caches?: readonly CachePart[];
  /** What it does on each tick. `world/tick.ts` says when. */
  readonly systems?: Readonly<Record<string, (context: TickContext, ...rest: never[]) => unknown>>;
  readonly listens?: readonly Listener[];
  /** Parsers for the fields that `cmd.set` reads otherwise than a definition does. */
  readonly changes?: Partial<Fields<T['definition']>>;
  /** Why `cmd.set` cannot make these changes to an entity, if it cannot. */
  whyNotSet?(record: EntityRecord, changes: T['definition']): string | undefined;
} & Needs<'fields', T['definition'], Fields<T['definition']>> &
  Needs<
    'traits',
    T['traits'],
    { readonly [K in keyof T['traits']]-?: (definition: T['definition'] & BodyDefinition) => T['traits'][K] }
  > &
  Needs<
    'view',
    T['view'],
    { readonly [K in keyof T['view']]-?: (state: State, record: EntityRecord) => T['view'][K] }
  > &
  Needs<'commands', T['commands'], { readonly [K in keyof T['commands']]: CommandSpec<CommandIn<T['commands'], K>> }> &
  Needs<'cmd', T['cmd'], (make: Make) => T['cmd']> &
  // For each kind of event, the fields that name an entity, by which `world.entity(id)` routes it.
  Needs<'events', T['events'], { readonly [K in keyof T['events']]: readonly string[] }> &
  Needs<'state', Parts, Parts> &
  Needs<
    'saved',
    Parts,
    { readonly [K in keyof Parts]: SavedOnEntity | SavedOnWorld | SavedWithin<keyof Parts & string> }
  >;

/** Any feature, as the kernel reads it. */
export interface AnyFeature {
  readonly fields?: object;
  readonly changes?: object;
  readonly traits?: Readonly<Record<string, (definition: never) => unknown>>;
  readonly view?: Readonly<Record<string, (state: State, record: EntityRecord) => unknown>>;
  readonly commands?: object;
  readonly cmd?: (make: Make) => object;
  readonly events?: Readonly<Record<string, readonly string[]>>;
  readonly state?: Readonly<Record<string, StatePart>>;
  readonly saved?: Readonly<Record<string, SavedOnEntity | SavedOnWorld | SavedWithin>>;
  readonly caches?: readonly CachePart[];
  readonly listens?: readonly Listener[];
  whyNotSet?(record: EntityRecord, changes: never): string | undefined;
}
