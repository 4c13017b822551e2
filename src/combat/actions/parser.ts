import { amount, amountOr, dictionary, flag, integerFrom, isPlainObject, json, list, listOf } from '../../parsers';
import { mustBe, name, names, nonNegative, object, oneOf, optional, positive, Problem, refine } from '../../parsers';
import { parseAt, shape, vector, type Fields, type Parser } from '../../parsers';
import { cmd, defineEvent } from '../../world';
import { checkedBy, share, stackCount } from '../values';
import { kindOf, KINDS, type Action, type ActionAttack, type ActionKinds, type ActionOptions } from './action';
import type { Around, Chain } from './action';

const MAX_ACTIONS = 256;

function optionFields(): Fields<ActionOptions> {
  const lineOfSight = optional(flag);
  const who = optional(oneOf('enemy', 'ally', 'any'));
  return {
    on: optional(oneOf('target', 'source')),
    around: optional(object<Around>({ radius: amountOr(positive), who, count: optional(integerFrom(1)), lineOfSight })),
    chain: optional(
      object<Chain>({
        jumps: amountOr(integerFrom(0)),
        range: amountOr(positive),
        falloff: optional(share),
        lineOfSight,
      }),
    ),
    chance: optional(amountOr(share)),
    of: optional(oneOf('damage')),
  };
}

const hitbox: Parser<ActionKinds['hitbox']['hitbox']> = (value, reading) => {
  if (!isPlainObject(value)) throw mustBe(value, "a hitbox's fields");
  const taken = ['owner', 'source', 'id', 'play', 'window'].find((field) => field in value);
  if (taken) throw new Problem('is for the action to fill in. Remove it.').within(taken);
  parseAt('shape', shape, value['shape'], reading);
  parseAt('offset', optional(vector), value['offset'], reading);
  checkedBy(cmd.spawnHitbox)({ ...value, owner: 'anyone' }, reading);
  return json(value, reading) as never;
};

function kindFields(): { readonly [Kind in keyof ActionKinds]: Fields<ActionKinds[Kind]> } {
  const data = optional(json);
  const attack: Fields<ActionAttack> = { damageType: optional(name), tags: optional(names), data };
  const [damage, aboveZero] = [optional(amount), optional(amountOr(positive))];
  const blast = object<ActionKinds['blast']['blast']>({
    radius: amountOr(positive),
    damage,
    falloff: optional(share),
    cover: optional((value, reading) => (Array.isArray(value) ? names : flag)(value, reading)),
    hurtsAll: optional(flag),
    mask: optional(names),
    ...attack,
  });
  return {
    damage: { damage: amount, asHit: optional(flag), ...attack },
    heal: { heal: amount },
    apply: { apply: name, duration: aboveZero, stacks: optional(stackCount), data },
    dispel: { dispel: (value, reading) => value === true || name(value, reading) },
    launch: {
      launch: name,
      damage,
      speed: aboveZero,
      pierce: optional(amountOr(integerFrom(0))),
      lifetime: aboveZero,
      count: optional(amountOr(integerFrom(1))),
      spreadDegrees: optional(nonNegative),
      data,
    },
    blast: { blast },
    hitbox: { hitbox },
    play: { play: name },
    emit: { emit: name, fields: optional(dictionary(json)) },
    restore: { restore: dictionary(amount) },
    drain: { drain: dictionary(amount) },
    threat: { threat: amount },
    taunt: { taunt: amount },
  };
}

function checkTogether(action: Action, hasDamage: boolean): void {
  if (action.around && action.chain) throw new Problem('cannot go with around. Use two actions.').within('chain');
  if (action.of && !hasDamage)
    throw new Problem(
      "needs a damage to take a share of. Use it in an effect's onDamageDealt or onDamageTaken.",
    ).within('of');
  if ('tags' in action && !action.asHit) throw new Problem('belong to a hit. Add asHit: true.').within('tags');
  if (!('emit' in action)) return;
  try {
    cmd.emit(defineEvent(action.emit), action.fields ?? {});
  } catch (error) {
    throw new Problem(`cannot be emitted. ${(error as Error).message}`).within('emit');
  }
}

/** Reads a list of actions. `hasDamage` is for the hooks that answer a damage. */
export function actionsParser(hasDamage = false): Parser<readonly Action[]> {
  let fields: ReturnType<typeof kindFields> | undefined;
  const action: Parser<Action> = (value, reading) => {
    if (!isPlainObject(value)) throw mustBe(value, 'an action, such as { damage: 3 }');
    const kind = kindOf(value);
    if (!kind) {
      const given = Object.keys(value).filter((field) => !(field in optionFields()));
      throw new Problem(`does nothing. Give it one of ${listOf(KINDS)}.`).among(given[0], KINDS);
    }
    fields ??= kindFields();
    return object<Action>({ ...fields[kind], ...optionFields() } as Fields<Action>)(value, reading);
  };
  const actions = list(refine(action, (parsed) => checkTogether(parsed, hasDamage)));
  return (value, reading) => {
    if (Array.isArray(value) && value.length > MAX_ACTIONS)
      throw new Problem(`has ${value.length} actions, but a hook may have at most ${MAX_ACTIONS}.`);
    return actions(value, reading);
  };
}
