import type { App } from '../app';
import { legendOf } from '../play/legend';
import { press, release } from './controls';
import { isTyping } from './inputs';

function shortcut(app: App, event: KeyboardEvent): void {
  const letter = event.key.toLowerCase();
  if (app.tab !== 'editor' || (letter !== 'z' && letter !== 'y')) return;
  event.preventDefault();
  if (letter === 'y' || event.shiftKey) app.editor.redo();
  else app.editor.undo();
}

/** Space and Enter belong to a button that was reached with Tab. */
const isActivating = ({ code, target }: KeyboardEvent, byTab: boolean): boolean =>
  byTab && (code === 'Space' || code === 'Enter') && target instanceof HTMLButtonElement;

export function listenToKeys(app: App): void {
  let byTab = false;
  addEventListener('pointerdown', () => (byTab = false));
  addEventListener('keydown', (event) => {
    byTab ||= event.code === 'Tab';
    if (event.code === 'Escape') app.set({ notice: undefined });
    if (isTyping(event) || isActivating(event, byTab) || event.altKey) return;
    if (event.ctrlKey || event.metaKey) return shortcut(app, event);
    if (!legendOf(app.example.scene).some(({ keys }) => keys.some(({ code }) => code === event.code))) return;
    event.preventDefault();
    if (event.target instanceof HTMLSelectElement) event.target.blur();
    if (!event.repeat) press(app, event.code);
  });
  // In the capturing phase, so that nothing can swallow it and leave a key stuck down.
  addEventListener('keyup', ({ code }) => release(app, code), true);
  addEventListener('blur', () => [...app.session.keyboard.held].forEach((code) => release(app, code)));
}
