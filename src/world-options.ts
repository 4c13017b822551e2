import {
  callable,
  dictionary,
  finite,
  flag,
  isPlainObject,
  list,
  mustBe,
  names,
  numberThat,
  object,
  oneOf,
  optional,
  positive,
  Problem,
  refine,
  show,
  unknownName,
  type Parser,
} from './check';
import { definedMesh, type Mesh } from './geometry/shapes/mesh';
import { direction, vector, type Dimensions, type Vec } from './geometry/vector';
import type { Behavior, Rule } from './streams/rule';
import type { Clip, EntityDefinition, Physics, Stages } from './world';
import { entityDefinition } from './world/features/entity';
import { clip } from './world/model/clip';

/** A list of numbers whose length the compiler does not know. A tuple is not one, since it has a known first item. */
type ImportedVector = readonly number[] & { readonly 0?: undefined };

/**
 * An entity as the compiler sees it in a JSON file: its vectors have any length, and `'static'` is any string.
 * `createWorld` checks those. Fields that are written out in code are still checked by the compiler.
 */
export type ImportedEntity<D extends Dimensions = Dimensions, Data = unknown> = object &
  Pick<EntityDefinition<Dimensions, Data>, 'id' | 'health' | 'faction' | 'tags' | 'speed' | 'data'> & {
    readonly [Field in 'position' | 'velocity' | 'facing' | 'home']?: Vec<D> | ImportedVector;
  };

/** @typeParam R - The type of its rules. `createWorld` also takes those that emit nested lists. */
export interface WorldOptions<D extends Dimensions = Dimensions, Data = unknown, R = Rule<NoInfer<D>, NoInfer<Data>>> {
  /** 2, 3 or 4. A vector of another length is a type error. */
  readonly dimensions: D;
  /** Ticks a second. Default: 60. */
  readonly tickRate?: number;
  /** The most seconds that one call of `advance` catches up on. Default: 0.25. */
  readonly maxCatchUp?: number;
  /** In units a second squared. Default: none. */
  readonly gravity?: Vec<NoInfer<D>>;
  /** The axis of upright capsules and of cylinders, which turning in 3D never rolls about. Default: +y. */
  readonly up?: Vec<NoInfer<D>>;
  /** Decides `snapshot.random`. Default: 0. */
  readonly seed?: number;
  /** Groups of factions that are allied, such as `[['players', 'guards']]`. */
  readonly alliances?: readonly (readonly string[])[];
  /** Whether hitboxes and hitscans hit allies. Default: false. */
  readonly friendlyFire?: boolean;
  readonly clips?: readonly Clip<NoInfer<D>>[];
  /** By the names that bodies give to `mesh(name)`. Make each with `defineMesh`. */
  readonly meshes?: Readonly<Record<string, Mesh>>;
  /** The entities of tick 0. They are there from the start, so `spawn$` does not report them. */
  readonly entities?: readonly EntityDefinition<NoInfer<D>, Data>[];
  /** Merged over `standardRules`: a name replaces that rule, and `false` removes it. */
  readonly rules?: Readonly<Record<string, R | false>>;
  /** Stages that change or stop a hit, a damage or a heal before it lands. */
  readonly resolve?: Stages<NoInfer<D>, NoInfer<Data>>;
  /** By the names that entities give as their `behavior`. */
  readonly behaviors?: Readonly<Record<string, Behavior<NoInfer<D>, NoInfer<Data>>>>;
  /** What moves the solids. Default: the built-in physics. */
  readonly physics?: Physics;
  /** With true, what would be a warning is thrown. Default: false. */
  readonly strict?: boolean;
}

/** Reads a clip afresh, since one that holds no vector may still hold a shape that these dimensions lack. */
export const worldClip: Parser<Clip> = (value, reading) => clip(isPlainObject(value) ? { ...value } : value, reading);

const dimensions: Parser<Dimensions> = (value, reading) => (reading.dimensions = oneOf(2, 3, 4)(value, reading));

const rule: Parser<Rule | false> = (value) => {
  if (value !== false && typeof value !== 'function')
    throw mustBe(value, 'a function from a rule to its commands, or false');
  return value as Rule | false;
};

const behavior: Parser<Behavior> = (value) => {
  if (typeof (value as Behavior | null)?.toRule !== 'function') throw mustBe(value, 'made by behavior()');
  return value as Behavior;
};

/** Throws if two items of a list have one value in this field. */
function unique<T>(field: keyof T & string): (items: readonly T[]) => void {
  return (items) => {
    const places = new Map<unknown, number>();
    items.forEach(({ [field]: value }, i) => {
      if (places.has(value)) {
        throw new Problem(`is ${show(value)}, as it already is at [${places.get(value)}]. Rename one.`).within(
          i,
          field,
        );
      }
      if (value !== undefined) places.set(value, i);
    });
  };
}

export const worldOptions: Parser<WorldOptions> = refine(
  object<WorldOptions>({
    dimensions,
    tickRate: optional(
      numberThat('a number of ticks a second, from 1 to 10,000', (rate) => rate >= 1 && rate <= 10_000),
    ),
    maxCatchUp: optional(positive),
    gravity: optional(vector),
    up: optional(direction),
    seed: optional(finite),
    alliances: optional(list(names)),
    friendlyFire: optional(flag),
    clips: optional(refine(list(worldClip), unique('name'))),
    meshes: optional(dictionary(definedMesh)),
    entities: optional(refine(list(entityDefinition), unique('id'))),
    rules: optional(dictionary(rule)),
    resolve: optional(
      object<Stages>({
        hit: optional(dictionary(callable())),
        damage: optional(dictionary(callable())),
        heal: optional(dictionary(callable())),
      }),
    ),
    behaviors: optional(dictionary(behavior)),
    physics: optional(callable()),
    strict: optional(flag),
  }),
  ({ entities = [], behaviors = {} }) =>
    entities.forEach(({ behavior }, i) => {
      if (behavior === undefined || Object.hasOwn(behaviors, behavior)) return;
      throw unknownName(behavior, 'behaviors', Object.keys(behaviors)).within('entities', i, 'behavior');
    }),
);
