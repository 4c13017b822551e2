import { html, type TemplateResult } from 'lit-html';
import { Code, Film, Waypoints, type IconNode } from 'lucide';
import type { App, Tab } from '../app';
import { icon } from './icon';

const TABS: Record<Tab, readonly [string, IconNode]> = {
  inspector: ['Inspector', Waypoints],
  editor: ['Clip editor', Film],
  rules: ['Rules', Code],
};

export function tabs(app: App, offered: readonly Tab[]): TemplateResult {
  const move = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.stopPropagation();
    const tab = offered.at((offered.indexOf(app.tab) + step) % offered.length)!;
    app.set({ tab });
    document.getElementById(`${tab}-tab`)?.focus();
  };
  return html`<div class="tabs" role="tablist" @keydown=${move}>
    ${offered.map(
      (tab) =>
        html`<button
          id="${tab}-tab"
          role="tab"
          aria-selected=${tab === app.tab}
          tabindex=${tab === app.tab ? 0 : -1}
          @click=${() => app.set({ tab })}
        >
          ${icon(TABS[tab][1])}${TABS[tab][0]}
        </button>`,
    )}
  </div>`;
}
