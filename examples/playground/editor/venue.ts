import { createWorld, sphere, type Clip } from 'rx-combat';
import type { Scene } from '../../scene';
import { axesFor } from '../stage/camera';
import { ClipEditor } from './model';

/** A hitbox's damage may also be read from a stat, which its field allows for. */
export const clipsOf = ({ options }: Scene): readonly Clip[] => (options.clips ?? []) as readonly Clip[];

/** An editor of a scene's clips, which previews them on the body of its first fighter. */
export function editorFor(scene: Scene, clips = clipsOf(scene)): ClipEditor {
  const { options, reactions } = scene;
  const { snapshot } = createWorld({ dimensions: options.dimensions, tickRate: options.tickRate, up: options.up });
  const { dimensions, tickRate, up } = snapshot;
  const body = options.entities?.find(({ health, shape }) => health && shape)?.shape ?? sphere(1);
  return new ClipEditor(clips, {
    dimensions,
    tickRate,
    up,
    axes: axesFor(snapshot)[0]!,
    body,
    reactions,
  });
}
