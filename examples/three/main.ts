/** The page: a duel, which gives way to the viewer when a model is opened. */
import { WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { stage } from '../engines/hud';
import '../engines/page.css';
import { createDuel } from './duel';
import { exportDuellist } from './models/duellist';
import { exportYard } from './models/yard';
import type { View } from './studio';
import { createViewer } from './viewer';
import './viewer.css';

const byId = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;

// A game would fetch these two files.
const [yard, duellist] = await Promise.all([exportYard(), exportDuellist()]);
const duel = await createDuel(yard, duellist, () => document.body.className === 'duel');

const renderer = new WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
stage.append(renderer.domElement);
new ResizeObserver(() => {
  renderer.setSize(stage.clientWidth * devicePixelRatio, stage.clientHeight * devicePixelRatio, false);
}).observe(stage);

let view: View = duel;
let orbit: OrbitControls | undefined;

function show(next: View): void {
  orbit?.dispose();
  view = next;
  document.body.className = view === duel ? 'duel' : 'viewer';
  byId('problem').textContent = '';
  // Space would press a button that kept the focus.
  (document.activeElement as HTMLElement | null)?.blur();
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    const viewer = await createViewer(new Uint8Array(await file.arrayBuffer()));
    show(viewer);
    orbit = new OrbitControls(viewer.camera, renderer.domElement);
    orbit.target.copy(viewer.centre);
    orbit.update();
  } catch (error) {
    byId('problem').textContent = `${file.name}: ${(error as Error).message}`;
  }
}

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  void open(event.dataTransfer?.files[0]);
});
const picker = byId<HTMLInputElement>('file');
picker.onchange = () => open(picker.files?.[0]).then(() => (picker.value = ''));
byId('choose').onclick = () => picker.click();
byId('sample').onclick = () => open(new File([duellist], 'duellist.glb'));
byId('back').onclick = () => show(duel);

let lastFrame: number | undefined;
renderer.setAnimationLoop((now) => {
  view.update((now - (lastFrame ?? now)) / 1000);
  lastFrame = now;
  renderer.render(view.scene, view.camera);
});
