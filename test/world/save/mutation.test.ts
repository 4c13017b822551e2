import { describe, expect, test } from 'vitest';
import { record, replay } from 'rx-combat/netcode';
import { seeded } from '../../../bench/measure';
import { edited } from './edit';
import { keep, play, type Keep } from './keep';

const RUNS = Number(process.env.RUNS ?? 500);

const ODD = [
  ...[0, 1, -1, 0.5, 3601, 1e9, 1e15, -1e15, 1e29, 1e300, 5e-324, null, true, false],
  ...['', '__proto__', 'constructor', 'hero', 'orc', 'wall', 'static', 'chop', [], {}, [0, 0], [1e15, -1e15], ['hero']],
];

type Random = () => number;
const choose = <T>(random: Random, items: readonly T[]): T => items[Math.floor(random() * items.length)]!;

/** Damage in transit: the checksum stays. */
function mutateText(text: string, random: Random): string {
  const at = Math.floor(random() * text.length);
  const [before, after] = [text.slice(0, at), text.slice(at)];
  const character = choose(random, [...'0123456789-e.,:"{}[]x\0 ']);
  const length = 1 + Math.floor(random() * 40);
  return choose(random, [
    before,
    before + character + after.slice(1),
    before + after.slice(length),
    before + after.slice(0, length) + after,
  ]);
}

function placesIn(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => [[value as Record<string, unknown>, key], ...placesIn(part)]);
}

/** An edit that keeps it JSON and removes the checksum, so that only the checks of its contents stand in the way. */
function mutateFields(text: string, random: Random): string {
  return edited(text, (file) => {
    const places = placesIn(file);
    for (let edits = choose(random, [1, 1, 2]); edits > 0; edits--) {
      const [parent, key] = choose(random, places);
      const alike = places.filter(([other, at]) => typeof other[at] === typeof parent[key]);
      const [donor, donated] = choose(random, alike);
      const oddAlike = ODD.filter((odd) => typeof odd === typeof parent[key]);
      const value = choose(random, [choose(random, ODD), choose(random, oddAlike), donor[donated], undefined]);
      parent[key] = structuredClone(value);
    }
  });
}

/** A valid world runs on, with its numbers finite, and can itself be saved and restored. */
function expectValid(world: Keep): void {
  // Rows are the rules' own, and a rule may object to what it finds in one.
  world.error$.subscribe();
  world.events$.subscribe();
  const copy = keep(0, { entities: [] });
  copy.restore(world.save());
  expect(copy.snapshot.hash()).toBe(world.snapshot.hash());
  world.step(4);
  world.dispatch(
    world.snapshot
      .ids()
      .map((id, i) => (i % 2 ? { type: 'despawn' as const, id } : []))
      .flat(),
  );
  world.step(4);
  for (const { position, velocity } of world.snapshot.entities()) {
    expect([...position, ...velocity].every(Number.isFinite)).toBe(true);
  }
}

function recordKeep(): string {
  const world = keep(4);
  const recording = record(world, { hashEveryTicks: 10 });
  play(world, 45);
  return recording.save();
}

describe.each([
  { kind: 'save', text: keep(12).save(), open: (world: Keep, text: string) => world.restore(text) },
  { kind: 'replay', text: recordKeep(), open: (world: Keep, text: string) => void replay(world, text).verify() },
])('a mutated $kind', ({ text, open }) => {
  const intact = keep();
  open(intact, text);

  /** The world that it opens as, or nothing if it is refused with one of our own errors. */
  function attempt(mutated: string): Keep | undefined {
    const world = keep();
    const before = world.snapshot;
    world.error$.subscribe();
    try {
      open(world, mutated);
      return world;
    } catch (error) {
      expect((error as Error).message).toMatch(/^(restore|replay): .* (is|are|has|include|nests) /s);
      expect(world.snapshot).toBe(before);
      return undefined;
    }
  }

  test('that has its checksum is refused, unless it means the same', () => {
    for (let seed = 0; seed < RUNS; seed++) {
      const world = attempt(mutateText(text, seeded(seed)));
      if (world) expect(world.snapshot.hash(), `seed ${seed}`).toBe(intact.snapshot.hash());
    }
  });

  test('without one is refused, or gives a valid world', () => {
    let opened = 0;
    for (let seed = 0; seed < RUNS; seed++) {
      try {
        const world = attempt(mutateFields(text, seeded(seed)));
        if (world) expectValid(world);
        if (world) opened++;
      } catch (cause) {
        throw new Error(`seed ${seed}`, { cause });
      }
    }
    expect(opened).toBeGreaterThan(RUNS / 10);
    expect(opened).toBeLessThan(RUNS * 0.9);
  });
});
