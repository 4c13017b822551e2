/** A lane is one stream's row in the diagram, named by the kind of its events. */
import type { EventKind } from '../../world';
import { CUSTOM_ROUTES } from '../../world/kernel/events';
import { channelOf } from '../../world/kernel/namesakes';
import { ROUTES } from '../../world/snapshot/events';
import type { Happening } from '../causes/describe';

/** At the top, where a short panel still shows them: what went wrong, and a blow from its order to its outcome. */
const FOREMOST = [
  ...['input', 'restore', 'error', 'rejected', 'animationEvent', 'hitboxSpawn', 'hitboxDespawn', 'hitboxClash'],
  ...['hit', 'hitBlocked', 'damage', 'damageBlocked', 'heal', 'death', 'aggro', 'behavior'],
];

/** Then the world's own events, and last those that opt-in rules emit. */
const isOptIn = (kind: string): number => Number(ROUTES[kind as EventKind] === CUSTOM_ROUTES);
const OTHERS = Object.keys(ROUTES).sort((a, b) => isOptIn(a) - isOptIn(b));

export const BUILT_IN: readonly string[] = [...new Set([...FOREMOST, ...OTHERS])];

/** Shown even before they emit, so that a quiet fight still looks like a diagram. */
export const ALWAYS_SHOWN: readonly string[] = ['input', 'hit', 'damage', 'death'];

/** As the code spells it. */
export const streamName = (lane: string): string => (BUILT_IN.includes(lane) ? `${lane}$` : lane);

/** The world's own lanes in a fixed order, and then the game's by name. */
export function inOrder(lanes: ReadonlySet<string>): string[] {
  const custom = [...lanes].filter((lane) => !BUILT_IN.includes(lane));
  return [...BUILT_IN.filter((lane) => lanes.has(lane)), ...custom.sort()];
}

const COLORS: readonly (readonly [lanes: RegExp, color: string])[] = [
  [/^(input|restore|tick|think|act)$/, '#c9d4e5'],
  [/^(collision(End)?|moveEnd)$/, '#8ea2c0'],
  [/^trigger(Enter|Stay|Exit)$/, '#c792ff'],
  [/^(sensor(Detect|Stay|Lose)|noise)$/, '#ffd75e'],
  [/^(animationEvent|ability|combo)$/, '#6cb6ff'],
  [/^(hitbox(Spawn|Despawn|Clash)|hit|hitBlocked)$/, '#ff8f9c'],
  [/^(damage|damageBlocked|death|error|rejected)$/, '#ff5f71'],
  [/^(heal|revive|spawn|despawn)$/, '#5fe0a0'],
  [/^(aggro|behavior)$/, '#ff9d52'],
];

export const colorOf = (lane: string): string => COLORS.find(([lanes]) => lanes.test(lane))?.[1] ?? '#4fd1d9';

/** The fields of an event that hold ids. */
export const routesOf = (kind: string): readonly string[] =>
  Object.hasOwn(ROUTES, kind) ? ROUTES[kind as EventKind] : CUSTOM_ROUTES;

/** Whether `world.entity(id)` would carry an event. A command goes by its own fields, and a restore concerns everybody. */
export function concerns(event: Happening, id: string): boolean {
  if (event.kind === 'restore') return true;
  if (event.kind === 'input' && event.command.type === 'spawn') return event.command.definition.id === id;
  const [fields, kind] =
    event.kind === 'input' || event.kind === 'rejected' ? [event.command, 'rejected'] : [event, channelOf(event)];
  return routesOf(kind).some((route) => (fields as unknown as Record<string, unknown>)[route] === id);
}
