import { capsule, box, createWorld, defineMesh, ray } from 'rx-combat';
import { readGltf } from 'rx-combat/gltf';
import { describe, expect, it } from 'vitest';
import { about, drafted, trianglesOf, type Draft } from './draft';

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 4));
const levelOf = async (write: (draft: Draft) => unknown, options?) => (await drafted(write).read()).level(options);
const spanOf = (triangles: number[][][], axis = 0) => {
  const all = triangles.flat().map((corner) => corner[axis]);
  return [Math.min(...all), Math.max(...all)];
};
const spansOf = (level, axis = 0) => Object.values(trianglesOf(level)).map((triangles) => spanOf(triangles, axis));
const cornersOf = async (write: (draft: Draft) => object) =>
  Object.values(trianglesOf(await levelOf((d) => d.node(write(d))))).flat(2);

describe('a mesh stands where its node puts it', () => {
  it('also when a turn under an uneven scale shears it', async () => {
    const level = await levelOf((d) =>
      d.node({ scale: [2, 1, 1], children: [d.node({ mesh: d.cube(), rotation: about('z', 45) })] }),
    );
    expect([spansOf(level, 0), spansOf(level, 1)]).toEqual([
      [near(-Math.SQRT2, Math.SQRT2)],
      [near(-Math.SQRT1_2, Math.SQRT1_2)],
    ]);
  });

  it.each([{ scale: [-1, 1, 1] }, { matrix: [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }])(
    'mirrored by %j, which leaves the other user of that mesh alone',
    async (mirror) => {
      const level = await levelOf((d) => [d.node({ mesh: d.cube(1.5), ...mirror }), d.node({ mesh: 0 })]);
      expect(spansOf(level)).toEqual([near(-2, -1), near(1, 2)]);
    },
  );

  it('once for each instance, and not at the node itself', async () => {
    const level = await levelOf((d) => {
      const attributes = { TRANSLATION: d.accessor('VEC3', [1, 0, 0, 3, 0, 0]) };
      d.node({
        mesh: d.cube(),
        translation: [10, 0, 0],
        scale: [2, 2, 2],
        extensions: { EXT_mesh_gpu_instancing: { attributes } },
      });
      d.json.extensionsRequired = ['EXT_mesh_gpu_instancing'];
    });
    expect(spansOf(level)).toEqual([near(11, 13), near(15, 17)]);
  });

  it('and copies that are only moved and turned share their triangles', async () => {
    const level = await levelOf((d) => {
      const mesh = d.cube();
      for (let i = 0; i < 50; i++)
        d.node({ mesh, translation: [i, 0, 0], rotation: about('y', 17 * i), scale: [2, 3, 0.3] });
    });
    expect([level.entities.length, Object.keys(level.meshes).length]).toEqual([50, 1]);
  });

  it('flattened by a scale of 0 along one axis, and gone with 0 along all', async () => {
    const level = await levelOf((d) => [
      d.node({ mesh: d.cube(), scale: [4, 0, 4] }),
      d.node({ mesh: 0, scale: [0, 0, 0] }),
    ]);
    expect([spansOf(level, 0), spansOf(level, 1)]).toEqual([[[-2, 2]], [[0, 0]]]);
  });

  it('with its morph weights, and on the joints of its skin', async () => {
    const points = [0, 0, 0, 1, 0, 0, 0, 1, 0];
    const corners = await cornersOf((d) => {
      const joints = [d.node({ translation: [0, 0, 5] }), d.node({ translation: [0, 0, 9] })];
      const shift = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1];
      const attributes = {
        JOINTS_0: d.accessor('VEC4', Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0)),
        WEIGHTS_0: d.accessor('VEC4', [1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0]),
      };
      const mesh = d.mesh(points, { attributes, targets: [{ POSITION: d.accessor('VEC3', points) }] });
      const skin = d.add('skins', { joints, inverseBindMatrices: d.accessor('MAT4', [shift, shift]) });
      return { mesh, skin, weights: [0.5], translation: [70, 0, 0] };
    });
    expect(corners).toEqual([
      [0, 0, 4],
      [1.5, 0, 8],
      [0, 1.5, 6],
    ]);
  });

  it('if it is in the default scene', async () => {
    const level = await levelOf((d) => {
      d.json.scenes = ['attic', 'cellar'].map((name) => ({ nodes: [d.node({ name, mesh: d.cube() })] }));
      d.json.scene = 1;
    });
    expect(level.entities.map(({ id }) => id)).toEqual(['gltf:cellar']);
  });
});

