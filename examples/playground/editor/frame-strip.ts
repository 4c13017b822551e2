import { html, nothing, type TemplateResult } from 'lit-html';
import { frameData, type Clip, type FrameData } from 'rx-combat';
import { reasonOf } from '../ui/text';
import type { Venue } from './rehearsal';

const signed = (ticks: number): string => (ticks > 0 ? `+${ticks}` : String(ticks).replace('-', '−'));

/** A move's frame data. The advantages show only in a scene that says what its hit reactions are. */
export function frameStrip(clip: Clip, { tickRate, reactions }: Venue): TemplateResult | typeof nothing {
  if (!clip.hitboxes?.length) return nothing;
  const entry = (term: string, value: string | number, meaning: string) =>
    html`<div title=${meaning}>
      <dt>${term}</dt>
      <dd>${value}</dd>
    </div>`;
  const advantage = (term: string, ticks: number | undefined) =>
    reactions && ticks !== undefined
      ? entry(term, signed(ticks), 'How many ticks before the opponent the attacker can act again')
      : nothing;
  let data: FrameData;
  try {
    data = frameData([clip], reactions, { tickRate })[clip.name]!;
  } catch (error) {
    // A dropped clip may hold anything in its `data`.
    return html`<p class="frame-data">No frame data: ${reasonOf(error)}</p>`;
  }
  const { startup, active, recovery, onHit, onBlock } = data;
  return html`<dl class="frame-data" role="group" aria-label="Frame data">
    ${entry('Startup', startup, 'Ticks before it can hit')} ${entry('Active', active, 'Ticks on which it can hit')}
    ${entry('Recovery', recovery, 'Ticks from then to its end')} ${advantage('On hit', onHit)}
    ${advantage('On block', onBlock)}
  </dl>`;
}
