/** What features are built from. It names none of them. */
export * from './cache';
export * from './commands';
export * from './context';
export * from './entity-schema';
export * from './events';
export * from './feature';
export * from './hook';
export * from './lifecycle';
export * from './namesakes';
export * from './parts';
export * from './record';
export * from './saved';
export * from './sight';
export * from './schema';
export * from './search';
export * from './stages';
export * from './state';
