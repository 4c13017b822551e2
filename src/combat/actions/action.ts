/** What a hook does, written as data. */
import type { Dimensions } from '../../geometry';
import type { Json } from '../../parsers';
import type { Amount, HitboxOptions } from '../../world';

/** Chooses those near the entity or the place that an action is aimed at, nearest first. */
export interface Around {
  /** It reaches the living whose shape touches this sphere, the one in the middle included. */
  readonly radius: Amount;
  /** Whose side they are on, as the one who acts sees it. An ally may be itself. Default: `'enemy'`. */
  readonly who?: 'enemy' | 'ally' | 'any';
  /** At most this many. Default: all. */
  readonly count?: number;
  /** Whether a static solid between them and the middle spares them. Default: false. */
  readonly lineOfSight?: boolean;
}

/** Takes an action on from its target to the nearest on the same side that it has not reached yet, and so on. */
export interface Chain {
  /** How many it reaches after the first. */
  readonly jumps: Amount;
  /** The longest jump, from one's position to the next one's shape. */
  readonly range: Amount;
  /** The share of its amount that it loses at each jump. Default: 0. */
  readonly falloff?: number;
  /** Whether a static solid stops a jump. Default: false. */
  readonly lineOfSight?: boolean;
}

/** What any action may add: whom it is done to, and how much. */
export interface ActionOptions {
  /** Default: `'target'`, the hook's natural target. */
  readonly on?: 'target' | 'source';
  /** It is done to those around instead. With a `period`, that is an aura. */
  readonly around?: Around;
  readonly chain?: Chain;
  /** From 0 to 1. It is rolled for each entity. Default: 1. */
  readonly chance?: Amount;
  /** In `onDamageDealt` and `onDamageTaken`, makes its amount a share of that damage: lifesteal, or thorns. */
  readonly of?: 'damage';
}

/** What an attack that an action makes carries. */
export interface ActionAttack {
  readonly damageType?: string;
  readonly tags?: readonly string[];
  readonly data?: Json;
}

/** The fields of each kind of action. The first of each names it. */
export interface ActionKinds {
  /** Takes health away. With `asHit` it is a hit, which can be dodged, guarded or critical, and has reactions. */
  damage: { readonly damage: Amount; readonly asHit?: boolean } & ActionAttack;
  heal: { readonly heal: Amount };
  /** Applies the effect of this name. */
  apply: { readonly apply: string; readonly duration?: Amount; readonly stacks?: number; readonly data?: Json };
  /** Ends the effects with this name or tag, or with `true` all of them. */
  dispel: { readonly dispel: string | true };
  /** Launches the projectile of this name at the target. The other fields are those of `launch`. */
  launch: {
    readonly launch: string;
    readonly damage?: Amount;
    readonly speed?: Amount;
    readonly pierce?: Amount;
    readonly lifetime?: Amount;
    readonly count?: Amount;
    readonly spreadDegrees?: number;
    readonly data?: Json;
  };
  /** Hits every enemy near the target or the place. The fields are those of `areaDamage`. */
  blast: {
    readonly blast: ActionAttack & {
      readonly radius: Amount;
      readonly damage?: Amount;
      readonly falloff?: number;
      readonly cover?: boolean | readonly string[];
      readonly hurtsAll?: boolean;
      readonly mask?: readonly string[];
    };
  };
  /** Gives the target a hitbox, such as a ring of fire. The fields are those of `cmd.spawnHitbox`. */
  hitbox: { readonly hitbox: Omit<HitboxOptions<Dimensions, Amount>, 'owner' | 'source' | 'id' | 'play' | 'window'> };
  /** Plays the clip of this name. */
  play: { readonly play: string };
  /** Emits a game's own event of this kind, with `entity` (whom it is done to), `source`, `target` and `fields`. */
  emit: { readonly emit: string; readonly fields?: Readonly<Record<string, Json>> };
  /** Adds to pools, such as `{ mana: 20 }`. */
  restore: { readonly restore: Readonly<Record<string, Amount>> };
  /** Takes from pools. */
  drain: { readonly drain: Readonly<Record<string, Amount>> };
  /** Adds to the threat that the target feels from the one who acts. */
  threat: { readonly threat: Amount };
  /** Taunts the target for this many seconds. */
  taunt: { readonly taunt: Amount };
}

/** One step of a hook that is written as a list, such as `{ damage: 3 }` or `{ apply: 'burn', chance: 0.5 }`. */
export type Action = ActionKinds[keyof ActionKinds] & ActionOptions;

/** Values for one use. Each takes the place of that field in the actions of its hooks. */
export interface UseValues {
  /** For `damage`, `blast`, `hitbox` and `launch` actions. */
  readonly damage?: number;
  /** For `launch` actions. */
  readonly speed?: number;
  readonly pierce?: number;
  /** For `apply` actions. */
  readonly stacks?: number;
}

/** A `launch` may have a `damage` too, so `damage` names an action only if nothing else does. */
export const KINDS = [
  'heal',
  'apply',
  'dispel',
  'launch',
  'blast',
  'hitbox',
  'play',
  'emit',
  'restore',
  'drain',
  'threat',
  'taunt',
  'damage',
] as const satisfies readonly (keyof ActionKinds)[];

export function kindOf(action: object): keyof ActionKinds | undefined {
  return KINDS.find((kind) => (action as Record<string, unknown>)[kind] !== undefined);
}
