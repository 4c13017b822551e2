import { describe, expect, test } from 'vitest';
import { areaDamage, box, capsule, cmd, createWorld, defineProjectile, invulnerability, launch, projectileEnd, projectiles, sphere } from 'rx-combat';
import { collect } from '../../test/fight';

const man = (id, position, more?) => ({ id, position, shape: sphere(6), health: 100, ...more });
const wall = (position, size, more?) => ({ position, shape: box(size), body: 'static', ...more });
const shot = (more?) => defineProjectile({ name: 'shot', shape: sphere(2), speed: 600, damage: 10, ...more });
const gun = { id: 'gun' };

/** Fires the first definition along +x, as `shot#1`, and dispatches `later[n]` on tick n. A restore must change nothing. */
function fire(definitions, entities, later = {}, options = {}) {
  const [plain, restored] = [false, true].map((restores) => {
    const world = createWorld({ dimensions: 2, entities, rules: { shots: projectiles(definitions) }, ...options });
    const [hits, ends, errors, rejected] = [world.hit$, world.on(projectileEnd), world.error$, world.rejected$].map((stream) => collect<never>(stream as never));
    world.dispatch(launch(definitions[0], { source: 'gun' }));
    for (let tick = 1; tick <= 90; tick++) {
      world.dispatch(later[tick] ?? []);
      world.step();
      if (restores) world.restore(world.snapshot);
    }
    expect(rejected).toEqual([]);
    return {
      hits: hits!.map(({ target }) => target),
      ends: ends!.map(({ reason, position }) => `${reason} at ${Math.round(position[0])}`),
      errors: errors!.map(({ error }) => (error as Error).message),
    };
  });
  expect(restored).toEqual(plain);
  return plain!;
}

describe('a shot is judged on the move that it makes', () => {
  const orc = man('orc', [200, 0]);
  const door = wall([56, 0], [2, 90], { id: 'door' });
  test.each([
    ['a door shuts just ahead', [], { 6: cmd.spawn(door) }, 'wall at 53'],
    ['a door opens just ahead', [door], { 6: cmd.despawn('door') }, 'hit at 194'],
    ['a door slides nearer', [door], { 6: cmd.teleport('door', [54, 0]) }, 'wall at 51'],
    ['it is hasted', [door], { 3: cmd.modify('shot#1', 'haste', { speed: 9 }) }, 'wall at 53'],
    ['its time speeds up', [door], { 3: cmd.set('shot#1', { timeScale: 9 }) }, 'wall at 53'],
    ['it is pushed', [door], { 3: cmd.modify('shot#1', 'wind', { push: [5000, 0] }) }, 'wall at 53'],
    ['it is given a new velocity', [door], { 3: cmd.setVelocity('shot#1', [9000, 0]) }, 'wall at 53'],
    ['it is sent somewhere', [door], { 3: cmd.moveTo('shot#1', 'orc', { speed: 600 }) }, 'wall at 53'],
    ['it is teleported past the wall that it was about to meet', [door], { 6: cmd.teleport('shot#1', [70, 0]) }, 'hit at 194'],
  ])('%s', (_, walls, later, end) => {
    expect(fire([shot()], [gun, orc, ...walls], later).ends).toEqual([end]);
  });

  test('it still hits whoever stands before a door that shuts', () => {
    const near = man('near', [60, 0]);
    const shut = { 2: cmd.spawn(wall([80, 0], [2, 90])) };
    expect(fire([shot({ speed: 3000, pierce: 5 })], [gun, near, man('far', [95, 0])], shut).hits).toEqual(['near']);
  });
});

