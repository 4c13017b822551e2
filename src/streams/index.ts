export type { Declaration, Need, RowView } from './declaration';
export { defineCommand, type CommandDefinition } from './define-command';
export { defineStage, type StageDeclaration } from './define-stage';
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
export type { Behavior, NestedRule, Rule, RuleContext, Rules, StateStore, TableStore } from './rule';
export type { EventStreams, Streams } from './streams';
export type { Warning } from './warnings';
