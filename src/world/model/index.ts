/** The definitions and payloads that several features share. */
export * from './amount';
export * from './attack';
export * from './blend';
export * from './body';
export * from './character';
export * from './clip';
export * from './hitbox';
export * from './keys';
export * from './placement';
export * from './posing';
export * from './stat';
export * from './time';
