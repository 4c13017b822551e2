import { Pose } from '../../geometry/pose';
import { colliderOf, type Collider } from '../../geometry/shapes';
import type { Space } from '../../geometry/space';
import type { Hurtbox } from '../definitions/placement';
import { compareText } from '../order';
import type { EntityRecord } from '../record';
import type { Scene } from '../scene/scene';
import type { State } from '../state';
import { clipTime, isOpen } from '../timeline';
import { place, reachOf } from './placement';

/** A hurtbox with its name. Without a `definition` it is the entity's own shape. */
export interface NamedHurtbox {
  readonly name: string;
  readonly definition: Hurtbox | undefined;
}

const BODY: readonly NamedHurtbox[] = [{ name: 'body', definition: undefined }];

/** Where an entity can be hit now, by name. */
export function hurtboxesOf(state: State, { traits, play }: EntityRecord): readonly NamedHurtbox[] {
  const open = play?.clip.hurtboxes?.filter((window) => isOpen(window, clipTime(state, play))) ?? [];
  if (!traits.hurtboxes && open.length === 0) return BODY;
  const own = Object.entries(traits.hurtboxes ?? {}).filter(([name]) => !open.some((window) => window.name === name));
  return [
    ...own.map(([name, definition]) => ({ name, definition })),
    ...open.map((definition) => ({ name: definition.name, definition })),
  ].sort((a, b) => compareText(a.name, b.name));
}

/** How far an entity's hurtboxes can reach during its current clip, or 0 if it has only its shape. */
export function hurtboxReach({ traits, play }: EntityRecord, space: Space): number {
  let reach = 0;
  if (traits.hurtboxes) for (const box of Object.values(traits.hurtboxes)) reach = Math.max(reach, reachOf(box, space));
  for (const box of play?.clip.hurtboxes ?? []) reach = Math.max(reach, reachOf(box, space));
  return reach;
}

/** The hurtbox that an attack strikes. */
export interface Struck {
  readonly name: string;
  readonly multiplier: number;
  /** When or how far along the attack reached it. */
  readonly at: number;
}

const pose = new Pose();

/**
 * Of the hurtboxes that an attack reaches, the one with the highest multiplier, then the soonest, then the first by name.
 *
 * @param reach - When or how far along the attack reaches a shape, or Infinity. It is last called for the winner.
 */
export function strike(
  scene: Scene,
  state: State,
  slot: number,
  reach: (collider: Collider, pose: Pose) => number,
): Struck | undefined {
  const test = ({ definition }: NamedHurtbox): number => {
    scene.poseOf(slot, pose);
    if (!definition) return reach(scene.colliders[slot]!, pose);
    place(pose, definition, scene.facing.values, slot * scene.dimensions, scene.space);
    return reach(colliderOf(definition.shape, scene.space), pose);
  };
  const hurtboxes = hurtboxesOf(state, scene.records[slot]!);
  let best: Struck | undefined;
  let winner: NamedHurtbox | undefined;
  for (const hurtbox of hurtboxes) {
    const at = test(hurtbox);
    const multiplier = hurtbox.definition?.multiplier ?? 1;
    if (at === Infinity) continue;
    if (best && (multiplier < best.multiplier || (multiplier === best.multiplier && at >= best.at))) continue;
    best = { name: hurtbox.name, multiplier, at };
    winner = hurtbox;
  }
  if (winner && winner !== hurtboxes[hurtboxes.length - 1]) test(winner);
  return best;
}
