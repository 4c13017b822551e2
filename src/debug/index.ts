export { explain } from './causes/explain';
export type { TickRange } from './inspector/history';
export { mountInspector, type Inspector, type InspectorOptions, type InspectorState } from './inspector/inspector';
export type { DebugColors } from './overlay/colors';
export { drawDebug, type DrawOptions, type PictureOptions } from './overlay/draw';
export type { Axes, Figure, Point } from './overlay/figures';
export { attachOverlay, type Overlay, type OverlayOptions, type OverlaySettings } from './overlay/overlay';
export { entityAt } from './overlay/pick';
export {
  debugShapes,
  type Annotation,
  type DebugLayer,
  type DebugLayers,
  type DebugRole,
  type DebugShape,
  type DebugShapeOptions,
} from './overlay/shapes';
export { fitView, fromScreen, toScreen, type FitOptions, type View } from './overlay/view';
export type { Size } from './screen';
export type { TestOptions } from './spec/writer';
export type { Idle, Missed, NearMiss, Unseen } from './why/answers';
export { askWhy, type AskWhyOptions, type Why } from './why/ask-why';
