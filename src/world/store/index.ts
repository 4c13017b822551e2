/** Containers: those that fork and copy on write, and the flat ones that caches use. */
export * from './column';
export * from './hash';
export * from './layers';
export * from './links';
export * from './lists';
export * from './order';
export * from './shared-map';
export * from './sieve';
export * from './slot-set';
export * from './stack';
export { isEqual } from './equal';