describe('vertices', () => {
  const shorts = { componentType: 5122, normalized: true, type: 'VEC3', count: 3 };

  it('may be normalised shorts with a stride', async () => {
    const data = Int16Array.of(-32768, 16384, 0, 77, 0, 0, 0, 77, 0, 32767, 0, 77);
    const corners = await cornersOf((d) => ({
      mesh: d.mesh(d.add('accessors', { ...shorts, bufferView: d.view(data, { byteStride: 8 }) })),
    }));
    expect(corners).toEqual([near(-1, 0.5, 0), [0, 0, 0], [0, 1, 0]]);
  });

  const sparse = (d: Draft, indices = [0, 2]) => ({
    count: 2,
    indices: { bufferView: d.view(Uint8Array.from(indices)), componentType: 5121 },
    values: { bufferView: d.view(Int16Array.of(-32768, 16384, 0, 0, 32767, 0)) },
  });

  it('may be sparse, and are 0 elsewhere', async () => {
    const corners = await cornersOf((d) => ({ mesh: d.mesh(d.add('accessors', { ...shorts, sparse: sparse(d) })) }));
    expect(corners).toEqual([near(-1, 0.5, 0), [0, 0, 0], [0, 1, 0]]);
  });

  it('may be sparse over others that start part of the way into their view', async () => {
    const corners = await cornersOf((d) => {
      const bufferView = d.view(new Int16Array(14).fill(32767), { byteStride: 8 });
      return { mesh: d.mesh(d.add('accessors', { ...shorts, bufferView, byteOffset: 4, sparse: sparse(d) })) };
    });
    expect(corners).toEqual([near(-1, 0.5, 0), [1, 1, 1], [0, 1, 0]]);
  });

  it('cannot be replaced past their end', async () => {
    const corners = cornersOf((d) => ({ mesh: d.mesh(d.add('accessors', { ...shorts, sparse: sparse(d, [0, 3]) })) }));
    await expect(corners).rejects.toThrow('accessors[0] replaces its element 3, but has only 3');
  });

  it.each([
    ['a strip', 5, ['012', '123', '234']],
    ['a fan', 6, ['012', '023', '034']],
    ['triangles', 4, ['012']],
    ['points', 0, []],
    ['a line strip', 3, []],
  ])('five without indices, as %s', async (_, mode, expected) => {
    const level = await levelOf((d) =>
      d.node({
        mesh: d.mesh(
          [0, 1, 2, 3, 4].map((i) => [i, i * i, 0]),
          { mode },
        ),
      }),
    );
    const triangles = Object.values(trianglesOf(level)).flat();
    expect(
      triangles
        .map((corners) =>
          corners
            .map(([x]) => x)
            .sort()
            .join(''),
        )
        .sort(),
    ).toEqual(expected);
  });

  it('in one line stop nothing', async () => {
    const level = await levelOf((d) => d.node({ mesh: d.mesh([0, 0, 0, 1, 0, 0, 2, 0, 0]) }));
    expect(Object.values(trianglesOf(level)).flat()).toEqual([]);
  });

  it('that an exporter split are one again', async () => {
    const { meshes } = await levelOf((d) =>
      d.node({ mesh: d.mesh([0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0, 1]) }),
    );
    expect(meshes['gltf:node0'].vertices).toHaveLength(12);
  });
});

