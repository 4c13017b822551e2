import fc from 'fast-check';
import { map } from 'rxjs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { abilities, behavior, block, box, capsule, cmd, cone, createWorld, defineAbility } from 'rx-combat';
import { defineProjectile, launch, projectiles, sphere } from 'rx-combat';
import { askWhy } from 'rx-combat/debug';
import { navigation } from 'rx-combat/navigation';

const blade = { name: 'blade', from: 0.1, to: 0.2, shape: sphere(1), offset: [1, 0], damage: 10 };
const wall = { id: 'wall', body: 'static', layer: 'walls', position: [1, 0], shape: box([0.1, 4]) };

function watch({ hero = {}, orc = {}, hitbox = {}, clip = {}, others = [], ...options } = {} as Record<string, never>) {
  const world = createWorld({
    dimensions: 2,
    clips: [{ name: 'slash', duration: 0.4, hitboxes: [{ ...blade, ...hitbox }], ...clip }],
    entities: [
      { id: 'hero', shape: sphere(0.3), health: 100, ...hero },
      { id: 'orc', position: [2, 0], shape: sphere(0.5), health: 100, ...orc },
      ...others,
    ],
    ...options,
  });
  onTestFinished(world.dispose);
  const why = askWhy(world);
  const run = (ticks: number, ...commands) => (world.dispatch(commands), world.step(ticks), why);
  return { world, why, run };
}

const slash = cmd.play('hero', 'slash');
const afterSlash = (setup?) => watch(setup).run(30, slash).missed('hero', 'orc');

