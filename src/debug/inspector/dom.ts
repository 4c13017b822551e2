/** Builds elements without parsing any markup, so that a game's names can only ever be text. */

/** Paths on a grid of 16, drawn as strokes. */
const ICONS = {
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  play: 'M5 3.5v9l7.5-4.5z',
  back: 'M4 3.5v9M12 4v8L6.5 8z',
  forward: 'M12 3.5v9M4 4v8l5.5-4z',
  minus: 'M3.5 8h9',
  plus: 'M3.5 8h9M8 3.5v9',
  lanes: 'M2.5 4h11M2.5 8h11M2.5 12h11',
  copy: 'M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1',
  previous: 'M10 3.5 5.5 8l4.5 4.5',
  next: 'M6 3.5 10.5 8 6 12.5',
  close: 'M4 4l8 8M12 4l-8 8',
};

type Icon = keyof typeof ICONS;

export class Dom {
  constructor(private readonly document: Document) {}

  element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Readonly<Record<string, string>> = {},
    ...children: (Node | string)[]
  ): HTMLElementTagNameMap[Tag] {
    const element = this.document.createElement(tag);
    for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
    element.append(...children);
    return element;
  }

  button(
    attributes: Readonly<Record<string, string>>,
    press: () => void,
    ...children: (Node | string)[]
  ): HTMLButtonElement {
    const button = this.element('button', { type: 'button', ...attributes }, ...children);
    button.addEventListener('click', press);
    return button;
  }

  iconButton(icon: Icon, label: string, press: () => void, shortcut?: string): HTMLButtonElement {
    const title = shortcut ? `${label} (${shortcut})` : label;
    return this.button({ class: 'tool', 'aria-label': label, title }, press, this.icon(icon));
  }

  icon(icon: Icon): SVGElement {
    const svg = this.document.createElementNS('http://www.w3.org/2000/svg', 'svg');
    const path = this.document.createElementNS('http://www.w3.org/2000/svg', 'path');
    svg.setAttribute('viewBox', '0 0 16 16');
    svg.setAttribute('aria-hidden', 'true');
    path.setAttribute('d', ICONS[icon]);
    svg.append(path);
    return svg;
  }
}
