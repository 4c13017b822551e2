/** Finds the page its room: the one that it was in before a reload, the one in its address, or any with a free seat. */
import { Client, type Room } from 'colyseus.js';

const TOKEN = 'arena token';
/** After a reload, the server may take a moment to notice that the old page has gone. */
const [TRIES, PAUSE_MS] = [4, 250];

async function comeBack(colyseus: Client, token: string): Promise<Room | undefined> {
  for (let tries = 0; tries < TRIES; tries++) {
    const room = await colyseus.reconnect(token).catch(() => undefined);
    if (room) return room;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  return undefined;
}

export async function findRoom(): Promise<Room> {
  const colyseus = new Client(location.origin.replace(/^http/, 'ws'));
  const query = new URLSearchParams(location.search);
  const [roomId, options] = [query.get('room'), { spectator: query.has('watch') }];
  const key = `${TOKEN} ${location.search}`;
  const token = sessionStorage.getItem(key);
  const room =
    (token && (await comeBack(colyseus, token))) ||
    (await (roomId
      ? colyseus.joinById(roomId, options)
      : colyseus.joinOrCreate(query.has('fog') ? 'fog' : 'arena', options)));
  sessionStorage.setItem(key, room.reconnectionToken);
  return room;
}
