/** A host and its clients in one process, over a seeded link that delays, loses, repeats and reorders packets. */
import type { Dimensions, World } from 'rx-combat';
import { createClient, createHost, type Client, type OnlineGame } from 'rx-combat/netcode';
import { seeded } from '../measure';
import { createPuppet } from './puppet';

export interface Weather {
  /** One way. */
  readonly delayMs?: number;
  readonly jitterMs?: number;
  readonly loss?: number;
  readonly repeats?: number;
  readonly seed?: number;
}

/** A round trip of 150 ms, with 10% loss. */
export const POOR: Weather = { delayMs: 75, jitterMs: 15, loss: 0.1, repeats: 0.02 };

const FRAME_MS = 1000 / 60;

/** Holds deliveries until they are due. */
export function createLink({ delayMs = 0, jitterMs = 0, loss = 0, repeats = 0, seed = 0 }: Weather) {
  const random = seeded(seed);
  let inFlight: { readonly due: number; readonly deliver: () => void }[] = [];
  let now = 0;
  return {
    post(deliver: () => void): void {
      for (let copies = random() < repeats ? 2 : 1; copies > 0; copies--) {
        const due = now + delayMs + (2 * random() - 1) * jitterMs;
        if (random() >= loss) inFlight.push({ due, deliver });
      }
    },
    /** Lets one frame pass. */
    advance(): void {
      now += FRAME_MS;
      const arrived = inFlight.filter(({ due }) => due <= now).sort((a, b) => a.due - b.due);
      inFlight = inFlight.filter(({ due }) => due > now);
      for (const { deliver } of arrived) deliver();
    },
  };
}

export interface Member<D extends Dimensions, Data, Input> {
  readonly name: string;
  readonly world: World<D, Data>;
  readonly client: Client<D, Data, Input>;
  /** Every packet that it has sent, and that has been sent to it, lost ones included. */
  readonly up: Uint8Array[];
  readonly down: Uint8Array[];
  /** What it presses, given the tick that it expects to run. */
  input: (tick: number) => Input;
  /** Its steps for each of the host's. */
  pace: number;
  isCut: boolean;
}

export const bytesOf = (packets: readonly Uint8Array[]): number => packets.reduce((sum, { length }) => sum + length, 0);

/** @param around - Runs each piece of the host's or a member's work, so that it can be timed. */
export function createNetwork<D extends Dimensions, Data, Input>(
  makeWorld: () => World<D, Data>,
  game: OnlineGame<D, Data, Input>,
  weather: Weather = POOR,
  around: (who: string | undefined, work: () => void) => void = (_, work) => work(),
) {
  const link = createLink(weather);
  const members = new Map<string, Member<D, Data, Input>>();
  const puppets = new Map<string, ReturnType<typeof createPuppet>>();
  const owed = new Map<string, number>();
  const world = makeWorld();
  const host = createHost(world, {
    ...game,
    send(packet, to) {
      if (puppets.has(to)) return link.post(() => puppets.get(to)!.receive(packet));
      const member = members.get(to);
      member?.down.push(packet);
      if (member && !member.isCut) link.post(() => around(to, () => members.get(to)?.client.receive(packet)));
    },
  });

  /** Makes a fresh client, in place of any of that name. The host is not told. */
  function connect(name: string, changes: Partial<OnlineGame<D, Data, Input>> = {}, own = makeWorld()) {
    const send = (packet: Uint8Array): void => {
      member.up.push(packet);
      if (!member.isCut) link.post(() => around(undefined, () => host.receive(packet, name)));
    };
    const client = createClient(own, { ...game, ...changes, local: name, send });
    const input = (): Input => game.idle;
    const member: Member<D, Data, Input> = { name, world: own, client, up: [], down: [], input, pace: 1, isCut: false };
    members.set(name, member);
    return member;
  }

  function run(frames: number, afterEach?: () => void): void {
    for (let frame = 0; frame < frames; frame++) {
      link.advance();
      around(undefined, () => host.step());
      for (const { name, client, input, pace } of members.values()) {
        let steps = (owed.get(name) ?? 0) + pace;
        for (; steps >= 1; steps--) around(name, () => client.step(input(client.tick + 1)));
        owed.set(name, steps);
      }
      for (const { step } of puppets.values()) step();
      afterEach?.();
    }
  }

  return {
    world,
    host,
    members,
    connect,
    run,
    join(name: string, options?: { readonly spectator?: boolean }) {
      host.join(name, options);
      return connect(name);
    },
    joinPuppet(name: string, input: (tick: number) => Input): void {
      host.join(name);
      puppets.set(
        name,
        createPuppet(input, (packet) => link.post(() => around(undefined, () => host.receive(packet, name)))),
      );
    },
    /** Returns how many frames it took. */
    runUntil(isDone: () => boolean, mostFrames = 600): number {
      let frames = 0;
      for (; !isDone(); frames++) {
        if (frames === mostFrames) throw new Error(`It has not happened within ${mostFrames} frames.`);
        run(1);
      }
      return frames;
    },
  };
}
