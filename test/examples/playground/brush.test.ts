import { expect, test } from 'vitest';
import { Brush } from '../../../examples/playground/stage/brush';
import { recordingContext } from '../../debug/dom';

test('a floor is painted under the camera, however far that is from its position', () => {
  const size = { width: 400, height: 300 };
  const context = recordingContext(size);
  const brush = new Brush(context, { axes: [0, 1], center: [1e6, 0], zoom: 2 }, size);
  brush.figure({ type: 'halfPlane', point: [0, 10], normal: [0, -1] }).fill('grey');
  expect(context.marks[0]!.path.slice(0, 4).map(([, x, y]) => `${x} ${y}`)).toEqual([
    '-500 170',
    '900 170',
    '900 1570',
    '-500 1570',
  ]);
});
