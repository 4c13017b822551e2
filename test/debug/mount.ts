import { onTestFinished } from 'vitest';
import type { Dimensions, World } from 'rx-combat';
import { mountInspector, type InspectorOptions } from 'rx-combat/debug';
import { contextOf, press, textsOn } from './dom';

/** Mounts an inspector, with ways to use it as a person would. Each draws first, as a frame would have. */
export function mount<D extends Dimensions, Data>(world: World<D, Data>, options?: InspectorOptions) {
  const element = document.body.appendChild(document.createElement('div'));
  const inspector = mountInspector(world, element, options);
  onTestFinished(inspector.dispose);
  const root = element.firstElementChild!.shadowRoot!;
  const find = <T extends HTMLElement>(selector: string): T => (inspector.draw(), root.querySelector<T>(selector)!);
  const context = () => contextOf(find('canvas'));
  const texts = () =>
    context().marks.filter(({ how }) => how === 'fillText') as unknown as { args: [string, number, number] }[];
  const rowOf = (lane: string): number => texts().find(({ args }) => args[0] === lane)!.args[2];
  /** Where the ruler puts a tick, going by its first two numbers. */
  const columnOf = (tick: number): number => {
    const [a, b] = texts().filter(({ args: [text, , y] }) => y === 11 && text !== 'tick');
    return (
      a!.args[1] + ((tick - Number(a!.args[0])) * (b!.args[1] - a!.args[1])) / (Number(b!.args[0]) - Number(a!.args[0]))
    );
  };
  const point = (type: string, offsetX: number, offsetY: number, init: PointerEventInit = {}): void => {
    const event = new PointerEvent(type, { pointerId: 1, ...init });
    find('canvas').dispatchEvent(
      Object.defineProperties(event, { offsetX: { value: offsetX }, offsetY: { value: offsetY } }),
    );
    if (type === 'pointerup') find('canvas').releasePointerCapture(1);
  };
  return {
    inspector,
    element,
    root,
    find,
    context,
    rowOf,
    columnOf,
    point,
    lanes: () => texts().flatMap(({ args: [text, x, y] }) => (x === 10 && y !== 11 ? text : [])),
    texts: () => textsOn(context()),
    /** The ticks on which a lane shows a marble. */
    marbles(lane: string): number[] {
      const [y, origin, width] = [rowOf(lane), columnOf(0), columnOf(1) - columnOf(0)];
      const discs = context().marks.filter(
        ({ how, path }) => how === 'fill' && path[0]![0] === 'arc' && path[0]![2] === y,
      );
      return [...new Set(discs.map(({ path }) => Math.round((path[0]![1]! - origin) / width)))];
    },
    clickAt(lane: string, tick: number, init?: PointerEventInit): void {
      const [x, y] = [columnOf(tick), rowOf(lane)];
      for (const type of ['pointerdown', 'pointerup']) point(type, x, y, init);
    },
    click(label: string): void {
      inspector.draw();
      [...root.querySelectorAll('button')]
        .find((it) => (it.getAttribute('aria-label') ?? it.textContent) === label)!
        .click();
    },
    keys: (...keys: string[]) => keys.forEach((key) => press(find('.diagram'), key)),
    heading: () => `${find('h2').textContent} ${find('header .count').textContent}`,
    details: () => find('.content').textContent,
  };
}
