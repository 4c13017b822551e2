/** A small game for hosts and clients, and a check that a client confirms only what the host decided. */
import { abilities, cmd, createWorld, defineAbility, defineEffect, effects, sphere } from 'rx-combat';
import type { Commands, Snapshot, World } from 'rx-combat';
import type { OnlineGame } from 'rx-combat/netcode';
import { createNetwork, POOR, type Weather } from '../../bench/scenes/network';
import { Packer } from '../../src/netcode/online/packing';
import { Inbox } from '../../src/netcode/online/stream';
import { readHostPacket } from '../../src/netcode/online/wire';
import { collect, slash } from '../fight';

export interface Pad {
  readonly run: number;
  readonly slash?: boolean;
}

export const IDLE: Pad = { run: 0 };
export const RUN: Pad = { run: 1 };

export const burn = defineEffect<2>({
  name: 'burn',
  duration: 3,
  period: 0.25,
  onPeriod: ({ entity, source }) => cmd.damage({ source, target: entity, amount: 1 }),
});

export const bolt = defineAbility<2>({
  name: 'bolt',
  target: 'any',
  castTime: 2,
  onFinish: ({ entity, target }) => cmd.damage({ source: entity, target, amount: 7 }),
});

export const field = (entities = 2): World<2> =>
  createWorld({
    dimensions: 2,
    seed: 987_654_321,
    clips: [slash],
    rules: { effects: effects([burn]), abilities: abilities([bolt]) },
    entities: Array.from({ length: entities }, (_, i) => ({
      id: `post${i}`,
      position: [Math.sqrt(i) * 977, 500 + i / 7],
      health: 100,
    })),
  });

/** Running is 1 unit a tick. */
export function toCommands({ run, slash }: Pad, player: string, snapshot: Snapshot<2>, previous: Pad): Commands<2> {
  if (!snapshot.get(player)?.alive) return [];
  return [cmd.setVelocity(player, [run * 60, 0]), slash && !previous.slash ? cmd.play(player, 'slash') : []];
}

export const game: OnlineGame<2, unknown, Pad> = {
  idle: IDLE,
  toCommands,
  onJoin: (id) => cmd.spawn({ id, shape: sphere(5), trigger: true, health: 1000 }),
  onLeave: (id) => cmd.despawn(id),
};

/** Changes five times a second, and differs between players. */
export const restless =
  (seed: number) =>
  (tick: number): Pad => {
    const beat = Math.floor((tick + 5 * seed) / 12);
    return { run: ((beat + seed) % 3) - 1, slash: beat % 4 === 0 };
  };

export function match(changes: Partial<typeof game> = {}, weather: Weather = POOR, makeWorld = () => field()) {
  const network = createNetwork(makeWorld, { ...game, ...changes }, weather);
  const history = new Map<number, Snapshot<2>>();
  network.world.snapshot$.subscribe((snapshot) => history.set(snapshot.tick, snapshot));
  const faults = collect(network.host.fault$);
  type Member = ReturnType<typeof network.connect>;
  const agrees = ({ client }: Member): boolean =>
    client.confirmedSnapshot.hash() === history.get(client.confirmedTick)?.hash();
  return {
    ...network,
    history,
    faults,
    agrees,
    /** Joins players, and waits until all are playing and their inputs count. */
    start(...names: string[]): Member[] {
      const members = names.map((name) => network.join(name));
      network.runUntil(() => members.every(({ client }) => client.status === 'playing'));
      network.run(20);
      return members;
    },
    /** Runs, and throws as soon as a client that is playing has confirmed anything but the host's world. */
    runChecked(frames: number): void {
      network.run(frames, () => {
        for (const member of network.members.values()) {
          const { status, confirmedTick } = member.client;
          if (status === 'playing' && !agrees(member)) throw new Error(`${member.name} differs on ${confirmedTick}.`);
        }
      });
    },
  };
}

/** All that a host's packets hold, as text, whether or not the client heard them. It reads one stream. */
export function wiretap(packets: readonly Uint8Array[]): string {
  const [inbox, packer] = [new Inbox(), new Packer()];
  const messages = packets.flatMap((packet) => inbox.add(readHostPacket(packet).pieces));
  return JSON.stringify(messages.map((message) => packer.unpack(message)));
}
