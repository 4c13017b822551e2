import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { MeshoptDecoder, MeshoptEncoder } from 'meshoptimizer';
import { sphere } from 'rx-combat';
import { readGltf } from 'rx-combat/gltf';
import { describe, expect, it, vi } from 'vitest';
import { about, drafted, trianglesOf, type Draft } from './draft';

/** A cube on a turning arm. Accessors 0 and 1 are its vertices and indices; 2 and 3 are the times and turns. */
const windmill = (change: (draft: Draft) => unknown = () => {}) =>
  drafted((d) => {
    const node = d.node({ name: 'arm', children: [1] });
    d.node({ name: 'sail', mesh: d.cube(), translation: [0, 2, 0] });
    d.animation('turn', [{ node, path: 'rotation', times: [0, 1], values: [about('z', 0), about('z', 90)] }]);
    change(d);
  });

async function resultOf(file, options?) {
  const { level, clip } = await readGltf(file, options);
  return [level(), clip('turn', { hitboxes: [{ name: 'sail', bone: 'sail', shape: sphere(1) }] })];
}

const glb = windmill().glb();
const clean = await resultOf(glb);
const withWord = (at: number, value: number) => {
  const copy = glb.slice();
  new DataView(copy.buffer).setUint32(at, value, true);
  return copy;
};

describe('one model reads the same', () => {
  const text = windmill().gltf();
  it.each(
    Object.entries({
      'as the text of a .gltf': text,
      'as its bytes, with a byte-order mark and Windows line ends': Buffer.from(
        `\uFEFF${text.replaceAll('\n', '\r\n')}`,
      ),
      'as an ArrayBuffer': glb.buffer,
      'at an odd place in a larger buffer, with more after it': Uint8Array.of(7, ...glb, 0, 0, 10).subarray(1),
      'with a later minor version': windmill((d) => (d.json.asset.version = '2.1')).glb(),
      'with a child listed in the scene': windmill((d) => (d.json.scenes = [{ nodes: [1, 0, 0] }])).glb(),
      'with no scene': windmill((d) => (d.json.scenes = [])).glb(),
      'with missing images and unknown materials': windmill((d) => {
        Object.assign(d.json, { images: [{ uri: 'lost.png' }], materials: [7], extensionsUsed: ['ACME_sparkle'] });
        d.json.extensionsRequired = ['KHR_texture_basisu', 'KHR_materials_unlit', 'KHR_mesh_quantization'];
      }).glb(),
    }),
  )('%s', async (_, file) => {
    expect(await resultOf(file)).toEqual(clean);
  });

  it('with its buffer outside, which is asked for once, by its unescaped name', async () => {
    const draft = windmill((d) => (d.json.images = [{ uri: 'sail.png' }]));
    const read = vi.fn(async () => draft.binary);
    expect(await resultOf(draft.gltf('old%20mill.bin'), { read })).toEqual(clean);
    expect(read.mock.calls).toEqual([['old mill.bin']]);
  });

  it('if its bytes are overwritten afterwards', async () => {
    const bytes = glb.slice();
    const file = await readGltf(bytes);
    bytes.fill(0);
    expect(file.level()).toEqual(clean[0]);
  });
});

