import { html, nothing, type TemplateResult } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { createElement, type IconNode } from 'lucide';

export const icon = (node: IconNode): unknown =>
  guard([node], () => createElement(node, { class: 'icon', 'aria-hidden': 'true' }));

interface ButtonOptions {
  readonly icon: IconNode;
  readonly label: string;
  readonly action: () => void;
  /** What shows beside the icon. Default: nothing. */
  readonly text?: string;
  /** It keeps the focus, which a button with the attribute `disabled` would drop. */
  readonly disabled?: boolean;
}

export const button = ({ icon: node, label, action, text, disabled }: ButtonOptions): TemplateResult =>
  html`<button
    class="button"
    aria-label=${label}
    title=${label}
    aria-disabled=${disabled || nothing}
    @click=${() => disabled || action()}
  >
    ${icon(node)}${text ? html`<span>${text}</span>` : nothing}
  </button>`;
