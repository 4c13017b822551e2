export { overlap, raycastShape, type Overlap, type PlacedShape, type ShapeHit } from './queries/placed';
export { pointAt, ray, type Ray } from './ray';
export { box, capsule, cone, cylinder, plane, polygon, sphere, type Shape } from './shapes';
export * as vec from './vec';
export type { Dimensions, Vec } from './vector';
