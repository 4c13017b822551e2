import type { Snapshot } from 'rx-combat';
import { attachOverlay, entityAt, type Overlay, type Point } from 'rx-combat/debug';
import { HISTORY_TICKS, type Session } from '../play/session';
import type { Surface } from '../ui/surface';
import { Brush } from './brush';
import { Camera } from './camera';
import { Moments } from './moments';
import { paint } from './paint';
import { FactionColors, INK } from './palette';

const CROWD = 60;

/** Shows one world on a surface: the game's picture, and the overlay over it. */
export class Stage {
  readonly camera: Camera;
  readonly overlay: Overlay;
  readonly #moments: Moments;
  readonly #colors = new FactionColors();
  readonly #player: string | undefined;
  readonly #isCrowd: boolean;
  readonly #swarms: Session['scene']['swarms'];
  #drawn: readonly unknown[] = [];

  constructor(
    { scene, world, player }: Session,
    private readonly surface: Surface,
    private readonly shown: () => Snapshot,
  ) {
    this.#player = player;
    for (const { faction, health } of scene.options.entities ?? []) if (health) this.#colors.of(faction);
    this.#isCrowd = world.snapshot.entities().filter(({ body }) => body !== 'static').length > CROWD;
    this.#swarms = scene.swarms;
    this.camera = new Camera(scene, world.snapshot, this.#player, this.#isCrowd);
    this.#moments = new Moments(world, HISTORY_TICKS);
    this.overlay = attachOverlay(world, surface.canvas, {
      visible: false,
      snapshot: shown,
      view: (snapshot, size) => this.camera.view(snapshot, size),
      colors: { factions: this.#colors.byName, body: INK.veil },
    });
  }

  /** The entity under a pixel, unless it is scenery. */
  pick(pixel: Point): string | undefined {
    const snapshot = this.shown();
    const entity = snapshot.get(entityAt(snapshot, this.camera.view(snapshot, this.surface), this.surface, pixel));
    if (!entity) return undefined;
    const takesPart = entity.trigger || entity.health || entity.faction || Object.keys(entity.sensors).length > 0;
    return entity.body !== 'static' || takesPart ? entity.id : undefined;
  }

  /** Draws, if anything has changed. */
  draw(selected: string | undefined): void {
    const { surface, camera, overlay } = this;
    const snapshot = this.shown();
    camera.selected = selected;
    const isStill = this.#isCrowd && overlay.visible && !camera.isClose;
    const now = [isStill || snapshot, selected, camera.axes, camera.isClose, overlay.visible, surface.version];
    if (now.every((part, i) => part === this.#drawn[i])) return;
    this.#drawn = now;
    // From afar a crowd's hurtboxes and names are too small to read.
    overlay.update({ layers: { hurtboxes: !isStill, names: !isStill } });
    const context = surface.begin();
    if (!context) return;
    paint(new Brush(context, camera.view(snapshot, surface), surface), {
      snapshot,
      moments: this.#moments.on(snapshot.tick),
      swarms: this.#swarms,
      colors: this.#colors,
      player: this.#player,
      selected,
      isBare: overlay.visible,
      isCrowd: this.#isCrowd,
      isClose: camera.isClose,
    });
    // Its own frame may have come before this one's ticks.
    overlay.draw();
  }
}
