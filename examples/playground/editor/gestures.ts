/** Moving things on the timeline, by pointer, finger or keyboard. */
import { shifted, without, type Grip, type Item, type Place } from './items';
import type { ClipEditor } from './model';

const STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1, PageDown: -10, PageUp: 10 };

/** Follows a pointer until it lifts, and reports where it is, in ticks. */
function follow(down: PointerEvent, length: number, moved: (tick: number, start: number) => void): void {
  const held = down.currentTarget;
  if (down.button !== 0 || !(held instanceof HTMLElement)) return;
  const lane = held.closest('.lane')!;
  const tickAt = ({ clientX }: PointerEvent): number => {
    const { left, width } = lane.getBoundingClientRect();
    return ((clientX - left) / width) * length;
  };
  const start = tickAt(down);
  const over = new AbortController();
  held.setPointerCapture(down.pointerId);
  held.addEventListener('pointermove', (move) => moved(tickAt(move), start), over);
  held.addEventListener('lostpointercapture', () => over.abort(), over);
  moved(start, start);
}

export function dragItem(editor: ClipEditor, place: Place, grip: Grip, down: PointerEvent): void {
  // This commits whatever is half typed in a field, while it still belongs to the item it was meant for.
  if (down.currentTarget instanceof HTMLElement) down.currentTarget.focus({ preventScroll: true });
  editor.select(place);
  const [before, item] = [editor.clip!, editor.item!];
  let applied = 0;
  follow(down, editor.length, (tick, start) => {
    const ticks = Math.round(tick - start);
    if (ticks === applied) return;
    applied = ticks;
    editor.edit(() => shifted(before, item, grip, ticks, editor.venue.tickRate), down);
  });
}

export function dragPlayhead(editor: ClipEditor, down: PointerEvent): void {
  follow(down, editor.length, (tick) => editor.seek(Math.floor(tick)));
}

function take(key: KeyboardEvent): void {
  key.preventDefault();
  // The scene would take the arrows as well.
  key.stopPropagation();
}

/** Only the selected item is reached by Tab, so that tabbing on to its fields selects no other. */
function focusNeighbour({ currentTarget }: KeyboardEvent, step: number): void {
  const all = [...document.querySelectorAll<HTMLElement>('.timeline .grip.whole')];
  const at = all.findIndex((grip) => grip.parentElement?.contains(currentTarget as Node));
  all[at + step]?.focus();
}

export function keyOnItem(editor: ClipEditor, item: Item, grip: Grip, key: KeyboardEvent): void {
  const ticks = STEPS[key.key];
  if (ticks) {
    const part = key.shiftKey && grip === 'whole' && item.track !== 'markers' ? 'to' : grip;
    editor.edit((clip) => shifted(clip, item, part, ticks, editor.venue.tickRate));
  } else if (key.key === 'ArrowUp' || key.key === 'ArrowDown') focusNeighbour(key, key.key === 'ArrowUp' ? -1 : 1);
  else if (key.key === 'Delete' || key.key === 'Backspace') remove(editor, item);
  else return;
  take(key);
}

export function keyOnPlayhead(editor: ClipEditor, key: KeyboardEvent): void {
  const ticks = STEPS[key.key];
  if (!ticks) return;
  editor.seek(editor.playhead + ticks);
  take(key);
}

export function remove(editor: ClipEditor, item: Item): void {
  // Whatever had the focus is about to go.
  document.querySelector<HTMLElement>('.timeline .ruler .lane')?.focus({ preventScroll: true });
  editor.select(undefined);
  editor.edit((clip) => without(clip, item));
}
