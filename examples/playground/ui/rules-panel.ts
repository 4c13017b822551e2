import { html, type TemplateResult } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { keyed } from 'lit-html/directives/keyed.js';
import type { Example } from '../catalog';
import type { Token } from './listing';

function line(tokens: readonly Token[]): TemplateResult {
  const indent = /^ */.exec(tokens[0]?.[1] ?? '')![0].length;
  const spans = tokens.map(([kind, text]) => (kind ? html`<span class=${kind}>${text}</span>` : text));
  return html`<div class="line" style="--indent: ${indent}">${spans}</div>`;
}

/** A scene's summary and its game.ts. */
export function rulesPanel(example: Example): unknown {
  const { scene, folder, listing } = example;
  const code = () =>
    html`<div class="listing" role="region" aria-label="Rule code" tabindex="0">${listing.map(line)}</div>`;
  return html`<div class="rules-head">
      <div>
        <h2>${scene.title}</h2>
        <code>${folder}/game.ts</code>
      </div>
      <p>${scene.summary}</p>
    </div>
    ${guard([example], () => keyed(example, code()))}`;
}
