import { createWorld, type Snapshot } from 'rx-combat';
import { fitView, type Axes, type Size, type View } from 'rx-combat/debug';
import { playScript, type Scene } from '../../scene';
import { clamp } from '../editor/items';
import { extentOf } from '../play/vectors';

const PADDING = 22;
/** In a level so large that the player would be smaller than this radius, the camera closes in and follows. */
const LEAST_PLAYER_PIXELS = 6;
const SURVEY = { mostEntities: 50, mostTicks: 1200, everyTicks: 20 };

/** Moments from all through a small scene's script. A large one is framed by how it starts. */
function survey(scene: Scene, start: Snapshot): Snapshot[] {
  const moments = [start];
  if (start.ids().length > SURVEY.mostEntities) return moments;
  const world = createWorld(scene.options);
  while (world.tick < Math.min(scene.ticks, SURVEY.mostTicks)) {
    playScript(scene, world, Math.min(world.tick + SURVEY.everyTicks, scene.ticks));
    moments.push(world.snapshot);
  }
  world.dispose();
  return moments;
}

/** The pairs of axes worth looking along, the default first. */
export function axesFor({ dimensions }: Snapshot): Axes[] {
  const pairs: Record<number, Axes[]> = {
    2: [[0, 1]],
    3: [
      [0, 2],
      [0, 1],
      [2, 1],
    ],
    4: [
      [0, 1],
      [0, 3],
      [0, 2],
      [2, 3],
    ],
  };
  return pairs[dimensions]!;
}

/** Frames the whole scene. It keeps nothing from frame to frame, so a tick looks the same however it was reached. */
export class Camera {
  axes: Axes;
  readonly #moments: Snapshot[];
  #fitted: { readonly key: string; readonly view: View } | undefined;

  constructor(
    scene: Scene,
    start: Snapshot,
    private readonly player: string | undefined,
  ) {
    this.#moments = survey(scene, start);
    this.axes = axesFor(start)[0]!;
  }

  view(snapshot: Snapshot, size: Size): View {
    const whole = this.#whole(size, snapshot);
    const player = snapshot.get(this.player);
    if (!player?.shape) return whole;
    const radius = extentOf(player.shape);
    const zoom = Math.max(whole.zoom, LEAST_PLAYER_PIXELS / radius);
    const follow = (side: 0 | 1, pixels: number): number => {
      const at = player.position[this.axes[side]]!;
      const slack = pixels / 2 / whole.zoom - pixels / 2 / zoom;
      const reach = Math.max(0, (pixels / 2 - PADDING) / zoom - radius);
      return clamp(clamp(at, whole.center[side] - slack, whole.center[side] + slack), at - reach, at + reach);
    };
    return { ...whole, zoom, center: [follow(0, size.width), follow(1, size.height)] };
  }

  #whole(size: Size, { dimensions }: Snapshot): View {
    const key = `${size.width} ${size.height} ${this.axes}`;
    if (this.#fitted?.key !== key) {
      // A 4D scene has no ground, and its keys move the player as on a map.
      const flipY = dimensions === 4 ? false : undefined;
      this.#fitted = { key, view: fitView(this.#moments, size, { axes: this.axes, padding: PADDING, flipY }) };
    }
    return this.#fitted.view;
  }
}
