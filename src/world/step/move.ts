/** Works out where each body wants to go, lets the physics decide where it gets to, and writes that to the state. */
import { unit } from '../../geometry/unit';
import type { Draft } from '../draft';
import type { PhysicsEngine } from '../physics/physics';
import { falls, paceOf, timeScaleOf } from '../record';
import type { Scene } from '../scene/scene';
import { PAGE_BITS } from '../store/column';
import type { RootMotion } from './animate';
import { Contacts } from './contacts';
import { along, finishOrders, steer } from './steer';

/** A fall slower than this, after landing, is rounding. */
const RESTING_SPEED = 1e-6;

/** Moves a body that gravity, a time scale, a modifier or the game has a say in. */
function drift({ state }: Draft, scene: Scene, slot: number, down: readonly number[] | undefined): void {
  const { dimensions, position, velocity } = scene;
  const { gravity, tickRate } = state.constants;
  const record = scene.records[slot]!;
  const at = slot * dimensions;
  if (record.traits.body === 'external') {
    if (!record.syncTo) return;
    for (let axis = 0; axis < dimensions; axis++) position.values[at + axis] = record.syncTo[axis]!;
    state.edit(slot).syncTo = undefined;
    return;
  }
  const scale = timeScaleOf(record);
  const pace = paceOf(record);
  let fall = 0;
  if (down && falls(record)) {
    const pull = (record.traits.gravityScale * scale) / tickRate;
    for (let axis = 0; axis < dimensions; axis++)
      velocity.write(slot, axis, velocity.values[at + axis]! + gravity![axis]! * pull);
    fall = along(velocity.values, slot, down);
  }
  for (let axis = 0; axis < dimensions; axis++) {
    let speed = velocity.values[at + axis]! * pace + (fall === 0 ? 0 : fall * down![axis]! * (1 - pace));
    for (const { modifier } of record.modifiers) speed += modifier.push?.[axis] ?? 0;
    position.values[at + axis]! += (speed * scale) / tickRate;
  }
}

/** Velocity outlasts a wall, so that a held key slides a body round it. A fall must not, or it would build up for ever. */
function breakFall(scene: Scene, slot: number, wanted: number, down: readonly number[], tickRate: number): void {
  const { velocity, dimensions } = scene;
  const fall = along(velocity.values, slot, down);
  const shortfall = along(scene.position.values, slot, down) - wanted;
  if (shortfall * fall >= 0) return;
  let left = fall + (shortfall * tickRate) / timeScaleOf(scene.records[slot]!);
  if (!(left * Math.sign(fall) > RESTING_SPEED)) left = 0;
  for (let axis = 0; axis < dimensions; axis++) {
    velocity.write(slot, axis, velocity.values[slot * dimensions + axis]! - fall * down[axis]! + left * down[axis]!);
  }
}

function integrate(draft: Draft, scene: Scene, down: readonly number[] | undefined): void {
  const { dimensions, coasts } = scene;
  const { tickRate } = draft.state.constants;
  const position = scene.position.values;
  const velocity = scene.velocity.values;
  const { start } = scene.paths;
  const movers = scene.movers.slots;
  for (let i = 0; i < movers.length;) {
    const first = movers[i]!;
    // Neighbours that all coast are one run of numbers.
    let end = first + 1;
    for (i++; i < movers.length && movers[i] === end && coasts[end]! & coasts[first]!; i++) end++;
    const isCoasting = coasts[first] === 1;
    for (let at = first * dimensions, last = end * dimensions; at < last; at++) {
      start[at] = position[at]!;
      if (isCoasting) position[at]! += velocity[at]! / tickRate;
    }
    if (!isCoasting) drift(draft, scene, first, down);
  }
}

/** Marks the bodies that have moved, and returns the furthest that any has been from its start along an axis. */
function noteMoves({ dimensions, position, paths, movers: { slots } }: Scene): number {
  const { start, moved, bends } = paths;
  const { values } = position;
  let furthest = 0;
  let page = -1;
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i]!;
    const first = slot * dimensions;
    const x = Math.abs(values[first]! - start[first]!);
    const y = Math.abs(values[first + 1]! - start[first + 1]!);
    if (x > furthest) furthest = x;
    if (y > furthest) furthest = y;
    let sum = x + y;
    for (let at = first + 2; at < first + dimensions; at++) {
      const travel = Math.abs(values[at]! - start[at]!);
      if (travel > furthest) furthest = travel;
      sum += travel;
    }
    moved[slot] = sum === 0 ? 0 : 1;
    // `touch` would pass over a page that it has seen, but calling it for each body costs a small scene 3%.
    if (sum === 0 || slot >> PAGE_BITS === page) continue;
    page = slot >> PAGE_BITS;
    position.touch(slot);
  }
  for (const [slot, corners] of bends) {
    moved[slot] = 1;
    for (let at = 0; at < corners.length; at += dimensions + 1) {
      for (let axis = 0; axis < dimensions; axis++) {
        furthest = Math.max(furthest, Math.abs(corners[at + 1 + axis]! - start[slot * dimensions + axis]!));
      }
    }
  }
  return furthest;
}

export function move(draft: Draft, scene: Scene, physics: PhysicsEngine, rootMotion: RootMotion): Contacts {
  const { state } = draft;
  const { gravity, tickRate } = state.constants;
  const { position, paths, dimensions } = scene;
  const down = gravity && unit(gravity);

  const there = steer(scene, tickRate, down);
  integrate(draft, scene, down);
  for (const [slot, travel] of rootMotion)
    travel.forEach((part, axis) => (position.values[slot * dimensions + axis]! += part));
  const fallers = down ? scene.movers.slots.filter((slot) => falls(scene.records[slot]!)) : [];
  const wanted = fallers.map((slot) => along(position.values, slot, down!));

  const contacts = new Contacts(scene, physics.ordersPairs);
  paths.bends = new Map();
  physics.step({
    dt: 1 / tickRate,
    start: paths.start,
    end: position.values,
    touch: (a, b, contact) => contacts.touch(a, b, contact),
    bend: (slot, fraction, corner) => paths.bend(slot, fraction, corner),
  });
  fallers.forEach((slot, i) => breakFall(scene, slot, wanted[i]!, down!, tickRate));

  const travel = noteMoves(scene);
  position.publish(state.position);
  scene.velocity.publish(state.velocity);
  scene.facing.publish(state.facing);
  scene.actors.drift(travel);
  scene.triggers.drift(travel);
  finishOrders(draft, scene, there, down);
  contacts.commit(state);
  return contacts;
}
