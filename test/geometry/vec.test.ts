import { describe, expect, it } from 'vitest';
import { vec } from '../../src/geometry';
import { atan2, cos, cosDegrees, sin, sinDegrees } from '../../src/geometry/trig';
import { insist, randomFrom } from './oracle';

describe('vec', () => {
  it('works on tuples of any length', () => {
    expect(vec.add([1, 2], [3, 4])).toEqual([4, 6]);
    expect(vec.subtract([1, 2, 3], [3, 2, 1])).toEqual([-2, 0, 2]);
    expect(vec.scale([1, 2, 3, 4], 0.1)).toEqual([0.1, 0.2, 3 * 0.1, 0.4]);
    expect(vec.dot([1, 2], [3, 4])).toBe(11);
    expect([vec.length([1, 1, 1, 1]), vec.length([3, 4])]).toEqual([2, 5]);
    expect([vec.distance([1, 1], [4, 5]), vec.squaredDistance([1, 1], [4, 5])]).toEqual([5, 25]);
  });

  it('normalises exactly, and leaves zero alone', () => {
    expect([vec.normalize([49, 0]), vec.normalise([3, 4]), vec.normalize([0, 0])]).toEqual([
      [1, 0],
      [0.6, 0.8],
      [0, 0],
    ]);
  });

  it('ends a lerp exactly on its ends', () => {
    expect([0, 1].map((t) => vec.lerp([1e9, 0], [0.1, 4], t))).toEqual([
      [1e9, 0],
      [0.1, 4],
    ]);
    expect(vec.lerp([0, 0], [2, 4], 1.5)).toEqual([3, 6]);
  });

  it('converts angles', () => {
    expect(vec.fromAngle(0)).toEqual([1, 0]);
    expect(vec.toAngle(vec.fromAngle(-2))).toBeCloseTo(-2, 14);
    expect([vec.toAngle([0, 0]), vec.toAngle([0, 3]), vec.toAngle([-1, -0])]).toEqual([0, Math.PI / 2, Math.PI]);
  });

  it('never returns −0', () => {
    expect([vec.scale([0, 1], -1), vec.dot([0, 0], [-1, -1]), vec.fromAngle(-0)]).toEqual([[0, -1], 0, [1, 0]]);
  });

  it('names a bad argument', () => {
    expect(() => vec.add([1, 2], [1, 2, 3])).toThrow('vec.add: b is [1, 2, 3] but must be an array of 2');
    expect(() => vec.length([1, NaN])).toThrow('vec.length: v[1] is NaN');
    expect(() => vec.normalize(undefined)).toThrow('vec.normalize: v is missing');
    expect(() => vec.scale([1, 2], '2')).toThrow('vec.scale: factor is "2"');
  });
});

describe('trigonometry', () => {
  it("agrees with the engine's to the last digits", () => {
    const random = randomFrom(1);
    for (let i = 0; i < 20_000; i++) {
      const [angle, x, y] = [random() * 10 ** (i % 7), random(), random()];
      insist(Math.abs(sin(angle) - Math.sin(angle)) + Math.abs(cos(angle) - Math.cos(angle)) < 5e-16, 'radians', angle);
      const radians = ((angle % 360) * Math.PI) / 180;
      const error = Math.abs(sinDegrees(angle) - Math.sin(radians)) + Math.abs(cosDegrees(angle) - Math.cos(radians));
      insist(error < 3e-15, 'degrees', angle);
      insist(Math.abs(atan2(y, x) - Math.atan2(y, x)) < 1e-15, 'atan2', y, x);
    }
    expect(sin(1e9)).toBeCloseTo(Math.sin(1e9), 6);
  });

  it('is exact at right angles, and even on diagonals', () => {
    expect([-90, 0, 90, 180, 270, 720].map(sinDegrees)).toEqual([-1, 0, 1, 0, -1, 0]);
    expect([-90, 0, 90, 180, 270, 720].map(cosDegrees)).toEqual([0, 1, 0, -1, 0, 1]);
    expect([sinDegrees(45), cosDegrees(45), -cosDegrees(135)]).toEqual(Array(3).fill(Math.SQRT1_2));
  });
});
