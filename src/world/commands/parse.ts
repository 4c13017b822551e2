import type { Patch } from 'immer';
import {
  callable,
  dictionary,
  finite,
  flag,
  integerFrom,
  isPlainObject,
  json,
  list,
  listOf,
  mustBe,
  name,
  names,
  nonNegative,
  nullable,
  object,
  oneOf,
  optional,
  positive,
  Problem,
  refine,
  text,
  trusting,
  unfrozen,
  type Fields,
  type Parser,
} from '../../check';
import { direction, vector } from '../../geometry/vector';
import { entityDefinition, entityFields, timeScale } from '../definitions/entity';
import { attackFields, hitboxFields } from '../definitions/hitbox';
import { modifierFields } from '../definitions/modifier';
import { checkPlacement } from '../definitions/placement';
import { sensorFields, type Sensor } from '../definitions/sensor';
import { customKind } from '../events/kinds';
import type { Attack, DamageAttempt, HitAttempt } from '../events/types';
import type { Command, CommandFields, CommandType, EntityChanges, HitscanOptions } from './types';

const id = name;
const source = optional(nullable(name));

/** An amount of damage or healing. A negative one is a mix-up of the two. */
function amount(opposite: string): Parser<number> {
  return (value, reading) => {
    if (typeof value === 'number' && value < 0) throw mustBe(value, '0 or more', `${opposite} with amount: ${-value}.`);
    return nonNegative(value, reading);
  };
}

const attack = trusting(
  unfrozen<Attack>({
    damage: nonNegative,
    damageType: name,
    tags: names,
    priority: optional(finite),
    data: optional(json),
  }),
);

export const hitFields: Fields<HitAttempt> = {
  source: nullable(name),
  target: name,
  hitbox: nullable(name),
  hurtbox: text,
  point: vector,
  direction,
  attack,
  owner: optional(name),
};

export const damageFields: Fields<DamageAttempt> = {
  source: nullable(name),
  target: name,
  amount: nonNegative,
  damageType: name,
  attack: optional(attack),
  point: optional(vector),
  direction: optional(direction),
  data: optional(json),
};

export const hitscanFields: Fields<HitscanOptions> = {
  source,
  origin: vector,
  direction,
  range: optional(nonNegative),
  pierce: optional(integerFrom(0)),
  mask: optional(names),
  ...attackFields,
};

function changeFields(): Fields<EntityChanges> {
  const { id: _id, position: _position, velocity: _velocity, facing: _facing, ...fields } = entityFields;
  return {
    ...fields,
    shape: nullable(fields.shape),
    mask: nullable(fields.mask),
    faction: nullable(fields.faction),
    speed: nullable(fields.speed),
    hurtboxes: nullable(fields.hurtboxes),
    threat: nullable(fields.threat),
    behavior: nullable(fields.behavior),
    health: refine(fields.health, (health) => {
      if (typeof health === 'object' && health.current === 0) {
        throw mustBe(0, 'above 0', 'To kill, use cmd.damage.').within('current');
      }
    }),
  };
}

const eventFields = refine(dictionary(json), (fields) => {
  const taken = ['kind', 'tick', 'snapshot', 'cause', 'key'].find((field) => Object.hasOwn(fields, field));
  if (taken) throw new Problem('is a field that the world gives to events. Rename it.').within(taken);
});

const patch = object<Patch>({
  op: oneOf('add', 'remove', 'replace'),
  path: list((key, reading) => (typeof key === 'number' ? integerFrom(0) : text)(key, reading)) as Parser<
    Patch['path']
  >,
  value: optional(json),
});

const MAX_AFTER_DEPTH = 16;

const scheduled: Parser<Command> = (value, reading) => {
  let depth = 0;
  for (let inner = value; isPlainObject(inner); inner = inner['command']) {
    if (inner['type'] === 'edit') throw new Problem('is a cmd.edit, which is not JSON and cannot wait. Use cmd.set.');
    if (++depth > MAX_AFTER_DEPTH) throw new Problem(`nests over ${MAX_AFTER_DEPTH} deep. Add the delays up instead.`);
  }
  return command(value, reading);
};

const FIELDS: { readonly [Type in CommandType]: Fields<CommandFields[Type]> } = {
  spawn: { definition: entityDefinition },
  despawn: { id },
  set: { id, fields: object(changeFields()) },
  edit: { id, recipe: callable() },
  patch: { id, patches: list(patch) },
  modify: { id, key: name, ...modifierFields, duration: optional(positive) },
  unmodify: { id, key: name },
  setVelocity: { id, velocity: vector },
  teleport: { id, position: vector },
  moveTo: {
    id,
    to: (to, reading) => (typeof to === 'string' ? name : vector)(to, reading),
    speed: optional(positive),
    within: optional(nonNegative),
    face: optional(flag),
  },
  halt: { id },
  face: { id, direction },
  sync: { id, position: vector, velocity: optional(vector), facing: optional(direction) },
  play: { id, clip: name, ifPlaying: optional(oneOf('interrupt', 'ignore', 'continue')), speed: optional(timeScale) },
  stop: { id },
  damage: { ...damageFields, source, amount: amount('To restore health, use cmd.heal'), damageType: optional(name) },
  heal: {
    source,
    target: name,
    amount: amount('To take health away, use cmd.damage'),
    damageType: optional(name),
    data: optional(json),
  },
  revive: { id, health: optional(positive) },
  hit: hitFields,
  hitscan: hitscanFields,
  spawnHitbox: {
    owner: name,
    ...hitboxFields,
    source: optional(name),
    duration: optional(nonNegative),
    maxTargets: optional(integerFrom(1)),
    id: optional(name),
    play: optional(integerFrom(1)),
  },
  despawnHitbox: { owner: name, hitbox: name },
  setSensor: {
    id,
    sensor: text,
    fields: object<Partial<Sensor>>({ ...sensorFields, shape: optional(sensorFields.shape) }),
  },
  clearSensor: { id, sensor: optional(text) },
  noise: { position: vector, radius: positive, source, data: optional(json) },
  addThreat: { id, source: name, amount: finite, passive: optional(flag) },
  clearThreat: { id, source: optional(name), passive: optional(flag) },
  setTarget: { id, target: nullable(name), duration: optional(nonNegative), reason: optional(name) },
  setAlliance: { a: name, b: name, allied: flag },
  setFriendlyFire: { enabled: flag },
  emit: { kind: customKind, fields: eventFields },
  setState: { state: name, value: json },
  setRow: { table: name, perEntity: flag, key: text, value: optional(json) },
  after: { seconds: nonNegative, command: scheduled, owner: optional(name), key: optional(name) },
  cancel: { key: name },
};

const parsers = new Map<unknown, Parser<Command>>(
  Object.entries(FIELDS).map(([type, fields]) => [
    type,
    unfrozen<object>({ type: text, ...fields }) as Parser<Command>,
  ]),
);

/** Any command, whether `cmd.*` made it or it arrived as JSON. */
export const command: Parser<Command> = trusting((value, reading) => {
  if (!isPlainObject(value)) throw mustBe(value, 'a command, such as cmd.damage({ target, amount })');
  const parser = parsers.get(value['type']);
  if (!parser)
    throw mustBe(value['type'], `one of ${listOf(Object.keys(FIELDS))}`, 'Make it with cmd.*.').within('type');
  const parsed = parser(value, reading);
  if (parsed.type === 'spawnHitbox') checkPlacement(parsed, reading);
  return parsed;
});
