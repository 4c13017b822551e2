/** What the duel and the viewer both need of three.js: a lit scene, and a model that can be posed at any time. */
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';

/** Something that the page can show. */
export interface View {
  readonly scene: THREE.Scene;
  readonly camera: THREE.PerspectiveCamera;
  /** Moves on by the time since the last frame. */
  update(seconds: number): void;
}

export function createStudio(): Omit<View, 'update'> {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x1d1b30);
  const moon = new THREE.DirectionalLight(0xfff2dd, 2);
  moon.position.set(-7, 14, 9);
  moon.castShadow = true;
  moon.shadow.normalBias = 0.04;
  moon.shadow.mapSize.set(1024, 1024);
  Object.assign(moon.shadow.camera, { left: -12, right: 12, top: 12, bottom: -12 });
  scene.add(moon, new THREE.HemisphereLight(0xc4ccff, 0x4a4060, 1.7));
  return { scene, camera: new THREE.PerspectiveCamera(35, 24 / 13) };
}

export const isMesh = (node: THREE.Object3D): node is THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial> =>
  node instanceof THREE.Mesh;

export interface Model {
  readonly object: THREE.Group;
  /** Shows one moment of an animation, whatever was shown before. */
  pose(animation: string | undefined, time: number): void;
  lengthOf(animation: string): number;
}

export async function loadModel(bytes: Uint8Array<ArrayBuffer>): Promise<Model> {
  // A dropped file may name any address for an image, and the page fetches none.
  const manager = new THREE.LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : 'data:,'));
  const { scene, animations } = await new GLTFLoader(manager)
    .setMeshoptDecoder(MeshoptDecoder)
    .parseAsync(bytes.buffer, '');
  scene.traverse((node) => (node.castShadow = node.receiveShadow = true));
  const mixer = new THREE.AnimationMixer(scene);
  const clips = new Map(animations.map((clip) => [clip.name, clip]));
  return {
    object: scene,
    lengthOf: (animation) => clips.get(animation)!.duration,
    pose(animation, time) {
      mixer.stopAllAction();
      if (animation === undefined) return;
      const action = mixer.clipAction(clips.get(animation)!).setLoop(THREE.LoopOnce, 1);
      action.clampWhenFinished = true;
      action.reset().play().time = time;
      mixer.update(0);
    },
  };
}
