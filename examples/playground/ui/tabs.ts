import { html, type TemplateResult } from 'lit-html';
import { ChevronDown, ChevronUp, Code, Film, Waypoints, type IconNode } from 'lucide';
import type { App, Tab } from '../app';
import { button, icon } from './icon';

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
    app.set({ tab, isFolded: false });
    document.getElementById(`${tab}-tab`)?.focus();
  };
  const fold = app.isFolded
    ? { icon: ChevronUp, label: 'Show the panel' }
    : { icon: ChevronDown, label: 'Hide the panel' };
  return html`<div class="tabs">
    <div role="tablist" @keydown=${move}>
      ${offered.map(
        (tab) =>
          html`<button
            id="${tab}-tab"
            role="tab"
            aria-selected=${tab === app.tab}
            tabindex=${tab === app.tab ? 0 : -1}
            @click=${() => app.set({ tab, isFolded: false })}
          >
            ${icon(TABS[tab][1])}${TABS[tab][0]}
          </button>`,
      )}
    </div>
    ${button({ ...fold, action: () => app.set({ isFolded: !app.isFolded }) })}
  </div>`;
}
