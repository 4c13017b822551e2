export { rapierPhysics, type RapierOptions } from './rapier-physics';
