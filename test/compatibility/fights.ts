/** Seeded fights that between them use every command and every opt-in rule. Golden logs were made from them: leave them as they are. */
import { map } from 'rxjs';
import * as rx from 'rx-combat';
import { behavior, box, capsule, cmd, cone, cylinder, defineClip, plane, polygon, sphere } from 'rx-combat';
import { seeded } from '../../bench/measure';

const IDS = ['ann', 'bob', 'cy', 'dee', 'eve', 'fay'];

function toolsFor(dimensions: 2 | 3 | 4, seed: number) {
  const random = seeded(seed);
  const between = (low, high) => low + (high - low) * random();
  const pick = <T>(...choices: T[]): T => choices[Math.floor(random() * choices.length)];
  const at = (...parts) => [...parts, 0, 0, 0].slice(0, dimensions);
  const size = (x, y) => [x, y, 40, 40].slice(0, dimensions);
  const spot = (reach = 60) => at(...[1, 1, 0.2, 0.1].map((share) => between(-reach, reach) * share));
  return { dimensions, between, pick, at, size, spot, id: () => pick(...IDS) };
}

function clipsOf({ at, size }) {
  const fist = { name: 'fist', from: 0.05, to: 0.12, shape: sphere(14), offset: at(14, 2), damage: 6 };
  return [
    defineClip({
      name: 'jab',
      duration: 0.25,
      hitboxes: [fist],
      markers: [{ name: 'whoosh', at: 0.03 }],
      cancels: [{ from: 0.06, to: 0.25, into: ['lunge'], on: 'hit' }],
    }),
    defineClip({
      name: 'lunge',
      duration: 0.35,
      hitboxes: [{ ...fist, to: 0.2, shape: box(size(30, 6)), turn: 'mirror', priority: 1, data: { knockback: 25 } }],
      hurtboxes: [{ name: 'arm', from: 0, to: 0.2, shape: sphere(5), offset: at(10), multiplier: 2 }],
      motion: [{ from: 0.02, to: 0.2, move: at(18, 1) }],
    }),
    defineClip({
      name: 'spin',
      duration: 0.2,
      loop: true,
      hitboxes: [{ ...fist, shape: cone({ range: 24, fovDegrees: 250 }), rehitEvery: 0.04, damage: 2 }],
    }),
    defineClip({
      name: 'defend',
      duration: 0.5,
      windows: [
        { tag: 'parry', from: 0, to: 0.15 },
        { tag: 'guard', from: 0.15, to: 0.4 },
        { tag: 'invulnerable', from: 0.4, to: 0.5 },
      ],
    }),
  ];
}

function fighterOf({ at, size, spot }, id, more) {
  const i = IDS.indexOf(id);
  const eyes = { shape: cone({ range: 90, fovDegrees: 110 }), lineOfSight: true, memory: i % 2 ? 0.2 : 0 };
  return {
    id,
    position: spot(),
    facing: at(i % 2 ? -1 : 1, 0.3),
    shape: [sphere(6), capsule({ radius: 5, height: 16 }), box(size(10, 12).map((side) => Math.min(side, 12)))][i % 3],
    faction: i % 2 ? 'red' : 'blue',
    health: 25 + 5 * i,
    speed: 70,
    threat: i % 2 ? { meleeRange: 25 } : {},
    sensors: { eyes, nose: { shape: sphere(35), loseShape: i % 3 ? sphere(45) : undefined, everyTicks: 1 + i } },
    data: { mana: 200, armour: i, resistances: { fire: (i % 3) / 2 } },
    ...more,
  };
}

function sceneryOf({ dimensions, at, size }) {
  const flat = dimensions === 2;
  const rock = flat ? polygon([at(-9, -7), at(11, -3), at(2, 0), at(4, 12)]) : box(size(18, 14));
  return [
    { id: 'rock', position: at(5, 25), shape: rock, body: 'static' },
    { id: 'wall', position: at(85, 0), shape: box(size(10, 200)), body: 'static', layer: 'walls' },
    { id: 'floor', position: at(0, -70), shape: plane({ normal: at(0.1, 1) }) },
    {
      id: 'lava',
      position: at(-30, -30),
      shape: flat ? sphere(22) : cylinder({ radius: 22, height: 40 }),
      trigger: true,
    },
    { id: 'cart', position: at(-70, 40), shape: sphere(8), body: 'external', tags: ['spiky'], health: 500 },
    { id: 'lift', position: at(40, -50), shape: box(size(30, 4)), body: 'kinematic', velocity: at(-9, 4) },
  ];
}

const score = rx.defineState('score', 0);
const notes = rx.defineTable('notes', { perEntity: true });
const shout = rx.defineEvent('shout');

