/** The world's indexed queries and sensors, against loops over every entity, in crowds that move, spawn and die. */
import { describe, expect, it } from 'vitest';
import { cmd, createWorld, overlap, ray, raycastShape, vec } from 'rx-combat';
import { Contact } from '../../../src/geometry/queries/contact';
import { blocksSight } from '../../../src/geometry/queries/cast';
import { sweep } from '../../../src/geometry/queries/sweep';
import { collect } from '../../fight';
import { add, axesOf, forAll, insist, kindsIn, norm, posed, sub, times, unit } from '../../geometry/oracle';

const TICKS = 8;
const [LAYERS, TAGS, FACTIONS] = [
  ['ground', 'air'],
  ['loud', 'hidden'],
  ['red', 'blue'],
];

const byId = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
const placed = ({ shape, position }) => ({ shape, position });
const same = (rule, actual, expected, ...evidence) =>
  insist(JSON.stringify(actual) === JSON.stringify(expected), rule, actual, expected, ...evidence);

/** Random entities, commands and filters for one world. */
function crowdOf(make, n) {
  const { pick, random } = make;
  const maybe = (value, chance = 0.3) => ((random() + 1) / 2 < chance ? value : undefined);
  const place = () => make.vector(make.style === 'spread' ? 300 : 14 / (n - 1));
  // Wide cones are slow against curved shapes, and planes fill half the world, so both are rare.
  const common = kindsIn(n).filter((kind) => kind !== 'wide cone' && kind !== 'plane');
  const volume = () => make.placed(maybe(pick(['wide cone', 'plane']), 0.06) ?? pick(common.slice(1))).shape;
  const ids: string[] = [];

  const sensor = () => ({
    shape: volume(),
    loseShape: maybe(volume()),
    offset: maybe(make.vector(2)),
    direction: maybe(make.direction()),
    include: maybe([pick(TAGS)], 0.15),
    exclude: maybe([pick(TAGS)], 0.15),
    mask: maybe([pick(LAYERS)], 0.15),
    lineOfSight: pick([false, true, { targetOffset: make.vector(1) }]),
    memory: maybe(pick([1, 3]) / 60),
  });

  function entity() {
    const shape = maybe(volume(), 0.85);
    const trigger = /cone|cylinder/.test(shape?.type) || maybe(true, 0.1);
    const body = pick(['static', 'kinematic', 'kinematic', shape?.type === 'plane' ? 'static' : 'dynamic']);
    ids.push(`${pick([...'abcdef'])}${ids.length}`);
    return {
      ...{ id: ids.at(-1), position: place(), facing: make.direction(), shape, body, trigger },
      ...{ layer: pick(LAYERS), tags: maybe([pick(TAGS)], 0.6), faction: maybe(pick(FACTIONS), 0.8) },
      velocity: body === 'static' ? undefined : maybe(times(make.vector(2), 60), 0.6),
      health: maybe(1, 0.7),
      sensors: maybe({ eyes: sensor(), nose: maybe(sensor()) }),
    };
  }

  const command = () =>
    pick([
      () => cmd.spawn(entity()),
      () => cmd.despawn(pick(ids)),
      () => cmd.teleport(pick(ids), place()),
      () => cmd.face(pick(ids), make.direction()),
      () => cmd.damage({ target: pick(ids), amount: 1 }),
      () => cmd.revive(pick(ids)),
      () => cmd.set(pick(ids), { shape: make.placed(pick(['sphere', 'box'])).shape, trigger: random() > 0.5 }),
      () => cmd.set(pick(ids), { body: pick(['static', 'kinematic']), layer: pick(LAYERS) }),
      () => cmd.setSensor(pick(ids), 'eyes', pick([{ enabled: false }, { enabled: true }, sensor()])),
      () => cmd.clearSensor(pick(ids)),
    ])();

  const filter = () => ({
    mask: maybe([pick(LAYERS)], 0.2),
    exclude: maybe([pick(ids), pick(ids)]),
    tags: maybe([pick(TAGS)], 0.15),
    faction: maybe(pick(FACTIONS), 0.15),
    enemyOf: maybe(pick(ids), 0.15),
    triggers: maybe(true, 0.5),
    dead: maybe(true),
  });

  /** A ray that starts some way from an entity and passes near it. */
  function aimed(entities) {
    const direction = make.direction();
    const near = add(pick(entities).position, make.vector(2));
    return ray(add(near, direction, -5 * make.size()), direction);
  }

  const world = createWorld({ dimensions: n, entities: Array.from({ length: 40 }, entity) });
  function step() {
    world.dispatch(Array.from({ length: 6 }, command));
    world.step();
    return world.snapshot;
  }
  return { world, step, place, aimed, volume, filter, maybe };
}

