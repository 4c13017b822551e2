/** One sentence for any event. */
import type { Cause, Command, EventKind, EventOf } from '../../world';
import { channelOf } from '../../world/kernel/namesakes';
import { shorten } from '../text';

/** A command that the game dispatched, in the form of an event. */
export interface InputEvent {
  readonly kind: 'input';
  readonly tick: number;
  readonly command: Command;
  readonly cause?: undefined;
}

/** A call of `world.restore`, in the form of an event of the tick that it went to. */
interface RestoreEvent {
  readonly kind: 'restore';
  readonly tick: number;
  readonly from: number;
  readonly cause?: undefined;
}

/** Anything that can be a marble or a link in a chain of causes. */
export type Happening = Cause['event'] | InputEvent | RestoreEvent;

/** A name as it is, unless only quotes would show where it ends. */
export function named(text: string | null): string {
  return text === null ? 'nobody' : /^[\p{L}\p{N}_#/.:-]+$/u.test(text) ? text : JSON.stringify(text);
}

const rounded = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(6)));

/** Any value on one line, with its numbers rounded for reading. */
export function written(value: unknown): string {
  if (typeof value === 'string') return named(value);
  if (typeof value === 'number') return String(rounded(value));
  if (value instanceof Error) return shorten(String(value), 400);
  if (Array.isArray(value)) return `[${value.map(written).join(', ')}]`;
  return typeof value === 'object' && value !== null ? `{ ${listed(value)} }` : String(value);
}

/** An event's own fields: all but its kind and tick. */
export function fieldsOf(event: object): [field: string, value: unknown][] {
  return Object.entries(event).filter(([field, value]) => field !== 'kind' && field !== 'tick' && value !== undefined);
}

function listed(fields: object): string {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return entries.map(([field, value]) => `${named(field)}: ${written(value)}`).join(', ');
}

/** What a rule threw may be anything, even an object that holds itself. */
export const thrown = (error: unknown): string =>
  typeof error === 'object' && !(error instanceof Error) ? Object.prototype.toString.call(error) : written(error);

const by = (source: string | null): string => (source === null ? '' : ` from ${named(source)}`);
const left = ({ health }: EventOf<'damage' | 'heal'>): string => `${rounded(health.current)}/${rounded(health.max)}`;
const call = ({ type, ...fields }: Command): string => `${type} ${shorten(written(fields), 160)}`;

const sensor = (event: EventOf<'sensorDetect' | 'sensorStay' | 'sensorLose'>, verb: string): string =>
  `sensor ${named(event.sensor)} of ${named(event.owner)} ${verb} ${named(event.entity)}`;

function animation({ type, entity, clip, name, reason }: EventOf<'animationEvent'>): string {
  const deed = {
    start: 'started',
    hitboxEnable: `opened hitbox ${named(name)}`,
    hitboxDisable: `closed hitbox ${named(name)}`,
    marker: `reached marker ${named(name)}`,
    loop: 'looped',
    end: `ended (${reason})`,
  }[type];
  return `clip ${named(clip)} of ${named(entity)} ${deed}`;
}

function blow({ source, target, hurtbox, hitbox, attack }: EventOf<'hit' | 'hitBlocked'>): string {
  const place = hurtbox === 'body' ? '' : ` on the ${named(hurtbox)}`;
  return `${named(source)} ${hitbox === null ? 'shot' : 'hit'} ${named(target)}${place} for ${rounded(attack.damage)}`;
}

const SENTENCES: { readonly [Kind in EventKind]?: (event: EventOf<Kind>) => string } = {
  land: (e) => `${named(e.entity)} landed on ${named(e.ground)} at speed ${rounded(e.speed)}`,
  takeOff: (e) => `${named(e.entity)} is off ${named(e.ground)} (${e.reason})`,
  crush: (e) => `${named(e.by)} crushes ${named(e.entity)} against ${named(e.against)}`,
  ledge: (e) => `${named(e.entity)} stopped at the edge of ${named(e.ground)}`,
  lockEnd: (e) => `${named(e.entity)} is no longer locked on to ${named(e.target)} (${e.reason})`,
  collision: (e) => `${named(e.a)} touched ${named(e.b)}`,
  collisionEnd: (e) => `${named(e.a)} stopped touching ${named(e.b)} (${e.reason})`,
  triggerEnter: (e) => `${named(e.entity)} entered ${named(e.trigger)}`,
  triggerStay: (e) => `${named(e.entity)} stayed in ${named(e.trigger)}`,
  triggerExit: (e) => `${named(e.entity)} is out of ${named(e.trigger)} (${e.reason})`,
  sensorDetect: (e) => sensor(e, 'detected'),
  sensorStay: (e) => sensor(e, 'still senses'),
  sensorLose: (e) => `${sensor(e, 'lost')} (${e.reason})`,
  noise: (e) => `${named(e.entity)} heard a noise${by(e.source)}`,
  moveEnd: (e) => `${named(e.entity)} stopped moving (${e.reason})`,
  animationEvent: animation,
  hitboxSpawn: (e) => `hitbox ${named(e.name)} of ${named(e.owner)} appeared`,
  hitboxDespawn: (e) => `hitbox ${named(e.name)} of ${named(e.owner)} went (${e.reason})`,
  hitboxClash: ({ hitboxes: [a, b], winner }) =>
    `${named(a.name)} of ${named(a.owner)} met ${named(b.name)} of ${named(b.owner)}, and ${named(winner)} won`,
  hit: blow,
  hitBlocked: (e) => `${blow(e)}, but it was blocked (${named(e.reason)})`,
  damage: (e) =>
    `${named(e.target)} took ${rounded(e.amount)} ${named(e.damageType)}${by(e.source)}, leaving ${left(e)}`,
  damageBlocked: (e) => `${named(e.target)} was spared ${rounded(e.requested)}${by(e.source)} (${named(e.reason)})`,
  heal: (e) => `${named(e.target)} regained ${rounded(e.amount)}${by(e.source)}, making ${left(e)}`,
  death: (e) => `${named(e.entity)} ${e.killer === null ? 'died' : `was killed by ${named(e.killer)}`}`,
  revive: (e) => `${named(e.entity)} was revived`,
  aggro: (e) => `${named(e.entity)} now targets ${named(e.target)} (${named(e.reason)})`,
  spawn: (e) => `${named(e.entity)} spawned`,
  despawn: (e) => `${named(e.entity)} despawned`,
  rejected: (e) => `${call(e.command)} could not apply (${named(e.reason)})`,
  error: (e) => `${named(e.rule)} threw ${thrown(e.error)}`,
};

const PHASES = new Map([
  ['tick', 'bodies moved and clips advanced'],
  ['think', 'it was time to choose targets'],
  ['act', 'it was time to act'],
]);

export function describe(event: Happening): string {
  if (event.kind === 'input') return `the game dispatched ${call(event.command)}`;
  if (event.kind === 'restore') return `the world was restored from tick ${event.from} to tick ${event.tick}`;
  if (Object.hasOwn(SENTENCES, channelOf(event))) return SENTENCES[event.kind as EventKind]!(event as never);
  return PHASES.get(event.kind) ?? (shorten(listed(Object.fromEntries(fieldsOf(event))), 200) || 'no fields');
}
