/** What going back in time costs: a rollback against plain ticks, and a restore against Rapier's. */
import Rapier from '@dimforge/rapier3d-simd-compat';
import { cmd, sphere } from 'rx-combat';
import { createRollbackSession, record } from 'rx-combat/netcode';
import { alternate, figure, median, ms, time } from './measure';
import { speedRow, type Row } from './row';
import { createBattle } from './scenes/battle';
import { BODY_RADIUS, layOut, runOurs } from './scenes/sensor-scene';

const DEPTH = 8;
const [WARM_UP, ROUNDS] = [100, 200];

function battleInProgress() {
  const world = createBattle(200);
  world.dispatch(cmd.spawn({ id: 'ann' }), cmd.spawn({ id: 'bob' }));
  world.step(300);
  return world;
}

/** All of Bob's inputs reach Ann eight ticks late, and are never what she guessed. The plain world gets them on time. */
function rollback(): Row {
  const players = ['ann', 'bob'];
  const mail = new Map<string, string>();
  const toCommands = (x: number, player: string) => cmd.setVelocity(player, [x, 0]);
  const sessionOf = (local: string) =>
    createRollbackSession(battleInProgress(), {
      players,
      local,
      idle: 0,
      inputDelayTicks: 0,
      maxPredictionTicks: DEPTH,
      toCommands,
      send: (packet, to) => mail.set(to, packet),
    });
  const [ann, bob, plain] = [sessionOf('ann'), sessionOf('bob'), battleInProgress()];
  let rerun = 0;
  ann.rollback$.subscribe(({ from, to }) => (rerun += from - to));

  const [rolled, stepped]: [number[], number[]] = [[], []];
  for (let round = 1; round <= WARM_UP + ROUNDS; round++) {
    for (let i = 0; i < DEPTH; i++) ann.step(0);
    bob.receive(mail.get('bob') ?? '', 'ann');
    for (let i = 0; i < DEPTH; i++) bob.step(round);
    ann.receive(mail.get('ann') ?? '', 'bob');
    const stepPlain = (): void => {
      for (let i = 0; i < DEPTH; i++) {
        plain.dispatch(toCommands(0, 'ann'), toCommands(round, 'bob'));
        plain.step();
      }
    };
    // Whichever runs the same ticks second finds the processor trained on them, so they take turns at going first.
    if (round % 2) stepped.push(time(stepPlain));
    rolled.push(time(() => ann.poll()));
    if (round % 2 === 0) stepped.push(time(stepPlain));
  }
  if (rerun !== DEPTH * (WARM_UP + ROUNDS) || ann.confirmedSnapshot.hash() !== plain.snapshot.hash()) {
    throw new Error('The rollbacks did not do the same work as the plain ticks.');
  }
  const [ours, peer] = [median(rolled.slice(WARM_UP)), median(stepped.slice(WARM_UP))];
  return {
    work: 'an 8-tick rollback of 200 fighters, in a session',
    ours: ms(ours),
    peer: `8 plain ticks: ${ms(peer)}`,
    result: `${figure(ours / peer)}× the cost`,
    target: '1.5× at most',
    met: ours <= 1.5 * peer,
  };
}

function recording(): Row {
  const [recorded, plain] = [battleInProgress(), battleInProgress()];
  record(recorded);
  const times = alternate({ ours: () => recorded.step(60), peer: () => plain.step(60) });
  return {
    work: '60 recorded ticks of 200 fighters, one of them hashed',
    ours: ms(times.ours),
    peer: `unrecorded: ${ms(times.peer)}`,
    result: `${figure(times.ours / times.peer)}× the cost`,
    target: '',
    met: true,
  };
}

/** Every body moves between the snapshot and the restore. */
async function restores(): Promise<Row[]> {
  await Rapier.init();
  // As in peers/rapier.ts, but for each restored world too: there are no soft bodies to look for.
  Object.assign(Rapier.World.prototype, { mapNewSoftBodies() {} });
  const layout = { ...layOut(3, 10_000), sensors: [] };
  const { world } = runOurs(layout);
  let rapier = new Rapier.World({ x: 0, y: 0, z: 0 });
  const ball = Rapier.ColliderDesc.ball(BODY_RADIUS).setCollisionGroups(0x0001_0002);
  for (const {
    position: [x = 0, y = 0, z = 0],
    velocity: [vx = 0, vy = 0, vz = 0],
  } of layout.bodies) {
    const body = Rapier.RigidBodyDesc.kinematicVelocityBased().setTranslation(x, y, z).setLinvel(vx, vy, vz);
    rapier.createCollider(ball, rapier.createRigidBody(body));
  }

  const probe = sphere(1);
  const times: Record<'ours' | 'queried' | 'text' | 'peer', number[]> = { ours: [], queried: [], text: [], peer: [] };
  const goBack = (ask: () => unknown): number => {
    // Every tick takes a snapshot anyway. So does a restore, so the timed part holds one of each.
    world.step();
    const { snapshot } = world;
    world.step();
    return time(() => (world.restore(snapshot), ask()));
  };
  // A restore puts off copying the bodies back until they are needed, so both of these make it pay for that at once.
  // The second also refits the spatial index, as the first query after any tick does.
  const list = () => world.snapshot.hitboxes();
  const query = () => world.snapshot.overlap(probe, [0, 0, 0]);
  for (let round = 0; round < 20; round++) goBack(query);
  for (let round = 0; round < 25; round++) {
    times.ours.push(goBack(list));
    times.queried.push(goBack(query));
    rapier.step();
    const old = rapier;
    times.peer.push(time(() => (rapier = Rapier.World.restoreSnapshot(old.takeSnapshot()))));
    old.free();
  }
  rapier.free();
  for (let round = 0; round < 5; round++) times.text.push(time(() => world.restore(world.save())));

  const [ours, queried, text, peer] = [
    median(times.ours),
    median(times.queried),
    median(times.text),
    median(times.peer),
  ];
  return [
    speedRow('snapshot and restore of 10,000 bodies', ours, 'Rapier:', peer, 10),
    speedRow('the same, and a first spatial query', queried, 'Rapier:', peer),
    {
      work: 'the same as JSON text, checked as it loads',
      ours: ms(text),
      peer: `Rapier, binary: ${ms(peer)}`,
      result: `${figure(text / peer)}× the cost`,
      target: '',
      met: true,
    },
  ];
}

export default async (): Promise<Row[]> => [rollback(), recording(), ...(await restores())];
