/** Shows any model with a blade on one of its bones, and the code that makes that clip. */
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { capsule, vec, type Vec } from 'rx-combat';
import { readGltf } from 'rx-combat/gltf';
import { drawArc, sweepOf } from './arc';
import { createStudio, loadModel, type View } from './studio';
import { HIT_COLOUR, Volumes } from './volumes';

const SLOW_MOTION = 0.35;

const form = document.querySelector('form')!;
const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;

/** Fills a list, and chooses the first name that fits the earliest of the patterns. */
function offer(name: string, choices: readonly string[], ...patterns: RegExp[]): void {
  field(name).replaceChildren(...choices.map((choice) => new Option(choice, choice)));
  field(name).value = [...patterns, /^/].flatMap((pattern) => choices.filter((choice) => pattern.test(choice)))[0]!;
}

export interface Viewer extends View {
  /** The middle of the model. */
  readonly centre: THREE.Vector3;
}

export async function createViewer(bytes: Uint8Array<ArrayBuffer>): Promise<Viewer> {
  const file = await readGltf(bytes, { meshopt: MeshoptDecoder });
  if (file.animations.length === 0 || file.bones.length === 0)
    throw new Error('It has no animation, or no named bone. Export it with its armature and animations.');
  const model = await loadModel(bytes);

  const bounds = new THREE.Box3().setFromObject(model.object, true);
  const size = Math.max(...bounds.getSize(new THREE.Vector3())) || 2;
  const centre = bounds.getCenter(new THREE.Vector3());
  const { scene, camera } = createStudio();
  Object.assign(camera, { near: size / 50, far: size * 100 }).updateProjectionMatrix();
  camera.position.set(-2.2, 1, 2.1).multiplyScalar(size).add(centre);
  const [arc, blade] = [new THREE.Group(), new Volumes(HIT_COLOUR, 1)];
  scene.add(model.object, arc, blade, new THREE.GridHelper(4 * size, 16, 0x6b6f9c, 0x3b3852));

  let [animation, duration, time] = ['', 1, 0];
  let sweep: ReturnType<typeof sweepOf> = [];

  function bake(): string {
    const [bone, length] = [field('bone').value, field('length').valueAsNumber];
    duration = file.clip(field('animation').value).duration;
    animation = field('animation').value;
    const [from, to] = ['from', 'to'].map((end) => Number((field(end).valueAsNumber * duration).toFixed(6)));
    const tip = vec.scale(JSON.parse(field('axis').value) as Vec<3>, length);
    const radius = Number((length / 20).toPrecision(2));
    const shape = capsule({ radius, from: [0, 0, 0], to: tip });
    const clip = file.clip(animation, { hitboxes: [{ name: 'blade', bone, shape, from, to }] });
    sweep = sweepOf(clip);
    arc.add(...drawArc(sweep.flat(), tip));
    const quoted = JSON.stringify;
    return [
      `file.clip(${quoted(animation)}, { // ${clip.hitboxes![0]!.keys!.length} keys`,
      `  hitboxes: [{ name: "blade", bone: ${quoted(bone)}, from: ${from}, to: ${to},`,
      `    shape: capsule({ radius: ${radius}, from: [0, 0, 0], to: [${tip.join(', ')}] }) }] });`,
    ].join('\n');
  }

  function refresh(): void {
    for (const part of arc.children as THREE.Mesh[]) part.geometry.dispose();
    arc.clear();
    sweep = [];
    try {
      field('code').value = bake();
    } catch (error) {
      field('code').value = (error as Error).message;
    }
  }

  form.reset();
  offer('animation', file.animations, /attack|slash/i);
  offer('bone', file.bones, /^sword$/i, /(weapon|slot)[._ ]?r$/i, /hand[._ ]?r$|right_?hand$/i);
  field('length').value = String(Number((size * 0.55).toPrecision(2)));
  form.oninput = refresh;
  refresh();

  return {
    scene,
    camera,
    centre,
    update(seconds) {
      time = (time + seconds * SLOW_MOTION) % duration;
      const step = Math.floor((time / duration) * sweep.length);
      model.pose(animation || undefined, sweep.length > 0 ? (step / sweep.length) * duration : time);
      blade.show(sweep[step] ?? []);
    },
  };
}
