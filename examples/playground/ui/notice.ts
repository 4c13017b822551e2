import { html, nothing, type TemplateResult } from 'lit-html';
import { keyed } from 'lit-html/directives/keyed.js';
import { CircleAlert, CircleCheck, X } from 'lucide';
import type { App } from '../app';
import { button, icon } from './icon';

/** Good news fades by its CSS animation. Bad news stays until it is dismissed. */
export function notice(app: App): unknown {
  if (!app.notice) return nothing;
  const { isError, title, text } = app.notice;
  const dismiss = (): void => app.set({ notice: undefined });
  const card: TemplateResult = html`<div class="notice" role=${isError ? 'alert' : 'status'} @animationend=${dismiss}>
    ${icon(isError ? CircleAlert : CircleCheck)}
    <div>
      <h3>${title}</h3>
      <p>${text}</p>
    </div>
    ${button({ icon: X, label: 'Dismiss', action: dismiss })}
  </div>`;
  return keyed(app.notice, card);
}
