import { expect, test } from 'vitest';
import { cmd, createWorld, cylinder, polygon, sphere } from 'rx-combat';
import { fromTiled } from 'rx-combat/importers';
import { floor, hero, stage } from './stage';

const physics = () => ({ setBody() {}, step() {}, dispose() {} });

test.each([
  [{ shape: undefined }, {}, 'entities[0].shape is undefined, but a character needs a sphere, a box or a capsule'],
  [{ shape: cylinder({ radius: 1, height: 2 }) }, {}, 'entities[0].shape is'],
  [{ body: 'kinematic' }, {}, 'entities[0].body is "kinematic", but a character must be dynamic. Leave body out.'],
  [{ trigger: true }, {}, 'entities[0].trigger is true, but a character must be solid.'],
  [{ rotation: [0, 0, 0, 1] }, {}, 'but a character stays upright. Turn it with facing.'],
  [{ character: true }, {}, 'Write character: {} for the defaults.'],
  [{ character: { maxSlopeDegrees: 90 } }, {}, 'character.maxSlopeDegrees is 90 but must be from 0 to 89'],
  [{ weight: 0 }, {}, 'entities[0].weight is 0'],
  [
    {},
    { gravity: undefined },
    'entities[0].character is given, but the world has no gravity. Give the world gravity, such as [0, -20, 0].',
  ],
  [{}, { gravity: [0, 0, -9] }, "does not lie along up, [0, 1, 0]. Set the world's up to match."],
  [{}, { physics }, 'needs the built-in physics'],
  [{ character: undefined }, { physics }, 'entities[0].weight is 80, which needs the built-in physics'],
])('%j in a world of %j is refused', (fields, options, message) => {
  expect(() => stage([hero(fields)], options)).toThrow(message);
});

test('a spawn, a change and a save are held to the same rules', () => {
  const flat = createWorld({ dimensions: 2, entities: [{ id: 'ball', shape: sphere(1) }] });
  expect(() => flat.dispatch(cmd.spawn({ shape: sphere(1), character: {} }))).toThrow('the world has no gravity');
  expect(() => flat.dispatch(cmd.set('ball', { character: {} }))).toThrow('the world has no gravity');
  expect(() =>
    cmd.spawn({
      shape: polygon([
        [0, 0],
        [1, 0],
        [0, 1],
      ]),
      character: {},
    }),
  ).toThrow('a character needs');

  const { world, heard } = stage([hero(), floor]);
  world.dispatch(cmd.set('hero', { shape: null }));
  world.step();
  expect(heard('rejected')[0].reason).toMatch('a character needs');
  expect(() => stage([], { physics }).world.restore(world.save())).toThrow('needs the built-in physics');
});

test('one that stops being a character takes off, and keeps no trace of it', () => {
  const { world, heard, walk } = stage([hero(), floor]);
  walk();
  world.step();
  world.dispatch(cmd.set('hero', { character: null }));
  world.step();
  expect(heard('takeOff')).toMatchObject([{ reason: 'left' }]);
  expect(world.save()).not.toMatch(/"(walk|ground|character)"/);
});

test('a Tiled class makes tiles and objects oneWay, and each row of tiles is its own ledge', () => {
  const map = {
    orientation: 'orthogonal',
    width: 2,
    height: 2,
    tilewidth: 8,
    tileheight: 8,
    tilesets: [
      { firstgid: 1, name: 'planks', tilewidth: 8, tileheight: 8, tilecount: 1, tiles: [{ id: 0, type: 'Plank' }] },
    ],
    layers: [
      { type: 'tilelayer', name: 'Tiles', width: 2, height: 2, data: [1, 1, 1, 1] },
      { type: 'objectgroup', name: 'Things', objects: [{ id: 1, type: 'Plank', x: 40, y: 0, width: 16, height: 2 }] },
    ],
  };
  const entities = fromTiled(map, { classes: { Plank: { oneWay: true } } });
  expect(entities.map(({ body, oneWay, position }) => [body, oneWay, position])).toEqual([
    ['static', true, [8, 4]],
    ['static', true, [8, 12]],
    ['static', true, [48, 1]],
  ]);
});
