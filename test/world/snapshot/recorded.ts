import { createWorld } from 'rx-combat';
import { playScript, type Scene } from '../../../examples/scene';
import { collect } from '../../fight';

/** Plays a scene's script to its end, and returns the events of one kind. */
export function recorded(scene: Scene, kind: string) {
  const world = createWorld(scene.options);
  const events = collect(world.events$);
  playScript(scene, world);
  return events.filter((event) => event.kind === kind);
}
