/** Small files for tests, in the forms that the editors write. */

/** An Aseprite export. Frame i lasts 10 × (i + 1) ms, so a duration tells which frames were used. */
export function sheet(names, frameTags?, slices?) {
  const filenames = typeof names === 'number' ? Array.from({ length: names }, (_, i) => `hero ${i}.aseprite`) : names;
  return {
    frames: filenames.map((filename, i) => ({ filename, sourceSize: { w: 32, h: 16 }, duration: 10 * (i + 1) })),
    meta: { image: 'art/sheet.png', frameTags, slices },
  };
}

export const tag = (name, from, to, more = {}) => ({ name, from, to, direction: 'forward', ...more });

/** `keys` gives the bounds [x, y, w, h] for each keyed frame. */
export const slice = (name, keys, more = {}) => ({
  name,
  keys: Object.entries(keys).map(([frame, [x, y, w, h]]) => ({ frame: Number(frame), bounds: { x, y, w, h } })),
  ...more,
});

export const props = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));

export const tileset = (more = {}) => ({ firstgid: 1, tilewidth: 16, tileheight: 16, ...more });

export const shapedTile = (id, objects, more = {}) => ({ id, objectgroup: { objects }, ...more });

export const map = (layers, more = {}) => ({
  type: 'map',
  orientation: 'orthogonal',
  width: 4,
  height: 4,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [tileset()],
  layers,
  ...more,
});

export const objectLayer = (objects, more = {}) => ({
  type: 'objectgroup',
  name: 'Things',
  objects: objects.map((object, i) => ({ id: i + 1, x: 0, y: 0, ...object })),
  ...more,
});

export const tileLayer = (rows, more = {}) => ({
  type: 'tilelayer',
  name: 'Walls',
  width: rows[0].length,
  height: rows.length,
  data: rows.flat(),
  ...more,
});

export const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

export const tmx = (body, attributes = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16" ${attributes}>${body}</map>`;

export const littleEndian = (gids) => Buffer.from(Uint32Array.from(gids).buffer);

/** A zstd frame with no stated size and a 1 GiB window, of `blocks` blocks that each repeat a byte `length` times. */
export function zstdRuns(blocks, length, byte = 0) {
  const block = (i) => {
    const header = (length << 3) | 2 | Number(i === blocks - 1);
    return [header & 255, (header >> 8) & 255, header >> 16, byte];
  };
  return Buffer.from([
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0,
    20 << 3,
    ...Array.from({ length: blocks }, (_, i) => block(i)).flat(),
  ]);
}
