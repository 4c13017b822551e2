export {
  expectMarbles,
  type MarbleOptions,
  type MarbleRow,
  type MarbleSpec,
  type MarbleValues,
} from './expect-marbles';
