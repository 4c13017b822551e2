import { html, nothing, type TemplateResult } from 'lit-html';
import { styleMap } from 'lit-html/directives/style-map.js';
import { Plus, Zap } from 'lucide';
import type { Clip } from 'rx-combat';
import { extentOf } from '../play/vectors';
import { button, icon } from '../ui/icon';
import { dragItem, dragPlayhead, keyOnItem, keyOnPlayhead } from './gestures';
import { itemsOf, lanesOf, TRACK_NAMES, TRACKS, type Grip, type Item, type Place, type Track } from './items';
import type { ClipEditor } from './model';
import { withNewItem } from './new-items';

/** The rest appear only in a clip that uses them. */
const ALWAYS_SHOWN: readonly Track[] = ['hitboxes', 'markers', 'cancels', 'windows'];

const isAt = (place: Place | undefined, item: Item): boolean =>
  place?.track === item.track && place.index === item.index;

/** The item that Tab reaches: the selected one, or else the first. */
function tabStop({ clip, item }: ClipEditor): Place | undefined {
  const track = TRACKS.find((one) => clip?.[one]?.length);
  return item ?? (track && { track, index: 0 });
}

function handle(editor: ClipEditor, item: Item, grip: Grip): TemplateResult {
  const name = `${TRACK_NAMES[item.track].one} ${item.label}`;
  const span = item.track === 'markers' ? `tick ${item.from}` : `ticks ${item.from} to ${item.to - 1}`;
  return html`<div
    class="grip ${grip}"
    role="slider"
    tabindex=${isAt(tabStop(editor), item) ? 0 : -1}
    title="${item.label}: ${span}"
    aria-label=${{ whole: name, from: `Start of ${name}`, to: `End of ${name}` }[grip]}
    aria-valuemin="0"
    aria-valuemax=${editor.length}
    aria-valuenow=${grip === 'to' ? item.to : item.from}
    aria-valuetext=${span}
    @focus=${() => editor.select(item)}
    @pointerdown=${(event: PointerEvent) => dragItem(editor, item, grip, event)}
    @keydown=${(event: KeyboardEvent) => keyOnItem(editor, item, grip, event)}
  >
    ${grip === 'whole' ? html`<span>${item.label}</span>` : nothing}
  </div>`;
}

function bar(editor: ClipEditor, item: Item, lane: number): TemplateResult {
  const { selection, length } = editor;
  const isMarker = item.track === 'markers';
  const grips: Grip[] = isMarker ? ['whole'] : ['whole', 'from', 'to'];
  return html`<div
    class=${isMarker ? 'marker' : 'bar'}
    ?data-selected=${isAt(selection, item)}
    ?data-late=${item.from > 0.8 * length}
    style=${styleMap({ '--from': item.from, '--to': item.to, '--lane': lane })}
  >
    ${grips.map((grip) => handle(editor, item, grip))}
  </div>`;
}

function add(editor: ClipEditor, clip: Clip, track: Track): void {
  const { venue, playhead } = editor;
  const radius = Number(extentOf(venue.body).toPrecision(2));
  const { turn } = [clip, ...editor.clips].flatMap(({ hitboxes = [] }) => hitboxes)[0] ?? {};
  editor.edit(() => withNewItem(clip, track, playhead, { ...venue, radius, turn }));
  editor.select({ track, index: clip[track]?.length ?? 0 });
}

function row(editor: ClipEditor, clip: Clip, track: Track): TemplateResult {
  const items = itemsOf(clip, track, editor.venue.tickRate);
  const lanes = lanesOf(items, editor.length / 6);
  const { one, many } = TRACK_NAMES[track];
  return html`<div class="track" data-track=${track}>
    <div class="track-name">
      <span>${many}</span>${button({ icon: Plus, label: `Add a ${one}`, action: () => add(editor, clip, track) })}
    </div>
    <div class="lane" style=${styleMap({ '--lanes': lanes.reduce((most, lane) => Math.max(most, lane + 1), 1) })}>
      ${items.map((item) => bar(editor, item, lanes[item.index]!))}
    </div>
  </div>`;
}

function ruler(editor: ClipEditor): TemplateResult {
  const { length, playhead, hits } = editor;
  const every = length <= 24 ? 2 : length <= 80 ? 5 : 10;
  const numbers = Array.from({ length: Math.ceil(length / every) }, (_, i) => i * every).filter((tick) =>
    hits.every((hit) => Math.abs(hit - tick) > length / 15),
  );
  const at = (tick: number) => styleMap({ '--from': tick });
  return html`<div class="track ruler">
    <div class="track-name"><span>Tick</span></div>
    <div
      class="lane"
      role="slider"
      tabindex="0"
      aria-label="Playhead"
      aria-valuemin="0"
      aria-valuemax=${length - 1}
      aria-valuenow=${playhead}
      @pointerdown=${(event: PointerEvent) => dragPlayhead(editor, event)}
      @keydown=${(event: KeyboardEvent) => keyOnPlayhead(editor, event)}
    >
      ${numbers.map((tick) => html`<span class="numeral" style=${at(tick)}>${tick}</span>`)}
      ${hits.map((tick) => html`<span class="hit" style=${at(tick)}>${icon(Zap)}${tick}</span>`)}
    </div>
  </div>`;
}

export function timeline(editor: ClipEditor, clip: Clip): TemplateResult {
  const tracks = TRACKS.filter((track) => ALWAYS_SHOWN.includes(track) || clip[track]?.length);
  return html`<div class="timeline" role="group" aria-label="Timeline">
    <div class="tracks" style=${styleMap({ '--length': editor.length })}>
      ${ruler(editor)} ${tracks.map((track) => row(editor, clip, track))}
      <div class="guides">
        <i class="playhead" style=${styleMap({ '--from': editor.playhead })}></i>
        ${editor.hits.map((tick) => html`<i class="hit-line" style=${styleMap({ '--from': tick })}></i>`)}
      </div>
    </div>
  </div>`;
}
