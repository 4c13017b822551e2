/**
 * The checks that the library runs on its own input, for games and kits that define commands, rules and stages.
 *
 * A parser takes any value and returns a frozen copy, or throws a `Problem`. `parse` and `defineCommand` turn that into
 * an error that names the field, the value and the fix.
 */
export {
  callable,
  dictionary,
  finite,
  flag,
  getOwn,
  integerFrom,
  interval,
  isPlainObject,
  json,
  list,
  listOf,
  MAX_MAGNITUDE,
  mustBe,
  name,
  named,
  names,
  nonNegative,
  nullable,
  numberThat,
  object,
  oneOf,
  optional,
  parse,
  parseArgument,
  parseAt,
  positive,
  Problem,
  refine,
  show,
  text,
} from '../check';
export type { Fields, Json, Parser, Reading } from '../check';
export { shape } from '../geometry/shapes';
export { direction, vector } from '../geometry/vector';
export { amountOr, anAmount as amount } from '../world/model/amount';
