import { describe, expect, it } from 'vitest';
import { Pose } from '../../src/geometry/pose';
import { createSpace } from '../../src/geometry/space';
import { axesOf, dot, forAll, insist, norm, read, sub, unit } from './oracle';

const axesIn = (pose, n) => Array.from({ length: n }, (_, k) => read(pose.basis.slice(4 * k), n));
const turned = (facing, up?) => new Pose().turnTo(facing, 0, createSpace(facing.length, up));

describe('a pose', () => {
  it.each([2, 3, 4])('in %iD turns as angles and reflections do', (n) => {
    const pose = new Pose();
    forAll(n, 300, (make) => {
      const facing = make.direction();
      const axes = axesIn(pose.turnTo([9, ...facing], 1, createSpace(n)), n);
      const expected = axesOf({ position: facing, facing });
      insist(norm(sub(axes.flat(), expected.flat())) < 1e-12, 'axes', facing, axes, expected);
    });
  });

  it('stays a rotation whatever is up, and does not roll about a level one', () => {
    forAll(3, 600, (make) => {
      const [facing, up] = [make.direction(), make.direction()];
      const [x, y, z] = axesIn(turned(facing, up), 3);
      const cross = [0, 1, 2].map((i) => x[(i + 1) % 3] * y[(i + 2) % 3] - x[(i + 2) % 3] * y[(i + 1) % 3]);
      const error = norm(sub(x, unit(facing))) + Math.abs(norm(y) - 1) + Math.abs(dot(x, y)) + norm(sub(cross, z));
      insist(error < 1e-12, 'a rotation', facing, up);
      insist(Math.abs(axesIn(turned(facing, [0, 0, 1]), 3)[1][2]) < 1e-12, 'level', facing);
    });
  });

  it('that faces +x is not turned', () => {
    expect(turned([0, 1]).turnTo([5, 0], 0, createSpace(2))).toEqual(new Pose());
  });

  it('keeps its head up when it turns about, except in 2D', () => {
    expect(axesIn(turned([-1, 0]), 2)[1]).toEqual([0, -1]);
    expect(axesIn(turned([-1, 0, 0]), 3)[1]).toEqual([0, 1, 0]);
    expect(axesIn(turned([-1, 0, 0, 0]), 4)[1]).toEqual([0, 1, 0, 0]);
    expect(axesIn(turned([-1, 0, 0, 0], [0, 0, 1, 0]), 4)[2]).toEqual([0, 0, 1, 0]);
  });

  it('shifts along its own axes, turned or mirrored', () => {
    const pose = turned([0, 2]).moveTo([0, 10, 20], 1, 2);
    expect(read(pose.shift([3, 1], 2).position, 2)).toEqual([9, 23]);
    expect(read(pose.mirrorBy([-1, 5], 0).shift([3, 1], 2).position, 2)).toEqual([6, 24]);
    expect(pose.mirrorBy([0, 5], 0).turned).toBe(false);
  });
});