describe('a wall that a shot starts against', () => {
  const tiles = (top) => Array.from({ length: 20 }, (_, i) => wall([i * 16, top - 8], [16, 16]));
  test.each([
    ['is left behind', sphere(6), [wall([-6, 0], [10, 400])]],
    ['is run along', box([20, 20]), [wall([0, -20], [4000, 20])]],
    ['is run along, tile by tile', box([20, 20]), tiles(-10)],
    ['is run along by a ball sunk in its tiles', sphere(9), tiles(-6)],
    ['is run along by a capsule', capsule({ radius: 3, height: 12 }), tiles(-6)],
  ])('%s', (_, shape, walls) => {
    expect(fire([shot({ shape })], [gun, man('orc', [200, 2]), ...walls]).hits).toEqual(['orc']);
  });

  test('stops one that heads into it, and covers those behind it but not those before', () => {
    const entities = [gun, wall([7, 0], [2, 200]), man('cow', [14, 0]), man('near', [-2, 12])];
    expect(fire([shot({ shape: sphere(9), pierce: 3 })], entities)).toMatchObject({ hits: ['near'], ends: ['wall at 0'] });
  });

  test('covers those behind it from one that runs along it', () => {
    const entities = [gun, wall([0, -7], [900, 2]), man('cow', [100, -14]), man('orc', [200, 0])];
    expect(fire([shot({ shape: sphere(12) })], entities).hits).toEqual(['orc']);
  });
});

test('a fast shot passes any number of the invulnerable, and hits as many behind them as it may', () => {
  const row = ['a', 'b', 'c', 'd', 'e'].map((id, i) => man(id, [20 + 15 * i, 0], { tags: 'ac'.includes(id) ? ['invulnerable'] : [] }));
  const resolve = { hit: { dodge: invulnerability() } };
  expect(fire([shot({ speed: 9000, pierce: 1 })], [gun, ...row], {}, { resolve }).hits).toEqual(['b', 'd']);
});

test.each([[1], [0.5], [0.7], [2], [7]])('a shot flies as far at a timeScale of %d', (timeScale) => {
  expect(fire([shot({ lifetime: 0.5 })], [gun], { 3: cmd.set('shot#1', { timeScale }) }).ends).toEqual(['expired at 300']);
});

test('a bomblet keeps the side of a shooter who has gone, whoever has its id now', () => {
  const bomblet = shot({ name: 'bomblet' });
  const bomb = shot({ lifetime: 0.2, onEnd: (e) => launch(bomblet, { source: e.source, position: e.position, direction: [1, 0] }) });
  const men = [man('gun', [0, 0], { faction: 'x' }), man('pal', [160, 0], { faction: 'x' }), man('foe', [200, 0], { faction: 'y' })];
  expect(fire([bomb, bomblet], men, { 3: cmd.despawn('gun') }).hits).toEqual(['foe']);
  expect(fire([bomb, bomblet], men, { 3: [cmd.despawn('gun'), cmd.spawn({ id: 'gun', faction: 'y' })] }).hits).toEqual(['foe']);
});

test('a homing shot does not follow its target into the next life', () => {
  const aimed = { 1: launch('seeker', { source: 'gun', target: 'orc' }), 3: cmd.damage({ target: 'orc', amount: 100 }) };
  const again = { ...aimed, 4: [cmd.revive('orc'), cmd.teleport('orc', [200, 200])] };
  expect(fire([shot(), shot({ name: 'seeker', homing: 720 })], [gun, man('orc', [0, 200])], again).hits).toEqual([]);
});

test('one shot that leaves the world is removed with one error, and spoils no other', () => {
  const definitions = [shot({ name: 'runaway', speed: 1e15 }), shot({ name: 'arrow' })];
  const entities = [gun, wall([0, 100], [100, 10]), man('orc', [0, 200])];
  expect(fire(definitions, entities, { 60: launch('arrow', { source: 'gun', direction: [0, 1] }) })).toEqual({
    hits: [],
    ends: ['wall at 0'],
    errors: [expect.stringMatching(/^The projectile "runaway#1" was removed/)],
  });
});

test('areaDamage names the layers that give cover', () => {
  const entities = [wall([20, 0], [2, 9], { layer: 'glass' }), man('a', [40, 0]), wall([-20, 0], [2, 9], { layer: 'rock' }), man('b', [-40, 0])];
  const { snapshot } = createWorld({ dimensions: 2, entities });
  const struck = (cover) => areaDamage(snapshot, { position: [0, 0], radius: 50, cover }).map(({ target }) => target);
  expect([true, ['rock'], [], false].map(struck)).toEqual([[], ['a'], ['a', 'b'], ['a', 'b']]);
});
