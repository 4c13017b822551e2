/** Entities coming, changing and going, and the hooks by which features take part. */
import { unit } from '../../geometry/unit';
import { bodyProblem, shapeProblem, type BodyDefinition, type BodyTraits } from '../model/body';
import type { Links } from '../store/links';
import type { Stack } from '../store/stack';
import type { QueryCache } from './cache';
import { Local, type Departure, type TickContext } from './context';
import { Hook } from './hook';

/** A definition, or the changes of a `cmd.set`. Each listener knows the type of its own fields. */
type Given = never;

/** A command with these fields is about to be accepted. A listener throws a problem if they do not suit the world. */
export const checkingFields = new Hook<[context: TickContext, fields: Given]>();
/** An entity has its slot, its traits and its vectors. Loading a save does not raise it. */
export const spawned = new Hook<[context: TickContext, slot: number, definition: Given]>();
/** A `cmd.set` has given an entity its new traits. */
export const changed = new Hook<[context: TickContext, slot: number, changes: Given, previous: BodyTraits]>();
/** An entity has died or is about to despawn, so whatever it had started must end. */
export const retired = new Hook<[context: TickContext, slot: number, reason: Departure['reason']]>();
/** An id has gone out of use. */
export const despawned = new Hook<[context: TickContext, id: string]>();
/** A life has begun, by a revival or by a spawn under an id that this tick freed. What was meant for the last must go. */
export const renewed = new Hook<[context: TickContext, slot: number, last: 'dead' | 'gone']>();
/** Whatever refers to one of `context.departures` must drop that link. Exits go to the departure's `emit`. */
export const unlinking = new Hook<[context: TickContext, cache: QueryCache]>();

/** The last states of the entities that despawned on this tick. */
export const departed = new Local<Stack<{ readonly id: string }>>('tick', () => undefined);

const freedIds = new Local('tick', () => new Set<string>());

/** The origin, or a velocity of 0. */
export const ZEROS = {
  2: Object.freeze([0, 0] as const),
  3: Object.freeze([0, 0, 0] as const),
  4: Object.freeze([0, 0, 0, 0] as const),
};

type LifeEvents = Record<'spawn' | 'despawn', { readonly entity: string; readonly state: object }>;

/** The next generated id that is free. */
export function generateId({ state }: TickContext, isTaken: (id: string) => boolean): string {
  let id: string;
  do id = `#${++state.head.lastId}`;
  while (isTaken(id));
  return id;
}

/** Adds an entity under an id that is free, without announcing it. */
export function addEntity(context: TickContext, id: string, definition: BodyDefinition): number {
  const { state } = context;
  const zero = ZEROS[state.constants.space.dimensions];
  const { position = zero, velocity = zero, facing } = definition;
  const traits = context.mechanics.traitsOf(definition);
  const slot = state.add(id, traits);
  state.position.set(slot, position);
  context.caches.present.trails.cut(slot);
  state.velocity.set(slot, traits.body === 'static' ? zero : velocity);
  state.facing.set(slot, facing ? unit(facing) : [1, 0, 0, 0]);
  context.raise(spawned, context, slot, definition as Given);
  return slot;
}

export function spawn(context: TickContext, { definition }: { readonly definition: BodyDefinition }): string | void {
  const isTaken = (id: string): boolean => context.state.slotOf(id) !== undefined;
  const entity = definition.id ?? generateId(context, isTaken);
  if (isTaken(entity)) return 'id in use';
  const slot = addEntity(context, entity, definition);
  if (freedIds.get(context).has(entity)) context.raise(renewed, context, slot, 'gone');
  const state = Object.freeze(context.mechanics.entityAt(context.state, slot));
  context.emit<LifeEvents>({ kind: 'spawn', tick: context.tick, entity, state });
}

/** Ends everything that an entity had started. */
export function retire(context: TickContext, slot: number, reason: Departure['reason']): void {
  context.raise(retired, context, slot, reason);
  context.depart(slot, reason);
}

export function despawn(context: TickContext, slot: number): void {
  const { state } = context;
  const { id: entity } = state.at(slot);
  const last = Object.freeze(context.mechanics.entityAt(state, slot));
  retire(context, slot, 'despawned');
  state.unlist(entity);
  freedIds.get(context).add(entity);
  context.raise(despawned, context, entity);
  departed.set(context, { top: last, rest: departed.get(context) });
  context.emit<LifeEvents>({ kind: 'despawn', tick: context.tick, entity, state: last });
}

export function set(context: TickContext, slot: number, fields: object): string | void {
  const previous = context.state.at(slot).traits;
  const given = Object.entries(fields).filter(([field]) => context.mechanics.isTrait(field));
  const changes = Object.fromEntries(given.map(([field, value]) => [field, value ?? undefined]));
  const traits = given.length === 0 ? previous : { ...previous, ...changes };
  const problem = bodyProblem(traits) ?? shapeProblem(traits, context.state.constants);
  if (problem) return `${problem.path[0]} ${problem.complaint}`;
  context.state.change(slot, { traits });
  context.raise(changed, context, slot, fields as Given, previous);
}

/** The departed that have anything in one of their lists, and the owners of the lists that hold the departed. */
export function linkedToDeparted({ departures }: TickContext, links: Links): number[] {
  const found = new Set<number>();
  for (const slot of departures.keys()) {
    if (links.lists.sizeOf(slot) > 0) found.add(slot);
    for (const holder of links.holdersOf(slot)) found.add(holder);
  }
  return [...found];
}

/** Unlinks all the entities that have died or despawned since the last call, and frees the slots of the despawned. */
export function unlinkDeparted(context: TickContext): void {
  const { state, departures } = context;
  if (departures.size === 0) return;
  context.raise(unlinking, context, context.cache());
  for (const [slot, { reason }] of departures) if (reason === 'despawned') state.vacate(slot);
  context.departures = new Map();
}
