import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, it } from 'vitest';
import { defineClip, hull, sphere } from 'rx-combat';
import { formatClips, parseClips } from 'rx-combat/importers';

const isValid = new Ajv({ strict: true }).compile(
  JSON.parse(readFileSync(new URL('../../schema/clips.json', import.meta.url), 'utf8')),
);

function clipWith(keys, shape: object = sphere(1)) {
  const placed = { name: 'arm', from: 0, to: 1, shape, keys };
  const attack = { stoppedBy: ['walls', 'doors'], clashes: true, damage: { stat: 'power', times: 1.5 } };
  return defineClip({ name: 'chop', duration: 1, hitboxes: [{ ...placed, ...attack }], hurtboxes: [placed] } as never);
}

const turned = (at: number) => ({ at, offset: [at, 0.25, -1], rotation: [0, 0.707107, 0, 0.707107] });
const clips = {
  '2D': clipWith([{ at: 0 }, { at: 0.5, offset: [1, 2], rotation: -1.25 }]),
  '3D': clipWith(
    [turned(0), turned(1)],
    hull([
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ]),
  ),
  long: clipWith(Array.from({ length: 2000 }, (_, i) => turned(i / 2000))),
};

it.each(Object.entries(clips))('a %s clip with keys is read back as it was written, and fits the schema', (_, clip) => {
  for (const format of ['json', 'csv'] as const) expect(parseClips(formatClips([clip], format))).toEqual([clip]);
  expect(isValid(JSON.parse(formatClips([clip], 'json')))).toBe(true);
});

it('a bad key in a sheet is blamed on its cell', () => {
  const sheet = 'clip,name,from,to,radius,keys\nchop,arm,0,0.5,1,"[{""at"":0.2},{""at"":0.1}]"';
  expect(() => parseClips(sheet)).toThrow(
    /row 2, .*keys.*\[1\].at is 0.1 but must be no earlier than the key before it/,
  );
});
