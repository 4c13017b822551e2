import { expect, test } from 'vitest';
import { createWorld, swarm } from 'rx-combat';
import { syncTest } from 'rx-combat/testing';
import { playScript } from '../../examples/scene';
import { spark, survivors } from '../../examples/survivors/game';
import { scene } from '../../examples/survivors/scene';
import { collect } from '../fight';

const full = scene.full!;

test('2,000 ghouls close in under 5,000 shots, while the hero gathers gear that makes a difference', () => {
  const world = createWorld({ ...full.options, strict: true });
  const [errors, rejected, damage] = [collect(world.error$), collect(world.rejected$), new Set<string>()];
  world.damage$.subscribe(({ source, amount }) => damage.add(`${source?.split(' ')[0]} ${amount}`));
  playScript(full, world, 420);
  const { snapshot } = world;
  expect(snapshot.ids({ tags: ['ghoul'] })).toHaveLength(2000);
  expect(swarm(snapshot, spark).count).toBeGreaterThanOrEqual(5000);
  expect([snapshot.stat('hero', 'power'), snapshot.stat('hero', 'bolts')]).toEqual([20, 5]);
  expect([...damage]).toEqual(expect.arrayContaining(['hero 20', 'lich 1']));
  expect([errors, rejected]).toEqual([[], []]);

  const loaded = createWorld({ ...full.options, entities: [] });
  loaded.restore(world.save());
  for (const one of [world, loaded]) playScript(full, one, 440);
  expect(loaded.snapshot.hash()).toBe(world.snapshot.hash());
}, 300_000);

test('every ghoul finds its way round to a hero who hides in a shed', () => {
  const options = survivors(24, 1);
  const hiding = { position: [335, 400] as const, tags: ['invulnerable'] };
  const entities = options.entities!.map((entity) => (entity.id === 'hero' ? { ...entity, ...hiding } : entity));
  const world = createWorld({ ...options, entities });
  const bites = collect(world.hitBlocked$);
  world.step(1600);
  expect(bites.map(({ attack }) => attack.damage)).toContain(6);
  const { snapshot } = world;
  const ghouls = snapshot.ids({ tags: ['ghoul'] });
  expect(ghouls.filter((id) => !snapshot.lineOfSight(id, 'hero') || snapshot.distance(id, 'hero') > 90)).toEqual([]);
}, 300_000);

test('it keeps no state outside the snapshot', () => {
  syncTest(scene.options, { ticks: 90, script: scene.script, rollbackTicks: 3 });
  syncTest(full.options, { ticks: 2, script: full.script, rollbackTicks: 2 });
}, 300_000);
