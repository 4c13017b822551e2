import { expect, test } from 'vitest';
import { box, cmd, leash, sphere, type Vec } from 'rx-combat';
import { other, say, scene, stage, type Build } from '../../test/ai/stage';

const twin = (position: Vec<2>, id = 'twin') => ({ ...other(position, id), behavior: 'act', speed: 100 });

scene('two walkers that keep each other off a waypoint both pass it',
  (b) => b.sequence(b.moveTo((c) => [c.home[0], 60], { within: 20, path: () => [[0, 0]] }), say(b, 'a'), b.idle()), {
  said: '----------(aa)-',
}, { actor: { position: [-20, 0] }, entities: [twin([20, 0])] });

scene('two patrollers that keep each other off a point both go on',
  (b) => b.patrol([[0, 0], [0, 900]]), {
  moves: '-----(ii)--',
}, { actor: { position: [-20, 0] }, entities: [twin([20, 0])] });

test.each([sphere(6), box([12, 12])])('a group with the shape $type takes a narrow door in turn', (shape) => {
  const walls = [-510, 510].map((x) => ({ position: [x, 110] as const, shape: box([1000, 20]), body: 'static' as const }));
  const group = Array.from({ length: 8 }, (_, i) => ({ ...twin([(i % 6) * 15 - 37, i < 6 ? 0 : -15], `u${i}`), shape, speed: 90 }));
  const walk: Build = (b) => b.select({ go: b.once(true, b.moveTo([300, 200], { within: 100, path: () => [[0, 90], [0, 130]] })), rest: b.idle() });
  const world = stage(walk, { tickRate: 60, actor: { behavior: undefined, shape: undefined }, entities: [...walls, ...group] });
  world.step(900);
  for (const { id } of group) expect(world.snapshot.distance(id, [300, 200])).toBeLessThan(120);
});

const moves: Record<string, Build> = {
  patrol:   (b) => b.patrol([[0, 900], [9, 900]]),
  moveTo:   (b) => b.moveTo([0, 900]),
  moveAway: (b) => b.moveAway([0, -900]),
};
for (const [name, move] of Object.entries(moves)) {
  scene(`${name} waits while a leash walks its entity home, and then carries on`,
    (b) => b.select({ fight: b.while((c) => c.target, b.idle()), rest: move(b) }), {
    input: ['df------', { d: cmd.damage({ source: 'you', target: 'me', amount: 30 }), f: cmd.teleport('me', [40, 0]) }],
    heal$: ['-----h--', { h: { amount: 30 } }],
  }, {
    actor: { threat: {} }, entities: [other([500, 0])], rules: { leash: leash({ range: 30, heal: true }) },
    then: (world) => expect(world.snapshot.get('me')?.position).toEqual([0, 20]),
  });
}