describe('why.missed', () => {
  it('is undefined for a blow that hurt, even if it killed', () => {
    expect(afterSlash()).toBeUndefined();
    const sweepUp = (rule) => rule.death$.pipe(map(({ entity }) => cmd.despawn(entity)));
    expect(afterSlash({ orc: { health: 1 }, rules: { sweepUp } })).toBeUndefined();
    expect(afterSlash({ orc: { health: undefined, hittable: true } })).toBeUndefined();
  });

  it('gives the gap of a blow that fell short, with the tick and the two nearest points', () => {
    expect(afterSlash({ orc: { position: [2.6, 0] } })).toMatchObject({
      reason: 'outOfReach',
      gap: expect.closeTo(0.1, 9),
      tick: 7,
      text: 'blade passed 0.1 short of orc on tick 7',
      nearest: {
        from: [expect.closeTo(2), 0],
        to: [expect.closeTo(2.1), 0],
        hitbox: { position: [1, 0] },
        hurtbox: { name: 'body' },
      },
    });
  });

  it('finds the nearest point of an arc, between two ticks', () => {
    const keys = [
      { at: 0.1, rotation: -1.5 },
      { at: 0.11, rotation: 1.4 },
    ];
    const hitbox = { shape: capsule({ radius: 0.05, from: [0, 0], to: [1.4, 0] }), offset: undefined, keys };
    expect(afterSlash({ hitbox })).toMatchObject({ reason: 'outOfReach', gap: expect.closeTo(0.05, 6), tick: 8 });
  });

  it('finds the nearest that a target came as it ran past', () => {
    const orc = { position: [2.7, -90.5], velocity: [0, 600] };
    expect(afterSlash({ orc })).toMatchObject({ gap: expect.closeTo(0.2, 6), tick: 10 });
  });

  it.each([
    ['dead', { orc: { health: { current: 0, max: 1 } } }, 'orc was dead on tick 7'],
    ['noHealth', { orc: { health: undefined } }, 'orc has no health. Give it some, or hittable: true'],
    ['ally', { hero: { faction: 'a' }, orc: { faction: 'a' } }, 'orc is an ally of hero, and friendly fire is off'],
    ['mask', { hitbox: { mask: ['ghosts'] } }, 'orc is on the layer default, which is not in the mask of blade'],
    ['noHurtbox', { orc: { hurtboxes: {} } }, 'orc had no hurtbox on tick 7'],
    ['covered', { hitbox: { stoppedBy: ['walls'] }, others: [wall] }, 'wall stood between blade and orc on tick 7'],
    [
      'blocked',
      { resolve: { hit: { shield: () => block('shield') } } },
      'hero hit orc on tick 7, but the hit was blocked (shield)',
    ],
    ['blocked', { resolve: { damage: { god: () => block('immune') } } }, 'its damage was blocked (immune)'],
    ['noDamage', { hitbox: { damage: 0 } }, "the attack's damage is 0"],
    ['noDamage', { rules: { damage: false } }, 'no rule turned the hit into damage'],
    ['noDamage', { resolve: { damage: { armour: (damage) => ({ ...damage, amount: 0 }) } } }, 'from 10 to 0'],
    ['noAttack', { rules: { hitboxes: false } }, 'no rule opened its hitboxes'],
    ['noAttack', { clip: { hitboxes: [] } }, 'hero has not attacked since tick 0'],
  ])('says %s, case %#', (reason, setup, text) => {
    expect(afterSlash(setup)).toMatchObject({ reason, text: expect.stringContaining(text) });
  });

  it('follows a swing through its wind-up and its interruption, but not one of its recovery', () => {
    const { run } = watch({ orc: { position: [9, 0] } });
    expect(run(3, slash).missed('hero', 'orc')).toMatchObject({ reason: 'notYet' });
    expect(run(1, cmd.stop('hero')).missed('hero', 'orc')).toMatchObject({ reason: 'interrupted', tick: 4 });
    run(16, slash);
    expect(run(1, cmd.stop('hero')).missed('hero', 'orc')).toMatchObject({ reason: 'outOfReach' });
    expect(run(1, cmd.despawn('orc')).missed('hero', 'orc')).toMatchObject({ reason: 'gone' });
  });

  it('speaks of the latest attack, and of the latest cycle of a loop', () => {
    const once = watch();
    once.run(30, slash);
    expect(once.run(30, cmd.teleport('orc', [9, 0]), slash).missed('hero', 'orc')).toMatchObject({ tick: 37 });
    const loop = watch({ clip: { loop: true } });
    expect(loop.run(24, slash).missed('hero', 'orc')).toBeUndefined();
    expect(loop.run(24, cmd.teleport('orc', [9, 0])).missed('hero', 'orc')).toMatchObject({ tick: 31 });
  });

  it('says that a swing was spent, on its last target or in a clash', () => {
    const { from: _from, to: _to, ...fist } = blade;
    const limited = watch({ others: [{ id: 'bat', position: [1, 1], health: 1 }] });
    expect(
      limited.run(1, cmd.spawnHitbox({ ...fist, owner: 'hero', maxTargets: 1 })).missed('hero', 'orc'),
    ).toMatchObject({
      reason: 'spent',
      text: 'blade reached orc on tick 1, but it had already hit all the targets that it may',
    });
    const { run } = watch({ hitbox: { clashes: true }, orc: { facing: [-1, 0] } });
    expect(run(30, slash, cmd.play('orc', 'slash')).missed('hero', 'orc')?.text).toMatch(/a clash had stopped it/);
  });

  it('follows a projectile, a hitscan and a touch', () => {
    const arrow = defineProjectile({ name: 'arrow', shape: sphere(0.1), speed: 30, damage: 1 });
    const shoot = (setup, direction) =>
      watch({ ...setup, rules: { shots: projectiles([arrow]) } })
        .run(20, launch(arrow, { source: 'hero', direction }))
        .missed('hero', 'orc');
    expect(shoot({}, [1, 0])).toBeUndefined();
    expect(shoot({}, [3, 4])).toMatchObject({ reason: 'outOfReach', gap: expect.closeTo(1, 6) });
    expect(shoot({ others: [wall] }, [1, 0])?.text).toMatch(/short of orc on tick 2, and ended on tick 2 \(wall\)/);

    const scan = (setup, direction) =>
      watch(setup)
        .run(1, cmd.hitscan({ source: 'hero', origin: [0, 0], direction, damage: 1 }))
        .missed('hero', 'orc');
    expect(scan({}, [1, 0])).toBeUndefined();
    expect(scan({}, [3, 4])).toMatchObject({ reason: 'outOfReach', gap: expect.closeTo(1.1, 6) });
    expect(scan({ others: [wall] }, [1, 0])).toMatchObject({ reason: 'covered', by: 'wall' });
    expect(scan({ others: [{ ...wall, body: 'dynamic', health: 5 }] }, [1, 0])).toMatchObject({ reason: 'spent' });

    const hero = { touch: { damage: 1 } };
    expect(watch({ hero }).run(50).missed('hero', 'orc')).toMatchObject({ gap: expect.closeTo(1.2, 9) });
    expect(
      watch({ hero, orc: { position: [0.8, 0] } })
        .run(50)
        .missed('hero', 'orc'),
    ).toBeUndefined();
  });

  it('forgets what is rolled back, what is of another timeline and what is older than 600 ticks', () => {
    const { world, why, run } = watch({ orc: { position: [9, 0] } });
    run(3, slash);
    const [early, text] = [world.snapshot, world.save()];
    run(30);
    for (const saved of [early, text]) {
      world.restore(saved);
      expect(why.missed('hero', 'orc')?.reason).toBe('notYet');
      expect(run(30).missed('hero', 'orc')?.reason).toBe('outOfReach');
    }
    expect(run(570).missed('hero', 'orc')?.reason).toBe('outOfReach');
    expect(run(30).missed('hero', 'orc')?.reason).toBe('noAttack');
    run(30, slash);
    const other = watch();
    other.run(world.tick);
    world.restore(other.world.save());
    expect(why.missed('hero', 'orc')?.reason).toBe('noAttack');
  });

  it('is undefined exactly when the attack hurt, and asking changes nothing', { timeout: 120_000 }, () => {
    const near = fc.integer({ min: -250, max: 250 }).map((n) => n / 100);
    const spot = fc.tuple(near, near);
    const maybe = (value) => fc.option(fc.constant(value), { nil: undefined, freq: 2 });
    const rarely = (value) => fc.constantFrom(undefined, undefined, undefined, undefined, undefined, value);
    const fighter = fc.record({
      position: spot,
      velocity: spot.map((parts) => parts.map((part) => 3 * part)),
      faction: rarely('friends'),
      layer: rarely('ghosts'),
      tags: rarely(['shielded']),
      hurtboxes: rarely({ head: { shape: sphere(0.2), offset: [0, 0.4] } }),
    });
    const hitbox = fc.record({
      keys: maybe([
        { at: 0, rotation: -1.5 },
        { at: 0.2, rotation: 1.5 },
      ]),
      mask: maybe(['default']),
      stoppedBy: maybe(['walls']),
      clashes: maybe(true),
    });
    const ids = ['a', 'b', 'c', 'd'];
    const order = fc.tuple(
      fc.constantFrom(...ids),
      fc.constantFrom('play', 'play', 'stop', 'face', 'wait', 'wait'),
      spot,
    );
    const reasons = new Set<string | undefined>();
    const property = fc.property(
      fc.array(fighter, { minLength: 4, maxLength: 4 }),
      hitbox,
      fc.array(order, { minLength: 16, maxLength: 16 }),
      (fighters, extra, orders) => {
        const create = () =>
          createWorld({
            dimensions: 2,
            tickRate: 20,
            clips: [
              {
                name: 'slash',
                duration: 0.3,
                hitboxes: [{ ...blade, from: 0.04, to: 0.17, shape: box([3, 0.5]), ...extra }],
              },
            ],
            entities: [wall, ...fighters.map((one, i) => ({ id: ids[i], shape: sphere(0.4), health: 15, ...one }))],
            resolve: {
              hit: { shield: (hit, { snapshot }) => (snapshot.hasTag(hit.target, 'shielded') ? block('shield') : hit) },
            },
          } as never);
        const [world, unwatched] = [create(), create()];
        const why = askWhy(world);
        const hurt = new Map(ids.map((id) => [id, new Set<string>()]));
        world.animationEvent$.subscribe(({ type, entity }) => type === 'start' && hurt.get(entity)!.clear());
        world.damage$.subscribe(({ source, target, amount }) => amount > 0 && hurt.get(source!)!.add(target));
        for (const [id, deed, [x, y]] of orders) {
          const command = {
            play: cmd.play(id, 'slash'),
            stop: cmd.stop(id),
            face: cmd.face(id, [x || 1, y]),
            wait: [],
          }[deed];
          for (const one of [world, unwatched]) {
            one.dispatch(command as never);
            one.step();
          }
          for (const attacker of ids) {
            for (const target of ids.filter((other) => other !== attacker)) {
              const missed = why.missed(attacker, target);
              reasons.add(missed?.reason);
              expect(missed === undefined, missed?.text).toBe(hurt.get(attacker)!.has(target));
              // A test that disagreed with the simulation would show as one of these.
              if (missed?.reason === 'spent') expect(missed.text).toMatch(/a clash/);
              if (missed?.reason === 'outOfReach') expect(missed.gap).toBeGreaterThan(0);
            }
          }
        }
        expect(world.snapshot.hash()).toBe(unwatched.snapshot.hash());
        world.dispose();
      },
    );
    fc.assert(property, { seed: 21, numRuns: 60 });
    const expected = [
      undefined,
      'noAttack',
      'notYet',
      'interrupted',
      'ally',
      'mask',
      'outOfReach',
      'covered',
      'spent',
      'blocked',
    ];
    expect([...reasons]).toEqual(expect.arrayContaining(expected));
  });
});

