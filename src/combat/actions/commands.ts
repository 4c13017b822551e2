/** The commands of each kind of action, for one entity or place. */
import { vec } from '../../geometry';
import { MAX_MAGNITUDE } from '../../parsers';
import { cmd, defineEvent, type Amount, type Command } from '../../world';
import { towards } from '../directions';
import { applyEffect, dispel } from '../effects/effect';
import { areaDamage } from '../ranged/area-damage';
import { launch, type LaunchOptions } from '../ranged/projectile';
import { taunt } from '../threat/taunt';
import type { ActionKinds, ActionOptions } from './action';
import { actorOf, read, type ActionContext } from './context';
import type { Reached } from './targets';

type ToCommands<Kind extends keyof ActionKinds> = (
  action: ActionKinds[Kind] & ActionOptions,
  context: ActionContext,
  reached: Reached,
) => Command | readonly Command[];

/** An amount of health or of a pool, for all the stacks and after a chain's loss. */
function sizeOf(amount: Amount, { of }: ActionOptions, context: ActionContext, { share }: Reached): number {
  const whole = of ? (context.damage ?? 0) : 1;
  return Math.min(read(context, amount) * whole * (context.stacks ?? 1) * share, MAX_MAGNITUDE);
}

const damage: ToCommands<'damage'> = (action, context, reached) => {
  const { snapshot, owner } = context;
  const [source, target] = [actorOf(context), reached.entity];
  const victim = snapshot.get(target);
  if (!victim) return [];
  const amount = sizeOf(context.values?.damage ?? action.damage, action, context, reached);
  const { damageType = 'physical', tags = [], data } = action;
  if (!action.asHit) return cmd.damage({ source, target: victim.id, amount, damageType, data });
  const from = reached.from ?? snapshot.recall(owner ?? source)?.position;
  const direction = (from && towards(from, victim.position)) ?? vec.scale(victim.facing, -1);
  const place = { hitbox: null, hurtbox: 'body', point: victim.position, direction };
  return cmd.hit({ source, target: victim.id, owner, ...place, attack: { damage: amount, damageType, tags, data } });
};

const apply: ToCommands<'apply'> = (action, context, { entity }) => {
  const duration = action.duration === undefined ? undefined : read(context, action.duration);
  if (entity === null || duration === 0) return [];
  const stacks = context.values?.stacks ?? action.stacks;
  return applyEffect(entity, action.apply, { source: actorOf(context), duration, stacks, data: action.data });
};

const shoot: ToCommands<'launch'> = (action, context, { entity, point }) => {
  const { snapshot, values, owner } = context;
  const source = actorOf(context) ?? context.target;
  const [damage, speed, pierce, lifetime, count] = [
    values?.damage ?? action.damage,
    values?.speed ?? action.speed,
    values?.pierce ?? action.pierce,
    action.lifetime,
    action.count,
  ].map((amount) => (amount === undefined ? undefined : read(context, amount)));
  if (source === null || speed === 0 || lifetime === 0 || (count ?? 1) < 1) return [];
  const position = owner === undefined ? undefined : context.point;
  const target = entity === null || entity === source ? undefined : entity;
  const start = snapshot.recall(source)?.position;
  const direction = position || target || !start ? context.heading : towards(start, point);
  const { spreadDegrees, data } = action;
  const whole = { pierce: pierce && Math.floor(pierce), count: count && Math.floor(count) };
  const given = Object.entries({ damage, speed, lifetime, ...whole, spreadDegrees, data });
  const own = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  return launch(action.launch, { source, target, position, direction, ...own } as LaunchOptions);
};

const blast: ToCommands<'blast'> = (action, context, reached) => {
  const { snapshot, owner } = context;
  const position = reached.point ?? snapshot.recall(reached.entity)?.position;
  const radius = read(context, action.blast.radius);
  if (!position || radius === 0) return [];
  const damage = sizeOf(context.values?.damage ?? action.blast.damage ?? 0, action, context, reached);
  return areaDamage(snapshot, { ...action.blast, source: actorOf(context), owner, position, radius, damage });
};

function changePools(
  sign: number,
  pools: Readonly<Record<string, Amount>>,
  ...[action, context, reached]: [ActionOptions, ActionContext, Reached]
): Command[] {
  const { entity } = reached;
  if (entity === null) return [];
  return Object.entries(pools).map(([pool, by]) =>
    cmd.changePool(entity, pool, sign * sizeOf(by, action, context, reached)),
  );
}

export const COMMANDS: { readonly [Kind in keyof ActionKinds]: ToCommands<Kind> } = {
  damage,
  apply,
  launch: shoot,
  blast,
  hitbox(action, context, reached) {
    const [owner, source] = [reached.entity, actorOf(context) ?? undefined];
    if (owner === null) return [];
    const damage = sizeOf(context.values?.damage ?? action.hitbox.damage ?? 0, action, context, reached);
    return cmd.spawnHitbox({ ...action.hitbox, owner, source: source === owner ? undefined : source, damage });
  },
  heal(action, context, reached) {
    const target = reached.entity;
    if (target === null) return [];
    return cmd.heal({ source: actorOf(context), target, amount: sizeOf(action.heal, action, context, reached) });
  },
  dispel: ({ dispel: what }, _, { entity }) =>
    entity === null ? [] : dispel(entity, what === true ? undefined : what),
  play: ({ play }, _, { entity }) => (entity === null ? [] : cmd.play(entity, play)),
  emit: ({ emit, fields }, { source, target }, { entity, point }) =>
    cmd.emit(defineEvent(emit), { entity, source, target, point, ...fields }),
  restore: (action, context, reached) => changePools(1, action.restore, action, context, reached),
  drain: (action, context, reached) => changePools(-1, action.drain, action, context, reached),
  threat(action, context, reached) {
    const [source, target] = [actorOf(context), reached.entity];
    if (source === null || target === null) return [];
    return cmd.addThreat(target, source, sizeOf(action.threat, action, context, reached));
  },
  taunt(action, context, { entity: target }) {
    const source = actorOf(context);
    if (source === null || target === null) return [];
    return taunt(context.snapshot, { source, target, duration: read(context, action.taunt) });
  },
};
