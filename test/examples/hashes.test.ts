/** Tuning must change no result. Update a hash, with `vitest -u`, only when its example or a rule is meant to change. */
import { expect, test } from 'vitest';
import { createWorld } from 'rx-combat';
import { playScript, type Scene } from '../../examples/scene';

const scenes = import.meta.glob<Scene>('../../examples/*/scene.ts', { eager: true, import: 'scene' });

test('every example ends on the hash that it always has', () => {
  const hashes = Object.entries(scenes).map(([path, scene]) => {
    const world = createWorld(scene.options);
    playScript(scene, world);
    return `${path.split('/').at(-2)} ${world.snapshot.hash()}`;
  });
  expect(hashes).toMatchInlineSnapshot(`
    [
      "aggro 9ab912f61c74d109",
      "cover ea557582caea8c4b",
      "demo 3699241e17e54d28",
      "duel-4d 1ad5db64792278c2",
      "fighter 6b71e9cde4cf6410",
      "guard 872174a4f9e940d4",
      "maze 86efd9a2f17d46a1",
      "phaser 302c43a62fa40688",
      "radar 291f6def7e3efcd7",
      "raid ebc90eceaf0edd57",
      "room 1b14c120046ca36e",
      "stealth 679bcf7ae9b1724a",
      "three 267da8765fa2686e",
      "tower 22b43dd9b753a0fe",
    ]
  `);
});
