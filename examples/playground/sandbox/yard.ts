import { sphere, type Clip } from 'rx-combat';
import type { Scene } from '../../scene';
import { walls } from '../../top-down';
import { reachOf } from '../editor/rehearsal';
import { fighters } from './game';
import { sandbox } from './scene';

/** In pixels, for clips that have no shapes to go by. */
const USUAL_HEIGHT = 48;

/** A walled yard in proportion to some clips, with the dummy where their first hitbox falls. */
export function yardFor(title: string, clips: Clip<2>[], frameHeight = USUAL_HEIGHT): Scene {
  const hitbox = clips.find((clip) => clip.hitboxes?.length)?.hitboxes?.[0];
  const shaped = clips.filter((clip) => clip.hitboxes?.length || clip.hurtboxes?.length);
  const reach = shaped.reduce((most, clip) => Math.max(most, reachOf(clip, sphere(0.5))), 0) || frameHeight;
  const radius = reach / 4;
  const [x = 0, y = 0] = hitbox?.offsets?.east ?? hitbox?.offset ?? [];
  const [across, down] = [4 * reach, 2 * reach];
  const entities = [
    ...fighters(radius, [-radius, 0], [Math.max(x, 2.1 * radius) - radius, y]),
    ...walls([
      [-across, -down, 2 * across, radius],
      [-across, down - radius, 2 * across, radius],
      [-across, -down, radius, 2 * down],
      [across - radius, -down, radius, 2 * down],
    ]),
  ];
  return sandbox(title, 'The hero plays each of your clips against a dummy.', entities, clips);
}
