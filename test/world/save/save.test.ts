import { EMPTY, map } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { cmd, createWorld, defineClip, defineState, defineTable, diffSnapshots, sphere } from 'rx-combat';
import { arena, collect, hero, orc, slash } from '../../fight';
import { edited } from './edit';
import { chop, keep, options, play } from './keep';

describe('a save', () => {
  test('from any tick carries on in a fresh world with the same events, to the same text', () => {
    const original = keep();
    const events = collect(original.events$);
    const snapshots = [original.snapshot];
    original.snapshot$.subscribe((snapshot) => snapshots.push(snapshot));
    play(original, 110);
    for (const snapshot of snapshots) {
      const world = keep(0, { entities: [], seed: 99, alliances: [] });
      world.restore(original.save(snapshot));
      expect(world.save()).toBe(original.save(snapshot));
      const rest = collect(world.events$);
      expect(play(world, 110).save()).toBe(original.save());
      expect(JSON.stringify(rest)).toBe(JSON.stringify(events.filter(({ tick }) => tick > snapshot.tick)));
    }
  });

  test('replaces a later state, drops queued commands and tells observers', () => {
    const world = keep(10);
    const saved = world.save();
    const restores = collect(world.restore$);
    play(world, 100).dispatch(cmd.despawn('hero'));
    world.restore(saved);
    expect(restores.map((snapshot) => snapshot.hash())).toEqual([keep(10).snapshot.hash()]);
    expect(play(world, 100).save()).toBe(keep(100).save());
  });

  test('brings numbers back bit for bit', () => {
    const numbers = [0.1 + 0.2, 5e-324, -1.7976931348623157e308, 1 / 3, -0];
    const world = arena([hero({ position: [0.1 + 0.2, -0], velocity: [1e15, 5e-324], data: { numbers } })]);
    world.step(90);
    const fresh = arena([]);
    fresh.restore(world.save());
    expect(fresh.snapshot.get('hero')).toStrictEqual(world.snapshot.get('hero'));
    expect(fresh.snapshot.get('hero')!.position[0]).toBeGreaterThan(1e15);
  });

  test.each(['__proto__', 'constructor', 'toString', '0', 'a "b"\n\u2028\ud800'])(
    'treats %j as ordinary text',
    (word) => {
      const [table, state] = [defineTable<object>(word, { perEntity: true }), defineState(word, 0)];
      const watcher = orc({ sensors: { [word]: { shape: sphere(99) } } });
      const world = arena([hero({ id: word, data: { [word]: { [word]: 1 } } }), watcher]);
      world.dispatch(
        cmd.setRow(table, word, { [word]: 2 }),
        cmd.setState(state, 3),
        cmd.modify(word, word, { speed: 2 }),
      );
      world.dispatch(cmd.after(1, cmd.despawn('orc'), { key: word, owner: word }));
      world.step();
      const fresh = arena([]);
      fresh.restore(world.save());
      const { snapshot } = fresh;
      expect(JSON.stringify(snapshot.get(word))).toBe(JSON.stringify(world.snapshot.get(word)));
      expect([Object.entries(snapshot.row(table, word)!), snapshot.state(state)]).toEqual([[[word, 2]], 3]);
      expect([snapshot.sensed('orc', word), snapshot.threat('orc')[0]!.entity]).toEqual([[word], word]);
      fresh.dispatch(cmd.cancel(word));
      fresh.step(70);
      expect(fresh.snapshot.has('orc')).toBe(true);
    },
  );

  test('keeps the version of a clip that each play began with', () => {
    const world = arena([hero(), orc({ health: 100 })]);
    world.dispatch(cmd.play('hero', 'slash'));
    world.step();
    const harder = defineClip({ ...slash, hitboxes: [{ ...slash.hitboxes![0]!, damage: 50 }] });
    world.registerClip(harder);
    world.dispatch(cmd.play('orc', 'slash'));
    world.step();
    const fresh = arena([], { clips: [harder] });
    fresh.restore(world.save());
    expect(fresh.snapshot.get('orc')!.clip!.definition).toBe(fresh.snapshot.clip('slash'));
    fresh.step(10);
    expect(fresh.snapshot.entities().map(({ health }) => health!.current)).toEqual([50, 90]);
  });

  test('holds a sync that a rule asked for after the move', () => {
    const make = () =>
      arena([hero({ body: 'external' })], {
        rules: { drive: (rule) => rule.act$.pipe(map(({ tick }) => cmd.sync('hero', [tick * 10, 0]))) },
      });
    const [world, fresh] = [make(), make()];
    world.step(3);
    fresh.restore(world.save());
    fresh.step();
    expect(fresh.snapshot.get('hero')!.position).toEqual([30, 0]);
  });

  test('can be made from snapshot$, but not in the middle of a tick', () => {
    const world = keep();
    const saves: unknown[] = [];
    world.snapshot$.subscribe(() => saves.push(world.save()));
    world.tick$.subscribe(() => {
      try {
        world.save();
      } catch (error) {
        saves.push(String(error));
      }
    });
    play(world, 1);
    expect(saves).toEqual([expect.stringMatching(/save: the snapshot is from the middle of tick 1/), world.save()]);
  });

  test('can be read even from a world that has flown apart', () => {
    const world = arena([hero({ shape: undefined, velocity: [1e15, 0] })]);
    world.dispatch(cmd.modify('hero', 'a', { speed: 1e15 }), cmd.modify('hero', 'b', { speed: 1e15 }));
    world.step();
    world.restore(world.save());
    expect(world.snapshot.get('hero')!.position[0]).toBeGreaterThan(1e28);
  });

  test('reads the same with a byte-order mark, CRLF, indentation and sorted keys', () => {
    const saved = keep(12).save();
    const sortKeys = (_: string, value: unknown) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
    const world = keep();
    world.restore(`\uFEFF${JSON.stringify(JSON.parse(saved), sortKeys, 2).replaceAll('\n', '\r\n')}\r\n`);
    expect(world.snapshot.hash()).toBe(keep(12).snapshot.hash());
  });

  test('can be edited once its checksum is removed', () => {
    const world = keep();
    world.restore(edited(keep(12).save(), (save) => (save.entities.hero.health.current = 1)));
    expect(world.snapshot.get('hero')!.health).toEqual({ current: 1, max: 100 });
  });

  test('opens in a world that has more clips and rules', () => {
    const world = keep(0, { clips: [...options.clips!, slash], rules: { ...options.rules, extra: () => EMPTY } });
    world.restore(keep(12).save());
    expect(world.snapshot.hash()).toBe(keep(12).snapshot.hash());
  });
});

