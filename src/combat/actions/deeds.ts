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
import { actorOf, read, type Scene } from './scene';
import type { Reached } from './targets';

type Deed<Kind extends keyof ActionKinds> = (
  action: ActionKinds[Kind] & ActionOptions,
  scene: Scene,
  reached: Reached,
) => Command | readonly Command[];

/** An amount of health or of a pool, for all the stacks and after a chain's loss. */
function sizeOf(amount: Amount, { of }: ActionOptions, scene: Scene, { share }: Reached): number {
  const whole = of ? (scene.damage ?? 0) : 1;
  return Math.min(read(scene, amount) * whole * (scene.stacks ?? 1) * share, MAX_MAGNITUDE);
}

const damage: Deed<'damage'> = (action, scene, reached) => {
  const { snapshot, owner } = scene;
  const [source, target] = [actorOf(scene), reached.entity];
  const victim = snapshot.get(target);
  if (!victim) return [];
  const amount = sizeOf(scene.values?.damage ?? action.damage, action, scene, reached);
  const { damageType = 'physical', tags = [], data } = action;
  if (!action.asHit) return cmd.damage({ source, target: victim.id, amount, damageType, data });
  const from = reached.from ?? snapshot.recall(owner ?? source)?.position;
  const direction = (from && towards(from, victim.position)) ?? vec.scale(victim.facing, -1);
  const place = { hitbox: null, hurtbox: 'body', point: victim.position, direction };
  return cmd.hit({ source, target: victim.id, owner, ...place, attack: { damage: amount, damageType, tags, data } });
};

const apply: Deed<'apply'> = (action, scene, { entity }) => {
  const duration = action.duration === undefined ? undefined : read(scene, action.duration);
  if (entity === null || duration === 0) return [];
  const stacks = scene.values?.stacks ?? action.stacks;
  return applyEffect(entity, action.apply, { source: actorOf(scene), duration, stacks, data: action.data });
};

const shoot: Deed<'launch'> = (action, scene, { entity, point }) => {
  const { snapshot, values, owner } = scene;
  const source = actorOf(scene) ?? scene.target;
  const [damage, speed, pierce, lifetime, count] = [
    values?.damage ?? action.damage,
    values?.speed ?? action.speed,
    values?.pierce ?? action.pierce,
    action.lifetime,
    action.count,
  ].map((amount) => (amount === undefined ? undefined : read(scene, amount)));
  if (source === null || speed === 0 || lifetime === 0 || (count ?? 1) < 1) return [];
  const position = owner === undefined ? undefined : scene.point;
  const target = entity === null || entity === source ? undefined : entity;
  const start = snapshot.recall(source)?.position;
  const direction = position || target || !start ? scene.heading : towards(start, point);
  const { spreadDegrees, data } = action;
  const whole = { pierce: pierce && Math.floor(pierce), count: count && Math.floor(count) };
  const given = Object.entries({ damage, speed, lifetime, ...whole, spreadDegrees, data });
  const own = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  return launch(action.launch, { source, target, position, direction, ...own } as LaunchOptions);
};

const blast: Deed<'blast'> = (action, scene, reached) => {
  const { snapshot, owner } = scene;
  const position = reached.point ?? snapshot.recall(reached.entity)?.position;
  const radius = read(scene, action.blast.radius);
  if (!position || radius === 0) return [];
  const damage = sizeOf(scene.values?.damage ?? action.blast.damage ?? 0, action, scene, reached);
  return areaDamage(snapshot, { ...action.blast, source: actorOf(scene), owner, position, radius, damage });
};

function changePools(
  sign: number,
  pools: Readonly<Record<string, Amount>>,
  ...[action, scene, reached]: [ActionOptions, Scene, Reached]
): Command[] {
  const { entity } = reached;
  if (entity === null) return [];
  return Object.entries(pools).map(([pool, by]) =>
    cmd.changePool(entity, pool, sign * sizeOf(by, action, scene, reached)),
  );
}

export const DEEDS: { readonly [Kind in keyof ActionKinds]: Deed<Kind> } = {
  damage,
  apply,
  launch: shoot,
  blast,
  hitbox(action, scene, reached) {
    const [owner, source] = [reached.entity, actorOf(scene) ?? undefined];
    if (owner === null) return [];
    const damage = sizeOf(scene.values?.damage ?? action.hitbox.damage ?? 0, action, scene, reached);
    return cmd.spawnHitbox({ ...action.hitbox, owner, source: source === owner ? undefined : source, damage });
  },
  heal(action, scene, reached) {
    const target = reached.entity;
    if (target === null) return [];
    return cmd.heal({ source: actorOf(scene), target, amount: sizeOf(action.heal, action, scene, reached) });
  },
  dispel: ({ dispel: what }, _, { entity }) =>
    entity === null ? [] : dispel(entity, what === true ? undefined : what),
  play: ({ play }, _, { entity }) => (entity === null ? [] : cmd.play(entity, play)),
  emit: ({ emit, fields }, { source, target }, { entity, point }) =>
    cmd.emit(defineEvent(emit), { entity, source, target, point, ...fields }),
  restore: (action, scene, reached) => changePools(1, action.restore, action, scene, reached),
  drain: (action, scene, reached) => changePools(-1, action.drain, action, scene, reached),
  threat(action, scene, reached) {
    const [source, target] = [actorOf(scene), reached.entity];
    if (source === null || target === null) return [];
    return cmd.addThreat(target, source, sizeOf(action.threat, action, scene, reached));
  },
  taunt(action, scene, { entity: target }) {
    const source = actorOf(scene);
    if (source === null || target === null) return [];
    return taunt(scene.snapshot, { source, target, duration: read(scene, action.taunt) });
  },
};
