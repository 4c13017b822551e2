export { defineCommand, type CommandDefinition } from './define-command';
export {
  animationEvents,
  collisionEnds,
  collisions,
  sensorDetections,
  sensorLosses,
  sensorStays,
  tickEvents,
  triggerEnters,
  triggerExits,
  triggerStays,
  type MoveEventKind,
} from './from-tick';
export type { Behavior, Rule, RuleContext, Rules, StateStore, TableStore } from './rule';
export type { EventStreams, Streams } from './streams';
