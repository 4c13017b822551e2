/** Programs that compiled against the first release, of the kinds that a widened type breaks. */
import * as rx from 'rx-combat';
import { armour, cmd, createWorld, criticalHits, defineEvent, moves, resistances, sphere } from 'rx-combat';
import { map } from 'rxjs';

interface Data {
  readonly mana: number;
}

// An option's field reads as a number.
declare const critical: rx.CriticalHitOptions<2, Data>;
declare const armoured: rx.ArmourOptions<2, Data>;
declare const entity: rx.Entity<2, Data>;
export const chance: number = typeof critical.chance === 'number' ? critical.chance : critical.chance(entity);
export const protection: number | undefined =
  typeof armoured.amount === 'function' ? armoured.amount(entity) : armoured.amount;
declare const read: {
  attack: rx.AttackDefinition;
  hitbox: rx.HitboxDefinition<2>;
  spawned: rx.HitboxOptions<2>;
  shot: rx.HitscanOptions<2>;
  blast: rx.AreaDamageOptions<2>;
  clip: rx.Clip<2>;
  options: rx.WorldOptions<2, Data>;
  moves: rx.MovesOptions;
  launch: rx.LaunchOptions;
};
export const numbers: (number | undefined)[] = [
  critical.multiplier,
  read.attack.damage,
  read.hitbox.damage,
  read.spawned.damage,
  read.shot.damage,
  read.blast.damage,
  read.blast.radius,
  read.clip.hitboxes?.[0]?.damage,
  read.options.clips?.[0]?.hitboxes?.[0]?.damage,
  entity.clip?.definition.hitboxes?.[0]?.damage,
  cmd.spawnHitbox(read.spawned).damage,
  cmd.hitscan(read.shot).damage,
  rx.defineClip(read.clip).hitboxes?.[0]?.damage,
  rx.defineProjectile({ name: 'arrow', shape: sphere(1), speed: 9 }).speed,
  rx.defineAbility({ name: 'bolt', target: 'enemy', cost: { mana: 1 } }).cost?.['mana'],
];
export const names: string[] = read.moves.buttons['punch']!.map((one) => (typeof one === 'string' ? one : one.name));

// One definition is assigned to another.
export const clips: readonly rx.Clip<2>[] = read.options.clips ?? [];
export const cast: readonly rx.EntityDefinition<2, Data>[] = read.options.entities ?? [];
declare const arrow: rx.Projectile<2, Data>;
export const attacks: rx.AttackDefinition[] = [arrow, read.hitbox, read.blast, read.shot];
export const fromProjectile = cmd.spawnHitbox({ ...read.attack, owner: 'a', name: 'b', shape: arrow.shape });
export const asHurtbox: rx.Hurtbox<2> = read.hitbox;

// Type arguments are given, and options are passed on whole.
export const world: rx.World<2, Data> = createWorld<2, Data>(read.options);
export const inferred: rx.World<2, Data> = createWorld(read.options);
export const spread: rx.World<2, Data> = createWorld({ ...read.options, seed: 2 });
export const mana: number = createWorld({ dimensions: 2, entities: [{ id: 'a', data: { mana: 1 } }] }).snapshot.get(
  'a',
)!.data.mana;
export function make<D extends rx.Dimensions, Own>(options: rx.WorldOptions<D, Own>): rx.World<D, Own> {
  return createWorld(options);
}
export function withRules<D extends rx.Dimensions, Own>(options: rx.WorldOptions<D, Own>): rx.World<D, Own> {
  return createWorld<D, Own>({ ...options, rules: { moves: moves(read.moves) } });
}
criticalHits<2, Data>(critical);
armour<2, Data>(armoured);
resistances<2, Data>(({ data }) => ({ fire: data.mana }));

// A function's result names a type.
export const fromDefine: rx.Effect = {} as ReturnType<typeof rx.defineEffect>;
export const fromAbility: rx.Ability = {} as ReturnType<typeof rx.defineAbility>;
export const fromShot: rx.Projectile = {} as ReturnType<typeof rx.defineProjectile>;

// A function is passed to another.
declare const plain: {
  effects: rx.Effect[];
  projectiles: rx.Projectile[];
  abilities: rx.Ability<2, Data, undefined>[];
};
export const effects: rx.Effect[] = plain.effects.map(rx.defineEffect);
export const projectiles: rx.Projectile[] = plain.projectiles.map(rx.defineProjectile);
export const abilities: rx.Ability[] = plain.abilities.map(rx.defineAbility<2, Data>);
export const defined: rx.Clip<2>[] = clips.map(rx.defineClip);
export const hurt: boolean[] = ['a'].map(world.snapshot.canHurt.bind(world.snapshot, 'b'));

// A switch lists every shape of a 2D world.
export function reachOf(shape: rx.Shape<2>): number {
  switch (shape.type) {
    case 'sphere':
    case 'capsule':
    case 'cylinder':
    case 'cone':
    case 'box':
    case 'plane':
    case 'polygon':
      return 1;
  }
}

// A public interface is implemented or built by hand.
export const physics: rx.Physics = () => ({ setBody() {}, step() {}, dispose() {} });
export const modifier: rx.Modifier = { speed: 2 };
export const aim: rx.Aim = { target: 'a' };
export const status: rx.AbilityStatus = { refusal: undefined, charges: 1, cooldown: 0, progress: undefined };

// A game's own interface adds a field that the library has since taken.
export interface Hero extends rx.EntityDefinition<2> {
  readonly stats: { readonly strength: number };
}

// A game's own event has the name of a new built-in one.
const land = defineEvent<{ readonly height: number }>('land');
export const heights = world.on(land).pipe(map(({ height }) => height * 2));
export const fall: rx.Rule<2, Data> = (rule) => rule.on(land).pipe(map(({ height }) => cmd.emit(land, { height })));
