/**
 * Eight players whose input of about 30 characters changes five times a second, over a link with a round trip of 150 ms
 * and 10% loss. One is a real client, and the others send the same packets but simulate nothing. Bytes are payload, after
 * joining, and lost packets count.
 */
import { cmd, createWorld, defineClip, sphere, vec, type Snapshot, type World } from 'rx-combat';
import { createRollbackSession, type OnlineGame, type RollbackSession } from 'rx-combat/netcode';
import { figure, median, seeded, time } from './measure';
import { costRow, type Row } from './row';
import { createBattle } from './scenes/battle';
import { bytesOf, createLink, createNetwork, POOR } from './scenes/network';

interface Pad {
  readonly x: number;
  readonly y: number;
  readonly attack: boolean;
}

const PLAYERS = Array.from({ length: 8 }, (_, i) => `player-${i}`);
const SECONDS = 10;

/** Each player changes on a different tick, and never to the same input. */
function padOf(seat: number, tick: number): Pad {
  const beat = Math.floor((tick + 5 * seat) / 12);
  const random = seeded(1000 * beat + seat);
  return { x: ((beat + seat) % 3) - 1, y: Math.floor(3 * random()) - 1, attack: random() < 0.25 };
}

const fighter = (id: string) => ({
  id,
  position: [1.5 * PLAYERS.indexOf(id), 1 / 3] as const,
  shape: sphere(0.5),
  health: 1e6,
});

const game = {
  idle: { x: 0, y: 0, attack: false },
  toCommands: ({ x, y, attack }: Pad, player: string, snapshot: Snapshot<2>) => [
    cmd.setVelocity(player, vec.scale(vec.normalize<2>([x, y]), 3.7)),
    ...(x || y ? [cmd.face(player, [x, y])] : []),
    ...(attack && !snapshot.get(player)?.clip ? [cmd.play(player, 'swing')] : []),
  ],
  onJoin: (player: string) => cmd.spawn(fighter(player)),
} satisfies OnlineGame<2, unknown, Pad>;

const blade = { name: 'blade', from: 0.2, to: 0.3, shape: sphere(0.6), offset: [1, 0], damage: 10 } as const;
const clips = [defineClip({ name: 'swing', duration: 0.5, hitboxes: [blade] })];

/** Bodies that drift, away from the players. */
function field(count: number, players: readonly string[] = []): World<2> {
  const random = seeded(count);
  const drifters = Array.from({ length: count }, () => ({
    position: [100 + 900 * random(), 900 * random()] as const,
    velocity: [random(), random()] as const,
    health: 100,
  }));
  return createWorld<2>({ dimensions: 2, seed: 1, clips, entities: [...drifters, ...players.map(fighter)] });
}

function play(...given: Parameters<typeof createNetwork<2, unknown, Pad>>) {
  const network = createNetwork(...given);
  const ann = network.join(PLAYERS[0]!);
  ann.input = (tick) => padOf(0, tick);
  PLAYERS.forEach((name, seat) => seat > 0 && network.joinPuppet(name, (tick) => padOf(seat, tick)));
  network.runUntil(() => ann.client.status === 'playing');
  ann.client.status$.subscribe(({ status }) => status === 'playing' || (process.exitCode = 1));
  const isMoving = (id: string): boolean => network.world.snapshot.get(id)!.velocity.some(Boolean);
  network.runUntil(() => PLAYERS.every(isMoving));
  network.run(60);
  return { run: network.run, ann };
}

function bytesRow(work: string, bytes: number, most: number): Row {
  const rate = bytes / SECONDS / 1000;
  return {
    work,
    ours: `${figure(rate)} KB/s`,
    peer: '',
    result: '',
    target: `${most} KB/s at most`,
    met: rate <= most,
  };
}

function traffic(count: number, visible?: OnlineGame<2>['visible']) {
  const { ann, run } = play(() => field(count), { ...game, visible });
  ann.up.length = ann.down.length = 0;
  run(60 * SECONDS);
  return { up: bytesOf(ann.up), down: bytesOf(ann.down) };
}

