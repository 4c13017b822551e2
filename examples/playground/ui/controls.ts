/** A scene's keys: a legend on a laptop, and a game pad on a phone. */
import { html, nothing, type TemplateResult } from 'lit-html';
import { styleMap } from 'lit-html/directives/style-map.js';
import type { App } from '../app';
import { padsOf, type Key, type KeyGroup, type Pad } from '../play/legend';
import { NAMED } from '../stage/palette';

/** Any of the scene's keys takes over from the script. */
export function press(app: App, code: string): void {
  app.session.hand('keyboard');
  app.session.keyboard.down(code);
  app.change$.next();
}

export function release(app: App, code: string): void {
  if (!app.session.keyboard.held.has(code)) return;
  app.session.keyboard.up(code);
  app.change$.next();
}

function key(app: App, { cap, code }: Key, meaning: string): TemplateResult {
  const hold = (event: PointerEvent): void => {
    if (event.currentTarget instanceof Element) event.currentTarget.setPointerCapture(event.pointerId);
    press(app, code);
  };
  // A click that no pointer made comes from a screen reader.
  const tap = ({ detail }: MouseEvent): void => {
    if (detail > 0) return;
    press(app, code);
    release(app, code);
  };
  return html`<button
    class="key"
    tabindex="-1"
    data-code=${code}
    aria-label="${cap}: ${meaning}"
    aria-pressed=${app.session.keyboard.held.has(code)}
    @pointerdown=${hold}
    @lostpointercapture=${() => release(app, code)}
    @click=${tap}
    @contextmenu=${(event: Event) => event.preventDefault()}
  >
    ${cap}
  </button>`;
}

function group(app: App, { keys, meaning }: KeyGroup): TemplateResult {
  const isCross = keys.length === 4 && keys.some(({ code }) => code === 'KeyW' || code === 'ArrowUp');
  return html`<div class="key-group">
    <div class="keys" ?data-cross=${isCross}>${keys.map((one) => key(app, one, meaning))}</div>
    <span>${meaning}</span>
  </div>`;
}

function pad(app: App, { owner, groups: [first, ...rest] }: Pad): TemplateResult {
  return html`<div class="pad">
    ${owner ? html`<b style=${styleMap({ color: NAMED.get(owner) })}>${owner}</b>` : nothing} ${group(app, first!)}
    <div class="actions">${rest.map((keys) => group(app, keys))}</div>
  </div>`;
}

export function controls(app: App): TemplateResult {
  const pads = padsOf(app.example.scene);
  if (pads.length === 0)
    return html`<p class="controls">This scene has no keys: it is for watching and inspecting.</p>`;
  return html`<div class="controls" role="group" aria-label="Controls">${pads.map((one) => pad(app, one))}</div>`;
}
