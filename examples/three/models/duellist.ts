/** A jointed figure 1.8 tall, with a sword and a shield. As glTF asks, it stands on its origin and faces +z. */
import type { Node } from '@gltf-transform/core';
import { BoxGeometry, CapsuleGeometry, CylinderGeometry, MathUtils, SphereGeometry } from 'three';
import { ANIMATIONS, READY } from './poses';
import { turned, Workshop, type Part } from './workshop';

const PAINTS = { cloth: 0x3f9bf0, steel: 0xc9d1e3, leather: 0x3a3150, gold: 0xe6b84f, blade: 0xf4f8ff };
type Paint = keyof typeof PAINTS;

const HIP_HEIGHT = 0.92;
const FRAMES_A_SECOND = 30;

const slab = (size: number[], [x = 0, y = 0, z = 0]: number[], paint: Paint): Part<Paint> => [
  new BoxGeometry(...size).translate(x, y, z),
  paint,
];
const ball = (radius: number, y: number, paint: Paint): Part<Paint> => [
  new SphereGeometry(radius, 10, 7).translate(0, y, 0),
  paint,
];
const limb = (radius: number, length: number, paint: Paint): Part<Paint> => [
  new CapsuleGeometry(radius, length - radius, 2, 7).translate(0, -length / 2, 0),
  paint,
];

function buildBody(shop: Workshop<Paint>): Map<string, Node> {
  const bones = new Map<string, Node>();
  const bone = (name: string, parent: string, at: [number, number, number], ...parts: Part<Paint>[]) =>
    bones.set(name, shop.node(name, at, parts, bones.get(parent))).get(name)!;

  bone('root', '', [0, 0, 0]);
  bone(
    'hips',
    'root',
    [0, HIP_HEIGHT, 0],
    [new CylinderGeometry(0.19, 0.25, 0.26, 8), 'cloth'],
    slab([0.4, 0.06, 0.34], [0, 0.11], 'leather'),
  );
  bone(
    'chest',
    'hips',
    [0, 0.12, 0],
    [new CylinderGeometry(0.28, 0.19, 0.46, 8).scale(1, 1, 0.75).translate(0, 0.24, 0), 'cloth'],
  );
  bone(
    'head',
    'chest',
    [0, 0.48, 0],
    ball(0.17, 0.14, 'steel'),
    slab([0.22, 0.05, 0.1], [0, 0.15, 0.125], 'leather'),
    slab([0.04, 0.12, 0.26], [0, 0.32, -0.03], 'cloth'),
  );
  for (const [side, x] of [
    ['r', -1],
    ['l', 1],
  ] as const) {
    const shield: Part<Paint> = [
      new CylinderGeometry(0.27, 0.27, 0.05, 10).rotateZ(Math.PI / 2).translate(0.09, -0.17, 0),
      'gold',
    ];
    bone(`arm.${side}`, 'chest', [0.31 * x, 0.4, 0], ball(0.115, 0, 'steel'), limb(0.065, 0.28, 'leather'));
    bone(
      `forearm.${side}`,
      `arm.${side}`,
      [0, -0.28, 0],
      limb(0.065, 0.26, 'steel'),
      ...(side === 'l' ? [shield] : []),
    );
    bone(`hand.${side}`, `forearm.${side}`, [0, -0.28, 0], ball(0.07, 0, 'leather'));
    bone(`thigh.${side}`, 'hips', [0.12 * x, -0.03, 0], limb(0.09, 0.43, 'leather'));
    bone(
      `shin.${side}`,
      `thigh.${side}`,
      [0, -0.43, 0],
      limb(0.08, 0.4, 'steel'),
      slab([0.14, 0.09, 0.26], [0, -0.4, 0.05], 'leather'),
    );
  }
  const sword = [slab([0.24, 0.04, 0.05], [0, 0.1], 'gold'), slab([0.08, 0.95, 0.03], [0, 0.58], 'blade')];
  bone('sword', 'hand.r', [0, 0, 0], ...sword).setRotation(turned([90]));
  return bones;
}

/** One entry of an animation's poses at a time, eased between the two that it lies between. */
function eased(poses: (typeof ANIMATIONS)[string], key: string, time: number): number[] {
  const next = Math.max(
    0,
    poses.findIndex(([at]) => at >= time - 1e-9),
  );
  const [[start, from], [end, to]] = [poses[Math.max(0, next - 1)]!, poses[next]!];
  const share = MathUtils.smoothstep(time, start, end);
  return [0, 1, 2].map((i) =>
    MathUtils.lerp((from[key] ?? READY[key]!)[i] ?? 0, (to[key] ?? READY[key]!)[i] ?? 0, share),
  );
}

export function exportDuellist(): Promise<Uint8Array<ArrayBuffer>> {
  const shop = new Workshop(PAINTS);
  const { document } = shop;
  const bones = buildBody(shop);
  for (const [name, poses] of Object.entries(ANIMATIONS)) {
    const animation = document.createAnimation(name);
    const times = Array.from(
      { length: Math.round(poses.at(-1)![0] * FRAMES_A_SECOND) + 1 },
      (_, frame) => frame / FRAMES_A_SECOND,
    );
    const input = shop.numbers('SCALAR', times);
    const track = (
      bone: string,
      path: 'rotation' | 'translation',
      key: string,
      valueOf: (pose: number[]) => number[],
    ) => {
      const output = shop.numbers(
        path === 'rotation' ? 'VEC4' : 'VEC3',
        times.flatMap((time) => valueOf(eased(poses, key, time))),
      );
      const sampler = document.createAnimationSampler().setInput(input).setOutput(output);
      const channel = document.createAnimationChannel().setTargetNode(bones.get(bone)!).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    };
    for (const bone of Object.keys(READY)) if (bones.has(bone)) track(bone, 'rotation', bone, turned);
    track('root', 'translation', 'travel', ([forward]) => [0, 0, forward!]);
    track('hips', 'translation', 'travel', ([, sunk]) => [0, HIP_HEIGHT - sunk!, 0]);
  }
  return shop.export();
}