describe('compressed geometry', () => {
  it.each(['EXT_meshopt_compression', 'KHR_meshopt_compression'])(
    'with %s is read by its decoder, or refused by name',
    async (name) => {
      await MeshoptEncoder.ready;
      const file = windmill((d) => {
        const packed = MeshoptEncoder.encodeGltfBuffer(d.binary.subarray(0, 96), 8, 12, 'ATTRIBUTES');
        const stored = { ...d.json.bufferViews[d.view(packed)], count: 8, byteStride: 12, mode: 'ATTRIBUTES' };
        d.json.bufferViews[0] = { buffer: 1, byteLength: 96, extensions: { [name]: stored } };
        Object.assign(d.json, {
          buffers: [{ byteLength: d.binary.length }, { byteLength: 96 }],
          extensionsRequired: [name],
        });
      }).glb();
      expect(await resultOf(file, { meshopt: MeshoptDecoder })).toEqual(clean);
      await expect(readGltf(file)).rejects.toThrow(`readGltf: the file is compressed with ${name}. Pass meshopt:`);
    },
  );

  /** The cube of side 1, from Draco's encoder. */
  const CUBE =
    'RFJBQ08CAgEAAAAMCAEAAQMAAwIEBQcEBwYAAQUABQQCAwcCBwYAAgYABgQBAwcBBwUBAQAJAwAAAgABAQACAwFAAQDI8iwAAAAAAQAAAAAAAL8AAAC/AAAAvwAAgD8B';
  const withDraco = (bytes: Uint8Array, isRequired = true) =>
    windmill((d) => {
      const extensions = { KHR_draco_mesh_compression: { bufferView: d.view(bytes), attributes: { POSITION: 0 } } };
      d.json.meshes[0].primitives[0].extensions = extensions;
      if (!isRequired) return;
      for (const accessor of d.json.accessors.slice(0, 2)) delete accessor.bufferView;
      d.json.extensionsRequired = Object.keys(extensions);
    }).glb();

  it('with Draco is read by its decoder, or refused by name', async () => {
    const require = createRequire(import.meta.url);
    const path = require.resolve('three/examples/jsm/libs/draco/gltf/draco_decoder.js');
    const create = new Function('require', '__dirname', `${readFileSync(path, 'utf8')}; return DracoDecoderModule;`)(
      require,
      '',
    );
    const draco = await create();
    const file = withDraco(Buffer.from(CUBE, 'base64'));
    const sorted = (level) =>
      Object.values(trianglesOf(level))
        .flat()
        .map((corners) => corners.map(String).sort().join(' '))
        .sort();
    expect(sorted((await readGltf(file, { draco })).level())).toEqual(sorted(clean[0]));
    await expect(readGltf(file)).rejects.toThrow('the file is compressed with KHR_draco_mesh_compression. Pass draco:');
    await expect(readGltf(withDraco(new Uint8Array(9)), { draco })).rejects.toThrow(
      'readGltf: the file cannot be decoded',
    );
  });

  it('needs no decoder if the file has it uncompressed too', async () => {
    expect(await resultOf(withDraco(new Uint8Array(9), false))).toEqual(clean);
  });
});

describe('the cause is named', () => {
  it.each(
    [
      [undefined, 'the file is missing but must be the bytes of a .glb'],
      ['', 'the file is empty'],
      ['models/knight.glb', "the file is a file's name"],
      [Buffer.from(glb).toString(), 'the file is a .glb that was read as text'],
      [Buffer.from('version https://git-lfs.github.com/spec/v1\n'), 'the file is a Git LFS pointer'],
      ['<!DOCTYPE html><title>Not found</title>', 'the file is a web page'],
      [Buffer.from('Kaydara FBX Binary  \0'), 'the file is a Blender or FBX file'],
      [gzipSync(glb), 'the file is a zip or gzip archive'],
      ['{ "frames": [] }', 'the file has no asset, so it is not glTF'],
      [windmill().gltf().slice(0, 300), 'the file is not valid JSON'],
      [glb.subarray(0, 500), `the file is cut short or damaged: it has 500 of ${glb.length} bytes`],
      [withWord(4, 1), 'the file is a .glb of version 1, not 2'],
      [withWord(12, 4e9), `the file is cut short or damaged: it has ${glb.length} of 4000000020 bytes`],
      [withWord(16, 0), 'the file is damaged: its first chunk is not JSON'],
      [windmill().gltf('mill.bin'), 'the buffer "mill.bin" is outside the file. Pass read:'],
      [
        windmill().gltf('data:application/octet-stream;base64,AA!A'),
        'buffers[0].uri is a data URI whose base64 is damaged',
      ],
      [JSON.stringify(windmill().document()), 'buffers[0] is missing: it has no uri'],
    ].map(([file, message]) => [message, file]),
  )('%s', async (message, file) => {
    await expect(readGltf(file)).rejects.toThrow(`readGltf: ${message}`);
  });

  it.each([
    ['the buffer "mill.bin" is missing but must be bytes', () => undefined],
    ['the buffer "mill.bin" is "text" but must be bytes', () => 'text'],
    ['the buffer "mill.bin": read failed: no such file', () => Promise.reject(new Error('no such file'))],
    ['bufferViews[0] ends at byte 96, but buffer "mill.bin" has only 40', () => new Uint8Array(40)],
  ])('%s', async (message, read) => {
    await expect(readGltf(windmill().gltf('mill.bin'), { read })).rejects.toThrow(`readGltf: ${message}`);
  });

  it.each(
    Object.entries({
      'asset.version is "1.0" but must be "2.0"': ({ json }) => (json.asset.version = '1.0'),
      'requires the extension "ACME_voxels"': ({ json }) => (json.extensionsRequired = ['ACME_voxels']),
      'nodes[1].mesh is 4 but must be the index of one of the 1 meshes': ({ json }) => (json.nodes[1].mesh = 4),
      'nodes[1].scale is [1, 1] but must be 3 numbers': ({ json }) => (json.nodes[1].scale = [1, 1]),
      'node "arm" has ancestors that form a cycle': ({ json }) => (json.nodes[1].children = [0]),
      'node "sail" is a child twice over': (d) => d.node({ children: [1] }),
      'POSITION is accessor 0, whose type is "VEC2" but must be "VEC3"': ({ json }) =>
        (json.accessors[0].type = 'VEC2'),
      'accessors[0] ends at byte 108, but bufferViews[0] has only 96': ({ json }) => (json.accessors[0].count = 9),
      'bufferViews[0].byteStride is 4 but must be at least 12': ({ json }) => (json.bufferViews[0].byteStride = 4),
      'accessors[0] holds NaN': ({ binary }) => binary.writeFloatLE(NaN),
      'level: node "sail": its mesh uses vertex 8, but accessors[0] has only 8': ({ binary }) =>
        binary.writeUInt16LE(8, 96),
      "accessors[2] holds an animation's times, but they are out of order": ({ binary }) => binary.writeFloatLE(2, 168),
      "accessors[3] has 1 values for an animation's 2 times": ({ json }) => (json.accessors[3].count = 1),
      'animations[0].channels[0].sampler is 1': ({ json }) => (json.animations[0].channels[0].sampler = 1),
    }),
  )('%s', async (message, change) => {
    await expect(resultOf(windmill(change).glb())).rejects.toThrow(message);
  });
});