/** Each part gives a world's options, and the commands that bring its rules into play. */
const PARTS = {
  core: (t) => ({
    rules: {
      respawn: (rule) => rule.death$.pipe(map(({ entity }) => cmd.after(0.2, cmd.revive(entity)))),
      spikes: (rule) => rule.collision$.pipe(rx.contactDamage({ amount: 2 })),
      burn: (rule) =>
        rule.triggerStay$.pipe(
          rx.throttleTicks(10, rule, { key: 'burn', by: (e) => e.entity }),
          rx.delayTicks(3, rule, { key: 'smoulder' }),
          rx.zoneDamage({ amount: 3, damageType: 'fire' }),
        ),
      score: (rule) =>
        rule.damage$.pipe(
          rx.scanState((sum, e) => sum + e.amount, 0, rule, { key: 'sum' }),
          map((sum) => cmd.setState(score, sum)),
        ),
    },
    commands: [
      () => cmd.play(t.id(), t.pick('jab', 'lunge', 'spin'), { speed: t.pick(1, 0.5, 3) }),
      () => cmd.setVelocity(t.id(), t.spot(200)),
      () => cmd.moveTo(t.id(), t.spot()),
      () => cmd.moveTo(t.id(), t.id(), { within: 15 }),
      () => t.pick(cmd.halt, cmd.stop, cmd.clearSensor, cmd.revive, cmd.clearThreat)(t.id()),
      () => t.pick(cmd.teleport, cmd.face)(t.id(), t.spot()),
      () => cmd.sync('cart', t.spot(), { velocity: t.spot() }),
      () => t.pick(cmd.damage, cmd.heal)({ source: t.id(), target: t.id(), amount: t.between(1, 25) }),
      () => cmd.hitscan({ source: t.id(), origin: t.spot(), direction: t.spot(), damage: 5, pierce: 1 }),
      () => cmd.noise({ position: t.spot(), radius: 40, source: t.id() }),
      () => t.pick(cmd.despawn(t.id()), cmd.spawn(fighterOf(t, t.id())), cmd.spawn(fighterOf(t, t.id()))),
      () =>
        cmd.spawnHitbox({ owner: t.id(), name: 'aura', shape: sphere(25), damage: 1, duration: 0.1, maxTargets: 2 }),
      () => cmd.despawnHitbox(t.id(), 'aura'),
      () =>
        cmd.modify(t.id(), t.pick('a', 'b'), { speed: 0.5, timeScale: t.pick(0, 2), push: t.spot(), duration: 0.2 }),
      () => cmd.unmodify(t.id(), 'a'),
      () =>
        cmd.set(t.id(), t.pick({ faction: t.pick('red', null) }, { timeScale: 1.5 }, { health: 40 }, { mask: null })),
      () =>
        cmd.set(
          t.id(),
          t.pick({ body: t.pick('kinematic', 'dynamic') }, { threat: t.pick({}, null) }, { tags: ['x'] }),
        ),
      () => cmd.setSensor(t.id(), 'eyes', { enabled: t.pick(true, false) }),
      () => t.pick(cmd.addThreat(t.id(), t.id(), 9), cmd.setTarget(t.id(), t.id(), { duration: 0.2 })),
      () =>
        t.pick(cmd.setAlliance('red', 'blue', t.pick(true, false, false)), cmd.setFriendlyFire(t.pick(true, false))),
      () => cmd.edit(t.id(), (data) => void data.mana++),
      () => t.pick(cmd.setRow(notes, t.id(), 'seen'), cmd.emit(shout, { entity: t.id() }), cmd.cancel('potion')),
      () =>
        cmd.after(0.15, cmd.heal({ target: t.id(), amount: 9 }), { key: t.pick('potion', undefined), owner: t.id() }),
    ],
  }),

  melee: (t) => ({
    rules: {
      moves: rx.moves({ buttons: { punch: ['jab', 'lunge'], block: ['defend'] } }),
      reactions: rx.hitReactions({
        hitstop: 0.03,
        hitstun: 0.2,
        knockback: 9,
        blockstun: 0.1,
        pushback: 4,
        parryStun: 0.2,
      }),
      combos: rx.combos({ grace: 0.2 }),
      chip: rx.chipDamage({ lethal: false }),
      mercy: rx.invulnerableAfterHit((entity) => (entity.faction === 'blue' ? 0.2 : 0)),
    },
    hit: {
      dodge: rx.invulnerability(),
      parry: rx.parry(),
      guard: rx.guard({ arcDegrees: 240 }),
      clash: rx.clash(),
      scaling: rx.comboScaling(),
      critical: rx.criticalHits({ chance: 0.3 }),
    },
    damage: { armour: rx.armour({ minimum: 1 }), resist: rx.resistances() },
    commands: [
      () => IDS.map((id) => rx.press(id, t.pick('punch', 'punch', 'block'))),
      () => cmd.moveTo(t.id(), t.id(), { within: 15, speed: 200 }),
      () => cmd.hitscan({ origin: t.spot(), direction: t.spot(), damage: 5, damageType: 'fire' }),
    ],
  }),

  ranged(t) {
    const arrow = rx.defineProjectile({
      name: 'arrow',
      shape: sphere(2),
      speed: 300,
      damage: 4,
      pierce: 1,
      lifetime: 0.5,
    });
    const bomb = rx.defineProjectile({
      ...{
        name: 'bomb',
        shape: box(t.size(4, 4).map(() => 4)),
        speed: 120,
        homing: 200,
        gravityScale: 1,
        lifetime: 0.6,
      },
      onEnd: ({ snapshot, source, position }) =>
        rx.areaDamage(snapshot, { source, position, radius: 25, damage: 8, falloff: 0.5 }),
    });
    return {
      rules: { projectiles: rx.projectiles([arrow, bomb]) },
      commands: [() => rx.launch(t.pick(arrow, bomb), { source: t.id(), target: t.id() })],
    };
  },

  raid(t) {
    const hurt = (e) => cmd.damage({ source: e.source, target: e.entity, amount: e.stacks, damageType: 'fire' });
    const effects = [
      rx.defineEffect({ name: 'burn', duration: 0.5, period: 0.1, stacking: 'add', maxStacks: 3, onPeriod: hurt }),
      rx.defineEffect({ name: 'shield', duration: 1, absorb: 8, damageTaken: 0.8, threat: 2 }),
      rx.defineEffect({ name: 'stun', duration: 0.2, tags: ['stunned'], speed: 0, stacking: 'independent' }),
    ];
    const bolt = rx.defineAbility({
      ...{ name: 'bolt', target: 'enemy', castTime: 0.15, cooldown: 0.5, charges: 2, cost: { mana: 10 }, range: 90 },
      interruptOn: ['damage'],
      onFinish: ({ entity, target }) => rx.applyEffect(target, 'burn', { source: entity }),
    });
    const brain = behavior((b) =>
      b.select({
        flee: b.once(
          (c) => c.health.current < 15,
          b.timeout(
            0.4,
            b.moveAway((c) => c.target),
          ),
        ),
        fight: b.while(
          (c) => c.target,
          b.random({
            cast: [1, b.use(bolt)],
            close: [
              2,
              b.sequence(
                b.moveTo((c) => c.target, { within: 20 }),
                b.face((c) => c.target),
                b.play('jab'),
              ),
            ],
          }),
          b.wait(0.1),
        ),
        listen: b.on(
          (me) => me.noise$,
          b.moveTo((c) => c.event.position),
        ),
        rest: b.patrol([t.at(-20, 0), t.at(40, -10)], { pause: 0.1 }),
      }),
    );
    return {
      behaviors: { brain },
      fighter: (id) => (id < 'e' ? { behavior: 'brain' } : {}),
      rules: {
        effects: rx.effects(effects),
        abilities: rx.abilities([bolt]),
        threat: rx.modifiedThreat(),
        help: rx.callForHelp({ radius: 50, chain: true }),
        decay: rx.threatDecay({ every: 0.3 }),
        leash: rx.leash({ range: (entity) => (entity.behavior ? Infinity : 25), heal: true, timeout: 1 }),
      },
      damage: { effects: rx.effectDamage() },
      commands: [
        () => t.pick(rx.applyEffect(t.id(), t.pick(...effects), { source: t.id() }), rx.dispel(t.id(), 'burn')),
        () => t.pick(rx.useAbility(t.id(), bolt, { target: t.id() }), rx.interruptAbility(t.id())),
        (now) =>
          t.pick(
            rx.taunt(now, { source: t.id(), target: t.id() }),
            rx.fixate({ entity: t.id(), target: t.id(), duration: 0.3 }),
          ),
        () => rx.redirectThreat({ from: t.id(), to: t.id(), share: 0.5, duration: 0.5 }),
        () => t.pick(cmd.moveTo(t.pick('eve', 'fay'), t.spot()), cmd.noise({ position: t.spot(), radius: 60 })),
      ],
    };
  },
};

