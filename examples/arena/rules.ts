/** A free-for-all for eight: the world and the game that the server and every page share. */
import { filter, map } from 'rxjs';
import { cmd, createWorld, defineClip, defineProjectile, defineTable, launch, projectiles } from 'rx-combat';
import { sphere, vec, type Commands, type Rule, type Snapshot, type Vec, type World } from 'rx-combat';
import type { OnlineGame } from 'rx-combat/netcode';
import { border, walls, type Rectangle } from '../top-down';

export interface Pad {
  /** Each is -1, 0 or 1. */
  readonly x: number;
  readonly y: number;
  /** In degrees. */
  readonly aim: number;
  readonly use?: 'shoot' | 'slash';
}

/** The room's message type for a packet of the host's or a client's. */
export const PACKET = 0;
export const SEATS = 8;
export const RADIUS = 14;
const SPEED = 170;

export const scores = defineTable<{ readonly seat: number; readonly kills: number }>('scores');

export const level: readonly Rectangle[] = [
  ...border,
  [150, 110, 110, 24],
  [540, 110, 110, 24],
  [150, 366, 110, 24],
  [540, 366, 110, 24],
  [388, 180, 24, 140],
];

const starts: readonly Vec<2>[] = [
  [80, 250],
  [720, 250],
  [400, 70],
  [400, 430],
  [70, 60],
  [730, 440],
  [730, 60],
  [70, 440],
];

const bolt = defineProjectile({ name: 'bolt', shape: sphere(4), speed: 460, damage: 20, lifetime: 2 });
const shoot = defineClip({ name: 'shoot', duration: 0.4 });
const slash = defineClip({
  name: 'slash',
  duration: 0.45,
  hitboxes: [{ name: 'blade', from: 0.08, to: 0.2, shape: sphere(24), offset: [26, 0], damage: 40 }],
});

const respawn: Rule<2> = (rule) =>
  rule.death$.pipe(
    map(({ entity, snapshot }) => {
      const start = starts[Math.floor(snapshot.random('start', entity) * SEATS)]!;
      const later = [cmd.teleport(entity, start), cmd.revive(entity)];
      return later.map((command) => cmd.after(2, command, { owner: entity }));
    }),
  );

const keepScore: Rule<2> = (rule) => {
  const table = rule.table(scores);
  return rule.death$.pipe(
    map(({ killer }) => killer ?? ''),
    filter((killer) => table.get(killer) !== undefined),
    map((killer) => {
      const score = table.get(killer)!;
      table.set(killer, { ...score, kills: score.kills + 1 });
      return [];
    }),
  );
};

/** Only the host's seed counts. */
export function createArena(seed = 0): World<2> {
  return createWorld<2>({
    dimensions: 2,
    seed,
    clips: [shoot, slash],
    entities: walls(level),
    rules: { projectiles: projectiles([bolt]), respawn, keepScore },
  });
}

/** The host's `onJoin`, once the room has chosen a seat. */
export function enter(id: string, seat: number): Commands<2> {
  const fighter = { id, position: starts[seat], shape: sphere(RADIUS), health: 100, tags: ['fighter'] };
  return [cmd.spawn(fighter), cmd.setRow(scores, id, { seat, kills: 0 })];
}

export const game: OnlineGame<2, unknown, Pad> = {
  idle: { x: 0, y: 0, aim: 0 },
  // An input is whatever a client sent. Signs bound its speed, and one that is no pad at all throws, and so is idle.
  toCommands({ x, y, aim, use }, id, snapshot, previous) {
    const fighter = snapshot.get(id);
    if (!fighter?.alive) return [];
    const velocity = vec.scale(vec.normalize<2>([Math.sign(x), Math.sign(y)]), SPEED);
    const direction = vec.fromAngle((aim * Math.PI) / 180);
    const action = fighter.clip ? undefined : use;
    return [
      vec.distance(velocity, fighter.velocity) === 0 ? [] : cmd.setVelocity(id, velocity),
      aim !== previous.aim || action ? cmd.face(id, direction) : [],
      action === 'slash' ? cmd.play(id, 'slash') : [],
      action === 'shoot' ? [cmd.play(id, 'shoot'), launch(bolt, { source: id, direction })] : [],
    ];
  },
  onLeave: (id) => [cmd.despawn(id), cmd.setRow(scores, id, undefined)],
  shared: [scores],
};

/** The host's `visible` in a room with fog: what no wall hides. A spectator sees everything. */
export function inSight(snapshot: Snapshot<2>, player: string): readonly string[] {
  const eye = snapshot.get(player)?.position;
  return snapshot.ids().filter((id) => {
    const { body, position } = snapshot.get(id)!;
    return body !== 'static' && (!eye || snapshot.lineOfSight(eye, position));
  });
}
