import { html, type TemplateResult } from 'lit-html';
import { FileDown } from 'lucide';
import { icon } from './icon';

/** The two ways in for files: dropped anywhere on the page, or chosen. */
export class FileInput {
  readonly #picker = Object.assign(document.createElement('input'), { type: 'file', multiple: true, hidden: true });
  /** Every element that a drag enters reports it, and so does every one it leaves. */
  #depth = 0;

  constructor(open: (files: File[]) => void, changed: () => void) {
    const onDrag = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', depth: () => number): void =>
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        this.#depth = Math.max(0, depth());
        if (type === 'drop') open([...event.dataTransfer.files]);
        changed();
      });
    onDrag('dragenter', () => this.#depth + 1);
    onDrag('dragover', () => this.#depth);
    onDrag('dragleave', () => this.#depth - 1);
    onDrag('drop', () => 0);
    this.#picker.addEventListener('change', () => {
      open([...(this.#picker.files ?? [])]);
      // Or choosing the same file again, once it has been mended, would be no change.
      this.#picker.value = '';
    });
  }

  readonly choose = (): void => this.#picker.click();

  render(): TemplateResult {
    return html`${this.#picker}
      <div class="drop-zone empty" ?hidden=${this.#depth === 0}>
        ${icon(FileDown)}
        <h3>Drop to load</h3>
        <p>An Aseprite export, a Tiled map with its tilesets, a clip file or a replay</p>
      </div>`;
  }
}
