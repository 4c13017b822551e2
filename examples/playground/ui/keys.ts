/**
 * Who gets a key. A control that was reached with Tab keeps its own keys. One that was only clicked keeps none, so
 * that Space and the arrows go on working the fight after a click on a button or a menu.
 */
import type { App } from '../app';
import { legendOf } from '../play/legend';
import { press, release } from './controls';

const TEXT_FIELD = 'textarea, input:not([type=range])';
const CONTROL_KEYS = /^(Space|Enter|Arrow|Home|End|Page)/;

const focusOf = (event: Event): Element | undefined => event.composedPath().find((node) => node instanceof Element);

/** Whether a field holds typing that has not been committed, which is the browser's to undo. */
const isHalfTyped = (field: Element | undefined): boolean =>
  !!field?.matches(TEXT_FIELD) && !(field instanceof HTMLInputElement && field.value === field.dataset['committed']);

function shortcut(app: App, event: KeyboardEvent): void {
  const letter = event.key.toLowerCase();
  if (app.tab !== 'editor' || (letter !== 'z' && letter !== 'y') || isHalfTyped(focusOf(event))) return;
  event.preventDefault();
  if (letter === 'y' || event.shiftKey) app.editor.redo();
  else app.editor.undo();
}

/** The scene's own keys come first. */
function answer(app: App, event: KeyboardEvent): void {
  const { code, repeat, shiftKey } = event;
  const stride = shiftKey ? 10 : 1;
  const isScenes = legendOf(app.example.scene).some(({ keys }) => keys.some((key) => key.code === code));
  const action = isScenes
    ? () => repeat || press(app, code)
    : {
        Space: () => repeat || app.togglePause(),
        ArrowLeft: () => app.inspector.step(-stride),
        ArrowRight: () => app.inspector.step(stride),
        KeyP: () => repeat || app.playClip(),
      }[code];
  if (!action) return;
  event.preventDefault();
  action();
}

export function listenToKeys(app: App): void {
  let clicked: Element | null | undefined;
  addEventListener('pointerdown', (event) => (clicked = focusOf(event)?.closest('button, select')), true);

  // In the capturing phase, so that the clicked control never hears of the key.
  function takeFromClicked(event: KeyboardEvent): void {
    if (event.code === 'Tab') clicked = undefined;
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !/^(Escape|Enter|F\d|Shift)/.test(event.code);
    if (!(clicked instanceof HTMLElement) || focusOf(event) !== clicked || !isPlain) return;
    event.preventDefault();
    event.stopPropagation();
    if (app.inspectorHost.contains(event.target as Node)) return passToInspector(app, event);
    clicked.blur();
    answer(app, event);
  }

  addEventListener('keydown', takeFromClicked, true);
  addEventListener('keydown', (event) => {
    const focus = focusOf(event);
    if (event.code === 'Escape') app.set({ notice: undefined });
    if (event.altKey) return;
    if (event.ctrlKey || event.metaKey) return shortcut(app, event);
    const isOwn = focus?.matches('button, select, .listing') && CONTROL_KEYS.test(event.code);
    if (!focus?.matches(TEXT_FIELD) && !isOwn) answer(app, event);
  });
  // In the capturing phase, so that nothing can swallow it and leave a key stuck down.
  addEventListener('keyup', ({ code }) => release(app, code), true);
  addEventListener('blur', () => [...app.session.keyboard.held].forEach((code) => release(app, code)));
  app.inspectorHost.addEventListener('click', () => afterInspectorClick(app));
}

const inInspector = (app: App, selector: string): HTMLElement | null | undefined =>
  app.inspectorHost.firstElementChild?.shadowRoot?.querySelector(selector);

function passToInspector(app: App, event: KeyboardEvent): void {
  const diagram = inInspector(app, '[role=application]');
  diagram?.focus({ preventScroll: true });
  diagram?.dispatchEvent(new KeyboardEvent('keydown', event));
}

/** The inspector's buttons leave the focus where it was. On a phone, a copied test appears below the screen's edge. */
function afterInspectorClick(app: App): void {
  if (!app.inspectorHost.contains(document.activeElement))
    inInspector(app, '[role=application]')?.focus({ preventScroll: true });
  app.inspector.draw();
  inInspector(app, '[data-shows=test]')?.scrollIntoView({ block: 'nearest' });
}
