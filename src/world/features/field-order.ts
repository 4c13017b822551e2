/** The order in which fields are written as JSON. Those that are not listed follow, so a new feature adds nothing here. */

const words = (list: string): readonly string[] => list.trim().split(/\s+/);

/** In a definition, and on an entity. */
export const ENTITY_ORDER = words(`
  id position velocity facing shape body trigger layer mask tags faction health alive speed home timeScale gravityScale
  sensors hearing hurtboxes threat behavior data target clip destination modifiers`);

export const SAVED_ENTITY_ORDER = words(`
  position velocity facing shape body trigger layer mask tags faction speed home timeScale gravityScale sensors hearing
  hurtboxes threat behavior health data modifiers plays play order syncTo touching inside turn sensed hitboxes strikes
  threatTable`);

export const SAVED_WORLD_ORDER = words(`
  world tick phase seed lastId lastTimer lastTurn alliances friendlyFire review entities timers state tables`);