/** A fight in the form of an example's scene. Its script must be called once for each tick, in order. */
export function fight(dimensions: 2 | 3 | 4, names: string[], seed = 1) {
  const t = toolsFor(dimensions, seed * 10 + dimensions);
  const parts = names.map((name) => PARTS[name](t));
  const merged = (field) => Object.assign({}, ...parts.map((part) => part[field]));
  const commands = parts.flatMap((part) => part.commands);
  const fighters = IDS.map((id) => fighterOf(t, id, parts.find((part) => part.fighter)?.fighter(id)));
  const options = {
    dimensions,
    seed,
    gravity: (dimensions + seed) % 2 ? undefined : t.at(0, -150),
    clips: clipsOf(t),
    entities: [...fighters, ...sceneryOf(t)],
    rules: merged('rules'),
    behaviors: merged('behaviors'),
    resolve: { hit: merged('hit'), damage: merged('damage') },
  };
  const isBusy = names.includes('core');
  const script = (now) => (isBusy || now.tick % 4 === 0 ? t.pick(...commands)(now) : []);
  return { options, script, ticks: 240 };
}

const ALL = Object.keys(PARTS);

/** By name, what makes each fight. */
export const fights = Object.fromEntries(
  ([2, 3, 4] as const).flatMap((dimensions) =>
    [...ALL.map((name) => [name, [name]]), ['all', ALL]].map(([name, parts]) => [
      `${name}-${dimensions}d`,
      (seed?: number) => fight(dimensions, parts as string[], seed),
    ]),
  ),
);
