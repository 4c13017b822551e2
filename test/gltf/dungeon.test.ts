import { readFileSync } from 'node:fs';
import { capsule, cmd, createWorld, sphere } from 'rx-combat';
import { readGltf } from 'rx-combat/gltf';
import { expect, it } from 'vitest';
import { hasSamples, samplePath } from '../importers/samples';

const read = (name: string) => readGltf(readFileSync(samplePath(`gltf/${name}`)));
let files;

it.skipIf(!hasSamples).each([20, 60, 144])(
  "a knight walks up the dungeon's stairs and lands its chop on another's head, at %d Hz",
  async (tickRate) => {
    const [dungeon, knight] = await (files ??= Promise.all([read('dungeon.gltf'), read('knight.glb')]));
    const { entities, meshes } = dungeon.level();
    const origin = [0, -0.9, 0];
    const hurtboxes = [
      { name: 'head', bone: 'head', shape: sphere(0.5), offset: [0, 0.4, 0], multiplier: 2 },
      { name: 'chest', bone: 'chest', shape: sphere(0.35) },
    ];
    const blade = capsule({ radius: 0.1, from: [0, 0, 0], to: [0, 1.3, 0] });
    const hitboxes = [
      { name: 'blade', bone: 'handslot.r', shape: blade, from: 0.4, to: 0.7, damage: 10, stoppedBy: ['default'] },
    ];
    const fighter = {
      shape: capsule({ radius: 0.4, height: 1.8 }),
      character: { stepHeight: 0.5 },
      health: 100,
      speed: 4,
    };
    const world = createWorld({
      dimensions: 3,
      tickRate,
      gravity: [0, -20, 0],
      strict: true,
      meshes,
      clips: [
        knight.clip('1H_Melee_Attack_Chop', { name: 'chop', origin, hitboxes, hurtboxes }),
        knight.clip('Idle', { origin, hurtboxes, loop: true }),
      ],
      entities: [
        ...entities,
        { ...fighter, id: 'hero', position: [22.5, 11, -52], facing: [0, 0, -1] },
        { ...fighter, id: 'warden', position: [22.5, 16.5, -68], facing: [0, 0, 1] },
      ],
    });
    const heightOf = (id: string) => world.snapshot.get(id).position[1];
    world.dispatch(cmd.play('warden', 'Idle'));
    world.step(tickRate);
    expect(heightOf('warden') - heightOf('hero')).toBeGreaterThan(4.5);

    const events = [];
    world.takeOff$.subscribe(({ entity }) => events.push(`${entity} left the ground`));
    world.hit$.subscribe(({ source, target, hurtbox }) => events.push(`${source} hit ${target} on the ${hurtbox}`));
    world.dispatch(cmd.moveTo('hero', 'warden', { within: 1.4 }));
    world.step(5 * tickRate);
    expect(heightOf('hero')).toBeCloseTo(heightOf('warden'), 1);

    // The knight's sword comes down 0.7 to the right of where it looks, so it aims to the left.
    world.dispatch([cmd.face('hero', [-0.6, 0, -1.2]), cmd.play('hero', 'chop')]);
    world.step(2 * tickRate);
    expect(events).toEqual(['hero hit warden on the head']);
    expect(world.snapshot.get('warden').health.current).toBe(80);
  },
);
