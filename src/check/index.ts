export * from './parsers';
export * from './problem';
export * from './trusted';
