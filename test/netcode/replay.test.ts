import { map } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { cmd, defineClip } from 'rx-combat';
import { inspectReplay, record, replay, type RecordOptions } from 'rx-combat/netcode';
import { arena, collect, hero, orc, slash } from '../fight';
import { edited } from '../world/save/edit';
import { keep, options, play } from '../world/save/keep';

function recorded(from: number, to: number, recordOptions?: RecordOptions) {
  const world = keep(from);
  const recording = record(world, recordOptions);
  const events = collect(world.events$);
  const snapshots = collect(world.snapshot$);
  play(world, to);
  return {
    world,
    recording,
    events,
    text: recording.save(),
    hashAt: (tick: number) => snapshots[tick - from - 1]!.hash(),
  };
}

describe('a replay', () => {
  test('plays the same events to the same state, edits included', () => {
    const { world, events, text } = recorded(5, 130, { meta: { level: 'keep' } });
    const copy = keep(0, { entities: [] });
    const player = replay(copy, text);
    const again = collect(copy.events$);
    expect([copy.tick, player.verify(), player.tick]).toEqual([5, undefined, 130]);
    expect([copy.save(), JSON.stringify(again)]).toEqual([world.save(), JSON.stringify(events)]);
    expect(inspectReplay(text)).toEqual({ meta: { level: 'keep' }, dimensions: 2, firstTick: 5, lastTick: 130 });
  });

  test('steps, and stops at its end', () => {
    const player = replay(keep(), recorded(0, 10).text);
    player.step();
    expect(player.tick).toBe(1);
    player.step(99);
    expect(player.tick).toBe(10);
    expect(() => player.seek(11)).toThrow('replay.seek: tick is 11 but must be a whole number from 0 to 10.');
  });

  test('of no ticks is only its start', () => {
    expect(replay(keep(), recorded(9, 9).text)).toMatchObject({ firstTick: 9, lastTick: 9, tick: 9 });
  });

  test('seeks both ways, without playing it all again', () => {
    const { text, hashAt } = recorded(3, 400);
    const world = keep();
    const player = replay(world, text);
    const ticks = collect(world.snapshot$);
    const costs = [300, 50, 250, 251, 400, 123].map((tick) => {
      player.seek(tick);
      expect(world.snapshot.hash()).toBe(hashAt(tick));
      return ticks.splice(0).length;
    });
    expect([costs, player.divergence]).toEqual([[297, 47, 7, 1, 149, 0], undefined]);
  });

  test('that is long keeps its snapshots further apart', () => {
    const world = arena([hero({ velocity: [60, 0] })]);
    const recording = record(world, { hashEveryTicks: 3600 });
    world.step(8000);
    const player = replay(world, recording.save());
    player.verify();
    const ticks = collect(world.snapshot$);
    player.seek(370);
    expect([world.snapshot.get('hero')!.position, ticks.length]).toEqual([[370, 0], 130]);
  });

  test('picks up where it was after something else has stepped the world', () => {
    const { text, hashAt } = recorded(0, 40);
    const world = keep();
    const player = replay(world, text);
    player.step(10);
    world.step(7);
    player.step();
    expect(world.snapshot.hash()).toBe(hashAt(11));
  });

  test.each([
    [1, { tick: 47, lastGoodTick: 46 }],
    [20, { tick: 60, lastGoodTick: 40 }],
    [3600, { tick: 100, lastGoodTick: 0 }],
  ])('with a hash every %i ticks reports the first that a changed rule spoils', (hashEveryTicks, where) => {
    const { text, hashAt } = recorded(0, 100, { hashEveryTicks });
    const world = keep(0, {
      rules: {
        ...options.rules,
        patch: (rule) => rule.act$.pipe(map(({ tick }) => (tick === 47 ? cmd.set('cart', { tags: ['new'] }) : []))),
      },
    });
    const player = replay(world, text);
    const divergence = player.verify();
    expect(divergence).toEqual({ ...where, expected: hashAt(where.tick), actual: world.snapshot.hash() });
    player.step(100);
    expect([player.tick, player.divergence]).toEqual([100, divergence]);
  });

  test('registers the clips that were registered on the way, and goes back to the old ones to seek', () => {
    const make = () => arena([hero(), orc({ health: 500 })]);
    const world = make();
    const recording = record(world, { hashEveryTicks: 1 });
    const swing = () => (world.dispatch(cmd.play('hero', 'slash')), world.step(20));
    swing();
    const between = collect(world.snapshot$);
    world.step(2);
    world.registerClip(defineClip({ ...slash, hitboxes: [{ ...slash.hitboxes![0]!, damage: 100 }] }));
    world.step(2);
    world.restore(between[0]!);
    swing();
    const copy = make();
    const player = replay(copy, recording.save());
    const healthAt = (tick: number) => (player.seek(tick), copy.snapshot.get('orc')!.health!.current);
    expect([healthAt(41), healthAt(10), healthAt(41), player.divergence]).toEqual([390, 490, 390, undefined]);
  });

  test('brings with it a clip that was new on the way', () => {
    const world = arena([hero()], { clips: [] });
    const recording = record(world);
    world.step();
    world.registerClip(slash);
    world.dispatch(cmd.play('hero', 'slash'));
    world.step(3);
    const copy = arena([], { clips: [] });
    expect([replay(copy, recording.save()).verify(), copy.snapshot.get('hero')!.clip!.name]).toEqual([
      undefined,
      'slash',
    ]);
  });

  const { text } = recorded(0, 70);
  const commanding = (command: object) => edited(text, (file) => (file.ticks[1].commands = [command]));
  test.each<[string, RegExp]>([
    [text.slice(0, 900), /^replay: the replay is cut short/],
    [keep().save(), /format is "rx-combat\/save" but must be "rx-combat\/replay". This is not a replay/],
    [text.replace('"version":1', '"version":7'), /newer rx-combat/],
    [text.replace('"duration":0.8', '"duration":0.9'), /the replay is damaged/],
    [edited(text, (file) => (file.start = 3)), /start is 3 but must be a save/],
    [edited(text, (file) => (file.start.needs.rules = ['magic'])), /"magic", which this world lacks/],
    [edited(text, (file) => file.ticks.reverse()), /ticks\[1\].tick is 60 but must be after 70/],
    [edited(text, (file) => (file.ticks.at(-1).tick = 1e15)), /within 3600 ticks of the last hash/],
    [edited(text, (file) => delete file.ticks.at(-1).hash), /hash is missing but must be given on the last tick/],
    [edited(text, (file) => (file.ticks[0].hash = 'abc')), /ticks\[0\].hash is "abc" but must be 16 hexadecimal/],
    [edited(text, (file) => (file.ticks[0].commands = [cmd.teleport('a', [1, 2, 3])])), /commands\[0\].position/],
    [commanding(cmd.after(1, cmd.play('hero', 'jig'))), /ticks\[1\].commands\[0\].command.clip is "jig"/],
    [commanding(cmd.set('hero', { behavior: 'sly' })), /"sly" but must be a behaviour that the recorded world had/],
    [7 as never, /the replay is 7 but must be the text of a replay/],
  ])('that is bad is refused, and the world stays as it was (%#)', (bad, message) => {
    const world = keep(3);
    const before = world.snapshot;
    expect(() => replay(world, bad)).toThrow(message);
    expect(world.snapshot).toBe(before);
  });
});

