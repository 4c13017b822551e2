/** Chains of causes: what each event came from, and by which rule. */
import { isPlainObject, mustBe, parseArgument, type Parser } from '../../check';
import type { EventBase, EventOf } from '../../world';
import { describe, named, type Happening } from './describe';

/** One step back in a chain of causes. */
export interface Link {
  /** Absent for a step that is known only from the snapshot. */
  readonly event?: Happening;
  readonly kind: string;
  readonly text: string;
  /** The rule that brought it about. */
  readonly rule?: string;
}

/** Finds the latest event of a kind, on or before a tick, that passes a test. */
export type Memory = <Kind extends Happening['kind']>(
  kind: Kind,
  tick: number,
  test: (event: Extract<Happening, { kind: Kind }>) => boolean,
) => Happening | undefined;

/** An event's `cause` reaches back only within its tick. With a memory, a swing is followed to the order to play it. */
function sourceOf(event: Happening, recall: Memory | undefined): Happening | undefined {
  if (event.kind === 'death') return event.damage;
  if (event.cause) return event.cause.event;
  if (event.kind === 'hit' || event.kind === 'hitBlocked') {
    return recall?.('hitboxSpawn', event.tick, ({ hitbox }) => hitbox === event.hitbox);
  }
  if (event.kind !== 'animationEvent') return undefined;
  const { tick, entity, play, clip, type } = event;
  if (type !== 'start') {
    return recall?.('animationEvent', tick, (e) => e.type === 'start' && e.entity === entity && e.play === play);
  }
  return recall?.(
    'input',
    tick,
    ({ tick: sent, command }) =>
      sent === tick && command.type === 'play' && command.id === entity && command.clip === clip,
  );
}

/** A hit that lands after its hitbox's first tick has no cause, but its snapshot still holds the hitbox and the clip. */
function weaponOf({ snapshot, owner, source, hitbox: id }: EventOf<'hit' | 'hitBlocked'>): Link[] {
  const carrier = snapshot?.get(owner ?? source);
  const hitbox = carrier && snapshot.hitboxes(carrier.id).find((live) => live.id === id);
  if (!hitbox) return [];
  const [name, whose] = [named(hitbox.name), named(carrier.id)];
  const { clip } = carrier;
  return clip?.definition.hitboxes?.some((window) => window.name === hitbox.name)
    ? [{ kind: 'clip', text: `clip ${named(clip.name)} of ${whose} had hitbox ${name} open` }]
    : [{ kind: 'hitbox', text: `hitbox ${name} of ${whose} was open` }];
}

/** The event, then what it came from, and so on back. */
export function chainOf(last: Happening, recall?: Memory): Link[] {
  const chain: Link[] = [];
  for (let event: Happening | undefined = last; event; event = sourceOf(event, recall)) {
    // A death carries the cause of its damage, but it is the world that decides it.
    const rule = event.kind === 'death' ? undefined : event.cause?.rule;
    chain.push({ event, kind: event.kind, text: describe(event), rule });
  }
  const first = chain.at(-1)!.event!;
  return first.kind === 'hit' || first.kind === 'hitBlocked' ? [...chain, ...weaponOf(first)] : chain;
}

const anEvent: Parser<Happening> = (value) => {
  if (!isPlainObject(value) || typeof value.kind !== 'string' || typeof value.tick !== 'number') {
    throw mustBe(value, "an event from one of a world's streams");
  }
  return value as unknown as Happening;
};

/**
 * The chain of causes behind an event, one line for each, with the rule that brought it about.
 *
 *     death on tick 4: orc was killed by hero
 *       from damage: orc took 10 physical from hero, leaving 0/10 [rule damage]
 *       from hit: hero hit orc for 10 [rule hitboxes]
 *       from animationEvent: clip slash of hero opened hitbox blade
 *
 * @example world.death$.subscribe((death) => console.log(explain(death)))
 */
export function explain(event: EventBase): string {
  return chainOf(parseArgument('explain', 'event', anEvent, event))
    .map(({ kind, text, rule }, i) => {
      const lead = i === 0 ? `${named(kind)} on tick ${event.tick}` : `  from ${named(kind)}`;
      return `${lead}: ${text}${rule === undefined ? '' : ` [rule ${named(rule)}]`}`;
    })
    .join('\n');
}
