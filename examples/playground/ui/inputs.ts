import { html, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';

/** The value of the field or menu that an event came from. */
export function valueOf({ target }: Event): string {
  return target instanceof HTMLInputElement || target instanceof HTMLSelectElement ? target.value : '';
}

/** Whether a key is text for a field, or a move in a menu. A menu keeps the focus after a choice, so not its letters. */
export function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (target instanceof HTMLSelectElement) return !event.code.startsWith('Key');
  return target instanceof Element && target.matches('textarea, input:not([type=range])');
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
