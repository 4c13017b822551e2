/** `npm run arena:load`: how many rooms of eight a core holds, and what the loss of a process does to the other. */
import { parseArgs } from 'node:util';
import { figure } from './measure';
import { runLoad } from './scenes/arena-load';

const USAGE = 'Usage: npm run arena:load -- [--rooms 1 to 32, for each process] [--seconds 1 to 60] [--fog]';

function readOptions() {
  const text = (fallback: string) => ({ type: 'string', default: fallback }) as const;
  const { values } = parseArgs({ options: { rooms: text('8'), seconds: text('10'), fog: { type: 'boolean' } } });
  const upTo = (option: 'rooms' | 'seconds', most: number): number => {
    const value = Number(values[option]);
    if (Number.isInteger(value) && value >= 1 && value <= most) return value;
    throw new Error(`--${option} is "${values[option]}" but must be a whole number from 1 to ${most}.\n${USAGE}`);
  };
  return { rooms: upTo('rooms', 32), seconds: upTo('seconds', 60), room: values.fog ? 'fog' : 'arena' } as const;
}

try {
  const { together, alone, opensRooms, watcher } = await runLoad(readOptions());
  const report = (title: string, { rooms, ticksPerSecond, msPerTick, roomsPerCore }: typeof alone): void =>
    console.log(
      `${title}: ${rooms} rooms of 8, the slowest at ${figure(ticksPerSecond)} Hz. A room's tick takes ` +
        `${figure(msPerTick)} ms of processor time, so a core holds ${Math.floor(roomsPerCore)} at 60 Hz.`,
    );
  together.forEach((figures, i) => report(`Process ${i + 1}`, figures));
  report('Process 1, after process 2 was killed', alone);
  console.log(`Its spectator is ${watcher.status}, and confirmed ${watcher.confirmedSince} more ticks.`);
  console.log(`It ${opensRooms ? 'still opens' : 'does not open'} new rooms.`);
  const hasSurvived = alone.rooms === together[0]!.rooms && watcher.status === 'playing' && opensRooms;
  process.exit(hasSurvived ? 0 : 1);
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  console.error(code === 'ENOENT' ? 'redis-server is not on the PATH. Install Redis.' : message);
  process.exit(1);
}
