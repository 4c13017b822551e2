/** The stage for the specs of behaviours. A tick is 0.1 s, and the actor covers 10 units in one. */
import { map, type Observable } from 'rxjs';
import { behavior, box, cmd, createWorld, defineClip, defineEvent, sphere } from 'rx-combat';
import type {
  BehaviorBuilder,
  BehaviorContext,
  BehaviorNode,
  EntityDefinition,
  Vec,
  World,
  WorldOptions,
} from 'rx-combat';
import { expectMarbles, type MarbleSpec } from 'rx-combat/testing';
import { spec } from '../support/spec';

export type Data = Readonly<Record<string, number | string | undefined>>;
export type Build = (b: BehaviorBuilder<2, Data>) => BehaviorNode<2, Data>;
export type Stage = World<2, Data>;

export interface Setting extends Partial<WorldOptions<2, Data>> {
  readonly actor?: EntityDefinition<2, Data>;
}

/** The actor is `me`, at the origin. */
export function stage(build: Build, { actor, entities = [], behaviors, ...options }: Setting = {}): Stage {
  return createWorld<2, Data>({
    dimensions: 2,
    tickRate: 10,
    clips: [defineClip({ name: 'swing', duration: 0.3 }), defineClip({ name: 'bow', duration: 0.2 })],
    behaviors: { act: behavior<2, Data>(build), ...behaviors },
    entities: [{ id: 'me', behavior: 'act', shape: sphere(5), speed: 100, health: 100, ...actor }, ...entities],
    ...options,
  });
}

export const wall = (x: number, height = 400): EntityDefinition<2, Data> => ({
  id: 'wall',
  position: [x + 5, 0],
  shape: box([10, height]),
  body: 'static',
});

export const other = (position: Vec<2>, id = 'you'): EntityDefinition<2, Data> => ({
  id,
  position,
  shape: sphere(5),
  health: 100,
});

const spoken = defineEvent<{ entity: string; word: string }>('spoken');

/** A step that shows as its letter in the row `said`. */
export const say = (b: BehaviorBuilder<2, Data>, word: string): BehaviorNode<2, Data> => b.do((c) => speak(c, word));
export const speak = (c: { readonly id: string }, word: string) => cmd.emit(spoken, { entity: c.id, word });

/** `is('x')` holds from the input `x`, or `flag('x')`, until another replaces it. */
export const is = (name: string) => (c: BehaviorContext<2, Data>) => !!c.data[name];
export const flag = (...names: string[]) => cmd.set('me', { data: Object.fromEntries(names.map((name) => [name, 1])) });

const letters = Object.fromEntries([...'abcdefghijklmnopqrstuvwxyz0123456789_'].map((letter) => [letter, letter]));

/** Rows in which a marble stands for itself. */
const plainRows = (world: Stage): Record<string, Observable<string>> => ({
  said: world.on(spoken).pipe(map(({ word }) => word)),
  /** The branch, or `_` for none. */
  state: world.behavior$.pipe(map(({ state }) => state ?? '_')),
  /** `a` for arrived, `i` for interrupted, `l` for lost and `d` for died or despawned. */
  moves: world.moveEnd$.pipe(map(({ reason }) => reason.charAt(0))),
  /** `s` for a start, `f` for finished and `i` for interrupted. */
  clips: world.animationEvent$.pipe(map(({ reason = 'start' }) => reason.charAt(0))),
});

/** A spec of one behaviour. Besides the world's streams its rows may be `said`, `state`, `moves` and `clips`. */
export function scene(
  title: string,
  build: Build,
  rows: MarbleSpec<2, Data>,
  { then, ...setting }: Setting & { then?: (world: Stage) => void } = {},
): void {
  spec(title, (marbles: typeof expectMarbles) => {
    const world = stage(build, setting);
    const plain = plainRows(world);
    const entries = Object.entries(rows).map(([name, row]) => [name, plain[name] ? [plain[name], row, letters] : row]);
    marbles(world, Object.fromEntries(entries));
    then?.(world);
  });
}
