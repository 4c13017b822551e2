/** three.js as an independent reader of the same files. */
import { AnimationMixer, LoopOnce, Quaternion, Vector3, type Object3D } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

export async function inThree(bytes: Uint8Array) {
  const loader = new GLTFLoader().register(() => ({ name: 'no images', loadTexture: () => Promise.resolve(null) }));
  const { scene, animations } = await loader.parseAsync(new Uint8Array(bytes).buffer, '');
  const mixer = new AnimationMixer(scene);
  const named = new Map<string, Object3D>();
  scene.traverse((node) => void named.set(node.userData.name, node));
  scene.updateMatrixWorld(true);
  return {
    scene,
    named,
    /** Starts an animation, and returns where points in a bone's axes are at any time. */
    follow(animation: string, bone: string, points: number[][]) {
      mixer.stopAllAction();
      const action = mixer.clipAction(animations.find(({ name }) => name === animation)).setLoop(LoopOnce, 1);
      action.clampWhenFinished = true;
      return (time: number): Vector3[] => {
        action.reset().play().time = time;
        mixer.update(0);
        const [place, turn] = [new Vector3(), new Quaternion()];
        named.get(bone).updateWorldMatrix(true, false);
        named.get(bone).matrixWorld.decompose(place, turn, new Vector3());
        return points.map((point) => new Vector3(...point).applyQuaternion(turn.normalize()).add(place));
      };
    },
  };
}

/** Where keys put some points at a time, for an entity at the origin that faces +z. */
export function byKeys(keys, time: number, points: number[][]): Vector3[] {
  const next = keys.findIndex(({ at }) => at > time);
  const [from, to] = next < 0 ? [keys.at(-1), keys.at(-1)] : [keys[Math.max(0, next - 1)], keys[next]];
  const share = from === to ? 0 : (time - from.at) / (to.at - from.at);
  const turn = new Quaternion(...from.rotation).normalize().slerp(new Quaternion(...to.rotation).normalize(), share);
  const place = new Vector3(...from.offset).lerp(new Vector3(...to.offset), share);
  const facing = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), -Math.PI / 2);
  return points.map((point) => new Vector3(...point).applyQuaternion(turn).add(place).applyQuaternion(facing));
}

export const furthest = (these: Vector3[], those: Vector3[]): number =>
  Math.max(...these.map((point, i) => point.distanceTo(those[i])));
