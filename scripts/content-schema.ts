/**
 * The JSON Schema of a content file. It holds a copy of the clips' definitions, so that it works by itself.
 * `npm test -- content-schema --update` writes it to schema/content.json.
 */
import { readFileSync } from 'node:fs';

type Schema = object | boolean;
type Properties = Record<string, Schema>;

const clips = JSON.parse(readFileSync(new URL('../schema/clips.json', import.meta.url), 'utf8'));
const { file: _file, ...ofClips } = clips.definitions as Properties;

const ref = (name: string) => ({ $ref: `#/definitions/${name}` });
const told = (description: string, schema: object) => ({
  description,
  ...('$ref' in schema ? { allOf: [schema] } : schema),
});
const either = (...anyOf: Schema[]) => ({ anyOf });
const listOf = (items: Schema) => ({ type: 'array', items });
const byName = (additionalProperties: Schema) => ({ type: 'object', additionalProperties });
const oneOf = (...choices: string[]) => ({ enum: choices });
const wholeFrom = (minimum: number) => ({ type: 'integer', minimum });
const each = (fields: string, schema: Schema) => Object.fromEntries(fields.split(' ').map((field) => [field, schema]));
const fields = (properties: Properties, ...required: string[]) => ({
  type: 'object',
  ...(required.length > 0 && { required }),
  properties,
  additionalProperties: false,
});

const [name, names, data, number] = [ref('name'), ref('names'), ref('data'), ref('number')];
const [positive, nonNegative, vector, hook] = [ref('positive'), ref('nonNegative'), ref('vector'), ref('actions')];
const flag = { type: 'boolean' };
const share = { type: 'number', minimum: 0, maximum: 1 };
const period = { type: 'number', minimum: 0.001 };
const orStat = (plain: Schema) => either(plain, ref('fromStat'));
const orFalse = (schema: Schema) => either(schema, { const: false });
const amount = orStat(nonNegative);
const attack = { damageType: name, tags: names, data };
const scaling = { stat: name, times: number, plus: number };
const limits = { base: either(orStat(number), listOf(orStat(number))), min: number, max: number };

const action = (description: string, own: Properties) =>
  told(
    description,
    fields(
      {
        ...own,
        on: told('Whom it is aimed at. Default: the target.', oneOf('target', 'source')),
        around: ref('around'),
        chain: ref('chain'),
        chance: orStat(share),
        of: told('Makes its amount a share of the damage that the hook answers.', { const: 'damage' }),
      },
      Object.keys(own)[0]!,
    ),
  );

const { from: _from, to: _to, ...hitbox } = clips.definitions.hitbox.properties as Properties;
const blast = { radius: orStat(positive), damage: amount, falloff: share, cover: either(flag, names), hurtsAll: flag };

const actions = [
  action('Takes health away.', { damage: amount, asHit: flag, ...attack }),
  action('Restores health.', { heal: amount }),
  action('Applies an effect.', {
    apply: name,
    duration: orStat(positive),
    stacks: { ...wholeFrom(1), maximum: 1000 },
    data,
  }),
  action('Ends the effects with a name or tag, or all.', { dispel: either(name, { const: true }) }),
  action('Launches a projectile.', {
    launch: name,
    damage: amount,
    ...each('speed lifetime', orStat(positive)),
    pierce: orStat(wholeFrom(0)),
    count: orStat(wholeFrom(1)),
    spreadDegrees: nonNegative,
    data,
  }),
  action('Hits every enemy in a radius.', { blast: fields({ ...blast, mask: names, ...attack }, 'radius') }),
  action('Gives the target a hitbox.', {
    hitbox: fields({ ...hitbox, damage: amount, duration: nonNegative, maxTargets: wholeFrom(1) }, 'name', 'shape'),
  }),
  action('Plays a clip.', { play: name }),
  action("Emits one of the game's own events.", { emit: name, fields: byName(true) }),
  action('Adds to pools.', { restore: byName(amount) }),
  action('Takes from pools.', { drain: byName(amount) }),
  action('Adds threat.', { threat: amount }),
  action('Taunts, for this many seconds.', { taunt: amount }),
];

const effect = {
  name,
  duration: told('Seconds. Default: until it is dispelled, or its entity dies.', orStat(positive)),
  period: told('Seconds between runs of onPeriod.', period),
  stacking: told('What applying it again does.', oneOf('refresh', 'longest', 'add', 'independent')),
  maxStacks: wholeFrom(1),
  tags: told('Its entity has these tags too.', names),
  givenTo: told('An entity with any of these tags has it from the start of each life.', names),
  ...each(
    'speed timeScale gravityScale damageDealt damageTaken healingDealt healingTaken threat',
    told('A multiplier, applied once for each stack.', amount),
  ),
  mask: told("Replaces its entity's mask.", names),
  absorb: told('The damage that it soaks up before it ends.', orStat(positive)),
  stats: byName(fields(each('add percent multiply', orStat(number)))),
  data,
  liveStats: told("Whether its actions read the source's stats each time that they run.", flag),
  ...each('onStart onPeriod onEnd onDamageDealt onDamageTaken', hook),
};

const ability = {
  name,
  cooldown: told('Seconds for a charge to come back.', amount),
  charges: orStat(wholeFrom(1)),
  cost: told('What it takes from each pool.', byName(amount)),
  castTime: told('Seconds from its start to its finish.', amount),
  period: told('Makes it a channel, which runs onPeriod at this interval.', period),
  target: oneOf('enemy', 'ally', 'any'),
  range: amount,
  lineOfSight: flag,
  blockedBy: told('Tags that refuse it. Default: stunned and silenced.', names),
  interruptOn: listOf(oneOf('damage', 'move')),
  clip: either(name, ref('clip')),
  ...each('onStart onPeriod onFinish', hook),
};

