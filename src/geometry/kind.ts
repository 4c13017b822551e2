/** Which formulas a collider uses. Small integers, because they are compared in every hot loop. */
export const BALL = 0;
export const BOX = 1;
export const CAPSULE = 2;
export const PLANE = 3;
export const POLYGON = 4;
export const CONE = 5;
export const CYLINDER = 6;

export type Kind =
  typeof BALL | typeof BOX | typeof CAPSULE | typeof PLANE | typeof POLYGON | typeof CONE | typeof CYLINDER;
