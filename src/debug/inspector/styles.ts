import { MONOSPACE } from '../text';
import type { Theme } from './paint';

/** A page can set each of these as a CSS variable, such as `--rxc-accent`. */
export const DEFAULT_THEME: Theme & { readonly font: string } = {
  background: '#0f1218',
  panel: '#161b24',
  border: '#2a3140',
  text: '#dce3ee',
  muted: '#8b96a9',
  accent: '#6cb6ff',
  font: "system-ui, -apple-system, 'Segoe UI', Inter, sans-serif",
  mono: MONOSPACE,
};

/** For a shadow root, so that nothing here reaches the page, and nothing of the page's but its theme reaches in. */
export const styles = (): string => `
:host { all: initial; display: block; height: 100%; visibility: inherit; }
* { box-sizing: border-box; margin: 0; scrollbar-width: thin; scrollbar-color: var(--border) transparent; }
.root {
  all: initial;
  ${Object.entries(DEFAULT_THEME)
    .map(([key, value]) => `--${key}: var(--rxc-${key}, ${value});`)
    .join('\n  ')}
  --raised: color-mix(in srgb, var(--text) 9%, var(--panel));
  display: flex; flex-direction: column; height: 100%; min-height: 200px; overflow: hidden; visibility: inherit;
  container-type: size; color-scheme: dark; direction: ltr;
  background: var(--background); color: var(--text); font: 12px/1.45 var(--font);
}
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
button, select { font: inherit; color: inherit; }
svg { width: 16px; height: 16px; flex: none; fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round; }

.toolbar { display: flex; gap: 6px 16px; padding: 6px 8px; background: var(--panel); border-bottom: 1px solid var(--border); }
.group { display: flex; align-items: center; gap: 4px; min-width: 0; }
.transport { flex: 1; }
.tool {
  display: inline-flex; align-items: center; justify-content: center; gap: 6px; flex: none; width: 28px; height: 28px;
  padding: 0; border: 0; border-radius: 6px; background: none; cursor: pointer; white-space: nowrap;
}
.tool:hover { background: var(--raised); }
.tool[aria-pressed='true'] { background: var(--raised); color: var(--accent); }
.tool[aria-disabled='true'] { opacity: 0.35; background: none; cursor: default; }
.tool.primary { background: var(--accent); color: var(--background); }
.tool.primary svg { fill: currentColor; stroke-width: 2; }
.tool.primary:focus-visible { outline-offset: 1px; }
.tool.wide, select { border: 1px solid var(--border); border-radius: 6px; background: var(--raised); }
.tool.wide { width: auto; margin-left: 4px; padding: 0 10px 0 8px; font-weight: 500; }
.tool.wide:hover, select:hover { border-color: var(--muted); }
select { width: 150px; min-width: 0; height: 28px; margin-right: 4px; padding: 0 4px; text-overflow: ellipsis; }
input { flex: 1; min-width: 40px; height: 28px; margin: 0 8px; appearance: none; background: none; cursor: pointer; border-radius: 6px; }
input::-webkit-slider-runnable-track { height: 4px; border-radius: 2px; background: var(--border); }
input::-moz-range-track { height: 4px; border-radius: 2px; background: var(--border); }
input::-webkit-slider-thumb { appearance: none; width: 14px; height: 14px; margin-top: -5px; border-radius: 50%; background: var(--accent); }
input::-moz-range-thumb { width: 14px; height: 14px; border: 0; border-radius: 50%; background: var(--accent); }
.readout { display: flex; align-items: center; gap: 8px; flex: none; white-space: nowrap; }
.tick { min-width: 9ch; font: 11px var(--mono); }
.status { width: 54px; padding: 1px 0; border-radius: 10px; text-align: center; font-size: 11px; font-weight: 600; color: #ffd75e; background: #ffd75e1f; }
.status.live { color: #5fe0a0; background: #5fe0a01f; }

.body { position: relative; display: flex; flex: 1; min-height: 0; }
.diagram { flex: 1; min-width: 0; min-height: 0; overflow: hidden auto; contain: strict; }
.diagram:focus-visible { outline: none; }
.body:has(.diagram:focus-visible)::after { content: ''; position: absolute; inset: 0; border: 1px solid var(--accent); pointer-events: none; }
canvas { display: block; position: sticky; top: 0; touch-action: pan-y; user-select: none; }

.details { display: flex; flex-direction: column; flex: none; width: clamp(260px, 30%, 380px); min-height: 0; background: var(--panel); border-left: 1px solid var(--border); contain: strict; }
header { display: flex; align-items: center; line-height: 16px; gap: 4px; padding: 2px 8px 2px 12px; border-bottom: 1px solid var(--border); }
header .count { flex: 1 0 auto; margin-left: 4px; }
header .group { flex: none; gap: 0; }
[data-shows='keys'] header, [data-shows='test'] header .group, [data-shows='why'] header .group { display: none; }
h2 { overflow: hidden; font: 600 12px/16px var(--mono); text-overflow: ellipsis; white-space: nowrap; }
h3 { margin: 12px 0 4px; color: var(--muted); font-size: 10px; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase; }
h4 { margin: 8px 0 1px; font: 600 12px/1.45 var(--font); }
h4:first-child { margin-top: 0; }
.answer .rule { color: #ffd75e; }
.content { flex: 1; min-height: 0; padding: 10px 12px; overflow: auto; overflow-wrap: anywhere; }
.count, .muted, dt, .keys { color: var(--muted); }
header .count, li .count { font: 11px/16px var(--mono); }
.summary { font-size: 13px; }
dl { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: 3px 12px; }
.fields, .link, .kind { font: 11px/1.45 var(--mono); }
.keys { margin-top: 10px; gap: 5px 12px; }
kbd { display: inline-block; min-width: 20px; margin-right: 3px; padding: 0 5px; border: 1px solid var(--border); border-radius: 4px; background: var(--raised); color: var(--text); font: 11px/16px var(--mono); text-align: center; }
.link { padding: 0; border: 0; background: none; color: var(--lane, var(--accent)); text-align: left; cursor: pointer; overflow-wrap: anywhere; }
.link:hover { text-decoration: underline; }
.link:focus-visible { outline-offset: 1px; }
.kind { color: var(--muted); }
.rule { display: inline-block; padding: 0 6px; border-radius: 4px; background: var(--raised); color: var(--muted); font: 10px/16px var(--mono); }
ol { padding: 0; list-style: none; }
li { position: relative; margin-left: 4px; padding: 0 0 6px 13px; border-left: 1px solid var(--border); }
li:last-child { padding-bottom: 0; border-color: transparent; }
li::before { content: ''; position: absolute; top: 5px; left: -4.5px; width: 8px; height: 8px; border-radius: 50%; background: var(--lane); }
[data-shows='test'] .content { display: flex; flex-direction: column; gap: 8px; }
textarea { flex: 1; min-height: 60px; padding: 8px; border: 1px solid var(--border); border-radius: 6px; background: var(--background); color: inherit; font: 11px/1.5 var(--mono); resize: none; }

@container (max-width: 720px) {
  .toolbar { flex-direction: column; }
  select { flex: 1; }
  .body { flex-direction: column; }
  .details { width: auto; height: 58%; border-top: 1px solid var(--border); border-left: 0; }
  .details[data-shows='keys'] { display: none; }
}
@container (max-width: 420px) {
  .tick, .tool.wide svg { display: none; }
  .tool.wide { padding: 0 8px; }
  .group { gap: 2px; }
}
@media (pointer: coarse) {
  .tool, select, input { height: 34px; }
  .tool { width: 32px; }
}
/* With smaller text, iOS zooms the page as a field takes the focus. */
@supports (-webkit-touch-callout: none) {
  select, textarea { font-size: 16px; }
}
`;
