/** Which of a host's events one client is told of, and what is left of each. */
import { dictionary, integerFrom, isPlainObject, json, mustBe, name, parseAt, type Parser } from '../../../check';
import type { Dimensions } from '../../../geometry';
import type { EventBase, Snapshot } from '../../../world';
import { schema } from '../../../world/features';
import { channelOf, CUSTOM_ROUTES, markNamesake, seal, type Sight } from '../../../world/kernel';
import type { Fields } from './document';

/** An entity has come into a client's view, or has left it. */
export interface ViewEvent<D extends Dimensions = Dimensions, Data = unknown> extends EventBase<'view', D, Data> {
  readonly entity: string;
  /** True as it comes, and false as it leaves. */
  readonly visible: boolean;
}

/** An event as it travels. The flag marks a game's own that shares the name of one of the library's. */
export type Told = readonly [fields: Fields, isGames?: true];

/** Whether this field names who or what was behind an event, rather than whom it happened to. */
function isBystander(field: string, event: Fields): boolean {
  if (field === 'target') return event['entity'] !== undefined;
  if (field === 'owner') return event['target'] !== undefined;
  return field === 'source' || field === 'killer' || field === 'previous';
}

/** An entity as `spawn$` and `despawn$` show it. Its traits and its clip name no entity, whatever their text. */
function entityInView(entity: Fields, sight: Sight): Fields {
  const isPlain = (field: string): boolean => field === 'clip' || schema.entity.traitNames.includes(field);
  return Object.fromEntries(
    Object.entries(entity).map(([field, value]) => [field, isPlain(field) ? value : sight.blank(value)]),
  );
}

/**
 * A client is told the whole of an event whose kind is shared. It is told of any other that names an entity in view,
 * unless it happened to a hidden one. A hidden bystander becomes `null`, unless the event has a `position`, which may well be the bystander's.
 */
export function tell(event: EventBase, sight: Sight): Told | undefined {
  const { kind } = event;
  if (kind === 'error') return undefined;
  const channel = channelOf(event);
  const fields = event as unknown as Fields;
  const naming = (kind === 'rejected' ? fields['command'] : fields) as Fields;
  const routes = Object.hasOwn(schema.routes, channel) ? schema.routes[channel]! : CUSTOM_ROUTES;
  const flagged = (told: Fields): Told => (channel !== kind || kind === 'view' ? [told, true] : [told]);
  if (sight.isShared(kind)) return flagged(fields);
  let isInView = false;
  for (const field of routes) {
    const id = naming[field];
    if (typeof id !== 'string') continue;
    if (sight.sees(id)) isInView = true;
    else if (sight.hides(id) && (kind === 'rejected' || !isBystander(field, naming) || 'position' in fields))
      return undefined;
  }
  if (!isInView) return undefined;
  const isLife = kind === 'spawn' || kind === 'despawn';
  const told = Object.entries(fields).map(([field, value]) => {
    if (field === 'kind') return [field, value];
    return [field, isLife && field === 'state' ? entityInView(value as Fields, sight) : sight.blank(value)];
  });
  return flagged(Object.fromEntries(told));
}

const eventFields = dictionary(json);

/** Makes an event again, once there is a snapshot to give it. */
export interface Heard {
  readonly isView: boolean;
  toEvent(snapshot: Snapshot): EventBase;
}

export const heard: Parser<Heard> = (value, reading) => {
  if (!Array.isArray(value)) throw mustBe(value, 'an event');
  const fields = eventFields(value[0], reading);
  const kind = parseAt('kind', name, fields['kind'], reading);
  parseAt('tick', integerFrom(0), fields['tick'], reading);
  if ('snapshot' in fields || (kind === 'rejected' && !isPlainObject(fields['command'])))
    throw mustBe(fields, 'an event');
  return {
    isView: kind === 'view' && !value[1],
    toEvent(snapshot) {
      const event = seal({ ...fields }, snapshot) as unknown as EventBase;
      if (value[1] && Object.hasOwn(schema.routes, kind)) markNamesake(event);
      return event;
    },
  };
};
