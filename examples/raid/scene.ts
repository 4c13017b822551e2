import type { Snapshot } from 'rx-combat';
import type { Scene } from '../scene';
import { heading } from '../top-down';
import { approach, bot } from './bots';
import { options } from './game';
import { kits, toCommands, type Intent } from './party';

const members = [...kits.keys()];

/** The mage wakes the ogre too soon and runs until the leash sends it home. Then the tank leads the real attempt. */
function scripted(snapshot: Snapshot<2>, id: string): Intent {
  const { tick } = snapshot;
  if (tick >= (id === 'tank' ? 620 : 700)) return bot(snapshot, id);
  if (id !== 'mage') return {};
  return tick < 230 ? bot(snapshot, id) : { move: approach(snapshot, id, [130, 310], 5) };
}

export const scene: Scene<2> = {
  title: 'Raid',
  summary: 'A tank, a healer and two damage dealers take on a two-phase boss with adds, a taunt and a leash.',
  options,
  ticks: 2760,
  script: (snapshot) => members.flatMap((id) => toCommands(snapshot, id, scripted(snapshot, id))),
  keyboard: {
    legend: { 'W A S D': 'move the tank', J: 'bash', K: 'taunt' },
    play(snapshot, keys) {
      const ability = keys.pressed.has('KeyK') ? 'taunt' : keys.pressed.has('KeyJ') ? 'bash' : undefined;
      // The others follow the tank until there is a fight.
      const isFighting = snapshot.entities({ faction: 'lair' }).some(({ target }) => target !== null);
      const intentOf = (id: string): Intent => {
        if (id === 'tank') return { move: heading(keys), ability };
        return isFighting ? bot(snapshot, id) : { move: approach(snapshot, id, 'tank', 90) };
      };
      return members.flatMap((id) => toCommands(snapshot, id, intentOf(id)));
    },
  },
};
