/** rx-combat owns the movement and ticks at its own rate. three.js draws the moment between the last two ticks. */
import * as THREE from 'three';
import { createWorld } from 'rx-combat';
import { readGltf } from 'rx-combat/gltf';
import { createHud } from '../engines/hud';
import { loadFigure } from './figure';
import { duel, paths } from './game';
import { play } from './player';
import { createStudio, loadModel, type View } from './studio';
import { HIT_COLOUR, HURT_COLOUR, Volumes } from './volumes';

/** The camera keeps its bearing, so that the keys keep their meaning. */
const CAMERA_BEARING = new THREE.Vector3(0, 0.6, 0.8);

export async function createDuel(
  yard: Uint8Array<ArrayBuffer>,
  duellist: Uint8Array<ArrayBuffer>,
  isShown: () => boolean,
): Promise<View> {
  const world = createWorld(duel(await readGltf(yard), await readGltf(duellist)));
  const start = world.snapshot;
  paths.prepare(start);

  const { scene, camera } = createStudio();
  const figures = new Map([
    ['hero', await loadFigure(duellist, 0x3f9bf0)],
    ['rival', await loadFigure(duellist, 0xd2493e)],
  ]);
  const [hitboxes, hurtboxes] = [new Volumes(HIT_COLOUR, 1), new Volumes(HURT_COLOUR, 0.3)];
  const lockRing = new THREE.Mesh(
    new THREE.RingGeometry(0.55, 0.63, 40).rotateX(-Math.PI / 2).translate(0, 0.03, 0),
    new THREE.MeshBasicMaterial({ color: 0xffd166, depthTest: false, transparent: true, opacity: 0.7 }),
  );
  scene.add((await loadModel(yard)).object, hitboxes, hurtboxes, lockRing);
  for (const { object } of figures.values()) scene.add(object);
  const placeOf = (id: string) => figures.get(id)!.object.position.clone();

  const keys = { held: new Set<string>(), pressed: new Set<string>() };
  addEventListener('keydown', (event) => {
    if (!isShown() || event.ctrlKey || event.metaKey) return;
    if (event.code.startsWith('Arrow') || (event.code === 'Space' && event.target === document.body))
      event.preventDefault();
    if (event.repeat) return;
    if (event.code === 'KeyR') world.restore(start);
    if (event.code === 'KeyB') hitboxes.visible = hurtboxes.visible = !hitboxes.visible;
    keys.held.add(event.code);
    keys.pressed.add(event.code);
  });
  addEventListener('keyup', ({ code }) => keys.held.delete(code));
  addEventListener('blur', () => keys.held.clear());

  // Snapshots never change, so blending needs no copies: keep the last two.
  let [previous, current] = [start, start];
  world.restore$.subscribe((snapshot) => ([previous, current] = [snapshot, snapshot]));
  world.snapshot$.subscribe((snapshot) => {
    [previous, current] = [current, snapshot];
    world.dispatch(play(snapshot, keys));
    keys.pressed.clear();
  });
  world.damage$.subscribe(({ target }) => figures.get(target)!.flash());

  const drawHud = createHud(world, (id) => {
    const { x, y } = placeOf(id).add({ x: 0, y: 2.25, z: 0 }).project(camera);
    return { x: (1 + x) / 2, y: (1 - y) / 2 };
  });

  const focus = new THREE.Vector3();
  let distance = 26;
  return {
    scene,
    camera,
    update(seconds) {
      const { alpha } = world.advance(seconds);
      for (const [id, figure] of figures) figure.show(previous.get(id)!, current.get(id)!, alpha, seconds);
      hitboxes.show(previous.hitboxes(), current.hitboxes(), alpha);
      const [before, now] = [previous, current].map((snapshot) =>
        snapshot.hurtboxes().filter(({ owner }) => snapshot.get(owner)!.alive),
      );
      hurtboxes.show(before!, now, alpha);

      // Locked on, the camera closes in on both fighters.
      const enemy = current.get('hero')!.lockedOn;
      const [near, far] = [placeOf('hero'), placeOf(enemy ?? 'hero')];
      lockRing.visible = enemy !== undefined;
      lockRing.position.copy(far);
      const easing = 1 - Math.exp(-3 * seconds);
      distance += ((enemy ? 7 + 1.4 * near.distanceTo(far) : 20) - distance) * easing;
      focus.lerp(
        enemy ? near.lerp(far, 0.5).add({ x: 0, y: 1, z: 0 }) : near.multiplyScalar(0.4).add({ x: 0, y: 0.5, z: -1 }),
        easing,
      );
      camera.position.copy(focus).addScaledVector(CAMERA_BEARING, distance);
      camera.lookAt(focus);
      camera.updateMatrixWorld();
      drawHud();
    },
  };
}
