/** What the combat and threat specs share. */
import { map, type Observable } from 'rxjs';
import { cmd, defineClip, sphere } from 'rx-combat';
import type { AttackDefinition, Clip, Snapshot, Vec } from 'rx-combat';
import { arena } from '../fight';

/** In seconds, at 60 ticks a second. */
export const ticks = (count: number): number => count / 60;

export const during = (from: number, to: number) => ({ from: ticks(from), to: ticks(to) });

/** A four-tick move whose fist is out for its second tick alone, and reaches from the hero to the orc. */
export const strike = (name: string, attack: AttackDefinition = {}, more: Partial<Clip<2>> = {}): Clip<2> =>
  defineClip<2>({
    name,
    duration: ticks(4),
    hitboxes: [{ name: 'fist', ...during(1, 2), shape: sphere(30), offset: [30, 0], damage: 10, ...attack }],
    ...more,
  });

/** An instant shot from the hero's place along +x. */
export const shot = (attack: AttackDefinition = {}, origin: Vec<2> = [0, 0], direction: Vec<2> = [1, 0]) =>
  cmd.hitscan({ source: 'hero', origin, direction, damage: 10, ...attack });

export const dojo = arena;

type Watched = { readonly snapshot$: Observable<Snapshot<2, Record<string, unknown>>> };

/** An entity's x at the end of each tick. */
export const xOf = (world: Watched, id: string) => world.snapshot$.pipe(map((now) => now.get(id)?.position[0]));

/** Whether it has a tag at the end of each tick, for the marbles of {@link ON}. */
export const tagOf = (world: Watched, id: string, tag: string) =>
  world.snapshot$.pipe(map((now) => now.hasTag(id, tag)));

export const ON = { '=': true, '.': false };

/** Marbles that stand for their own number. */
export const DIGITS = Object.fromEntries([0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => [digit, digit]));
