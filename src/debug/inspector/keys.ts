import type { Session } from './session';

function actionOf({ key, shiftKey }: KeyboardEvent, session: Session, close: () => void): (() => void) | undefined {
  const stride = shiftKey ? 10 : 1;
  const actions: Record<string, () => void> = {
    ' ': () => session.toggle(),
    ArrowLeft: () => session.step(-stride),
    ArrowRight: () => session.step(stride),
    ArrowUp: () => session.moveLane(-1),
    ArrowDown: () => session.moveLane(1),
    Home: () => session.scrubTo(-Infinity),
    End: () => session.scrubTo(Infinity),
    '[': () => session.moveMarble(-1),
    ']': () => session.moveMarble(1),
    PageUp: () => session.moveMarble(-1),
    PageDown: () => session.moveMarble(1),
    '-': () => session.zoom(-1),
    '+': () => session.zoom(1),
    '=': () => session.zoom(1),
    Escape: close,
  };
  return actions[key];
}

/** Whether the focused control has a use of its own for a key. */
function isOwnKey({ target, key }: KeyboardEvent): boolean {
  const tag = (target as Element).localName;
  if (tag === 'button') return key === ' ';
  return tag === 'input'
    ? /^(Arrow|Page|Home|End)/.test(key)
    : (tag === 'select' || tag === 'textarea') && key !== 'Escape';
}

/** Answers a key pressed inside the inspector. One that it uses never reaches the game. */
export function handleKey(event: KeyboardEvent, session: Session, close: () => void): void {
  const action = actionOf(event, session, close);
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.stopPropagation();
  if (isOwnKey(event)) return;
  event.preventDefault();
  action();
}
