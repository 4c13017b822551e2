import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Snapshot } from 'rx-combat';
import type { Recording } from 'rx-combat/netcode';

export interface RoomSettings {
  /** The time limit, which also bounds a recording. */
  readonly seconds: number;
  /** The folder for recordings, or `null` to keep none. */
  readonly replays: string | null;
}

/** Writes a room's recording, if one is wanted, and logs where the match ended. */
export async function closeRoom(
  roomId: string,
  last: Snapshot<2>,
  recording: Recording | undefined,
  folder: string | null,
): Promise<void> {
  if (recording && folder !== null && last.tick > 0) await writeFile(join(folder, `${roomId}.json`), recording.save());
  console.log(`Room ${roomId} closed at tick ${last.tick} with hash ${last.hash()}.`);
}
