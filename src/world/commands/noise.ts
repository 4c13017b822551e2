import { sphere } from '../../geometry/shapes';
import type { Draft } from '../draft';
import { overlapping } from '../queries/proximity';
import type { CommandOf } from './types';

export function noise(draft: Draft, { position, radius, source = null, data }: CommandOf<'noise'>): void {
  const { state, tick } = draft;
  for (const slot of overlapping(draft.scene(), state, sphere(radius), position, { triggers: true })) {
    const { id: entity, traits } = state.at(slot);
    if (!traits.hearing || entity === source) continue;
    draft.emit({ kind: 'noise', tick, entity, source, position, radius, ...(data !== undefined && { data }) });
  }
}
