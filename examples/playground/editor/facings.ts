import { html, type TemplateResult } from 'lit-html';
import { Pause, Play } from 'lucide';
import { debugShapes, type Point, type View } from 'rx-combat/debug';
import { Brush } from '../stage/brush';
import { isHitbox, paintBody } from '../stage/paint-bodies';
import { INK } from '../stage/palette';
import { button } from '../ui/icon';
import { Surface } from '../ui/surface';
import type { ClipEditor } from './model';
import { COMPASS, facingsAt, reachOf } from './rehearsal';

const BODY = '#5cc8ff';
const HITBOX = '#ff5c8a';
/** Slow enough to follow a window of two ticks. */
const MILLISECONDS_A_TICK = 60;

/** The clip at the playhead, in each of the eight facings. */
export class Facings {
  readonly #surface = new Surface('The clip in eight facings', () => this.#draw());
  #timer: ReturnType<typeof setInterval> | undefined;
  #drawn: readonly unknown[] = [];

  constructor(private readonly editor: () => ClipEditor) {}

  render(): TemplateResult {
    this.#draw();
    const [node, label] = this.#timer ? [Pause, 'Stop the preview'] : [Play, 'Play the preview'];
    return html`<div class="facings">
      ${this.#surface.canvas}
      <div>
        ${button({ icon: node, label, action: () => this.#toggle() })}<span>tick ${this.editor().playhead}</span>
      </div>
    </div>`;
  }

  #toggle(): void {
    const advance = (): void => {
      const editor = this.editor();
      if (this.#surface.width === 0) this.#toggle();
      else editor.seek((editor.playhead + 1) % editor.length);
    };
    clearInterval(this.#timer);
    this.#timer = this.#timer ? undefined : setInterval(advance, MILLISECONDS_A_TICK);
    this.editor().change$.next();
  }

  #draw(): void {
    const surface = this.#surface;
    const { clip, venue, playhead } = this.editor();
    const now = [clip, playhead, surface.version];
    if (now.every((part, i) => part === this.#drawn[i])) return;
    this.#drawn = now;
    const context = surface.begin();
    if (!context || !clip) return;
    const cell = Math.min(surface.width, surface.height) / 3;
    const spacing = 2.3 * reachOf(clip, venue.body);
    const view: View = { axes: venue.axes, center: [0, 0], zoom: cell / spacing };
    const brush = new Brush(context, view, surface);
    const snapshot = facingsAt(clip, venue, spacing, playhead);
    const cells = Object.entries(COMPASS).map(([name, [across, down]]) => {
      const [x, y] = brush.pixel([(across! - 0.5) * spacing, (down! - 0.5) * spacing]);
      context.beginPath();
      context.roundRect(x + 2, y + 2, cell - 4, cell - 4, 6);
      brush.fill('#171c2a');
      return { name, x, y };
    });
    const shapes = debugShapes(snapshot, { axes: venue.axes });
    for (const { role, figure, entity } of shapes) {
      const blow = shapes.find((shape) => shape.entity === entity && isHitbox(shape))?.figure;
      if (role === 'body') paintBody(brush, { entity: snapshot.get(entity)!, figure, blow, color: BODY, flash: 0 });
      if (role === 'hurtbox' && clip.hurtboxes) brush.figure(figure).stroke(INK.health, 1);
    }
    for (const { figure } of shapes.filter(isHitbox)) brush.figure(figure).fill(HITBOX, 0.35).stroke(HITBOX, 1.25);
    // Each name goes in the corner behind its body, where a blow is least likely to be.
    for (const { name, x, y } of cells) {
      const corner: Point = [x + (name.includes('W') ? cell - 14 : 14), y + (name.includes('N') ? cell - 12 : 12)];
      brush.text(name, corner, INK.muted, '500 9px');
    }
  }
}
