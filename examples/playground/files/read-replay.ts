import { createWorld } from 'rx-combat';
import { inspectReplay, replay } from 'rx-combat/netcode';
import type { App } from '../app';
import { droppedExample, type Example } from '../catalog';
import { recipeOf, sceneFrom } from '../sandbox/recipe';

/** An hour at 60 ticks a second. */
const MOST_TICKS = 216_000;
/** The check hands the page back this often. */
const SLICE_MILLISECONDS = 30;

/** A replay saved here names its scene. One from elsewhere is tried on the scene in view. */
function exampleOf(app: App, meta: unknown): Example {
  const { scene: id, recipe }: { scene?: unknown; recipe?: unknown } = Object(meta);
  if (typeof id !== 'string') return app.example;
  const example = app.examples.find((example) => example.id === id);
  if (recipe !== undefined) {
    const scene = sceneFrom(recipe);
    const isSame = !!example?.dropped && JSON.stringify(recipeOf(example.scene)) === JSON.stringify(recipeOf(scene));
    return isSame ? example : droppedExample(example ? `${id}-replayed` : id, scene);
  }
  if (!example) throw new Error(`It was recorded in “${id}”, which this playground does not have.`);
  return example;
}

/** Plays a replay through in a world of its own. @throws Unless it comes out as it was recorded. */
export async function checkReplay(app: App, text: string): Promise<{ example: Example; ticks: number }> {
  const { meta, firstTick, lastTick } = inspectReplay(text);
  const ticks = lastTick - firstTick;
  if (ticks > MOST_TICKS)
    throw new RangeError(`It is ${ticks} ticks long, but the playground plays ${MOST_TICKS} at most.`);
  const example = exampleOf(app, meta);
  const world = createWorld(example.scene.options);
  const player = replay(world, text);
  while (player.tick < lastTick && !player.divergence) {
    const until = performance.now() + SLICE_MILLISECONDS;
    while (player.tick < lastTick && performance.now() < until) player.step();
    await new Promise((resume) => setTimeout(resume));
  }
  world.dispose();
  if (player.divergence) {
    const cause = 'It was recorded with other rules or clips, or has been changed since.';
    throw new Error(`By tick ${player.divergence.tick}, ${example.scene.title} plays out differently. ${cause}`);
  }
  return { example, ticks };
}
