export {
  expectMarbles,
  type MarbleOptions,
  type MarbleRow,
  type MarbleSpec,
  type MarbleValues,
} from './expect-marbles';
export { syncTest, type SyncTestOptions } from './sync-test';
