export { box, capsule, cone, cylinder, plane, polygon, sphere, type Shape } from './shapes';
export type { Dimensions, Vec } from './vector';
