import { box, sphere, type Clip, type EntityDefinition, type Vec } from 'rx-combat';
import type { Scene } from '../../scene';
import { reachOf } from '../editor/rehearsal';
import { fighters } from './game';
import { sandbox } from './scene';

const wall = (id: string, position: Vec<2>, size: Vec<2>): EntityDefinition<2> => ({
  id,
  position,
  shape: box(size),
  body: 'static',
});

/** A walled yard in proportion to some clips, with the dummy where their first hitbox falls. */
export function yardFor(title: string, clips: Clip<2>[]): Scene {
  const hitbox = clips.find((clip) => clip.hitboxes?.length)?.hitboxes?.[0];
  const reach = clips.reduce((most, clip) => Math.max(most, reachOf(clip, sphere(0.5))), 0);
  const radius = reach / 4;
  const [x = 0, y = 0] = hitbox?.offsets?.east ?? hitbox?.offset ?? [];
  const [width, height, thickness] = [8 * reach, 4 * reach, radius];
  const entities = [
    ...fighters(radius, [-radius, 0], [Math.max(x, 2.1 * radius) - radius, y]),
    wall('north wall', [0, -height / 2], [width + thickness, thickness]),
    wall('south wall', [0, height / 2], [width + thickness, thickness]),
    wall('west wall', [-width / 2, 0], [thickness, height]),
    wall('east wall', [width / 2, 0], [thickness, height]),
  ];
  return sandbox(title, 'The hero plays each of your clips against a dummy.', entities, clips);
}
