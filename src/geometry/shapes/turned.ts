/** A body's rotation is built into its collider, so that whatever moves or searches bodies needs only their positions. */
import { copy, scratch } from '../arithmetic';
import type { Pose } from '../pose';
import { readVec } from '../vector';
import { BOX, boxKind } from './box';
import { Collider, padded, type Form } from './collider';
import { PLANE, planeKind } from './plane';
import { extentBySupport, withBounds } from './support';

const local = /* @__PURE__ */ scratch();
const answer = /* @__PURE__ */ scratch();

const TURNED: Form = {
  support({ unturned, turn, space: { dimensions } }, direction, out) {
    turn!.toLocal(direction, local, dimensions);
    unturned!.form.support(unturned!, local, answer);
    turn!.toWorld(answer, out, dimensions);
  },
  distance({ unturned, turn, space: { dimensions } }, point, tie, normal) {
    turn!.toLocal(point, local, dimensions);
    const distance = unturned!.form.distance(unturned!, local, tie, answer);
    turn!.toWorld(answer, normal, dimensions);
    return distance;
  },
  cross({ unturned, turn, space: { dimensions } }, line) {
    copy(local, line.start, dimensions);
    copy(answer, line.heading, dimensions);
    turn!.toLocal(local, line.start, dimensions);
    turn!.toLocal(answer, line.heading, dimensions);
    unturned!.form.cross(unturned!, line);
    copy(line.start, local, dimensions);
    copy(line.heading, answer, dimensions);
  },
  extent: extentBySupport,
};

/** @param turn - It is kept, and must not change. */
export function turnedCollider(collider: Collider, turn: Pose): Collider {
  const { form, space } = collider;
  const { dimensions } = space;
  if (collider.isBall) return collider;
  const axis = padded();
  turn.toWorld(collider.axis, axis, dimensions);
  if (form === PLANE) {
    return planeKind.collider(
      { type: 'plane', normal: readVec(axis, 0, dimensions), distance: collider.length },
      space,
    );
  }
  if (form === BOX && turn.basis.every(Number.isInteger)) {
    // After right angles it is still a box along the axes, which has exact and quick formulas.
    turn.toWorld(collider.max, answer, dimensions);
    const size = answer.map((half) => 2 * Math.abs(half));
    return boxKind.collider({ type: 'box', size: readVec(size, 0, dimensions) }, space);
  }
  const turned = new Collider(TURNED, space, collider.shape);
  for (const field of ['radius', 'reach', 'thickness', 'inner'] as const) turned[field] = collider[field];
  turned.isDented = collider.isDented;
  turned.axis = axis;
  turned.unturned = collider;
  turned.turn = turn;
  if (collider.parts.length > 1) turned.parts = collider.parts.map((part) => turnedCollider(part, turn));
  return withBounds(turned);
}