describe('a small file that claims too much is refused before it is built:', () => {
  const zeros = (d: Draft, count: number) => d.add('accessors', { type: 'VEC3', componentType: 5120, count });
  it.each(
    Object.entries({
      '268435456 bytes of geometry and animation': (d) => d.mesh(zeros(d, 4e12)),
      '2000000 triangles': (d) => d.node({ mesh: d.mesh(zeros(d, 2_000_003), { mode: 5 }) }),
      '250000 entities': (d) =>
        d.node({ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { SCALE: zeros(d, 1e6) } } } }),
      '256 levels of nodes': (d) =>
        Array.from({ length: 50_000 }, (_, i) => d.node({ children: [i === 0 ? 0 : i + 1] })),
      '100000': ({ json }) => (json.nodes = Array(100_001).fill({})),
    }),
  )('%s', async (limit, change) => {
    await expect(resultOf(windmill(change).glb())).rejects.toMatchObject({
      name: 'RangeError',
      message: expect.stringContaining(`the limit of ${limit}`),
    });
  });
});

it('whatever is damaged, a file is read or refused in our own words', async () => {
  const pathsIn = (value, path = []) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
      : [];
  const text = windmill().gltf();
  const field = fc.constantFrom(...pathsIn(JSON.parse(text)));
  const junk = fc.constantFrom(
    undefined,
    null,
    -1,
    0,
    1,
    2,
    3,
    0.5,
    1e14,
    5121,
    '',
    'VEC3',
    'scale',
    'CUBICSPLINE',
    [],
    [0],
    {},
    true,
  );
  const inJson = fc.tuple(field, junk).map(([path, value]) => {
    const json = JSON.parse(text);
    path.slice(0, -1).reduce((part, key) => part[key], json)[path.at(-1)] = value;
    return JSON.stringify(json);
  });
  const inBytes = fc.tuple(fc.nat(glb.length - 1), fc.nat(255)).map(([at, byte]) => glb.with(at, byte));
  const property = fc.asyncProperty(fc.oneof(inJson, inBytes), async (file) => {
    const outcome = await resultOf(file).then(JSON.stringify, (error) => error);
    if (typeof outcome === 'string') expect(outcome).not.toContain('null');
    else expect(outcome.message).toMatch(/^(readGltf|level|clip): (?!the file cannot be decoded)/);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
