/** The cast that most specs share. */
import { map, type Observable } from 'rxjs';
import { box, cmd, cone, createWorld, defineClip, sphere, throttleTicks } from 'rx-combat';
import type { EntityDefinition, Rule, WorldOptions } from 'rx-combat';

type Fields = EntityDefinition<2, Record<string, unknown>>;

export const slash = defineClip({
  name: 'slash',
  duration: 0.3,
  hitboxes: [{ name: 'blade', from: 0.05, to: 0.15, shape: sphere(42), offset: [24, 0], damage: 10 }],
  markers: [{ name: 'whoosh', at: 0.05 }],
});

export const hero = (fields?: Fields): Fields => ({
  id: 'hero',
  position: [0, 0],
  shape: sphere(12),
  faction: 'players',
  health: 100,
  ...fields,
});

export const orc = (fields?: Fields): Fields => ({
  id: 'orc',
  position: [50, 0],
  facing: [-1, 0],
  shape: sphere(12),
  faction: 'orcs',
  health: 30,
  sensors: { eyes: { shape: cone({ range: 200, fovDegrees: 90 }), lineOfSight: true } },
  threat: {},
  ...fields,
});

export const lava = (fields?: Fields): Fields => ({
  id: 'lava',
  position: [0, 90],
  shape: sphere(30),
  trigger: true,
  ...fields,
});
export const ball = (fields?: Fields): Fields => ({ id: 'ball', shape: sphere(5), ...fields });
export const crate = (fields?: Fields): Fields => ({
  id: 'crate',
  position: [50, 0],
  shape: box([20, 20]),
  body: 'static',
  ...fields,
});
export const zone = (fields?: Fields): Fields => ({
  id: 'zone',
  position: [50, 0],
  shape: box([20, 20]),
  trigger: true,
  ...fields,
});

export const burn: Rule<2> = (rule) =>
  rule.entity('lava').triggerStay$.pipe(
    throttleTicks(30, rule, { key: 'burn', by: (e) => e.entity }),
    map((e) => cmd.damage({ target: e.entity, amount: 5, damageType: 'fire' })),
  );

/** A 2D world that knows `slash`. */
export function arena(entities: Fields[], options?: Partial<WorldOptions<2, Record<string, unknown>>>) {
  return createWorld({ dimensions: 2, clips: [slash], entities, ...options });
}

/** Everything that a stream emits from now on. */
export function collect<T>(stream: Observable<T>): T[] {
  const values: T[] = [];
  stream.subscribe((value) => values.push(value));
  return values;
}
