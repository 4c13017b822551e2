/** Clips in play: their time, their cues and their root motion. */
import {
  flag,
  integerFrom,
  isPlainObject,
  name,
  nonNegative,
  object,
  oneOf,
  optional,
  Problem,
  unknownName,
  type Parser,
} from '../../../check';
import {
  changed,
  count,
  expect,
  inPlainView,
  onEntity,
  renewed,
  retired,
  savedCount,
  State,
  toEntity,
} from '../../kernel';
import type { Feature } from '../../kernel';
import { timeScale } from '../../model';
import { modified } from '../modifiers';
import { advance, playing } from './advance';
import { interruptClip, isCueDue, retimeClip, startClip } from './playing';
import { checkSameClip, givenClips } from './same-clip';
import { clipTime, finishedPlays, playCounts, plays, playTime, registeredClips, type Play } from './state';
import { timelineOf } from './timeline';
import type { ClipTypes } from './types';

export type { RootMotion } from './advance';
export { eventsInRange } from './events-in-range';
export { cycleOf, interrupted, swingPrefix } from './playing';
export { checkSameClip } from './same-clip';
export {
  clipTime,
  finishedPlays,
  plays,
  playsAtMove,
  playTime,
  registeredClips,
  timesOfMove,
  type Play,
} from './state';
export { isOpen, type ClipEvent } from './timeline';
export type { AnimationFields, ClipEndReason, ClipTypes, Playing, PlayOptions } from './types';

/** In a save's text, `clip` is a place in its `playing`. The envelope swaps that for the clip before this is read. */
const savedPlay = object<Play>({
  number: integerFrom(1),
  clip: count as Parser<never>,
  speed: timeScale,
  rate: timeScale,
  since: count,
  elapsed: nonNegative,
  cycle: count,
  cursor: count,
});

function readPlay(state: State, slot: number, play: Play | undefined): void {
  if (!play) return;
  const begun = playCounts.get(state, slot) ?? 0;
  expect(play.number === begun, play.number, `the same as plays, ${begun}`, 'number');
  expect(play.since <= state.head.tick, play.since, 'no later than tick', 'since');
  // A loop that had fallen far behind its time would spend the next tick catching up, without end.
  const fits = play.cursor <= timelineOf(play.clip).cues.length && !isCueDue(play, playTime(state, play));
  if (!fits) throw new Problem('has a cycle and a cursor that do not fit its time.');
  plays.set(state, slot, play);
}

const state = { plays: playCounts, play: plays };

export const clips = {
  view: {
    clip(state, { slot }) {
      const play = plays.get(state, slot);
      return play && { name: play.clip.name, time: clipTime(state, play), play: play.number, definition: play.clip };
    },
  },
  state,
  saved: {
    plays: savedCount(playCounts),
    play: inPlainView(
      onEntity({ parser: optional(savedPlay), write: (state, slot) => plays.get(state, slot), read: readPlay }),
    ),
  },
  commands: {
    play: {
      fields: {
        id: name,
        clip: name,
        ifPlaying: optional(oneOf('interrupt', 'ignore', 'continue')),
        speed: optional(timeScale),
        whileDead: optional(flag),
      },
      check(context, command) {
        const { clip } = command;
        const known = registeredClips.get(context);
        if (!known.has(clip)) throw unknownName(clip, 'clips', known.keys()).within('clip');
        const given = givenClips.get(command);
        if (given) checkSameClip(context, 'cmd.play', given);
      },
      apply: toEntity(startClip),
    },
    stop: { fields: { id: name }, apply: toEntity((context, slot) => interruptClip(context, slot, 'interrupted')) },
  },
  cmd: (make) => ({
    play(id, clip, options) {
      const made = make('play', { id, clip: isPlainObject(clip) ? clip['name'] : clip }, options);
      if (typeof clip !== 'string') givenClips.set(made, clip);
      return made;
    },
    stop: (id) => make('stop', { id }),
  }),
  events: { animationEvent: ['entity'] },
  caches: [playing],
  systems: { advance },
  listens: [
    modified.on(retimeClip),
    changed.on(retimeClip),
    renewed.on((context, slot, last) => (last === 'dead' ? interruptClip(context, slot, 'interrupted') : undefined)),
    retired.on((context, slot, reason) => {
      interruptClip(context, slot, reason);
      finishedPlays.get(context).delete(context.state.at(slot).id);
    }),
  ],
} satisfies Feature<ClipTypes, typeof state>;