describe('a restore that is refused names the cause and changes nothing', () => {
  const saved = keep(12).save();
  const change = (edit: Parameters<typeof edited>[1]) => edited(saved, edit);
  const entity = (id: string, fields: object) => change((save) => Object.assign(save.entities[id], fields));
  const playing = (fields: object) => change((save) => Object.assign(save.entities.crab.play, fields));
  const timer = (fields: object) => change((save) => Object.assign(save.timers[1], fields));

  function expectRefusal(world: ReturnType<typeof keep>, source: unknown, message: RegExp) {
    const [before, restores] = [world.snapshot, collect(world.restore$)];
    world.dispatch(cmd.spawn({ id: 'queued' }));
    expect(() => world.restore(source as string)).toThrow(message);
    expect(world.snapshot).toBe(before);
    world.step();
    expect([restores, world.snapshot.has('queued')]).toEqual([[], true]);
  }

  test.each<[string, unknown, RegExp]>([
    ['truncated', saved.slice(0, -40), /^restore: the save is cut short or is not JSON/],
    ['empty', '', /cut short/],
    ['UTF-16 read as UTF-8', Buffer.from(saved, 'utf16le').toString(), /is not text. If the file is UTF-16/],
    ['too long', ' '.repeat(2 ** 28 + 1), /passes the limit of 256 Mi characters/],
    ['too deep', `{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}`, /nests deeper than 128/],
    ['not an object', '[]', /the save is \[\] but must be a JSON object/],
    ['already parsed', JSON.parse(saved), /must be a value of snapshot\$, or the text that save\(\) returns/],
    ['other JSON', '{"frames":[]}', /format is missing .* This is not a save/],
    ['newer', saved.replace('"version":1', '"version":2'), /version is 2 but must be 1. It is from a newer/],
    ['unversioned', saved.replace('"version":1,', ''), /version is missing but must be 1.$/],
    ['one digit changed', saved.replace('"gold":4', '"gold":5'), /checksum .* the save is damaged/],
    ['no world', change((save) => delete save.world), /world is missing/],
    ['an unknown field', entity('hero', { mana: 1 }), /entities.hero.mana is 1 but is not a known field/],
    ['a short vector', entity('hero', { position: [1] }), /hero.position is \[1\] but must be an array of 2/],
    ['a long facing', entity('hero', { facing: [2, 0] }), /hero.facing .* of length 1/],
    ['a solid cone', entity('hero', { shape: { type: 'cone', range: 1, fovDegrees: 1 } }), /cannot be solid/],
    ['a moving wall', entity('wall', { velocity: [1, 0] }), /wall.velocity .* zero for a static body/],
    ['a wall under orders', entity('wall', { order: { to: [0, 0], within: 0, face: true } }), /wall.order/],
    ['a stranger', entity('hero', { inside: ['ghost'] }), /hero.inside is "ghost" but must be the id of another/],
    ['touching itself', entity('hero', { touching: ['hero'] }), /hero.touching is "hero"/],
    ['a repeat', entity('hero', { inside: ['lava', 'lava'] }), /without repeats/],
    ['a dead watcher', entity('orc', { health: { current: 0, max: 1 } }), /orc.* empty for the dead/],
    ['a dead sighting', entity('dog', { health: { current: 0, max: 1 } }), /"dog" .* another living entity/],
    ['a lost sensor', entity('orc', { sensors: {} }), /orc.sensed is "eyes" but must be an enabled sensor/],
    ['a lost threat table', entity('orc', { threatTable: undefined }), /orc.threatTable is missing/],
    ['an unlisted behaviour', entity('orc', { behavior: 'sly' }), /behaviors include "sly"/],
    ['an empty id', change((save) => (save.entities[''] = save.entities.wall)), /ids that are not empty/],
    ['a play of no clip', playing({ clip: 9 }), /crab.play.clip is 9/],
    ['a play from the future', playing({ since: 13 }), /crab.play.since is 13/],
    ['a miscounted play', playing({ number: 2 }), /crab.play.number is 2/],
    ['a loop that is ages behind', playing({ elapsed: 1e15 }), /crab.play has a cycle and a cursor that do not fit/],
    ['an overdue timer', timer({ due: 12 }), /timers\[1\].due is 12 but must be later than tick, 12/],
    ['timers out of order', timer({ serial: 1 }), /timers\[1\].serial is 1/],
    ['a timer of nobody', timer({ owner: 'ghost' }), /timers\[1\].owner is "ghost"/],
    ['timers with one key', timer({ key: 'potion' }), /timers\[1\].key is "potion"/],
    ['a timer with an unknown clip', timer({ command: cmd.play('hero', 'jig') }), /command.clip is "jig"/],
    ['a row of nobody', change((save) => (save.tables.notes.rows.ghost = 1)), /tables.notes.rows is "ghost"/],
    ['a nameless table', change((save) => (save.tables[''] = save.tables.notes)), /names that are not empty/],
    ['a lone ally', change((save) => (save.alliances = [['a']])), /alliances\[0\] .* two factions/],
  ])('%s', (_, source, message) => expectRefusal(keep(30), source, message));

  test.each<[Partial<typeof options>, RegExp]>([
    [{ clips: [chop] }, /needs.clips include "dance", which this world lacks. Give createWorld the same clips/],
    [{ rules: {} }, /needs.rules include "burn", "score", which this world lacks/],
    [{ rules: { ...options.rules, threat: false } }, /needs.rules include "threat"/],
    [{ resolve: {} }, /needs.stages include "damage.armour"/],
    [{ behaviors: {} }, /needs.behaviors include "brute"/],
    [{ tickRate: 30 }, /world.tickRate is 60 but must be 30, as in this world/],
    [{ gravity: [0, 9] }, /world.gravity is missing but must be \[0, 9\]/],
  ])('a world made with %j', (changes, message) =>
    expectRefusal(keep(0, { ...changes, entities: [] }), saved, message),
  );

  test('a save in other dimensions, or with a gravity that this world lacks', () => {
    expectRefusal(keep(), createWorld({ dimensions: 3 }).save(), /world.dimensions is 3 but must be 2/);
    expectRefusal(keep(), keep(0, { gravity: [0, 9] }).save(), /world.gravity is \[0, 9\] but must be absent/);
  });

  test("another world's snapshot is checked as well", () => {
    const { snapshot } = keep(12);
    expectRefusal(keep(0, { tickRate: 30 }), snapshot, /world.tickRate is 60/);
    expectRefusal(keep(0, { clips: [chop] }), snapshot, /clips include "dance"/);
    expectRefusal(keep(0, { behaviors: {}, entities: [] }), snapshot, /behaviors include "brute"/);
    const world = keep();
    world.restore(snapshot);
    expect(play(world, 50).save()).toBe(keep(50).save());
  });
});

