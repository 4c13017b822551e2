export * from './ai';
export type { Json } from './check';
export * from './combat';
export { createWorld, type World } from './create-world';
export * from './geometry';
export * from './operators';
export * from './streams';
export * from './world';
export type { WorldOptions } from './world-options';
