import { createWorld, type Snapshot } from 'rx-combat';
import { fitView, type Axes, type Point, type Size, type View } from 'rx-combat/debug';
import { playScript, type Scene } from '../../scene';
import { clamp, extentOf } from '../play/vectors';

/** In pixels. A scene with a status line has more, for that line and for the names at its edges. */
const PADDING = { usual: 14, withStatus: 48 };
/** What is kept in view round the player, in pixels. */
const HEADROOM = 30;
/** The radius of the player, in pixels: below which a scene starts in close-up, and at least which it then has. */
const PLAYER_PIXELS = { least: 3, close: 10 };
const USUAL_SIZE = { width: 900, height: 380 };
const CLOSE_UP = 1.7;
/** In a crowd that has no player: few enough bodies are then in view for each to have its name. */
const CROWD_CLOSE_UP = 5;
const SURVEY = { mostTicks: 1200, everyTicks: 20 };
const ENOUGH_WALLS = 3;

/** A scene with walls is framed by them. Any other is framed by where its script goes. */
function survey(scene: Scene, start: Snapshot): Snapshot[] {
  const moments = [start];
  if (start.entities().filter(({ body }) => body === 'static').length >= ENOUGH_WALLS) return moments;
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

/** It keeps nothing from frame to frame, so a tick looks the same however it was reached. */
export class Camera {
  axes: Axes;
  /** Whether it closes in on the player, and follows. */
  isClose: boolean;
  /** The entity that a close-up follows in a scene that has no player. */
  selected: string | undefined;
  readonly #padding: number;
  readonly #moments: Snapshot[];
  #fitted: { readonly key: string; readonly view: View } | undefined;

  constructor(
    scene: Scene,
    start: Snapshot,
    private readonly player: string | undefined,
    private readonly isCrowd: boolean,
  ) {
    this.#padding = scene.status ? PADDING.withStatus : PADDING.usual;
    this.#moments = survey(scene, start);
    this.axes = axesFor(start)[0]!;
    const shape = start.get(player)?.shape;
    this.isClose = !!shape && extentOf(shape) * this.#whole(USUAL_SIZE, start).zoom < PLAYER_PIXELS.least;
  }

  view(snapshot: Snapshot, size: Size): View {
    const whole = this.#whole(size, snapshot);
    const player = snapshot.get(this.player);
    if (!player?.shape) {
      if (!this.isClose) return whole;
      const { position } = snapshot.get(this.selected) ?? {};
      const center: Point = position ? [position[this.axes[0]]!, position[this.axes[1]]!] : whole.center;
      return { ...whole, center, zoom: (this.isCrowd ? CROWD_CLOSE_UP : CLOSE_UP) * whole.zoom };
    }
    const radius = extentOf(player.shape);
    const zoom = this.isClose ? Math.max(CLOSE_UP * whole.zoom, PLAYER_PIXELS.close / radius) : whole.zoom;
    // As near the player as it can be without showing more than the whole view does, but never losing them.
    const follow = (side: 0 | 1, pixels: number): number => {
      const at = player.position[this.axes[side]]!;
      const slack = pixels / 2 / whole.zoom - pixels / 2 / zoom;
      const reach = Math.max(0, (pixels / 2 - HEADROOM) / zoom - radius);
      return clamp(clamp(at, whole.center[side] - slack, whole.center[side] + slack), at - reach, at + reach);
    };
    return { ...whole, zoom, center: [follow(0, size.width), follow(1, size.height)] };
  }

  #whole(size: Size, { dimensions }: Snapshot): View {
    const key = `${size.width} ${size.height} ${this.axes}`;
    if (this.#fitted?.key !== key) {
      // A 4D scene has no ground, and its keys move the player as on a map.
      const flipY = dimensions === 4 ? false : undefined;
      this.#fitted = { key, view: fitView(this.#moments, size, { axes: this.axes, padding: this.#padding, flipY }) };
    }
    return this.#fitted.view;
  }
}
