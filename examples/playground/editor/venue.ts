import { createWorld, sphere } from 'rx-combat';
import type { Scene } from '../../scene';
import { axesFor } from '../stage/camera';
import { ClipEditor } from './model';

/** An editor of a scene's clips, which previews them on the body of its first fighter. */
export function editorFor({ options, reactions }: Scene): ClipEditor {
  const { snapshot } = createWorld({ dimensions: options.dimensions, tickRate: options.tickRate, up: options.up });
  const { dimensions, tickRate, up } = snapshot;
  const body = options.entities?.find(({ health, shape }) => health && shape)?.shape ?? sphere(1);
  return new ClipEditor(options.clips ?? [], {
    dimensions,
    tickRate,
    up,
    axes: axesFor(snapshot)[0]!,
    body,
    reactions,
  });
}
