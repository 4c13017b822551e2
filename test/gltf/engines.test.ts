import { expect } from 'vitest';
import { sameOnEveryEngine } from '../support/engines';
import { about, drafted } from './draft';

/** Odd angles, uneven scales, a matrix and every kind of interpolation. */
const draft = drafted((d) => {
  const matrix = [0.6, 0.8, 0, 0, -1.6, 1.2, 0, 0, 0, 0, -0.7, 0, 0.1, 0.2, 0.3, 1];
  const hand = d.node({ name: 'hand', mesh: d.cube(), matrix });
  const arm = d.node({ name: 'arm', mesh: 0, rotation: about('x', 37), scale: [1.1, 0.9, 1.3], children: [hand] });
  const root = d.node({ name: 'root', rotation: about('y', 211), children: [arm] });
  const times = Array.from({ length: 20 }, (_, i) => i / 24);
  d.animation('flail', [
    { node: arm, path: 'rotation', times, values: times.map((_, i) => about(i % 2 ? 'x' : 'z', 13 * i)) },
    { node: hand, path: 'scale', times, values: times.map((time) => [1, 1 + time, 1]), interpolation: 'STEP' },
    {
      node: root,
      path: 'translation',
      times,
      values: Array.from({ length: 180 }, (_, i) => Math.sin(i)),
      interpolation: 'CUBICSPLINE',
    },
  ]);
});

const program = `
  import { readGltf } from 'rx-combat/gltf';
  const read = () => Uint8Array.from(${JSON.stringify([...draft.binary])});
  readGltf(${JSON.stringify(draft.gltf('flail.bin'))}, { read }).then(({ level, clip }) => {
    const hitboxes = [{ name: 'club', bone: 'hand', shape: { type: 'box', size: [0.2, 2, 0.2] } }];
    const results = [level({ classes: { arm: 'trigger' } }), clip('flail', { hitboxes, rootMotion: 'root' })];
    report(results);
  });`;

sameOnEveryEngine('a level and a clip have the same bits', program, import.meta.dirname, ([, clip]) => {
  expect(clip.hitboxes[0].keys.length).toBeGreaterThan(50);
});
