/** A duel, with no three.js in it. Its level and its hitboxes come from the same two files that are drawn. */
import { map } from 'rxjs';
import { behavior, capsule, cmd, combatKit, sphere, vec } from 'rx-combat';
import type { Clip, EntityDefinition, Vec, WorldOptions } from 'rx-combat';
import type { GltfClipOptions, GltfFile, GltfHitbox } from 'rx-combat/gltf';
import { navigation } from 'rx-combat/navigation';

const BODY = { radius: 0.4, height: 1.8 };
const STEP_HEIGHT = 0.3;

/** An entity's position is its middle, and a model's origin is between its feet. */
export const FEET: Vec<3> = [0, -BODY.height / 2, 0];

/** In degrees a second. */
export const LOCK = { turnRate: 400 };

function clipsOf(model: GltfFile): Record<string, Clip<3>> {
  const hurtboxes = [
    { name: 'head', bone: 'head', shape: sphere(0.2), offset: [0, 0.14, 0], multiplier: 2 },
    { name: 'trunk', bone: 'hips', shape: capsule({ radius: 0.28, from: [0, -0.55, 0], to: [0, 0.3, 0] }) },
  ] as const;
  const bake = (name: string, options?: GltfClipOptions) => [
    name,
    model.clip(name, { origin: FEET, rootMotion: 'root', hurtboxes, ...options }),
  ];
  const shape = capsule({ radius: 0.06, from: [0, 0.1, 0], to: [0, 1.05, 0] });
  const blade = (from: number, to: number, damage: number, more?: Partial<GltfHitbox>): GltfHitbox[] => [
    { name: 'blade', bone: 'sword', shape, from, to, damage, stoppedBy: ['walls'], ...more },
  ];
  return Object.fromEntries([
    bake('slash', { hitboxes: blade(0.22, 0.38, 10), cancels: [{ from: 0.4, to: 0.6, into: ['backslash', 'dodge'] }] }),
    bake('backslash', { hitboxes: blade(0.12, 0.28, 12) }),
    bake('chop', { hitboxes: blade(0.52, 0.7, 15, { tags: ['unblockable'], data: { knockback: 1.2 } }) }),
    bake('dodge', { windows: [{ tag: 'invulnerable', from: 0, to: 0.3 }] }),
    bake('guard', { duration: 1, loop: true, windows: [{ tag: 'guard', from: 0, to: 1 }] }),
    bake('idle'),
  ]);
}

export const paths = navigation({ ...BODY, stepHeight: STEP_HEIGHT });

const rival = behavior<3>((b) =>
  b.while(
    (c) => c.target,
    b.moveTo((c) => c.target, { within: 1.6, path: paths }),
    b.random({
      slash: [3, b.play('slash')],
      chop: [2, b.play('chop')],
      guard: [2, b.race(b.play('guard'), b.wait(0.9))],
      dodge: [1, b.play('dodge')],
    }),
    b.wait(0.35),
  ),
);

export function duel(yard: GltfFile, duellist: GltfFile): WorldOptions<3> {
  const { entities, meshes } = yard.level({ classes: { Walls: { layer: 'walls' }, Hero: 'spawn', Rival: 'spawn' } });
  const { idle, ...clips } = clipsOf(duellist);
  // Between moves, the hurtboxes stand where the idle pose has them.
  const hurtboxes = Object.fromEntries(
    idle!.hurtboxes!.map(({ name, shape, multiplier, keys }) => [
      name,
      { shape, multiplier, offset: keys![0]!.offset },
    ]),
  );
  const fighter = (id: string, start: string): EntityDefinition<3> => {
    const { position, facing } = entities.find(({ tags }) => tags?.includes(start))!;
    return {
      id,
      faction: id,
      position: vec.subtract(position!, FEET),
      facing,
      shape: capsule(BODY),
      character: { stepHeight: STEP_HEIGHT },
      health: 100,
      hurtboxes,
      sensors: { senses: { shape: sphere(7) } },
      threat: {},
    };
  };
  return {
    dimensions: 3,
    tickRate: 30,
    gravity: [0, -20, 0],
    meshes,
    entities: [
      ...entities,
      { ...fighter('hero', 'Hero'), speed: 4 },
      { ...fighter('rival', 'Rival'), speed: 3, behavior: 'rival' },
    ],
    behaviors: { rival },
    ...combatKit<3>({
      clips: Object.values(clips),
      moves: { buttons: { light: ['slash', 'backslash'], heavy: ['chop'], dodge: ['dodge'] }, buffer: 0.25 },
      reactions: { hitstop: 0.07, hitstun: 0.35, knockback: 0.4, blockstun: 0.2, pushback: 0.3 },
      rules: {
        lockOn: (rule) => rule.aggro$.pipe(map(({ entity, target }) => cmd.lockOn(entity, target, LOCK))),
        fall: (rule) => rule.death$.pipe(map(({ entity }) => cmd.halt(entity))),
      },
    }),
  };
}
