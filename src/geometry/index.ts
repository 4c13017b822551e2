export { defineMesh } from './mesh/define-mesh';
export { overlap, raycastShape, type Overlap, type PlacedShape, type ShapeHit } from './queries/placed';
export { pointAt, ray, type Ray } from './ray';
export type { Quaternion, Rotation } from './rotation';
export { box, capsule, cone, cylinder, hull, mesh, plane, polygon, sphere, type Mesh, type Shape } from './shapes';
export * as vec from './vec';
export type { Dimensions, Vec } from './vector';
