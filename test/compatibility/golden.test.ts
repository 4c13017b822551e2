/**
 * A game that uses nothing new gets the released events and hashes on every tick. A log changes only when a wrong result
 * is corrected, and the commit says which. With RX_COMBAT_BUILD set to the folder of an unpacked release, these run on it.
 */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { createWorld } from 'rx-combat';
import { record, replay } from 'rx-combat/netcode';
import { playScript } from '../../examples/scene';
import { fights } from './fights';
import { mazeWithOwnPath } from './own-path';
import { scene as firstFighter } from './first-fighter/scene';

const scenes = import.meta.glob('../../examples/*/scene.ts', { eager: true, import: 'scene' });
const examples = Object.entries(scenes).map(([path, scene]) => [`example-${path.split('/').at(-2)}`, () => scene]);
examples.push(['first-fighter', () => firstFighter]);

const digest = (value) => createHash('sha1').update(JSON.stringify(value)).digest('hex').slice(0, 6);

/** A line for each event, with its text and a digest of all its fields, and one for each tick, with its hash. */
function logOf(scene): string {
  const world = createWorld(scene.options);
  const lines = [];
  let stays = [];
  world.events$.subscribe((event) => {
    if (event.kind.endsWith('Stay')) return stays.push(event);
    const text = Object.values(event).filter((value) => typeof value === 'string');
    lines.push(`  ${text.join(' ')} ${digest([event, event.cause?.rule])}`);
  });
  world.snapshot$.subscribe((snapshot) => {
    lines.push(`${snapshot.tick} ${snapshot.hash()} ${digest(stays)}`);
    stays = [];
  });
  playScript(scene, world);
  return `${lines.join('\n')}\n`;
}

test.each([...Object.entries(fights), ...examples, ['maze-own-path', () => mazeWithOwnPath]])(
  '%s has its golden events and hashes',
  async (name, make) => {
    await expect(logOf(make())).toMatchFileSnapshot(`golden/${name}.log`);
  },
);

/** A file that a release wrote. Only a release's own build writes one, and never twice. */
function released(name: string, write: () => string): string {
  const path = new URL(`../fixtures/saves/${name}.json.gz`, import.meta.url);
  if (!existsSync(path) && process.env.RX_COMBAT_BUILD) writeFileSync(path, gzipSync(write()));
  return gunzipSync(readFileSync(path)).toString();
}

describe.each([2, 3, 4])('in %dD, the first release', (dimensions) => {
  const played = (name, ticks, start = (_world) => {}) => {
    const scene = fights[name]();
    const world = createWorld(scene.options);
    const started = start(world);
    playScript(scene, world, ticks);
    return { world, started };
  };

  test('wrote a save that opens whole, and is written again to the letter', () => {
    const name = `all-${dimensions}d`;
    const text = released(`save-1-${name}`, () => played(name, 130).world.save());
    const { world } = played(name, 0);
    world.restore(text);
    expect(world.tick).toBe(130);
    expect(world.save()).toBe(text);
  });

  test.each(['core', 'melee', 'raid'])('wrote a replay of %s that plays without diverging', (part) => {
    const name = `${part}-${dimensions}d`;
    const text = released(`replay-1-${name}`, () =>
      played(name, 240, (world) => record(world, { hashEveryTicks: 10 })).started.save(),
    );
    const player = replay(played(name, 0).world, text);
    expect([player.verify(), player.tick]).toEqual([undefined, 240]);
  });
});