describe('a recording', () => {
  const span = (text: string) => [inspectReplay(text).firstTick, inspectReplay(text).lastTick];

  test('goes on after a save, and not after a stop', () => {
    const { world, recording } = recorded(0, 10);
    play(world, 20);
    recording.stop();
    play(world, 30).dispose();
    expect(recording.save()).toBe(recorded(0, 20).text);
  });

  test('is cut back by a restore to its own past', () => {
    const world = keep();
    const recording = record(world);
    const earlier = play(world, 4).snapshot;
    world.dispatch(cmd.despawn('hero'));
    play(world, 70).restore(earlier);
    world.step(3);
    world.restore(earlier);
    world.restore(world.snapshot);
    play(world, 90);
    expect(recording.save()).toBe(recorded(0, 90).text);
  });

  test('is cut back to a snapshot that was taken after a clip was registered', () => {
    const [straight, rewound] = [5, 8].map((until) => {
      const { world, recording } = recorded(0, 5);
      world.registerClip(world.snapshot.clips()[0]!);
      const earlier = world.snapshot;
      if (until > 5) play(world, until).restore(earlier);
      play(world, 20);
      return recording.save();
    });
    expect(rewound).toBe(straight);
  });

  test('starts afresh at a save, or at a snapshot from an abandoned future', () => {
    const { world, recording } = recorded(0, 10);
    const [ten, twenty] = [world.snapshot, play(world, 20).snapshot];
    world.restore(ten);
    world.step(15);
    world.restore(twenty);
    expect(span((play(world, 30), recording.save()))).toEqual([20, 30]);
    world.restore(keep(25).save());
    expect(span((play(world, 40), recording.save()))).toEqual([25, 40]);
    expect(replay(keep(), recording.save()).verify()).toBeUndefined();
  });

  test('needs a world that is between ticks', () => {
    const world = keep();
    let inside: unknown;
    world.tick$.subscribe(() => {
      try {
        record(world);
      } catch (error) {
        inside = error;
      }
    });
    world.step();
    expect(String(inside)).toMatch('record: world is in the middle of tick 1.');
    expect(() => record(options as never)).toThrow('record: world is an object but must be a world, from createWorld.');
    expect(() => record(world, { hashEveryTicks: 0 })).toThrow(
      'hashEveryTicks is 0 but must be a whole number from 1 to 3600',
    );
  });
});
