export {
  animationEvents,
  collisionEnds,
  collisions,
  sensorDetections,
  sensorLosses,
  sensorStays,
  triggerEnters,
  triggerExits,
  triggerStays,
} from './from-tick';
export type { Behavior, Rule, RuleContext, Rules, StateStore, TableStore } from './rule';
export type { EventStreams, Streams } from './streams';