function sessionTraffic(): Row {
  const link = createLink(POOR);
  const sent = PLAYERS.map(() => 0);
  const sessions: RollbackSession<2, unknown, Pad>[] = PLAYERS.map((local, seat) =>
    createRollbackSession<2, unknown, Pad>(field(2, PLAYERS), {
      ...{ players: PLAYERS, local, idle: game.idle, toCommands: game.toCommands },
      send(packet, to) {
        sent[seat]! += packet.length;
        link.post(() => sessions[PLAYERS.indexOf(to)]!.receive(packet, local));
      },
    }),
  );
  for (let frame = -60; frame < 60 * SECONDS; frame++) {
    if (frame === 0) sent.fill(0);
    link.advance();
    sessions.forEach((session, seat) => session.step(padOf(seat, session.tick)));
  }
  if (sessions.some(({ confirmedTick }) => confirmedTick < 60 * SECONDS)) throw new Error('The sessions stalled.');
  return bytesRow('8 peers in a rollback session, up from each', Math.max(...sent), 25);
}

function inputDelay(): Row {
  const { ann, run } = play(() => field(2), game);
  let [pressed, late] = [game.idle as Pad, 0];
  ann.input = (tick) => (pressed = padOf(0, tick));
  run(60 * SECONDS, () => (late += Number(Math.sign(ann.world.snapshot.get(ann.name)!.velocity[0]) !== pressed.x)));
  const work = `frames of ${60 * SECONDS} on which a local input did not show at once`;
  return { work, ours: `${late}`, peer: '', result: '', target: 'none', met: late === 0 };
}

/** The link's time, plus all the processor time of the host and the client, as if none of it overlapped. */
function joining(): Row {
  const seconds = [1, 2, 3, 4, 5].map((seed) => {
    const { join, runUntil } = createNetwork(() => field(1000), game, { ...POOR, seed });
    const { client } = join(PLAYERS[0]!);
    let frames = 0;
    return time(() => (frames = runUntil(() => client.status === 'playing'))) / 1000 + frames / 60;
  });
  const [work, worst] = ['joining a world of 1,000 entities, the worst of five', Math.max(...seconds)];
  return { work, ours: `${figure(worst)} s`, peer: '', result: '', target: '2 s at most', met: worst <= 2 };
}

/** Each round is a second, so that it holds one hash and a fair share of packets and rollbacks. */
function costs(): Row[] {
  const battle = (players: readonly string[] = []): World<2> => {
    const world = createBattle(200);
    world.step(300);
    world.dispatch(players.map(game.onJoin));
    world.step();
    return world;
  };
  const spent = { host: 0, bare: 0, client: 0, twin: 0 };
  const { ann, run } = play(battle, game, POOR, (who, work) => {
    if (who === undefined) spent.host += time(work);
    else spent.client += time(work);
  });
  let simulated = 0;
  ann.world.snapshot$.subscribe(() => simulated++);
  const [bare, twin] = [battle(PLAYERS), battle(PLAYERS)];
  const stepPlain = (world: World<2>, ticks: number): void => {
    for (let i = 0; i < ticks; i++) {
      PLAYERS.forEach((id, seat) => world.dispatch(game.toCommands(padOf(seat, world.tick), id, world.snapshot)));
      world.step();
    }
  };
  const rounds = Array.from({ length: 7 }, () => {
    Object.assign(spent, { host: 0, bare: 0, client: 0, twin: 0 });
    run(60, () => {
      spent.bare += time(() => stepPlain(bare, 1));
      spent.twin += time(() => stepPlain(twin, simulated));
      simulated = 0;
    });
    return { ...spent };
  }).slice(2);
  const each = (side: keyof typeof spent): number => median(rounds.map((round) => round[side])) / 60;
  return [
    costRow("the host's tick with 8 clients, on the battle of 200", each('host'), 'the bare world:', each('bare'), 2),
    costRow("a client's frame there", each('client'), 'as many plain ticks:', each('twin'), 1.5),
  ];
}

export default async (): Promise<Row[]> => {
  const alone = [10, 1000].flatMap((count) => {
    const { up, down } = traffic(count);
    const work = `inputs alone, ${figure(count)} entities`;
    return [bytesRow(`${work}, down`, down, 8), bytesRow(`${work}, up`, up, 4)];
  });
  const inView = bytesRow('visible, all 8 in view, down', traffic(10, () => PLAYERS).down, 20);
  const rows = [...alone, inView, sessionTraffic(), inputDelay(), joining(), ...costs()];
  if (process.exitCode) throw new Error('A client did not keep playing.');
  return rows;
};
