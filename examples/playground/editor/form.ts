import { html, nothing, type TemplateResult } from 'lit-html';
import { Trash2 } from 'lucide';
import type { Clip } from 'rx-combat';
import { button } from '../ui/icon';
import { menu, valueOf } from '../ui/inputs';
import { fieldsOf, type Field } from './fields';
import { remove } from './gestures';
import { TRACK_NAMES } from './items';
import type { ClipEditor } from './model';

export function input(editor: ClipEditor, field: Field): TemplateResult {
  const { label, value, choices, placeholder } = field;
  const apply = (text: string): void => editor.edit(() => field.apply(text));
  const commit = (event: Event): void => {
    apply(valueOf(event));
    // If the edit was taken, the next render writes the new value over this.
    if (event.target instanceof HTMLInputElement) event.target.value = String(value);
  };
  const control = choices
    ? menu(
        label,
        choices.map((choice) => [choice, choice]),
        String(value),
        apply,
      )
    : html`<input
        type=${typeof value === 'number' ? 'number' : 'text'}
        step="any"
        spellcheck="false"
        placeholder=${placeholder ?? nothing}
        .value=${String(value)}
        data-committed=${value}
        @change=${commit}
      />`;
  return html`<label class="field" ?data-wide=${typeof value === 'string' && !choices}
    ><span>${label}</span>${control}</label
  >`;
}

/** The fields of the selected item. */
export function form(editor: ClipEditor, clip: Clip): TemplateResult {
  const { item, problem } = editor;
  const refusal = problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing;
  if (!item) {
    return html`<div class="form">
      ${refusal}
      <p class="hint">
        Select something on the timeline to change it. Drag it to move it, or drag an end to resize it.
      </p>
    </div>`;
  }
  const { one } = TRACK_NAMES[item.track];
  return html`<div class="form" role="group" aria-label="Selected item" data-track=${item.track}>
    <div class="form-head">
      <h3>${one}</h3>
      ${button({ icon: Trash2, label: `Delete this ${one}`, action: () => remove(editor, item) })}
    </div>
    ${refusal}
    <div class="fields">${fieldsOf(clip, item, editor.length, editor.venue).map((field) => input(editor, field))}</div>
  </div>`;
}
