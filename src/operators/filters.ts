/** The questions that games ask of every stream. They also know an entity that despawned on the event's tick. */
import { filter, type MonoTypeOperatorFunction } from 'rxjs';
import { name, optional, parseArgument } from '../check';
import type { Entity, EventBase } from '../world';
import type { AnimationFields } from '../world/features/clips';

/** A field of an event that can hold an entity's id. */
export type IdField<E> = { [K in keyof E & string]: E[K] extends string | null | undefined ? K : never }[keyof E &
  string];

/** Whom an event is about, when a filter is not told: the first of these that it has. */
const SUBJECTS = [['entity'], ['target'], ['a', 'b'], ['owner']];

function whose<E extends EventBase>(
  operator: string,
  field: string | undefined,
  test: (entity: Entity) => boolean,
): MonoTypeOperatorFunction<E> {
  parseArgument(operator, 'field', optional(name), field);
  return filter((event) => {
    const fields = field === undefined ? SUBJECTS.find(([first]) => first! in event) : [field];
    return !!fields?.some((subject) => {
      const entity = event.snapshot.recall(event[subject as keyof E] as string);
      return entity !== undefined && test(entity);
    });
  });
}

/**
 * Keeps the events about an entity with this tag: their `entity`, else their `target`, else either side of a
 * collision, else their `owner`. Name a `field` to ask about another.
 *
 *     triggerEnter$       -h-o-h-
 *     withTag('player')   -h---h-
 *
 * @example world.triggerEnter$.pipe(withTag('player'), withTag('pickup', 'trigger'))
 */
export function withTag<E extends EventBase>(tag: string, field?: IdField<E>): MonoTypeOperatorFunction<E> {
  parseArgument('withTag', 'tag', name, tag);
  return whose('withTag', field, ({ tags }) => tags.includes(tag));
}

/**
 * Keeps the events about an entity of this faction, chosen as {@link withTag} chooses.
 *
 *     death$              -h-o-o-
 *     inFaction('orcs')   ---o-o-
 *
 * @example world.damage$.pipe(inFaction('players', 'source'))
 */
export function inFaction<E extends EventBase>(faction: string, field?: IdField<E>): MonoTypeOperatorFunction<E> {
  parseArgument('inFaction', 'faction', name, faction);
  return whose('inFaction', field, (entity) => entity.faction === faction);
}

/**
 * Keeps the markers with this name, or with none given all markers.
 *
 *     animationEvent$     s--w--t--e
 *     markers('whoosh')   ---w------
 *
 * @example world.animationEvent$.pipe(markers('footstep'))
 */
export function markers<E extends Pick<AnimationFields, 'type' | 'name'>>(
  markerName?: string,
): MonoTypeOperatorFunction<E> {
  parseArgument('markers', 'name', optional(name), markerName);
  return filter((event) => event.type === 'marker' && event.name === (markerName ?? event.name));
}
