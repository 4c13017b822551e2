/** A duel, and a bad network to play it over. */
import { map } from 'rxjs';
import { cmd, sphere, type Commands, type Snapshot } from 'rx-combat';
import { createRollbackSession, type RollbackSession, type SessionOptions } from 'rx-combat/netcode';
import { seeded } from '../../bench/measure';
import { arena } from '../fight';

type Data = Record<string, unknown>;

export interface Pad {
  readonly x: number;
  readonly slash: boolean;
}

export const IDLE: Pad = { x: 0, slash: false };
export const SLASH: Pad = { x: 0, slash: true };

export const duel = (players = ['ann', 'bob']) =>
  arena(
    players.map((id, i) => ({ id, position: [i * 50, 0], facing: [i ? -1 : 1, 0], shape: sphere(12), health: 50 })),
    {
      rules: {
        respawn: (rule) =>
          rule.death$.pipe(
            map(({ entity }) => [cmd.after(0.2, cmd.revive(entity)), cmd.after(0.2, cmd.teleport(entity, [0, 0]))]),
          ),
      },
    },
  );

export function toCommands({ x, slash }: Pad, player: string, snapshot: Snapshot<2, Data>): Commands<2, Data> {
  const { alive, position } = snapshot.get(player)!;
  if (!alive) return [];
  const way = Math.abs(position[0]) > 70 ? -Math.sign(position[0]) : x;
  return [
    cmd.setVelocity(player, [way * 120, 0]),
    ...(way ? [cmd.face(player, [way, 0])] : []),
    ...(slash ? [cmd.play(player, 'slash', { ifPlaying: 'ignore' })] : []),
  ];
}

export interface Link {
  /** One way. */
  readonly delayMs?: number;
  readonly jitterMs?: number;
  readonly loss?: number;
  readonly duplicates?: number;
  readonly seed?: number;
}

export function createMatch(link: Link, options: Partial<SessionOptions<2, Data, Pad>> = {}) {
  const { delayMs = 0, jitterMs = 0, loss = 0, duplicates = 0, seed = 0 } = link;
  const players = [...(options.players ?? ['ann', 'bob'])];
  const random = seeded(seed);
  const traffic = { sent: 0, reordered: 0, longest: 0, isCut: false };
  const newest = new Map<string, number>();
  let inFlight: { due: number; serial: number; from: string; to: string; packet: string }[] = [];
  let now = 0;

  const peers = players.map((local) => {
    const world = duel(players);
    const send = (packet: string, to: string) => {
      const serial = ++traffic.sent;
      traffic.longest = Math.max(traffic.longest, packet.length);
      for (let copies = random() < duplicates ? 2 : 1; copies > 0; copies--) {
        const due = now + delayMs + (2 * random() - 1) * jitterMs;
        if (random() >= loss && !traffic.isCut) inFlight.push({ due, serial, from: local, to, packet });
      }
    };
    const session = createRollbackSession(world, { players, local, idle: IDLE, toCommands, send, ...options });
    return { local, world, session };
  });

  /** Lets a frame pass, delivers what has arrived, and gives each peer its turn. */
  function frame(turn: (session: RollbackSession<2, Data, Pad>, player: string) => unknown): void {
    now += 1000 / 60;
    const arrived = inFlight.filter(({ due }) => due <= now + 1e-6).sort((a, b) => a.due - b.due);
    inFlight = inFlight.filter((packet) => !arrived.includes(packet));
    for (const { serial, from, to, packet } of arrived) {
      if (serial < (newest.get(from + to) ?? 0)) traffic.reordered++;
      else newest.set(from + to, serial);
      peers[players.indexOf(to)]!.session.receive(packet, from);
    }
    for (const { session, local } of peers) turn(session, local);
  }

  /** Plays until every peer has confirmed `ticks`. `inputAt` gives what a player presses as a tick begins. */
  function playTo(ticks: number, inputAt: (player: string, tick: number) => Pad = () => IDLE): void {
    for (let frames = 0; peers.some(({ session }) => session.confirmedTick < ticks); frames++) {
      if (frames > 40 * ticks + 200) throw new Error('The match is stuck.');
      frame((session, player) =>
        session.tick < ticks ? session.step(inputAt(player, session.tick + 1)) : session.poll(),
      );
    }
  }

  return { peers, ann: peers[0]!, bob: peers[1]!, traffic, frame, playTo };
}
