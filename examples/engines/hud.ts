/** Health bars, damage numbers and the closing banner, as HTML over either engine's canvas. */
import type { Dimensions, World } from 'rx-combat';

/** Where the top of a fighter's head is drawn, in fractions of the stage from its top left. */
export type Locate = (id: string) => { readonly x: number; readonly y: number };

export const stage = document.getElementById('stage')!;

/** Returns what to call on each frame. The bars and the banner only read the snapshot, so a restore needs no care. */
export function createHud<D extends Dimensions, Data>(world: World<D, Data>, locate: Locate): () => void {
  function add(className: string): HTMLElement {
    return stage.appendChild(Object.assign(document.createElement('div'), { className }));
  }

  function place(element: HTMLElement, id: string): void {
    const { x, y } = locate(id);
    Object.assign(element.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  }

  const bars = new Map<string, HTMLElement>();
  for (const { id, health } of world.snapshot.entities()) {
    if (!health) continue;
    const bar = add(id === 'hero' ? 'health hero' : 'health');
    bars.set(id, Object.assign(bar, { role: 'meter', ariaLabel: id, ariaValueMax: String(health.max) }));
  }
  const banner = Object.assign(add('banner'), { role: 'status' });

  world.damage$.subscribe(({ target, amount }) => {
    const number = Object.assign(add('number'), { textContent: `−${amount}` });
    place(number, target);
    number.onanimationend = () => number.remove();
  });

  return () => {
    const { snapshot } = world;
    for (const [id, bar] of bars) {
      const { current, max } = snapshot.get(id)!.health!;
      Object.assign(bar, { ariaValueNow: String(current), hidden: current === 0 });
      bar.style.setProperty('--left', `${(100 * current) / max}%`);
      place(bar, id);
    }
    const isWon = snapshot.ids({ enemyOf: 'hero' }).length === 0;
    const ending = !snapshot.get('hero')!.alive ? 'You fell.' : isWon ? 'You won!' : '';
    const text = ending && `${ending} Press R to play again.`;
    if (banner.textContent !== text) banner.textContent = text;
  };
}
