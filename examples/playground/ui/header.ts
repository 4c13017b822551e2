import { html, nothing, type TemplateResult } from 'lit-html';
import { FolderOpen, Save } from 'lucide';
import { inspectReplay } from 'rx-combat/netcode';
import type { App } from '../app';
import { FEATURED, type Example } from '../catalog';
import { download } from '../files/download';
import { button } from './icon';
import { menu, type Choice } from './inputs';
import { count } from './text';

const headingOf = ({ dropped, scene }: Example): string =>
  dropped ? 'Your files' : scene.keyboard ? 'Games to play' : 'Small demonstrations';

export function header(app: App, choose: () => void): TemplateResult {
  const { examples, example: current } = app;
  const show = (example: Example | undefined): void => {
    if (example) app.attempt(`Could not start ${example.scene.title}`, () => app.show(example));
  };
  const choices = (list: readonly Example[]) =>
    list.map((example): Choice<Example> => [example.scene.title, example, headingOf(example)]);
  const featured = examples.filter(({ id }) => FEATURED.includes(id));
  const more = examples.filter((example) => !featured.includes(example));
  const save = (): void => {
    const text = app.session.saveReplay();
    const { firstTick, lastTick } = inspectReplay(text);
    if (lastTick === firstTick)
      throw new Error('Nothing has happened since the restart. Play some of the fight first.');
    download(`${current.id}-replay.json`, text);
    const span = `${count(lastTick - firstTick, 'tick')}, from tick ${firstTick} to ${lastTick}.`;
    app.set({ notice: { isError: false, title: 'Saved the replay', text: span } });
  };
  return html`<header>
    <h1><img src="icon.svg" alt="" width="28" height="28" />rx-combat <small>playground</small></h1>
    <nav aria-label="Scenes">
      <div class="segments featured">
        ${featured.map(
          (example) =>
            html`<button aria-pressed=${example === current} @click=${() => show(example)}>
              ${example.scene.title}
            </button>`,
        )}
      </div>
      <div class="more-scenes" data-chosen=${more.includes(current) || nothing}>
        ${menu('More scenes', [['More scenes', undefined], ...choices(more)], more.includes(current) ? current : undefined, show)}
      </div>
      <div class="all-scenes">${menu('Scene', choices(examples), current, show)}</div>
    </nav>
    <span class="spacer"></span>
    ${button({ icon: FolderOpen, label: 'Open files', text: 'Open files', action: choose })}
    ${button({ icon: Save, label: 'Save replay', text: 'Save replay', action: () => app.attempt('Could not save the replay', save) })}
  </header>`;
}
