import { formatClips } from 'rx-combat/importers';
import { slash } from '../../fight';

export const MARKUP = '<img src=x onerror=alert(1)>';

/** Three frames of 100 ms, with a hitbox on the second. */
export const sheet = JSON.stringify({
  frames: [0, 1, 2].map((i) => ({ filename: `knight ${i}.aseprite`, sourceSize: { w: 48, h: 48 }, duration: 100 })),
  meta: {
    frameTags: [{ name: 'thrust', from: 0, to: 2, direction: 'forward' }],
    slices: [
      {
        name: 'hitbox',
        keys: [
          { frame: 1, bounds: { x: 30, y: 20, w: 18, h: 8 } },
          { frame: 2, bounds: { x: 0, y: 0, w: 0, h: 0 } },
        ],
      },
    ],
  },
});

/** Its walls are the collision shapes of a tile in {@link tileset}. */
export const map = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="6" height="4" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../tiles/stone.tsx"/>
 <layer id="1" name="Ground" width="6" height="4">
  <data encoding="csv">1,1,1,1,1,1, 1,0,0,0,0,1, 1,0,0,0,0,1, 1,1,1,1,1,1</data>
 </layer>
 <objectgroup id="2" name="Things">
  <object id="1" name="start" type="spawn" x="32" y="32"><point/></object>
 </objectgroup>
</map>`;

export const tileset = `<?xml version="1.0" encoding="UTF-8"?>
<tileset name="stone" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <tile id="0"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
</tileset>`;

export const clipsAs = (format: 'csv' | 'json'): string => formatClips([slash], format);
