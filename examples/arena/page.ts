/** The arena in a browser. `npm run arena` serves it. */
import type { Room } from 'colyseus.js';
import { createSmoothing, oncePerEvent } from 'rx-combat/netcode';
import { playIn, type Weather } from './connection';
import { listenTo } from './controls';
import { draw, SEAT_COLOURS, SEAT_NAMES, SPARK_TICKS, type Spark } from './draw';
import { findRoom } from './lobby';
import { scores } from './rules';
import { createTicker } from './ticker';

const element = <E extends HTMLElement>(id: string): E => document.getElementById(id) as E;
const show = (id: string, text: string): void => void (element(id).textContent = text);

const canvas = element<HTMLCanvasElement>('stage');
const pen = canvas.getContext('2d')!;
const readPad = listenTo(canvas);

const weather: Weather = { lagMs: 0, loss: 0 };
function readSliders(): void {
  const [lag, loss] = ['lag', 'loss'].map((id) => element<HTMLInputElement>(id).valueAsNumber) as [number, number];
  Object.assign(weather, { lagMs: lag, loss: loss / 100 });
  show('lag-value', `${lag} ms`);
  show('loss-value', `${loss}%`);
}
addEventListener('input', readSliders);
readSliders();

/** Plays until the room's socket closes. Returns what to tell the player, unless it is worth coming back. */
function play(room: Room): Promise<string | undefined> {
  const local = room.sessionId;
  const { world, client, traffic } = playIn(room, weather);
  const smoothing = createSmoothing(world, { jump: 80 });
  element<HTMLAnchorElement>('invite').href = `?room=${room.roomId}`;
  element<HTMLAnchorElement>('watch').href = `?room=${room.roomId}&watch`;
  client.status$.subscribe(({ status, reason }) => {
    show('status', status);
    show('notice', reason ?? (status === 'joining' ? 'Joining…' : ''));
  });

  const sparks = new Map<string, Spark>();
  client.hit$.pipe(oncePerEvent()).subscribe((hit) => sparks.set(hit.key, hit));
  client.retracted$.subscribe(({ key }) => sparks.delete(key));
  const rollbacks: number[] = [];
  client.rollback$.subscribe(({ from, to }) => rollbacks.push(from - to));

  let reportedAt = performance.now();
  function report(): void {
    const seconds = (performance.now() - reportedAt) / 1000;
    const { confirmedSnapshot: confirmed } = client;
    show('down', `${(traffic.down / 1000 / seconds).toFixed(1)} KB/s`);
    show('up', `${(traffic.up / 1000 / seconds).toFixed(1)} KB/s`);
    show('rollbacks', `${Math.round(rollbacks.length / seconds)} a second, up to ${Math.max(0, ...rollbacks)} ticks`);
    show('ahead', `${client.tick - client.confirmedTick} ticks`);
    show('confirmed', `tick ${confirmed.tick}, ${confirmed.hash()}`);
    const rows = confirmed.rows(scores).map(([id, { seat, kills }]) => {
      const row = Object.assign(document.createElement('li'), { className: id === local ? 'own' : '' });
      const name = `${SEAT_NAMES[seat]}${id === local ? ' (you)' : ''}`;
      row.append(name, Object.assign(document.createElement('b'), { textContent: kills }));
      row.style.color = SEAT_COLOURS[seat]!;
      return { row, rank: seat - 100 * kills };
    });
    element('scores').replaceChildren(...rows.sort((a, b) => a.rank - b.rank).map(({ row }) => row));
    show('role', client.status === 'playing' && !confirmed.row(scores, local) ? 'You are watching.' : '');
    [traffic.down, traffic.up, rollbacks.length, reportedAt] = [0, 0, 0, performance.now()];
  }
  const reporting = setInterval(report, 1000);

  const advance = createTicker(() => client.step(readPad(world.snapshot.get(local)?.position)));
  let last = performance.now();
  let frame = requestAnimationFrame(function paint(now) {
    const alpha = advance(now - last);
    last = now;
    for (const [key, { tick }] of sparks) if (world.tick - tick > SPARK_TICKS) sparks.delete(key);
    const positionOf = (id: string) => smoothing.position(id, alpha)!;
    draw(pen, { snapshot: world.snapshot, local, sparks: sparks.values(), positionOf });
    frame = requestAnimationFrame(paint);
  });

  return new Promise((resolve) => {
    let farewell: string | undefined;
    room.onMessage('over', ({ outcome }: { outcome: string }) => (farewell = `The match is over: ${outcome}.`));
    room.onLeave(() => {
      cancelAnimationFrame(frame);
      clearInterval(reporting);
      world.dispose();
      resolve(farewell);
    });
  });
}

const MAX_RETURNS = 20;

async function main(): Promise<string> {
  for (let returns = 0; returns < MAX_RETURNS; returns++) {
    const farewell = await play(await findRoom());
    if (farewell) return farewell;
    show('notice', 'Reconnecting…');
  }
  return 'The connection keeps dropping.';
}

void main()
  .catch((error: Partial<Error>) => `Could not join: ${error.message || 'the server does not answer'}.`)
  .then((farewell) => {
    show('status', 'closed');
    show('notice', `${farewell} Choose a match above to play again.`);
  });