const projectile = {
  name,
  shape: ref('shape'),
  speed: told('In units a second.', orStat(positive)),
  lifetime: told('Seconds. Default: 5.', orStat(positive)),
  pierce: told('How many targets it passes through.', orStat(wholeFrom(0))),
  homing: told('Degrees a second, towards its target.', nonNegative),
  gravityScale: nonNegative,
  damage: amount,
  ...attack,
  priority: number,
  ...each('mask reflectedBy', names),
  ...each('swarm clashes', flag),
  ...each('onHit onEnd', hook),
};

const move = {
  clip: either(name, ref('clip')),
  motion: name,
  requires: names,
  unless: names,
  inAir: flag,
  cost: byName(amount),
};
const onBlock = each('hitstop blockstun pushback', nonNegative);
const defence = orFalse(
  fields({ tag: name, arcDegrees: positive, unless: names, ...each('heights duringMoves inAir', flag) }),
);

/** Nothing is required, since an archetype may inherit the rest, and `null` removes what it would inherit. */
const archetype = Object.entries<Schema>({
  extends: told('The archetypes that it inherits from. Objects are merged, and lists replaced.', either(name, names)),
  ...each('id layer faction behavior', name),
  ...each('position velocity facing home', vector),
  ...each('tags mask', names),
  ...each('speed timeScale', nonNegative),
  ...each('trigger haltOnDeath hittable oneWay pushable crowd', flag),
  ...each('shape sensors threat touch character', { type: 'object' }),
  ...each('hearing hurtboxes rotation', true),
  gravityScale: number,
  weight: positive,
  body: oneOf('dynamic', 'kinematic', 'static', 'external'),
  health: either(positive, fields({ current: nonNegative, max: positive })),
  stats: byName(either(number, fields(scaling), fields(limits))),
  pools: byName(
    fields({
      max: either(nonNegative, fields(scaling)),
      perSecond: either(number, fields(scaling)),
      ...each('delay start', nonNegative),
    }),
  ),
  data,
}).map(([field, schema]) => [field, schema === true || schema === data ? schema : either(schema, { type: 'null' })]);

export const contentSchema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'rx-combat content',
  description:
    'A content file for parseContent. The parser and combatKit also check what a schema cannot: that names differ, that what is mentioned exists, and that nothing extends or derives from itself.',
  ...fields({
    $schema: { type: 'string' },
    version: told('The version of the format. Default: 1.', { const: 1 }),
    clips: listOf(ref('clip')),
    effects: listOf(ref('effect')),
    abilities: listOf(ref('ability')),
    projectiles: listOf(ref('projectile')),
    archetypes: byName(ref('archetype')),
    moves: ref('moves'),
    reactions: ref('reactions'),
    guard: defence,
    parry: defence,
    criticalHits: orFalse(fields({ chance: orStat(share), multiplier: amount })),
    armour: orFalse(fields({ amount, damageTypes: names, minimum: nonNegative })),
    invulnerableAfterHit: told('Seconds of invulnerability after a blow.', nonNegative),
    poise: orFalse(fields({ pool: name, stagger: orStat(positive), onBreak: hook })),
    throws: fields({ breakButton: name, breakStun: positive, ...each('breakWindow pushback', nonNegative) }),
    chipDamage: fields({ share, lethal: flag }),
    combos: fields({ grace: nonNegative }),
    comboScaling: fields(each('perHit minimum', share)),
    juggleLimit: told('How many hits one can take in the air.', wholeFrom(0)),
  }),
  definitions: {
    ...ofClips,
    fromStat: told("A stat's value, times a number, plus another.", fields(scaling, 'stat')),
    actions: told('What happens, in order.', { ...listOf(either(...actions)), maxItems: 256 }),
    around: told(
      'Does it to those nearby instead.',
      fields(
        { radius: orStat(positive), who: oneOf('enemy', 'ally', 'any'), count: wholeFrom(1), lineOfSight: flag },
        'radius',
      ),
    ),
    chain: told(
      'Takes it on from the target to the nearest on the same side.',
      fields(
        { jumps: orStat(wholeFrom(0)), range: orStat(positive), falloff: share, lineOfSight: flag },
        'jumps',
        'range',
      ),
    ),
    effect: told('Something that lasts on an entity.', fields(effect, 'name')),
    ability: told('Something that an entity does on demand.', fields(ability, 'name')),
    projectile: told('An attack that flies.', fields(projectile, 'name', 'shape', 'speed')),
    archetype: told("An entity's definition.", fields(Object.fromEntries(archetype))),
    moves: fields(
      {
        buttons: byName({ ...listOf(either(name, ref('clip'), fields(move, 'clip'))), minItems: 1 }),
        ...each('buffer leniency chargeTime', nonNegative),
        ...each('blockedBy blockReasons', names),
        stances: byName(name),
        rooted: flag,
      },
      'buttons',
    ),
    reactions: fields({
      ...onBlock,
      ...each('hitstun knockback parryStun clashStun', nonNegative),
      knockbackTime: positive,
      blocks: byName(fields(onBlock)),
      ...each('cornerPush launches', flag),
    }),
  },
};
