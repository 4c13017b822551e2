import { html, nothing, type TemplateResult } from 'lit-html';
import { History, Pause, Play, RotateCcw, ScanEye, StepForward, ZoomIn, ZoomOut } from 'lucide';
import type { Axes } from 'rx-combat/debug';
import type { App } from '../app';
import type { Driver } from '../play/session';
import { axesFor } from '../stage/camera';
import { controls } from './controls';
import { button, icon } from './icon';
import { menu } from './inputs';

const SPEEDS: [string, number][] = [
  ['4×', 4],
  ['1×', 1],
  ['½×', 0.5],
  ['¼×', 0.25],
  ['0.1×', 0.1],
];

function drivers({ session, example }: App): TemplateResult | typeof nothing {
  const choice = (driver: Driver, text: string) =>
    html`<button aria-pressed=${session.driver === driver} @click=${() => driver !== 'replay' && session.hand(driver)}>
      ${text}
    </button>`;
  if (!example.scene.keyboard && session.driver === 'script') return nothing;
  return html`<div class="segments" role="group" aria-label="Who plays">
    ${session.driver === 'replay' ? choice('replay', 'Replay') : nothing} ${choice('script', 'Script')}
    ${example.scene.keyboard ? choice('keyboard', 'You') : nothing}
  </div>`;
}

function axesMenu(app: App): TemplateResult | typeof nothing {
  const { camera } = app.stage;
  const nameOf = (axes: Axes): string => axes.map((axis) => 'xyzw'[axis]).join(' · ');
  const choices = axesFor(app.session.world.snapshot).map((axes): [string, Axes] => [nameOf(axes), axes]);
  const chosen = choices.find(([name]) => name === nameOf(camera.axes))?.[1];
  return choices.length > 1 ? menu('Axes', choices, chosen, (axes) => app.lookAlong(axes!)) : nothing;
}

function closeUp(app: App): TemplateResult {
  const { camera } = app.stage;
  const action = (): void => {
    camera.isClose = !camera.isClose;
    app.change$.next();
  };
  return button(
    camera.isClose
      ? { icon: ZoomOut, label: 'Show the whole scene', action }
      : { icon: ZoomIn, label: 'Close in', action },
  );
}

function ending(app: App): TemplateResult | typeof nothing {
  const { ending } = app.session;
  if (!ending || app.isLookingBack) return nothing;
  const again = { icon: RotateCcw, label: 'Start again', text: 'Start again', action: () => app.startAgain() };
  return html`<div class="ending" role="group" aria-label="Ending"><span>${ending}</span>${button(again)}</div>`;
}

export function stagePanel(app: App): TemplateResult {
  const { inspector, stage } = app;
  const rewind = { icon: History, label: 'Play from here', text: 'Play from here', action: () => app.playFromHere() };
  return html`<section class="stage panel" aria-label="Stage">
    <div class="toolbar">
      ${button({ icon: inspector.paused ? Play : Pause, label: inspector.paused ? 'Play' : 'Pause', action: () => app.togglePause() })}
      ${button({ icon: StepForward, label: 'Next tick', action: () => inspector.step() })}
      ${button({ icon: RotateCcw, label: 'Restart', action: () => app.restart() })}
      ${menu('Speed', SPEEDS, app.speed, (speed) => app.set({ speed }))}
      <span class="tick">tick ${app.tickLabel}</span>
      <span class="spacer"></span>
      ${drivers(app)}
      <button
        class="button overlay-switch"
        aria-label="Overlay"
        aria-pressed=${stage.overlay.visible}
        @click=${() => (stage.overlay.visible = !stage.overlay.visible)}
      >
        ${icon(ScanEye)}<span>Overlay</span><kbd>F3</kbd>
      </button>
    </div>
    <div class="screen">
      ${app.surface.canvas} ${app.isLookingBack ? button(rewind) : nothing}
      <div class="camera">${axesMenu(app)} ${closeUp(app)}</div>
      ${app.statusLabel} ${ending(app)}
    </div>
    ${controls(app)}
  </section>`;
}
