import { createSpace } from '../../../src/geometry/space';
import { builtInPhysics } from '../../../src/world/physics/built-in';

/** Drives an engine as a world does. A body's `move` is how far it wants to go in each tick. */
export class Scene {
  bodies = new Map();
  #slots = [];

  constructor(bodies, dimensions = bodies[0].position.length) {
    this.dimensions = dimensions;
    this.space = createSpace(dimensions);
    this.engine = builtInPhysics(this.space);
    for (const body of bodies) this.add(body);
  }

  add(definition) {
    const body = { body: 'dynamic', layer: 'default', mask: undefined, dead: false, ...definition };
    const free = this.#slots.indexOf(undefined);
    const slot = this.bodies.has(body.id) ? this.#slotOf(body.id) : free < 0 ? this.#slots.length : free;
    this.bodies.set(body.id, (this.#slots[slot] = body));
    this.engine.setBody(slot, { ...body });
  }

  remove(id) {
    const slot = this.#slotOf(id);
    this.bodies.delete(id);
    this.engine.setBody(slot, (this.#slots[slot] = undefined));
  }

  at(id) {
    return this.bodies.get(id).position;
  }

  /** Returns the last tick's touches, by their ids in order, and its bends. */
  step(ticks = 1) {
    const { dimensions } = this;
    const slots = this.#slots;
    const read = (numbers, at = 0, sign = 1) =>
      Array.from({ length: dimensions }, (_, i) => sign * numbers[at + i] + 0);
    const touches = {};
    const bends = {};
    if (ticks > 1) for (let tick = 1; tick < ticks; tick++) this.step();
    const start = new Array(slots.length * dimensions).fill(0);
    const end = start.slice();
    slots.forEach((body, slot) =>
      body?.position.forEach((x, i) => {
        start[slot * dimensions + i] = x;
        end[slot * dimensions + i] = x + (body.move?.[i] ?? 0);
      }),
    );
    this.engine.step({
      dt: 1 / 60,
      start,
      end,
      touch(a, b, { point, normal, distance }) {
        const key = [slots[a].id, slots[b].id].sort().join(' ');
        if (key in touches) throw new Error(`${key} was reported twice`);
        const sign = slots[a].id < slots[b].id ? 1 : -1;
        touches[key] = { point: read(point), normal: read(normal, 0, sign), distance: distance + 0 };
      },
      bend(slot, fraction, position) {
        (bends[slots[slot].id] ??= []).push({ fraction, position: read(position) });
      },
    });
    slots.forEach((body, slot) => body && (body.position = read(end, slot * dimensions)));
    return { touches, bends };
  }

  #slotOf(id) {
    return this.#slots.indexOf(this.bodies.get(id));
  }
}