function passing(entities, { mask, exclude, tags, faction, enemyOf, triggers, dead }) {
  const of = entities.find(({ id }) => id === enemyOf);
  const isEnemy = (e) => of && e !== of && e.health?.current > 0 && (!e.faction || e.faction !== of.faction);
  return entities
    .filter((e) => (triggers || !e.trigger) && (dead || e.alive) && !exclude?.includes(e.id))
    .filter((e) => (!mask || mask.includes(e.layer)) && (!tags || e.tags.includes(tags[0])))
    .filter((e) => (!faction || e.faction === faction) && (!enemyOf || isEnemy(e)));
}

function isInSight(entities, from, to, ignored?) {
  const walls = entities.filter((e) => e.body === 'static' && e.shape && !e.trigger && e.alive && e.id !== ignored);
  const line = sub(to, from);
  return norm(line) === 0 || !walls.some((wall) => blocksSight(...posed(placed(wall)), from, unit(line), norm(line)));
}

describe.each([2, 3, 4])('in %iD', (n) => {
  /** Asks about the present on every tick, then about every past tick in a random order. Counts what was found. */
  function holds(check) {
    let found = 0;
    forAll(n, 5, (make) => {
      const crowd = crowdOf(make, n);
      const history = [];
      const ask = ({ snapshot, entities }) => (found += check(snapshot, entities, crowd, make));
      for (let tick = 0; tick < TICKS; tick++) {
        const snapshot = tick === 0 ? crowd.world.snapshot : crowd.step();
        history.push({ snapshot, entities: snapshot.entities() });
        ask(history.at(-1));
      }
      for (let i = 0; i < 2 * TICKS; i++) ask(make.pick(history));
    });
    expect(found).toBeGreaterThan(10);
  }

  it('a ray hits what a ray at each entity would, nearest first and ties by id', () =>
    holds((snapshot, entities, { aimed, filter, maybe }, make) => {
      const line = aimed(entities);
      const [narrowing, reach] = [filter(), { maxDistance: maybe(4 * make.size()), solid: maybe(false) }];
      const expected = passing(entities, narrowing)
        .flatMap((e) => {
          const hit = e.shape && raycastShape(line, placed(e), reach);
          return hit ? { entity: e.id, body: e.body, ...hit } : [];
        })
        .sort((a, b) => a.distance - b.distance);
      same('raycastAll', snapshot.raycastAll(line, { ...narrowing, ...reach }), expected, line);
      same('raycast', snapshot.raycast(line, { ...narrowing, ...reach }), expected[0], line);
      return expected.length;
    }));

  it('a shape cast stops at the first entity that a sweep at each would touch', () =>
    holds((snapshot, entities, { aimed, filter, maybe }, make) => {
      const { shape, facing } = make.placed(make.pick(['sphere', 'box', 'capsule', 'cone']));
      const line = aimed(entities);
      const [narrowing, maxDistance] = [filter(), maybe(make.size()) ?? 1000];
      const mover = { shape, position: line.origin, facing };
      const travel = times(line.direction, maxDistance);
      const distanceTo = (e) => sweep(...posed(mover), travel, ...posed(placed(e)), new Contact()) * maxDistance;
      const candidates = passing(entities, narrowing).filter((e) => e.shape);
      const least = Math.min(...candidates.map(distanceTo));
      const hit = snapshot.shapeCast(shape, line, { ...narrowing, maxDistance, facing });
      insist(hit ? Math.abs(hit.distance - least) < 1e-3 : least === Infinity, 'distance', mover, line, hit, least);
      const struck = candidates.find(({ id }) => id === hit?.entity);
      insist(!hit || Math.abs(distanceTo(struck) - least) < 1e-3, 'entity', mover, line, hit);
      return Number(hit?.distance > 0);
    }));

  it('an overlap lists every entity that the shape touches', () =>
    holds((snapshot, entities, { place, filter, volume, maybe }, make) => {
      const [shape, position, facing, narrowing] = [volume(), place(), maybe(make.direction()), filter()];
      const touched = passing(entities, narrowing).filter((e) => overlap({ shape, position, facing }, placed(e)));
      const expected = touched.map(({ id }) => id).sort(byId);
      same('overlap', snapshot.overlap(shape, position, { ...narrowing, facing }), expected, shape, position);
      return expected.length;
    }));

  it('the nearest entity is nearer than every other, or has the lower id', () =>
    holds((snapshot, entities, { place, filter, maybe }, make) => {
      const [position, narrowing, maxDistance] = [place(), filter(), maybe(make.size())];
      const distance = (e) => vec.distance(position, e.position);
      const [expected] = passing(entities, narrowing)
        .filter((e) => !(distance(e) > maxDistance))
        .sort((a, b) => distance(a) - distance(b));
      same('nearest', snapshot.nearest(position, { ...narrowing, maxDistance }), expected?.id, position);
      return Number(!!expected);
    }));

  it('there is a line of sight unless some wall blocks it', () =>
    holds((snapshot, entities, { place }) => {
      const [from, to] = [place(), place()];
      same('lineOfSight', snapshot.lineOfSight(from, to), isInSight(entities, from, to), from, to);
      return Number(!snapshot.lineOfSight(from, to));
    }));

  /** Whether a sensor has an entity in view, given whether it had before. */
  function isInView(entities, owner, sensor, e, wasInView) {
    if (e === owner || e.body === 'static' || e.trigger || !e.alive) return false;
    const { shape, loseShape, offset, direction, include, exclude, mask, lineOfSight } = sensor;
    if (passing([e], { mask, tags: include }).length === 0 || e.tags.includes(exclude?.[0])) return false;
    const axes = axesOf(owner);
    const turned = (local) => axes.reduce((sum, axis, k) => add(sum, axis, local[k]), times(local, 0));
    const position = offset ? add(owner.position, turned(offset)) : owner.position;
    const facing = direction ? turned(direction).map((x) => (Math.abs(x) < 1e-12 ? 0 : x)) : owner.facing;
    const touches = (shape) => overlap({ shape, position, facing }, placed(e));
    if (!touches(shape) && !(wasInView && loseShape && touches(loseShape))) return false;
    const aim = lineOfSight?.targetOffset ? add(e.position, lineOfSight.targetOffset) : e.position;
    return !lineOfSight || isInSight(entities, position, aim, owner.id);
  }

  it('sensors sense what a look at every entity would, and their events and queries agree', () => {
    let losses = 0;
    forAll(n, 6, (make) => {
      const { world, step } = crowdOf(make, n);
      const events = collect(world.events$);
      const keyOf = ({ owner, sensor, entity }) => `${owner} ${sensor} ${entity}`;
      const open = new Set<string>();
      const model = new Map<string, { position: number[]; forgetAt?: number }>();
      const checks = [];
      for (let tick = 1; tick <= TICKS; tick++) {
        const snapshot = step();
        const entities = snapshot.entities();
        const stayed = new Set(open);
        const stays = [];
        for (const event of events.splice(0)) {
          const key = keyOf(event);
          if (event.kind === 'sensorStay') stays.push(key);
          if (event.kind === 'sensorDetect') insist(!open.has(key) && open.add(key), 'detected once', event);
          if (event.kind !== 'sensorLose') continue;
          insist(open.delete(key), 'lost once', event);
          same('lastPosition', event.lastPosition, model.get(key).position, event);
          stayed.delete(key);
          // Commands make a sensor forget at once. Any other loss must be the model's own finding.
          if (event.reason !== 'left') model.delete(key);
          losses++;
        }
        same('stays', stays, [...stayed].sort(byId));

        const expected = [];
        for (const owner of entities.filter(({ alive }) => alive)) {
          for (const [sensor, definition] of Object.entries(owner.sensors)) {
            for (const e of definition.enabled === false ? [] : entities) {
              const sighting = { owner: owner.id, sensor, entity: e.id };
              const known = model.get(keyOf(sighting));
              if (isInView(entities, owner, definition, e, known && !known.forgetAt)) {
                model.set(keyOf(sighting), { position: [...e.position] });
              } else if (!known || !definition.memory || (known.forgetAt ??= tick + definition.memory * 60) <= tick) {
                model.delete(keyOf(sighting));
                continue;
              }
              expected.push({ ...sighting, distance: vec.squaredDistance(owner.position, e.position) });
            }
          }
        }
        same('sensed', [...open].sort(byId), expected.map(keyOf).sort(byId), tick);
        expected.sort((a, b) => a.distance - b.distance || byId(keyOf(a), keyOf(b)));
        checks.push({ snapshot, entities, expected });
      }

      for (const { snapshot, entities, expected } of checks) {
        for (const { id } of entities) {
          const seen = expected.filter(({ owner, sensor }) => owner === id && sensor === 'eyes');
          const seeing = expected.filter(({ entity }) => entity === id).map(({ owner, sensor }) => ({ owner, sensor }));
          const ids = seen.map(({ entity }) => entity);
          if (snapshot.get(id).sensors.eyes) same('snapshot.sensed', snapshot.sensed(id, 'eyes'), ids);
          same('sensedBy', snapshot.sensedBy(id), seeing);
          same('isSensed', snapshot.isSensed(id), seeing.length > 0);
        }
      }
    });
    expect(losses).toBeGreaterThan(20);
  });
});
