import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { fromTiled } from 'rx-combat/importers';
import { describe, expect, it } from 'vitest';
import {
  littleEndian,
  map,
  objectLayer,
  points,
  props,
  shapedTile,
  tileLayer,
  tileset,
  tmx,
  zstdRuns,
} from './builders';
import { areaOf, boundsOf, contains, toHundredths } from './shapes';

const objects = (list, options?, more?) => fromTiled(map([objectLayer(list)], more), options);
const roles = (entities) => entities.map(({ data }) => data.tiled.role);
const SQUARE = { width: 10, height: 10 };
const LEDGE = { x: 0, y: 0, width: 8, height: 4 };
const [FLIP_X, FLIP_Y, DIAGONAL, HEX_120] = [0x80000000, 0x40000000, 0x20000000, 0x10000000];

describe('an object', () => {
  it('is a static body that remembers where it came from', () => {
    expect(
      objects([{ id: 7, name: 'gate', type: 'Wall', x: 2, y: 4, ...SQUARE, properties: props({ hp: 3 }) }]),
    ).toEqual([
      {
        id: 'tiled:7',
        position: [7, 9],
        shape: { type: 'box', size: [10, 10] },
        body: 'static',
        tags: ['Wall'],
        data: {
          tiled: {
            id: 7,
            role: 'solid',
            name: 'gate',
            class: 'Wall',
            layer: 'Things',
            visible: true,
            bounds: [2, 4, 12, 14],
            properties: { hp: 3 },
          },
        },
      },
    ]);
  });

  it('is a box at right angles and an exact polygon at any other', () => {
    const [quarter, tilted] = objects([90, 30].map((rotation) => ({ width: 20, height: 10, rotation })));
    expect(quarter).toMatchObject({ position: [-5, 10], shape: { type: 'box', size: [10, 20] } });
    expect(tilted.shape.points).toHaveLength(4);
    expect(areaOf(tilted)).toBeCloseTo(200, 10);
    expect(toHundredths(boundsOf(tilted))).toEqual([-5, 0, 17.32, 18.66]);
  });

  it('keeps a concave outline', () => {
    const [corner] = objects([{ polygon: points([0, 0], [10, 0], [10, 2], [2, 2], [2, 10], [0, 10]) }]);
    expect([areaOf(corner), contains(corner, [1, 9]), contains(corner, [6, 6])]).toEqual([36, true, false]);
  });

  it('with no area is a thin wall for each segment', () => {
    const line = points([0, 0], [10, 0], [10, 0], [10, 6]);
    const walls = objects([{ polyline: line }, { width: 4 }, { polygon: points([0, 0], [0, 4]) }], {
      wallThickness: 2,
    });
    expect(walls.map(({ id }) => id)).toEqual(['tiled:1', 'tiled:1#2', 'tiled:2', 'tiled:3']);
    expect(walls.map(boundsOf)).toEqual([
      [-1, -1, 11, 1],
      [9, -1, 11, 7],
      [-1, -1, 5, 1],
      [-1, -1, 1, 5],
    ]);
    expect(walls[1].data.tiled.bounds).toEqual([0, 0, 10, 6]);
  });

  it('with no size is a point', () => {
    const entities = objects([
      {},
      { point: true, ...SQUARE },
      { ellipse: true },
      { polyline: points([0, 0]) },
      { polygon: [] },
    ]);
    for (const entity of entities)
      expect([entity.shape, entity.position, entity.data.tiled.role]).toEqual([undefined, [0, 0], 'spawn']);
  });

  it('is round where it can be', () => {
    const shapes = objects([
      { ellipse: true, ...SQUARE, rotation: 33 },
      { capsule: true, width: 40, height: 10 },
    ]).map(({ shape }) => shape);
    expect(shapes[0].radius).toBeCloseTo(5, 12);
    expect(shapes).toMatchObject([{ type: 'sphere' }, { type: 'capsule', radius: 5, from: [-15, 0], to: [15, 0] }]);
  });

  it('that is an oval lies inside it, within the tolerance', () => {
    const [side, angle] = [fc.integer({ min: 1, max: 400 }), fc.integer({ min: -360, max: 360 })];
    fc.assert(
      fc.property(side, side, angle, fc.constantFrom(0.02, 0.25, 2), (width, height, rotation, tolerance) => {
        fc.pre(width !== height);
        const [{ position, shape }] = objects([{ ellipse: true, width, height, rotation }], { tolerance });
        const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
        const corners = shape.points
          .map(([x, y]) => [x + position[0], y + position[1]])
          .map(([x, y]) => [x * cos + y * sin - width / 2, y * cos - x * sin - height / 2]);
        // Convex shapes are as far apart as their reaches differ in the worst direction.
        const gaps = Array.from({ length: 360 }, (_, degrees) => {
          const [dx, dy] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
          return (
            Math.hypot((dx * width) / 2, (dy * height) / 2) - Math.max(...corners.map(([x, y]) => x * dx + y * dy))
          );
        });
        expect(Math.min(...gaps)).toBeGreaterThan(-1e-9);
        expect(Math.max(...gaps)).toBeLessThanOrEqual(tolerance);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it('is scaled, shape and all', () => {
    const list = [
      SQUARE,
      { ellipse: true, ...SQUARE },
      { capsule: true, width: 4, height: 9 },
      { polygon: points([0, 0], [4, 0], [0, 8]) },
    ].map((one) => ({ ...one, x: 6 }));
    const halved = objects(list).map((entity) => boundsOf(entity).map((side) => side / 2));
    expect(objects(list, { scale: 0.5 }).map(boundsOf)).toEqual(halved);
  });

  it('has an id of its own, whatever the map says', () => {
    const ids = objects([{ id: 3 }, { id: 3 }, { id: undefined }], { idPrefix: 'cave/' }).map(({ id }) => id);
    expect(ids).toEqual(['cave/3', 'cave/3#2', 'cave/object']);
  });
});

describe('roles', () => {
  it.each([
    [{}, 'solid'],
    [{ type: 'Coin' }, 'trigger'],
    [{ class: 'Obstacle' }, 'solid'],
    [{ type: 'zone' }, 'trigger'],
    [{ type: 'SpawnPoint' }, 'spawn'],
    [{ type: 'Crate', properties: props({ Collides: true }) }, 'solid'],
    [{ type: 'Crate', properties: { solid: 'true' } }, 'solid'],
    [{ type: 'Wall', properties: props({ sensor: true }) }, 'trigger'],
    [{ properties: props({ solid: false }) }, 'trigger'],
    [{ text: { text: 'Hello' } }, 'spawn'],
    [{ gid: 1 }, 'trigger'],
  ])('%j is a %s', (fields, role) => {
    const [entity] = objects([{ ...SQUARE, ...fields }]);
    expect([entity.data.tiled.role, entity.trigger ?? false, !entity.shape]).toEqual([
      role,
      role === 'trigger',
      role === 'spawn',
    ]);
  });

  it('come from the nearest layer or group that has one, unless the object has its own', () => {
    const inner = [objectLayer([SQUARE, { ...SQUARE, type: 'solid' }]), objectLayer([SQUARE], { class: 'spawns' })];
    expect(roles(fromTiled(map([{ type: 'group', name: 'Triggers', layers: inner }])))).toEqual([
      'trigger',
      'solid',
      'spawn',
    ]);
  });

  it('can be mapped by class and by layer, with fields for the entities', () => {
    const orc = { role: 'spawn', shape: { type: 'sphere', radius: 3 }, health: 30, tags: ['foe'] };
    const list = [
      { type: 'Orc', rotation: 180 },
      { type: 'Wall', ...SQUARE },
      { type: 'Door', ...SQUARE },
      { type: 'Mine', ...SQUARE },
    ];
    const [first, door, mine, ...rest] = objects(list, {
      classes: { Orc: orc, Wall: 'ignore', Door: { role: 'solid', body: 'kinematic' }, Mine: { shape: orc.shape } },
      layers: { Things: { layer: 'level' } },
    });
    expect(first).toMatchObject({
      shape: orc.shape,
      health: 30,
      tags: ['Orc', 'foe'],
      facing: [-1, 0],
      layer: 'level',
    });
    expect([first.body, door.body, rest]).toEqual([undefined, 'kinematic', []]);
    expect(mine).toMatchObject({ position: [5, 5], shape: orc.shape, trigger: true });
  });

  it('of nothing are given to all that is in an ignored group', () => {
    const group = {
      type: 'group',
      name: 'Art',
      layers: [tileLayer([[1]]), objectLayer([{ type: 'solid', ...SQUARE }])],
    };
    expect(fromTiled(map([group]), { layers: { Art: 'ignore' } })).toEqual([]);
  });

  it('do not depend on what is hidden in the editor, which is only recorded', () => {
    const hidden = { type: 'group', visible: false, layers: [objectLayer([SQUARE])] };
    const entities = fromTiled(map([hidden, objectLayer([{ ...SQUARE, visible: false }, SQUARE])]));
    expect(entities.map(({ data }) => data.tiled.visible)).toEqual([false, false, true]);
  });
});

describe('a tile object', () => {
  const load = (object, more = {}, shapes = [LEDGE]) =>
    objects([{ gid: 1, ...object }], {}, { tilesets: [tileset({ tiles: [shapedTile(0, shapes)], ...more })] });

  it.each([
    [{}, {}, [0, -16, 8, -12]],
    [{ width: 32, height: 64 }, {}, [0, -64, 16, -48]],
    [{ width: 32, height: 64 }, { fillmode: 'preserve-aspect-fit' }, [0, -48, 16, -40]],
    [{ width: 32, height: 32 }, { objectalignment: 'topright', tileoffset: { x: 1, y: 2 } }, [-30, 4, -14, 12]],
    [{ gid: 1 + FLIP_X + FLIP_Y }, {}, [8, -4, 16, 0]],
  ])('%j in a tileset with %j has its shape at %j', (object, more, bounds) => {
    expect(load(object, more).map(boundsOf)).toEqual([bounds]);
  });

  it('has an entity for each collision shape, which may have a role of its own', () => {
    const entities = load({}, {}, [LEDGE, { ...LEDGE, type: 'sensor' }, { point: true }, { ...LEDGE, type: 'Skip' }]);
    expect(roles(entities)).toEqual(['solid', 'trigger', 'spawn', 'solid']);
    expect(entities.map(({ data }) => data.tiled.id)).toEqual([1, 1, 1, 1]);
  });

  it('stretches a capsule into a polygon', () => {
    const [pill] = load({ width: 32, height: 16 }, {}, [{ capsule: true, width: 4, height: 12 }]);
    expect(boundsOf(pill)).toEqual([0, -16, 8, -4]);
    expect(areaOf(pill)).toBeGreaterThan(2 * (4 * 8 + Math.PI * 4) - 3);
    expect(areaOf(pill)).toBeLessThan(2 * (4 * 8 + Math.PI * 4));
  });
});

describe('a tile layer', () => {
  const load = (rows, tiles, layer = {}, options = {}, set = {}) =>
    fromTiled(map([tileLayer(rows, layer)], { tilesets: [tileset({ tiles, ...set })] }), options);

  it('has nothing in a cell that holds only flags', () => {
    const walls = fromTiled(map([tileLayer([[1, FLIP_X, FLIP_Y + DIAGONAL + HEX_120, 1]])]));
    expect(walls.map(({ data }) => data.tiled.bounds.join(' '))).toEqual(['0 0 16 16', '48 0 64 16']);
  });

  it('merges solid cells into blocks', () => {
    expect(
      load(
        [
          [1, 2, 1],
          [1, 1, 1],
          [1, 0, 0],
        ],
        [],
      ).map(boundsOf),
    ).toEqual([
      [0, 0, 48, 32],
      [0, 32, 16, 48],
    ]);
  });

  it('merges collision shapes that line up, in any layer, and leaves other tiles out', () => {
    const tiles = [
      shapedTile(0, [{ width: 16, height: 4 }]),
      shapedTile(1, [{ polygon: points([0, 0], [16, 0], [16, 4], [0, 4]) }]),
    ];
    expect(
      load(
        [
          [1, 2, 3],
          [1, 0, 3],
        ],
        tiles,
        { name: 'Art' },
      ).map(boundsOf),
    ).toEqual([
      [0, 0, 32, 4],
      [0, 16, 16, 20],
    ]);
  });

  it('keeps apart tiles that differ in role, class or properties', () => {
    const tiles = [
      { id: 1, type: 'Lava', properties: props({ heat: 5 }) },
      { id: 2, properties: props({ solid: false }) },
      { id: 3, type: 'spawn' },
    ];
    const entities = load(
      [[1, 2, 2, 3, 4, 4]],
      tiles,
      { properties: props({ floor: 1 }) },
      { classes: { Lava: 'trigger' } },
    );
    expect(entities.map((entity) => [entity.data.tiled.role, boundsOf(entity)])).toEqual([
      ['spawn', [72, 8, 72, 8]],
      ['spawn', [88, 8, 88, 8]],
      ['solid', [0, 0, 16, 16]],
      ['trigger', [16, 0, 48, 16]],
    ]);
    expect(entities[3].data.tiled).toMatchObject({ class: 'Lava', properties: { floor: 1, heat: 5 } });
  });

  it('that says it is not solid has no solids', () => {
    expect(load([[1]], [shapedTile(0, [LEDGE])], { properties: props({ solid: false }) })).toEqual([]);
  });

  it('reads the tilesets of Tiled 1.1, whose tiles are an object', () => {
    const entities = load(
      [[1, 0, 2]],
      { 0: { objectgroup: { objects: [LEDGE] } } },
      { name: 'Art' },
      {},
      { tileproperties: { 1: { collides: true } } },
    );
    expect(entities.map(boundsOf)).toEqual([
      [0, 0, 8, 4],
      [32, 0, 48, 16],
    ]);
  });

  it('stands a large tile on the bottom left of its cell, or fits it to the cell', () => {
    const tall = [shapedTile(0, [LEDGE], { imagewidth: 32, imageheight: 64 })];
    expect(load([[1]], tall).map(boundsOf)).toEqual([[0, -48, 8, -44]]);
    expect(load([[1 + DIAGONAL]], tall).map(boundsOf)).toEqual([[0, -16, 4, -8]]);
    expect(load([[1]], tall, {}, {}, { tilerendersize: 'grid' }).map(boundsOf)).toEqual([[0, 0, 4, 1]]);
  });

  const gids = [1, 0, 1 + FLIP_X, 1];
  const packed = (bytes, compression = '') =>
    `<data encoding="base64" compression="${compression}">\n ${bytes.toString('base64')}\n</data>`;
  const layer = (data, attributes?) =>
    fromTiled(
      tmx(
        `<tileset firstgid="1" tilewidth="16" tileheight="16"/><layer name="Walls" width="2" height="2">${data}</layer>`,
        attributes,
      ),
    );

  it.each([
    ['CSV', `<data encoding="csv">\n${gids}\n</data>`],
    ['elements', `<data><tile gid="1"/><tile/><tile gid="${gids[2]}"/><tile gid="1"/></data>`],
    ['base64', packed(littleEndian(gids))],
    ['zlib', packed(deflateSync(littleEndian(gids)), 'zlib')],
    ['gzip', packed(gzipSync(littleEndian(gids)), 'gzip')],
    [
      'zstd',
      packed(Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, (16 << 3) | 1, 0, 0, ...littleEndian(gids)]), 'zstd'),
    ],
    [
      'chunks',
      '<data encoding="csv"><chunk x="1" y="0" width="1" height="2">0,1</chunk><chunk x="0" y="0" width="1" height="2">1,1</chunk></data>',
    ],
  ])('reads the same from %s', (_, data) => {
    expect(layer(data).map(boundsOf)).toEqual([
      [0, 0, 16, 16],
      [0, 16, 32, 32],
    ]);
  });

  it('reads zstd that was streamed, and so states no size', () => {
    expect(layer(packed(zstdRuns(2, 8, 1), 'zstd')).map(boundsOf)).toEqual([[0, 0, 32, 32]]);
  });

  it('may be blank only in an infinite map', () => {
    expect(layer('<data encoding="base64" compression="zlib"/>', 'infinite="1"')).toEqual([]);
    expect(() => layer('<data/>')).toThrow('layer "Walls": data has 0 cells but must have 2 × 2');
  });
});

describe('orientations', () => {
  const ISO = { orientation: 'isometric', tilewidth: 32, tileheight: 16, height: 4 };
  const STAGGERED = { orientation: 'staggered', tilewidth: 32, tileheight: 16, staggeraxis: 'y', staggerindex: 'odd' };
  const HEX = {
    orientation: 'hexagonal',
    tilewidth: 28,
    tileheight: 32,
    hexsidelength: 16,
    staggeraxis: 'y',
    staggerindex: 'odd',
  };
  const FLAT_HEX = { ...HEX, tilewidth: 32, tileheight: 28, staggeraxis: 'x', staggerindex: 'even' };
  const cell = (grid, x, y, gid = 1) =>
    fromTiled(
      map([{ type: 'tilelayer', name: 'Walls', chunks: [{ x, y, width: 1, height: 1, data: [gid] }] }], grid),
    )[0];

  it.each([
    ['isometric', ISO, 0, 0, [48, 0, 80, 16], 256],
    ['isometric', ISO, 2, 1, [64, 24, 96, 40], 256],
    ['staggered', STAGGERED, 1, 1, [48, 8, 80, 24], 256],
    ['staggered', STAGGERED, 0, -1, [16, -8, 48, 8], 256],
    ['staggered on x, even', { ...STAGGERED, staggeraxis: 'x', staggerindex: 'even' }, 2, 1, [32, 24, 64, 40], 256],
    ['staggered with odd sizes', { ...STAGGERED, tilewidth: 33, tileheight: 17 }, 1, 1, [48, 8, 80, 24], 256],
    ['hexagonal', HEX, 1, 1, [42, 24, 70, 56], 672],
    ['hexagonal on x, even', FLAT_HEX, 2, 1, [48, 42, 80, 70], 672],
  ])('%s places a cell', (_, grid, x, y, bounds, area) => {
    expect([boundsOf(cell(grid, x, y)), areaOf(cell(grid, x, y))]).toEqual([bounds, area]);
  });

  it('all merge cells into bodies that cover the solid cells once and nothing else', () => {
    const grids = [{}, ISO, STAGGERED, { ...STAGGERED, staggeraxis: 'x', staggerindex: 'even' }, HEX, FLAT_HEX];
    const rows = fc.array(fc.array(fc.constantFrom(0, 1, 1, 1), { minLength: 6, maxLength: 6 }), {
      minLength: 1,
      maxLength: 6,
    });
    fc.assert(
      fc.property(fc.constantFrom(...grids), rows, (grid, cells) => {
        const bodies = fromTiled(map([tileLayer(cells)], grid));
        const covers = cells.map((row, y) =>
          row.map((_, x) => bodies.filter((body) => contains(body, cell(grid, x, y).position)).length),
        );
        expect(covers).toEqual(cells);
        const area = bodies.reduce((sum, body) => sum + areaOf(body), 0);
        expect(area).toBe(cells.flat().filter(Boolean).length * areaOf(cell(grid, 0, 0)));
      }),
      { seed: 2, numRuns: 60 },
    );
    const full = Array.from({ length: 2 }, () => Array(20).fill(1));
    expect([ISO, HEX].map((grid) => fromTiled(map([tileLayer(full)], grid)).length)).toEqual([1, 4]);
  });

  it('isometric lays shapes on the grid, but stands tiles and text upright', () => {
    const at = { x: 16, y: 0, width: 16, height: 16 };
    const entities = objects([at, { ...at, rotation: 90 }, { ...at, gid: 1 }, { ...at, text: {} }], {}, ISO);
    expect(entities.map(({ data }) => data.tiled.bounds)).toEqual([
      [64, 8, 96, 24],
      [64, -8, 80, 24],
      [72, -8, 88, 8],
      [80, 8, 96, 24],
    ]);
    expect(areaOf(entities[0])).toBe(256);
  });

  it("an isometric tileset's collision shapes lie on the floor of the tile", () => {
    const floor = tileset({
      tilewidth: 32,
      tileheight: 48,
      grid: { orientation: 'isometric', width: 32, height: 16 },
      tiles: [shapedTile(0, [{ width: 16, height: 16 }])],
    });
    expect(boundsOf(cell({ ...ISO, tilesets: [floor] }, 2, 1))).toEqual([64, 24, 96, 40]);
  });

  it('hexagonal flags turn a tile by 60° and 120°', () => {
    const tilesets = [
      tileset({
        tilewidth: 28,
        tileheight: 32,
        tiles: [shapedTile(0, [{ x: 23, y: 15, width: 2, height: 2, ellipse: true }])],
      }),
    ];
    const centres = [0, DIAGONAL, HEX_120, DIAGONAL + HEX_120].map((flags) =>
      toHundredths(cell({ ...HEX, tilesets }, 0, 0, 1 + flags).position),
    );
    expect(centres).toEqual([
      [24, 16],
      [19, 24.66],
      [9, 24.66],
      [4, 16],
    ]);
  });
});

describe('external files', () => {
  const files = {
    'art/coin.tx':
      '<template><tileset firstgid="5" source="../sets/items.json"/><object name="coin" gid="5" width="8" height="8"><properties><property name="b" value="template"/><property name="c" value="template"/></properties></object></template>',
    'art/ball.tj': { object: { ellipse: true, width: 4, height: 4, type: 'Ball' } },
    'sets/items.json': JSON.stringify(
      tileset({ tiles: [{ id: 0, type: 'Coin', properties: props({ a: 'tile', b: 'tile' }) }] }),
    ),
  };

  it('are found from the file that names them, are read once, and are read only if used', () => {
    const asked = [];
    const list = [
      { template: '..\\art\\coin.tx', properties: props({ c: 'own' }) },
      { template: './../art/coin.tx', gid: 1, width: 4 },
    ];
    const [coin, other] = objects(
      list,
      { path: 'maps/one.json', read: (path) => (asked.push(path), files[path]) },
      { tilesets: [tileset(), { firstgid: 9, source: 'unused.tsx' }] },
    );
    expect(asked).toEqual(['art/coin.tx', 'sets/items.json']);
    expect(coin.data.tiled).toMatchObject({
      name: 'coin',
      class: 'Coin',
      properties: { a: 'tile', b: 'template', c: 'own' },
    });
    expect(other.data.tiled).toMatchObject({ class: '', bounds: [0, -8, 4, 0] });
  });

  it("an instance's shape replaces its template's", () => {
    const list = [{}, { polygon: points([0, 0], [4, 0], [0, 4]) }].map((own) => ({ template: 'art/ball.tj', ...own }));
    expect(objects(list, { read: (path) => files[path] })).toMatchObject([
      { shape: { type: 'sphere' } },
      { shape: { type: 'polygon' }, tags: ['Ball'] },
    ]);
  });

  it.each([
    [undefined, '../../a.tx', '../../a.tx'],
    ['/game/maps/m.tmx', '../a.tx', '/game/a.tx'],
    ['https://example.com/maps/m.tmx', '../a.tx', 'https://example.com/a.tx'],
    ['C:\\game\\m.tmx', 'a.tx', 'C:/game/a.tx'],
    ['maps/m.tmx', 'D:/art/a.tx', 'D:/art/a.tx'],
  ])('from %s, %s is %s', (path, template, expected) => {
    const read = (asked) => ({ object: { name: asked } });
    expect(objects([{ template }], { path, read })[0].data.tiled.name).toBe(expected);
  });
});

it('custom properties of every type read the same from TMX and JSON', () => {
  const xml = `<property name="__proto__" value="007"/><property name="n" type="int" value="7"/><property name="on" type="bool" value="false"/>
    <property name="lines">a\nb &amp; c</property><property name="list" type="list"><item type="float" value="1.5"/></property>
    <property name="loot" type="class"><properties><property name="gold" type="int" value="3"/></properties></property>`;
  const expected = { ['__proto__']: '007', n: 7, on: false, lines: 'a\nb & c', list: [1.5], loot: { gold: 3 } };
  const json = [
    ...props({ ...expected, list: null }),
    { name: 'list', type: 'list', value: [{ type: 'float', value: 1.5 }] },
  ];
  const fromXml = fromTiled(
    tmx(
      `<group><objectgroup name="Things"><object id="1" visible="0"><properties>${xml}</properties></object></objectgroup></group>`,
    ),
  );
  expect(Object.entries(fromXml[0].data.tiled.properties)).toEqual(Object.entries(expected));
  expect(objects([{ visible: false, properties: json }])).toEqual(fromXml);
});

describe('an oblique map', () => {
  const skewed = { orientation: 'oblique', tileheight: 8, skewx: 4, skewy: -2 };

  it('shears objects, but leaves a tile object upright', () => {
    const place = { x: 32, y: 16, width: 16, height: 8 };
    const [rectangle, tile] = objects([place, { ...place, gid: 1 }], {}, skewed);
    expect([boundsOf(rectangle), areaOf(rectangle)]).toEqual([[40, 10, 60, 20], 136]);
    expect([boundsOf(tile), tile.shape.type]).toEqual([[40, 4, 56, 12], 'box']);
  });

  it("merges cells into parallelograms, and stands a tile's shapes on its cell's bottom left corner", () => {
    const tilesets = [tileset({ tiles: [shapedTile(1, [{ x: 0, y: 12, width: 4, height: 4 }])] })];
    const entities = fromTiled(
      map(
        [
          tileLayer([
            [1, 1],
            [0, 2],
          ]),
        ],
        { ...skewed, tilesets },
      ),
    );
    expect(entities.map(boundsOf)).toEqual([
      [0, -4, 36, 8],
      [24, 10, 28, 14],
    ]);
  });
});

describe('what cannot be read or represented is named', () => {
  const withObject = (object) => map([objectLayer([object])]);
  const withData = (fields) => map([tileLayer([[1, 1]], fields)]);
  const external = withObject({ template: 'a.tx' });
  const fails = () => {
    throw new Error('no such file');
  };

  it.each([
    [map([], { orientation: 'oblique', skewx: 16, skewy: 16 }), {}, /the skew, 16 by 16, flattens the map/],
    [external, { path: `${'folder/'.repeat(60)}map.tmx` }, /template "….*folder\/a.tx": the file is outside/],
    [
      map([tileLayer([[1]])], { tilesets: [{ firstgid: 1, source: 'rock.tsj' }] }),
      { read: () => tileset({ tiles: [shapedTile(0, [{ x: 'a' }])] }) },
      /tileset "rock.tsj", a collision shape of tile 0: object.x/,
    ],
    [
      map([tileLayer([[0]], { chunks: [{ x: -16, y: 32, width: 2, height: 1, data: [0, -1] }] })]),
      {},
      /layer "Walls": cell \(-15, 32\), data\[1\] is -1/,
    ],
    [withObject({ width: 'wide' }), {}, /object 1: object.width is "wide" but must be a finite number/],
    [withObject({ id: undefined, x: 'a' }), {}, /objects\[0\]: object.x/],
    [
      withObject(SQUARE),
      { layers: { Things: { shape: { type: 'cone', range: 1, fovDegrees: 9 } } } },
      /cone, which cannot be solid/,
    ],
    [withObject(SQUARE), { layers: { things: 'solid' } }, /names "things", which is not a layer. Use one of "Things"/],
    [withObject(SQUARE), { classes: { A: 'wall' } }, /options.classes.A is "wall" but must be one of/],
    [
      map([tileLayer([[1]])], { tilesets: [] }),
      {},
      /layer "Walls", cell \(0, 0\): the tile 1 is in none of the tilesets/,
    ],
    [map([tileLayer([[1]])], { tilesets: [tileset({ tiles: { 0: 5 } })] }), {}, /tiles.0 is 5 but must be an object/],
    [withData({ data: [1] }), {}, /data has 1 cells but must have 2 × 1/],
    [withData({ data: [1, -1] }), {}, /data\[1\] is -1 but must be a tile id/],
    [withData({ data: '1,x', encoding: 'csv' }), {}, /data\[1\] is "x"/],
    [withData({ data: undefined }), {}, /data is missing/],
    [withData({ data: '***' }), {}, /cannot be unpacked as base64/],
    [withData({ data: 'AAAAAAAAAAAA', compression: 'zlib' }), {}, /cannot be unpacked as base64 and zlib/],
    [
      withData({ data: zstdRuns(2, 4).subarray(0, 10).toString('base64'), compression: 'zstd' }),
      {},
      /it ends too soon/,
    ],
    [
      withData({ data: Buffer.concat([zstdRuns(1, 4), zstdRuns(1, 4)]).toString('base64'), compression: 'zstd' }),
      {},
      /not one whole frame/,
    ],
    [withData({ compression: 'lzma' }), {}, /compression is "lzma" but must be one of/],
    [map([], { orientation: 'round' }), {}, /orientation is "round" but must be one of/],
    [map([], { orientation: 'hexagonal', hexsidelength: 17 }), {}, /hexsidelength is 17/],
    [map([], { orientation: 'staggered', tilewidth: 1 }), {}, /tile size is 1 but must be 2 or more/],
    [external, {}, /template "a.tx": the file is outside the map. Pass read/],
    [external, { read: fails }, /template "a.tx": read failed: no such file/],
    [external, { read: async () => '' }, /the result of read is a Promise object.*read cannot wait/],
    [external, { read: () => '<html/>' }, /template "a.tx": the file is a "html", not a Tiled template/],
    ['<tileset/>', {}, /is a "tileset", not a Tiled map/],
    ['{"frames":[]}', {}, /has no layers, so it is not a Tiled map/],
    ['<map>\n<layer></map>', {}, /not valid XML.*line 2/],
    [undefined, {}, /the file is missing but must be a Tiled map's text/],
  ])('%#', (file, options, message) => {
    expect(() => fromTiled(file, options)).toThrow(message);
  });
});