describe('why.unseen', () => {
  const eyes = (more = {}) => ({
    sensors: { eyes: { shape: cone({ range: 5, fovDegrees: 90 }), lineOfSight: true, ...more } },
  });

  it.each([
    [undefined, { hero: eyes() }, {}],
    ['noSensor', {}, {}],
    ['disabled', { hero: eyes({ enabled: false }) }, {}],
    ['dead', { hero: eyes(), orc: { health: { current: 0, max: 1 } } }, { text: 'orc is dead' }],
    ['tags', { hero: eyes({ include: ['loud'] }) }, { text: expect.stringContaining('{ include: [loud] }') }],
    ['tags', { hero: eyes({ exclude: ['hidden'] }), orc: { tags: ['hidden'] } }, {}],
    ['mask', { hero: eyes({ mask: ['players'] }) }, {}],
    ['mask', { hero: eyes(), orc: { body: 'static' } }, { text: 'no sensor detects a static body, such as orc' }],
    ['outOfRange', { hero: eyes(), orc: { position: [-7, 0] } }, { gap: 1.5, sensor: 'eyes' }],
    ['outOfView', { hero: eyes(), orc: { position: [-2, 0] } }, {}],
    ['covered', { hero: eyes(), others: [wall] }, { by: 'wall', text: "wall hides orc from hero's sensor eyes" }],
    ['notLookedYet', { hero: eyes({ everyTicks: 100 }) }, {}],
  ])('says %s, case %#', (reason, setup, fields) => {
    const unseen = watch(setup).run(2).unseen('hero', 'orc');
    if (reason) expect(unseen).toMatchObject({ reason, ...fields });
    else expect(unseen).toBeUndefined();
  });

  it('answers for the sensor that came nearest, and for ids that do not exist', () => {
    const hero = { sensors: { a: { shape: sphere(1) }, ...eyes().sensors, z: { shape: sphere(9), mask: [] } } };
    const why = watch({ hero, others: [wall] }).run(1);
    expect(why.unseen('hero', 'orc')).toMatchObject({ reason: 'covered', sensor: 'eyes' });
    expect(why.unseen('hero', 'ork')).toEqual({ reason: 'gone', text: 'there is no entity called ork' });
  });
});

