import { html, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';

/** The value of the field or menu that an event came from. */
export function valueOf({ target }: Event): string {
  return target instanceof HTMLInputElement || target instanceof HTMLSelectElement ? target.value : '';
}

/** Choices that have a heading are listed under it. */
export type Choice<T> = readonly [text: string, value: T, heading?: string];

export function menu<T>(
  label: string,
  choices: readonly Choice<T>[],
  chosen: T,
  choose: (value: T) => void,
): TemplateResult {
  const change = (event: Event): void => choose(choices[Number(valueOf(event))]![1]);
  const under = (wanted: string | undefined) =>
    choices.flatMap(([text, value, heading], i) =>
      heading === wanted ? html`<option value=${i} .selected=${live(value === chosen)}>${text}</option>` : [],
    );
  const headings = new Set(choices.flatMap(([, , heading]) => heading ?? []));
  return html`<select aria-label=${label} title=${label} @change=${change}>
    ${under(undefined)} ${[...headings].map((heading) => html`<optgroup label=${heading}>${under(heading)}</optgroup>`)}
  </select>`;
}
