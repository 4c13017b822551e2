import { html, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';

/** The value of the field or menu that an event came from. */
export function valueOf({ target }: Event): string {
  return target instanceof HTMLInputElement || target instanceof HTMLSelectElement ? target.value : '';
}

/** Whether keys pressed here are text, or a choice in a menu. */
export function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  return (
    target instanceof Element &&
    target.matches('textarea, select, input:not([type=checkbox], [type=range], [type=file])')
  );
}

export function menu<T>(
  label: string,
  choices: readonly (readonly [text: string, value: T])[],
  chosen: T,
  choose: (value: T) => void,
): TemplateResult {
  const change = (event: Event): void => choose(choices[Number(valueOf(event))]![1]);
  return html`<select aria-label=${label} title=${label} @change=${change}>
    ${choices.map(([text, value], i) => html`<option value=${i} .selected=${live(value === chosen)}>${text}</option>`)}
  </select>`;
}
