/** The arc that a blade sweeps, as a world really has it. */
import * as THREE from 'three';
import { cmd, createWorld, type Clip, type Vec, type Volume } from 'rx-combat';
import { HIT_COLOUR, matrixOf } from './volumes';

const SAMPLES = 240;

/** A clip's hitboxes at even steps from its start to its end, for an entity that stands as the model was made. */
export function sweepOf(clip: Clip<3>): (readonly Volume<3>[])[] {
  const world = createWorld({
    dimensions: 3,
    tickRate: SAMPLES,
    clips: [clip],
    entities: [{ id: 'model', facing: [0, 0, 1] }],
  });
  world.dispatch(cmd.play('model', clip.name, { speed: clip.duration }));
  return Array.from({ length: SAMPLES }, () => (world.step(), world.snapshot.hitboxes()));
}

/** A ribbon between the places of a blade that runs from its bone to `tip`, and a line along the tip's path. */
export function drawArc(volumes: readonly Volume<3>[], tip: Vec<3>): (THREE.Mesh | THREE.Line)[] {
  const hilts = volumes.map(({ position }) => new THREE.Vector3(...position));
  const tips = volumes.map((volume) => new THREE.Vector3(...tip).applyMatrix4(matrixOf(volume)));
  const corners = hilts.slice(1).flatMap((hilt, i) => [hilts[i]!, tips[i]!, hilt, hilt, tips[i]!, tips[i + 1]!]);
  const through = (points: THREE.Vector3[]) => new THREE.BufferGeometry().setFromPoints(points);
  const look = { color: HIT_COLOUR, opacity: 0.28, transparent: true, depthWrite: false, side: THREE.DoubleSide };
  return [
    new THREE.Mesh(through(corners), new THREE.MeshBasicMaterial(look)),
    new THREE.Line(through(tips), new THREE.LineBasicMaterial({ color: 0xffd166 })),
  ];
}
