/** Turns the keyboard into the hero's commands. It keeps no state, so a restore needs no care. */
import { cmd, press, type Command, type Snapshot } from 'rx-combat';
import { headingOf, isDown } from '../engines/controls';
import type { Keys } from '../scene';
import { LOCK } from './game';

const BUTTONS = { Space: 'light', KeyE: 'heavy', KeyQ: 'dodge' };

export function play(snapshot: Snapshot<3>, keys: Keys): Command<3>[] {
  const { position, speed, clip, tags, alive, lockedOn } = snapshot.get('hero')!;
  if (!alive) return [];
  const [x, z] = headingOf(keys);
  const pace = clip ? 0 : speed!;
  const commands: Command<3>[] = [cmd.walk('hero', [x * pace, 0, z * pace], { acceleration: 40, face: true })];

  for (const [code, button] of Object.entries(BUTTONS)) if (isDown(keys, code)) commands.push(press('hero', button));
  if (isDown(keys, 'KeyF') && !clip && !tags.includes('stunned')) commands.push(cmd.play('hero', 'guard'));
  if (!isDown(keys, 'KeyF') && clip?.name === 'guard') commands.push(cmd.stop('hero'));
  if (keys.pressed.has('KeyL')) {
    const enemy = lockedOn ? undefined : snapshot.nearest(position, { enemyOf: 'hero' });
    commands.push(cmd.lockOn('hero', enemy ?? null, LOCK));
  }
  return commands;
}
