import { html, nothing, render } from 'lit-html';
import { asapScheduler, auditTime, fromEvent, merge } from 'rxjs';
import type { App } from '../app';
import { Facings } from '../editor/facings';
import { editorView } from '../editor/view';
import { openFiles } from '../files/open';
import { FileInput } from './file-input';
import { header } from './header';
import { notice } from './notice';
import { rulesPanel } from './rules-panel';
import { stagePanel } from './stage-panel';
import { tabs } from './tabs';

/** Renders the page now, and again whenever the app changes. */
export function mountPage(app: App, root: HTMLElement): void {
  const oneColumn = matchMedia('(max-width: 860px)');
  const facings = new Facings(() => app.editor);
  const files = new FileInput(
    (dropped) => void openFiles(app, dropped),
    () => app.change$.next(),
  );

  function update(): void {
    if (app.tab === 'rules' && !oneColumn.matches) app.tab = 'inspector';
    app.inspectorHost.hidden = app.tab !== 'inspector';
    const page = html`<main class="app" ?data-folded=${app.isFolded}>
        ${header(app, files.choose)} ${stagePanel(app)}
        ${oneColumn.matches ? nothing : html`<aside class="rules panel">${rulesPanel(app.example)}</aside>`}
        ${tabs(app, oneColumn.matches ? ['inspector', 'editor', 'rules'] : ['inspector', 'editor'])}
        <section class="dock panel" role="tabpanel" aria-labelledby="${app.tab}-tab">
          ${app.inspectorHost} ${app.tab === 'editor' ? editorView(app, facings, files.choose) : nothing}
          ${app.tab === 'rules' ? rulesPanel(app.example) : nothing}
        </section>
      </main>
      ${notice(app)} ${files.render()}`;
    render(page, root);
  }

  merge(app.change$, fromEvent(oneColumn, 'change')).pipe(auditTime(0, asapScheduler)).subscribe(update);
  update();
}
