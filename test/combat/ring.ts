/** Two fighters who face each other, staged in every way that must not matter. */
import { describe } from 'vitest';
import { box, createWorld, stick } from 'rx-combat';
import type { Commands, EntityDefinition, Vec, World, WorldOptions } from 'rx-combat';

export interface Staging {
  /** −1 mirrors the ring. */
  readonly side: 1 | -1;
  /** Their ids. */
  readonly red: string;
  readonly blue: string;
  /** Whether the world is loaded from its own save after every tick. */
  readonly reloads: boolean;
}

type Fields = EntityDefinition<2>;

export class Ring {
  readonly world: World<2>;

  constructor(
    private readonly staging: Staging,
    options: Partial<WorldOptions<2>>,
    fields: { readonly red?: Fields; readonly blue?: Fields } = {},
  ) {
    const { side, red, blue } = staging;
    const flip = ([x, y]: Vec<2>): Vec<2> => [x * side + 0, y];
    const fighter = { shape: box([20, 60]), health: 100 };
    const entities: Fields[] = [
      { id: red, position: [0, -30], facing: [1, 0], ...fighter, ...fields.red },
      { id: blue, position: [40, -30], facing: [-1, 0], ...fighter, ...fields.blue },
      ...(options.entities ?? []),
    ];
    this.world = createWorld({
      dimensions: 2,
      strict: true,
      up: [0, -1],
      ...options,
      entities: entities.map((one) => ({
        ...one,
        position: one.position && flip(one.position),
        facing: one.facing && flip(one.facing),
      })),
    });
  }

  /** Runs up to a tick, with each command dispatched just before the step of its tick. */
  play(until: number, script: Readonly<Record<number, Commands<2>>> = {}): this {
    const { world } = this;
    while (world.tick < until) {
      world.dispatch(script[world.tick + 1] ?? []);
      world.step();
      if (this.staging.reloads) world.restore(world.save());
    }
    return this;
  }

  /** As in the ring that is not mirrored. */
  x(id: string): number {
    return this.world.snapshot.get(id)!.position[0] * this.staging.side + 0;
  }

  health(id: string): number {
    return this.world.snapshot.get(id)!.health!.current;
  }
}

const STAGINGS: readonly [string, Staging][] = [
  ['red on the left', { side: 1, red: 'red', blue: 'blue', reloads: false }],
  ['sides and ids swapped, and a save loaded on every tick', { side: -1, red: 'blue', blue: 'red', reloads: true }],
];

interface Tools extends Staging {
  ring(...rest: ConstructorParameters<typeof Ring> extends [unknown, ...infer Rest] ? Rest : never): Ring;
  /** Points a fighter's stick at a digit of the number pad, where 6 is the way that it faced at the start. */
  tilt(id: string, digit: number): Commands<2>;
}

export function eitherWay(tests: (tools: Tools) => void): void {
  describe.each(STAGINGS)('%s', (_, staging) =>
    tests({
      ...staging,
      ring: (...rest) => new Ring(staging, ...rest),
      tilt(id, digit) {
        const forward = id === staging.red ? staging.side : -staging.side;
        return stick(id, [(((digit - 1) % 3) - 1) * forward, 1 - Math.floor((digit - 1) / 3)]);
      },
    }),
  );
}
