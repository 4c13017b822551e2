/** A vector of the wrong length is a type error. */
import {
  box,
  capsule,
  cone,
  overlap,
  plane,
  polygon,
  ray,
  raycastShape,
  sphere,
  vec,
  type Shape,
  type Vec,
} from 'rx-combat';

export const anywhere: [Shape<2>, Shape<3>, Shape<4>] = [
  sphere(1),
  capsule({ radius: 1, height: 2 }),
  cone({ range: 1, fovDegrees: 9 }),
];
export const flat: Shape<2>[] = [
  box([1, 2]),
  plane({ normal: [0, 1] }),
  polygon([
    [0, 0],
    [1, 0],
    [0, 1],
  ]),
];
export const any: Shape[] = [...anywhere, ...flat];
export const sum: Vec<3> = vec.add([1, 2, 3], [1, 2, 3]);
export const point: Vec<2> | undefined = overlap(
  { shape: sphere(1), position: [0, 0] },
  { shape: box([1, 2]), position: [0, 0] },
)?.point;
export const normal: Vec<3> | undefined = raycastShape(ray([0, 0, 0], [1, 0, 0]), {
  shape: sphere(1),
  position: [0, 0, 0],
})?.normal;

// @ts-expect-error The lengths differ.
export const flatBox: Shape<3> = box([1, 2]);
// @ts-expect-error The lengths differ.
export const flatPolygon: Shape<3> = polygon([
  [0, 0],
  [1, 0],
  [0, 1],
]);
// @ts-expect-error The lengths differ.
capsule({ radius: 1, from: [0, 0], to: [0, 0, 0] });
// @ts-expect-error The lengths differ.
vec.add([1, 2], [1, 2, 3]);
// @ts-expect-error The lengths differ.
ray([0, 0], [1, 0, 0]);
// @ts-expect-error The lengths differ.
overlap({ shape: box([1, 2]), position: [0, 0, 0] }, { position: [0, 0, 0] });
// @ts-expect-error The lengths differ.
raycastShape(ray([0, 0], [1, 0]), { position: [0, 0, 0] });
