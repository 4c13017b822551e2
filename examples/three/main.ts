/** rx-combat owns the movement and ticks at its own rate. three.js draws the moment between the last two ticks. */
import * as THREE from 'three';
import { createWorld, vec, type Entity } from 'rx-combat';
import { createHud, stage } from '../engines/hud';
import '../engines/page.css';
import { createCourt, createFigure } from './art';
import { createCones } from './cones';
import { options } from './game';
import { play } from './scene';

const world = createWorld(options);
const start = world.snapshot;

const keys = { held: new Set<string>(), pressed: new Set<string>() };
addEventListener('keydown', (event) => {
  if (event.code === 'Space' || event.code.startsWith('Arrow')) event.preventDefault();
  if (event.code === 'KeyR') world.restore(start);
  keys.held.add(event.code);
  keys.pressed.add(event.code);
});
addEventListener('keyup', ({ code }) => keys.held.delete(code));
addEventListener('blur', () => keys.held.clear());

// Snapshots never change, so interpolating needs no copies: keep the last two.
let [previous, current] = [start, start];
world.restore$.subscribe((snapshot) => ([previous, current] = [snapshot, snapshot]));
world.snapshot$.subscribe((snapshot) => {
  [previous, current] = [current, snapshot];
  world.dispatch(play(snapshot, keys));
  keys.pressed.clear();
});

/** An entity as it is `alpha` of the way from the previous tick to the current one. */
function between(id: string, alpha: number): Entity<3> {
  const [from, to] = [previous.get(id)!, current.get(id)!];
  const time = to.clip && Math.max(0, to.clip.time - (1 - alpha) / current.tickRate);
  return {
    ...to,
    position: vec.lerp(from.position, to.position, alpha),
    facing: vec.lerp(from.facing, to.facing, alpha),
    clip: to.clip && { ...to.clip, time: time! },
  };
}

const scene = createCourt(start);
const camera = new THREE.PerspectiveCamera(30, 24 / 13);
camera.position.set(0, 21, 20);
camera.lookAt(0, 0, 0.3);

const actors = new Map(
  start
    .entities()
    .filter(({ body }) => body !== 'static')
    .map((entity) => [entity.id, { figure: createFigure(entity, scene), drawCones: createCones(entity, scene) }]),
);
world.damage$.subscribe(({ target }) => actors.get(target)!.figure.flash());

const drawHud = createHud(world, (id) => {
  const { x, y } = actors.get(id)!.figure.position.clone().setY(2.4).project(camera);
  return { x: (1 + x) / 2, y: (1 - y) / 2 };
});

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
stage.append(renderer.domElement);
new ResizeObserver(() => {
  renderer.setSize(stage.clientWidth * devicePixelRatio, stage.clientHeight * devicePixelRatio, false);
}).observe(stage);

let lastFrame: number | undefined;
renderer.setAnimationLoop((now) => {
  const seconds = (now - (lastFrame ?? now)) / 1000;
  lastFrame = now;
  const { alpha } = world.advance(seconds);
  for (const [id, { figure, drawCones }] of actors) {
    const entity = between(id, keys.held.has('KeyI') ? 1 : alpha);
    figure.pose(entity, seconds);
    drawCones(entity, current);
  }
  renderer.render(scene, camera);
  drawHud();
});
