import type { Json } from '../../../check';
import type { Dimensions, Vec } from '../../../geometry/vector';
import type { CommandIn, FeatureTypes } from '../../kernel';
import type { StatChange } from '../../model';

/** A change to an entity that can be taken back. Several combine, so a slow and a hitstop never undo each other. */
export interface Modifier<D extends Dimensions = Dimensions> {
  /** Multiplies its movement by velocity and by `moveTo`, but not its fall. */
  readonly speed?: number;
  /** Multiplies its `timeScale`. */
  readonly timeScale?: number;
  /** Moves it as well, in units a second: knockback, a current, a conveyor. */
  readonly push?: Vec<D>;
  /** Multiplies its `gravityScale`. A fall that it has already goes on. */
  readonly gravityScale?: number;
  /** Replaces its `mask`, so that a dash can pass through enemies. Under several, it meets the layers that all list. */
  readonly mask?: readonly string[];
  /** It has these tags too. */
  readonly tags?: readonly string[];
  /** What it does to each of these stats. */
  readonly stats?: Readonly<Record<string, StatChange>>;
  /** For rules and stages to read. */
  readonly data?: Json;
}

export interface ModifierTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  definition: {
    /** How fast its clips and its movement run, from 0 (frozen) to 1,000. Default: 1. */
    readonly timeScale?: number;
  };
  traits: {
    /** Its own, before any modifier. */
    readonly timeScale: number;
  };
  view: {
    /** By key. */
    readonly modifiers: Readonly<Record<string, Modifier<D>>>;
  };
  commands: {
    modify: { readonly id: string; readonly key: string; readonly duration?: number } & Modifier<D>;
    unmodify: { readonly id: string; readonly key: string };
  };
  cmd: {
    /** Puts a modifier on an entity, replacing any under that key, for `duration` seconds or until `cmd.unmodify`. */
    modify: <D extends Dimensions = never>(
      id: string,
      key: string,
      modifier: Modifier<D> & { readonly duration?: number },
    ) => Made<'modify', D>;

    /** Takes a modifier off, if it is on. */
    unmodify: (id: string, key: string) => Made<'unmodify'>;
  };
}

export type Made<Type extends keyof ModifierTypes['commands'], D extends Dimensions = Dimensions> = CommandIn<
  ModifierTypes<D>['commands'],
  Type
>;
