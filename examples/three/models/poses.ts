/** The duellist's animations. A pose gives bones their pitch, yaw and roll in degrees; the rest are as in `READY`. */

/** `travel` is how far the root has gone forward, and then how far the hips have sunk, in metres. */
export type Pose = Readonly<Record<string, readonly number[]>>;

export const READY: Pose = {
  travel: [0, 0.03],
  hips: [],
  chest: [4],
  head: [-4],
  'arm.r': [-25, 0, -10],
  'forearm.r': [-60],
  'hand.r': [35],
  'arm.l': [-10, 0, 12],
  'forearm.l': [-75, -20],
  'thigh.r': [8, 0, -4],
  'shin.r': [14],
  'thigh.l': [-20, 0, 4],
  'shin.l': [22],
};

const stride = (front: string, back: string, pitch = 0): Pose => ({
  [`thigh.${front}`]: [-48],
  [`shin.${front}`]: [35],
  [`thigh.${back}`]: [30],
  [`shin.${back}`]: [25 + pitch],
});

/** The sword held out level, so far round to the left. */
const reach = (yaw: number, forward: number): Pose => ({
  chest: [6, 0.4 * yaw],
  head: [0, -0.35 * yaw],
  'arm.r': [-82, 0.6 * yaw],
  'forearm.r': [-8],
  'hand.r': [85],
  'arm.l': [15, 0, 25],
  travel: [forward, 0.08],
  ...stride('l', 'r'),
});

const raised: Pose = { chest: [-14], 'arm.r': [-170, 10], 'forearm.r': [-35], 'hand.r': [55], travel: [0.1, 0] };
const struck: Pose = {
  chest: [24, 12],
  'arm.r': [-72, 2],
  'forearm.r': [-5],
  'hand.r': [75],
  travel: [0.6, 0.14],
  ...stride('r', 'l'),
};
const tucked: Pose = { chest: [30], 'thigh.r': [-65], 'shin.r': [90], 'thigh.l': [-70], 'shin.l': [85] };
const lying: Pose = {
  hips: [-88],
  'arm.r': [0, 0, -70],
  'forearm.r': [],
  'hand.r': [85],
  'arm.l': [0, 0, 60],
  'forearm.l': [],
  travel: [-0.5, 0.76],
};

/** Poses by time in seconds. Each eases into the next. */
export const ANIMATIONS: Record<string, readonly (readonly [number, Pose])[]> = {
  idle: [
    [0, {}],
    [1, { travel: [0, 0.045], 'hand.r': [39] }],
    [2, {}],
  ],
  run: [
    [0, stride('l', 'r', 35)],
    [0.3, stride('r', 'l', 35)],
    [0.6, stride('l', 'r', 35)],
  ],
  slash: [
    [0, {}],
    [0.2, reach(-115, 0.05)],
    [0.4, reach(95, 0.35)],
    [0.7, { travel: [0.35, 0.03] }],
  ],
  backslash: [
    [0, reach(95, 0)],
    [0.1, reach(110, 0)],
    [0.3, reach(-110, 0.4)],
    [0.7, { travel: [0.4, 0.03] }],
  ],
  chop: [
    [0, {}],
    [0.5, raised],
    [0.7, struck],
    [0.8, struck],
    [1.2, { travel: [0.6, 0.03] }],
  ],
  dodge: [
    [0, {}],
    [0.2, { ...tucked, travel: [-1.1, -0.1] }],
    [0.5, { travel: [-2, 0.03] }],
  ],
  guard: [
    [
      0,
      { chest: [10, -20], 'arm.l': [-70, -10], 'forearm.l': [-30, 0, -85], 'arm.r': [15, 0, -15], travel: [0, 0.06] },
    ],
  ],
  flinch: [
    [0, { chest: [-22], head: [-18], 'arm.r': [10, 0, -35], 'arm.l': [10, 0, 35] }],
    [0.4, {}],
  ],
  fall: [
    [0, { chest: [-22] }],
    [0.6, lying],
  ],
};