describe('classes', () => {
  const crypt = drafted((d) => {
    const mesh = d.cube();
    const thing = (name: string, x: number, fields = {}) => d.node({ name, mesh, translation: [x, 0, 0], ...fields });
    thing('Wall', 0, { children: [thing('Door', 2)], extras: { material: 'stone' } });
    thing('Lava', 4);
    thing('Lava.001', 6);
    d.node({ name: 'Decor', children: [thing('Vase', 8), thing('Pillar', 10)] });
    d.node({ name: 'Start', translation: [1, 2, 3], rotation: about('y', 90), children: [thing('Dummy', 0)] });
    d.node({ name: 'Camera' });
  }).read();
  const byId = async (options?) =>
    Object.fromEntries((await crypt).level(options).entities.map((entity) => [entity.id, entity]));

  it('are not needed: every mesh is a static solid, with its name and extras', async () => {
    const entities = await byId({ idPrefix: '' });
    expect(Object.keys(entities)).toEqual(['Wall', 'Door', 'Lava', 'Lava.001', 'Vase', 'Pillar', 'Dummy']);
    expect(entities.Wall).toEqual({
      id: 'Wall',
      position: [0, 0, 0],
      body: 'static',
      shape: { type: 'mesh', name: 'Wall' },
      data: { gltf: { node: 1, name: 'Wall', role: 'solid', extras: { material: 'stone' } } },
    });
  });

  it('give fields to a node and its copies, and from a group to what is in it', async () => {
    const classes = {
      Wall: { layer: 'walls', tags: ['old'] },
      Lava: { mask: ['feet'] },
      Decor: 'ignore',
      Pillar: 'solid',
    };
    const entities = await byId({ classes, idPrefix: '' });
    expect(Object.keys(entities)).toEqual(['Wall', 'Door', 'Lava', 'Lava.001', 'Pillar', 'Dummy']);
    expect(entities).toMatchObject({
      Wall: { layer: 'walls', tags: ['Wall', 'old'] },
      'Lava.001': { mask: ['feet'], tags: ['Lava'] },
    });
    expect(entities.Door.layer).toBeUndefined();
  });

  it.each(['trigger', { trigger: true }])('make a trigger a hull, which has an inside: %j', async (Lava) => {
    const { entities, meshes } = (await crypt).level({ classes: { Lava } });
    const world = createWorld({
      dimensions: 3,
      meshes,
      entities: [...entities, { id: 'moth', position: [6, 0, 0], shape: box([0.1, 0.1, 0.1]) }],
    });
    const entered = [];
    world.triggerEnter$.subscribe(({ trigger }) => entered.push(trigger));
    world.step();
    expect([entered, world.snapshot.get('gltf:Lava').shape.type]).toEqual([['gltf:Lava.001'], 'hull']);
  });

  it('make a spawn point of a node, which faces its +z and stands for what is beneath it', async () => {
    const entities = await byId({
      classes: { Start: { role: 'spawn', shape: capsule({ radius: 0.4, height: 1.8 }) }, Camera: {} },
    });
    expect(entities['gltf:Start']).toMatchObject({ position: [1, 2, 3], facing: [1, 0, 0] });
    expect([entities['gltf:Start'].body, entities['gltf:Dummy'], entities['gltf:Camera'].data.gltf.role]).toEqual([
      undefined,
      undefined,
      'spawn',
    ]);
  });

  it('make a dynamic body a hull', async () => {
    expect((await byId({ classes: { Vase: { body: 'dynamic' } } }))['gltf:Vase']).toMatchObject({
      body: 'dynamic',
      shape: { type: 'hull' },
    });
  });

  it.each([
    [
      { lava: 'trigger' },
      'level: a key of classes is "lava" but must be the name of one of the scene\'s nodes. It has "Lava", "Lava.001", "Wall"',
    ],
    [{ Lava: 'hot' }, 'level: classes.Lava is "hot" but must be one of "solid"'],
    [{ Lava: { helth: 3 } }, 'level: classes.Lava.helth is 3 but is not a known field'],
    [{ Camera: 'trigger' }, 'level: node "Camera": it has no mesh, so it cannot be a trigger. Give its class a shape.'],
  ])('are refused with the cause: %j', async (classes, message) => {
    await expect(byId({ classes })).rejects.toThrow(message);
  });

  it('cannot make a trigger of something flat', async () => {
    const level = levelOf((d) => d.node({ name: 'Pool', mesh: d.cube(), scale: [1, 0, 1] }), {
      classes: { Pool: 'trigger' },
    });
    await expect(level).rejects.toThrow(/^level: node "Pool": .*(flat|plane)/);
  });
});

it('a level goes to a server as JSON, and makes the same world there', async () => {
  const draft = drafted((d) => {
    d.node({ mesh: d.cube(), rotation: about('y', 45), scale: [-2, 1, 2] });
    for (let i = 1; i < 60; i++) d.node({ mesh: 0, translation: [0, 3 * i, 0], rotation: [i, 2, -3, 7] });
  });
  const level = (await readGltf(draft.gltf())).level();
  const sent = JSON.parse(JSON.stringify(level));
  expect(sent).toEqual(level);
  const meshes = Object.fromEntries(Object.entries(sent.meshes).map(([name, mesh]) => [name, defineMesh(mesh)]));
  const [here, there] = [
    createWorld({ dimensions: 3, ...level }),
    createWorld({ dimensions: 3, entities: sent.entities, meshes }),
  ];
  expect(there.save()).toBe(here.save());
  expect(there.snapshot.raycast(ray([-5, 0, 0], [1, 0, 0])).distance).toBeCloseTo(5 - Math.SQRT2);
});