describe('the hash', () => {
  test('ignores the order of entities, of fields, and of whatever came and went', () => {
    const table = defineTable<number>('t');
    const plain = arena([hero({ data: { a: 1, b: 2 } }), orc()]);
    const busy = arena([orc(), { id: 'a' }, { id: 'z' }]);
    busy.dispatch(cmd.despawn('a'), cmd.despawn('z'), cmd.setRow(table, 'k', 1), cmd.setRow(table, 'k', undefined));
    busy.dispatch(cmd.spawn(hero({ data: { b: 2, a: 1 } })));
    for (const world of [plain, busy]) world.step(2);
    expect(busy.snapshot.hash()).toMatch(/^[0-9a-f]{16}$/);
    expect([busy.snapshot.hash(), diffSnapshots(plain.snapshot, busy.snapshot)]).toEqual([plain.snapshot.hash(), []]);
  });

  test('and the diff both notice the last bit of every number in a save', () => {
    const [original, world] = [keep(12), keep()];
    const saved = edited(original.save(), () => {});
    const hashes = [original.snapshot.hash()];
    for (const { 0: digits, index } of saved.matchAll(/(?<=[:[,])-?[\d.]+(e-\d+)?(?=[,\]}])/g)) {
      const number = Number(digits);
      const next = Number.isInteger(number) ? number + 1 : number * (1 + Number.EPSILON);
      try {
        world.restore(saved.slice(0, index) + next + saved.slice(index + digits.length));
      } catch {
        continue;
      }
      expect(diffSnapshots(original.snapshot, world.snapshot)).not.toEqual([]);
      hashes.push(world.snapshot.hash());
    }
    expect(hashes.length).toBeGreaterThan(120);
    expect(new Set(hashes).size).toBe(hashes.length);
  });

  test('tells apart values that look alike', () => {
    const values = [0, '0', '', null, false, true, [], {}, [[]], [0], [[], []], ['a', 'b'], ['b', 'a'], ['ab']];
    const more = [{ a: 1, b: 2 }, { a: 2, b: 1 }, { a: { b: 1 } }, { b: { a: 1 } }, { a: null }];
    const hashes = [...values, ...more].map((value) => arena([hero({ data: { value } })]).snapshot.hash());
    expect(new Set(hashes).size).toBe(hashes.length);
  });

  test('of large data is the same the second time, and covers its last field', () => {
    const hashesWith = (last: number) => {
      const { snapshot } = arena([hero({ data: { ...Array.from({ length: 99 }, (_, i) => i), last } })]);
      return [snapshot.hash(), snapshot.hash()];
    };
    const [[first, again], [other]] = [hashesWith(1), hashesWith(2)];
    expect([again === first, other === first]).toEqual([true, false]);
  });

  test('tells the middle of a tick from its end', () => {
    const world = arena([hero()]);
    const ticks = collect(world.tick$);
    world.step();
    expect(ticks[0]!.snapshot.hash()).not.toBe(world.snapshot.hash());
  });
});

describe('diffSnapshots', () => {
  test('names each field that differs, with both values', () => {
    const [a, b] = [
      arena([hero(), { id: 'x.y' }]),
      arena([hero({ health: { current: 5, max: 100 }, tags: ['hurt'] })]),
    ];
    a.dispatch(cmd.after(1, cmd.stop('hero')), cmd.setVelocity('hero', [0, 60]));
    b.dispatch(cmd.after(2, cmd.stop('hero')), cmd.teleport('hero', [0, 1]));
    for (const world of [a, b]) world.step();
    expect(diffSnapshots(a.snapshot, b.snapshot)).toEqual([
      { path: 'entities.hero.velocity', a: [0, 60], b: [0, 0] },
      { path: 'entities.hero.tags', a: [], b: ['hurt'] },
      { path: 'entities.hero.health.current', a: 100, b: 5 },
      { path: 'entities["x.y"]', a: expect.objectContaining({ position: [0, 0] }), b: undefined },
      { path: 'timers[0].due', a: 61, b: 121 },
    ]);
  });

  test('takes only snapshots', () => {
    expect(() => diffSnapshots(keep().snapshot, '{}' as never)).toThrow(
      'diffSnapshots: b is "{}" but must be a snapshot.',
    );
  });
});