describe('why.idle', () => {
  const bolt = defineAbility({ name: 'bolt', range: 1, cooldown: 2 });
  const mind = (build, orc = {}, more = {}) =>
    watch({
      behaviors: { mind: behavior(build) },
      rules: { casts: abilities([bolt]) },
      orc: { behavior: 'mind', speed: 1, ...orc },
      ...more,
    });

  it('gives a reason for each branch above the running one, and none for those below', () => {
    const { run } = mind((b) =>
      b.select({
        flee: b.when((c) => c.health.current < 10, b.wait(1)),
        flinch: b.on((me) => me.damage$, b.wait(1)),
        roar: b.cooldown(1, b.do([])),
        cast: b.use(bolt, 'hero'),
        hunt: b.moveTo('hero', { path: () => null }),
        look: b.face('nobody'),
        rest: b.idle(),
        never: b.idle(),
      }),
    );
    expect(run(31).idle('orc')).toEqual([
      { branch: 'flee', reason: 'condition', text: 'flee: its condition does not hold' },
      { branch: 'flinch', reason: 'noEvent', text: 'flinch: the event that it waits for has not come' },
      { branch: 'roar', reason: 'cooldown', text: 'roar: it is ready in 0.5 s' },
      { branch: 'cast', reason: 'refused', detail: 'range', text: 'cast: bolt would be refused (range)' },
      { branch: 'hunt', reason: 'noPath', text: 'hunt: there is no path to where it would go' },
      { branch: 'look', reason: 'failed', text: 'look: one of its steps failed' },
    ]);
    expect(run(1, cmd.damage({ target: 'orc', amount: 95 })).idle('orc')).toEqual([]);
  });

  it.each([
    [{}, 'it has no threat table. Give it threat: {}'],
    [{ threat: {} }, 'orc has no sensors'],
    [{ threat: {}, sensors: { eyes: { shape: sphere(1) } } }, "hero is 0.7 beyond the range of orc's sensor eyes"],
  ])('says why there is no target, where a condition read one, case %#', (orc, because) => {
    const { run } = mind((b) => b.select({ fight: b.while((c) => c.target, b.wait(1)), rest: b.idle() }), orc);
    expect(run(700).idle('orc')).toMatchObject([
      { text: `fight: its condition does not hold. orc has no target, because ${because}` },
    ]);
  });

  it('names inner branches, and those that were outscored', () => {
    const { run } = mind((b) =>
      b.select({
        rage: b.select({ bite: b.when(false, b.idle()), claw: b.once(false, b.idle()) }),
        calm: b.utility({ nap: [1, b.idle()], eat: [3, b.idle()] }),
      }),
    );
    expect(run(2).idle('orc')).toEqual([
      {
        branch: 'rage',
        reason: 'condition',
        text: 'rage.bite: its condition does not hold; rage.claw: its condition does not hold',
      },
      { branch: 'calm.nap', reason: 'outscored', text: 'calm.nap: it scored 1 against 3' },
    ]);
  });

  it('finds no path round an endless wall', () => {
    const path = navigation({ radius: 0.5 });
    const others = [
      {
        ...wall,
        position: [0.9, 0],
        shape: {
          type: 'polygon',
          points: [
            [0, -5],
            [5, -5],
            [5, 5],
            [0, 5],
            [0, 4],
            [4, 4],
            [4, -4],
            [0, -4],
          ],
        },
      },
      { ...wall, id: 'door', shape: box([0.2, 10]) },
    ];
    const { run } = mind((b) => b.select({ hunt: b.moveTo('hero', { path }), rest: b.idle() }), {}, { others });
    expect(run(2).idle('orc')).toMatchObject([{ branch: 'hunt', reason: 'noPath' }]);
  });

  it('answers for one that was asleep before anybody asked, and after a rollback', () => {
    const { world, why } = mind((b) => b.while((c) => c.hasTag('angry'), b.idle()));
    why.dispose();
    world.step(20);
    const late = askWhy(world);
    expect(late.idle('orc')).toMatchObject([{ reason: 'notYet' }]);
    world.step();
    const calm = world.snapshot;
    world.dispatch(cmd.set('orc', { tags: ['angry'] }));
    world.step();
    expect(late.idle('orc')).toEqual([]);
    world.restore(calm);
    expect(late.idle('orc')).toEqual([{ branch: '', reason: 'condition', text: 'mind: its condition does not hold' }]);
    expect([late.idle('hero'), late.idle('ork')].flat().map(({ reason }) => reason)).toEqual(['noBehavior', 'gone']);
  });
});

it('askWhy refuses what is not a world or an id, and questions after dispose', () => {
  const { world, why } = watch();
  expect(() => askWhy(world.snapshot as never)).toThrow(/askWhy: world .* a world from createWorld/);
  expect(() => why.missed('hero', undefined as never)).toThrow(/why.missed: target/);
  why.dispose();
  expect(() => why.idle('orc')).toThrow('why.idle: it has been disposed');
});
