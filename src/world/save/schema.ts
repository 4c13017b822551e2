/** The fields of a save, each checked on its own. `rebuild` checks how they fit together. */
import {
  dictionary,
  finite,
  flag,
  integerFrom,
  json,
  list,
  mustBe,
  name,
  names,
  nonNegative,
  nullable,
  object,
  oneOf,
  optional,
  positive,
  refine,
  type Parser,
} from '../../check';
import { vector, type Vec } from '../../geometry/vector';
import type { Command } from '../commands/types';
import { clip, type Clip } from '../definitions/clip';
import { bodyProblem, entityFields, healthPair, timeScale } from '../definitions/entity';
import { hitboxFields } from '../definitions/hitbox';
import { modifierFields } from '../definitions/modifier';
import { checkPlacement } from '../definitions/placement';
import type { Hitbox, Order, Strike } from '../record';
import type { SavedEntity, SavedSighting, SavedSpace, SavedThreat, SavedTimer, StateDocument } from './document';

/** The names of the code and the clips that a world was made with. */
export type Needs = Readonly<Record<'clips' | 'rules' | 'stages' | 'behaviors', readonly string[]>>;

/** A play refers to its clip by its place in `playing`. */
export interface Save extends StateDocument<number> {
  readonly needs: Needs;
  readonly playing: readonly Clip[];
}

/** Sums and deadlines can grow past the 1e15 that a game may give. Up to this, their products still cannot overflow. */
const MAX_RESULT = 1e30;

function result(expectation: string, test: (value: number) => boolean): Parser<number> {
  return (value) => {
    if (typeof value === 'number' && Math.abs(value) <= MAX_RESULT && test(value)) return value + 0;
    throw mustBe(value, `${expectation}, no larger than 1e30`);
  };
}

const count = integerFrom(0);
const amount = result('a number, 0 or more', (value) => value >= 0);
const deadline = result('a tick', (value) => value >= 0 && Number.isInteger(value));
const coordinates = list(result('a finite number', () => true));

export const computedVector = refine(coordinates, (parts, { dimensions }) => {
  if (parts.length !== dimensions) throw mustBe(parts, `an array of ${dimensions} numbers, one for each dimension`);
}) as Parser<Vec>;

const unitVector = refine(vector, (parts) => {
  if (Math.abs(parts.reduce((sum, part) => sum + part * part, -1)) > 1e-6) throw mustBe(parts, 'of length 1');
});

const { id: _id, ...definitionFields } = entityFields;

const entity = refine(
  object<SavedEntity<number>>({
    ...definitionFields,
    position: computedVector,
    velocity: computedVector,
    facing: unitVector,
    home: vector,
    health: optional(healthPair),
    modifiers: optional(dictionary(object({ ...modifierFields, until: optional(deadline) }))),
    plays: optional(count),
    play: optional(
      object<NonNullable<SavedEntity<number>['play']>>({
        number: integerFrom(1),
        clip: count,
        speed: timeScale,
        rate: timeScale,
        since: count,
        elapsed: nonNegative,
        cycle: count,
        cursor: count,
      }),
    ),
    order: optional(
      object<Order>({
        to: (to, reading) => (typeof to === 'string' ? name : vector)(to, reading),
        speed: optional(positive),
        within: amount,
        face: flag,
      }),
    ),
    syncTo: optional(vector),
    touching: optional(names),
    inside: optional(names),
    turn: optional(count),
    sensed: optional(
      dictionary(dictionary(object<SavedSighting>({ position: computedVector, forgetAt: optional(deadline) }))),
    ),
    hitboxes: optional(
      list(
        object<Hitbox>({
          id: name,
          definition: refine(object(hitboxFields), checkPlacement),
          source: name,
          play: count,
          swing: name,
          sweptFrom: count,
          testedFrom: count,
          until: optional(deadline),
          closing: optional(oneOf('disabled', 'finished')),
          maxTargets: optional(integerFrom(1)),
        }),
      ),
    ),
    strikes: optional(list(object<Strike>({ swing: name, target: name, time: nonNegative }))),
    threatTable: optional(
      object<SavedThreat>({
        target: nullable(name),
        pinnedUntil: deadline,
        rows: dictionary(object({ threat: amount, attacked: flag })),
      }),
    ),
  }),
  (saved) => {
    const problem = bodyProblem(saved);
    if (problem) throw problem;
  },
);

const pair = refine(names, (factions) => {
  if (factions.length !== 2 || factions[0]! > factions[1]!) throw mustBe(factions, 'two factions, in order');
}) as Parser<readonly [string, string]>;

export const needs = object<Needs>({ clips: names, rules: names, stages: names, behaviors: names });

/** The parsers given check what only the world that is loading can know. */
export function saveSchema(world: Parser<SavedSpace>, metNeeds: Parser<Needs>, command: Parser<Command>): Parser<Save> {
  return object<Save>({
    world,
    needs: metNeeds,
    tick: count,
    seed: finite,
    lastId: count,
    lastTimer: count,
    lastTurn: count,
    alliances: list(pair),
    friendlyFire: flag,
    review: names,
    playing: list(clip),
    entities: dictionary(entity),
    timers: list(
      object<SavedTimer>({
        serial: integerFrom(1),
        due: deadline,
        command,
        key: optional(name),
        owner: optional(name),
      }),
    ),
    state: dictionary(json),
    tables: dictionary(object({ perEntity: flag, rows: dictionary(json) })),
  });
}
