import { html, nothing, type TemplateResult } from 'lit-html';
import { Download, FolderOpen, Redo2, Repeat, Swords, Undo2, Zap } from 'lucide';
import type { Clip } from 'rx-combat';
import { formatClips } from 'rx-combat/importers';
import type { App } from '../app';
import { download } from '../files/download';
import { button, icon } from '../ui/icon';
import { menu } from '../ui/inputs';
import type { Facings } from './facings';
import { wholeNumberIn } from './fields';
import { form, input } from './form';
import { frameStrip } from './frame-strip';
import { withLength } from './items';
import { MOST_TICKS } from './model';
import { timeline } from './timeline';

const MOST_LISTED = 3;

function outcome({ editor, landingLabel }: App): TemplateResult {
  const { hits } = editor;
  if (hits.length === 0) return html`<p class="outcome">No hitboxes, so it never hits</p>`;
  const listed = hits.slice(0, MOST_LISTED).join(', ') + (hits.length > MOST_LISTED ? '…' : '');
  return html`<p class="outcome" title="Against a target that is in reach. A clip is on its tick 0 when it is played.">
    ${icon(Zap)}<strong>Hits on ${hits.length > 1 ? 'ticks' : 'tick'} ${listed}</strong>${landingLabel}
  </p>`;
}

function toolbar(app: App, clip: Clip): TemplateResult {
  const { editor, example } = app;
  const apply = (text: string): Clip =>
    withLength(clip, wholeNumberIn('Length', text, 1, MOST_TICKS), editor.venue.tickRate);
  const exporter = (format: 'json' | 'csv', text = format.toUpperCase()) =>
    button({
      icon: Download,
      label: `Export all clips as ${text}`,
      text,
      action: () =>
        app.attempt('Could not export the clips', () => {
          download(`${example.id}-clips.${format}`, formatClips(editor.clips, format));
          editor.kept = editor.clips;
        }),
    });
  return html`<div class="toolbar">
    ${menu(
      'Clip',
      editor.clips.map(({ name }) => [name, name]),
      clip.name,
      (name) => editor.open(name),
    )}
    ${input(editor, { label: 'Length', value: editor.length, apply })}
    <button
      class="button"
      aria-label="Loop"
      title="Loop"
      aria-pressed=${clip.loop ?? false}
      @click=${() => editor.edit(() => ({ ...clip, loop: clip.loop ? undefined : true }))}
    >
      ${icon(Repeat)}
    </button>
    ${app.session.player ? button({ icon: Swords, label: 'Play this clip in the fight (P)', action: () => app.playClip() }) : nothing}
    ${outcome(app)} ${button({ icon: Undo2, label: 'Undo', action: () => editor.undo(), disabled: !editor.canUndo })}
    ${button({ icon: Redo2, label: 'Redo', action: () => editor.redo(), disabled: !editor.canRedo })}
    ${exporter('json')} ${exporter('csv')}
  </div>`;
}

export function editorView(app: App, facings: Facings, choose: () => void): TemplateResult {
  const { editor } = app;
  const { clip } = editor;
  if (!clip) {
    return html`<div class="empty">
      <h3>This scene has no clips</h3>
      <p>Choose another scene, or bring your own: an Aseprite export, or clips as JSON or CSV.</p>
      ${button({ icon: FolderOpen, label: 'Open a clip file', text: 'Open a clip file', action: choose })}
    </div>`;
  }
  return html`<div class="editor">
    ${toolbar(app, clip)} ${frameStrip(clip, editor.venue)} ${timeline(editor, clip)} ${form(editor, clip)}
    ${facings.render()}
  </div>`;
}
