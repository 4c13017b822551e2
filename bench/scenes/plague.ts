import { applyEffect, cmd, createWorld, defineEffect, dispel, effects, sphere } from 'rx-combat';

/** A field of bodies that all catch one effect on one tick: it slows them, and hurts them twice a second. */
export function createPlague(count: number) {
  const plague = defineEffect({
    name: 'plague',
    duration: 3,
    period: 0.5,
    speed: 0.5,
    onPeriod: ({ entity }) => cmd.damage({ target: entity, amount: 1 }),
  });
  const entities = Array.from({ length: count }, (_, i) => ({
    id: `body ${i}`,
    position: [3 * (i % 50), 3 * Math.floor(i / 50)] as const,
    shape: sphere(1),
    health: 1e6,
  }));
  const world = createWorld({ dimensions: 2, entities, rules: { effects: effects([plague]) } });
  const stepWith = (commandFor: (id: string) => ReturnType<typeof dispel>) => () => {
    world.dispatch(entities.map(({ id }) => commandFor(id)));
    world.step();
  };
  return { world, infect: stepWith((id) => applyEffect(id, plague)), cure: stepWith((id) => dispel(id)) };
}
