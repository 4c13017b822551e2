/** Our whole tick beside Rapier's character controller alone, which is not even asked to step its world. */
import { alternate } from './measure';
import { walkInRapier } from './peers/rapier-walkers';
import { speedRow, type Row } from './row';
import { readDungeon } from './scenes/dungeon';
import { generateLevel } from './scenes/level';
import { onMesh, stairsAndRamps, walkHere, type Course } from './scenes/walkers';

const TARGET = 2;

function race(where: string, course: Course): Row {
  const [ours, rapier] = [walkHere(course), walkInRapier(course)];
  const times = alternate({ ours: ours.step, rapier: rapier.step }, { warmUp: 6, rounds: 15, calls: 20 });
  // The two slide and step a little differently, so it is the mean height that shows that both climbed.
  const [own, theirs] = [ours, rapier].map((walk) => walk.heights().reduce((sum, y) => sum + y) / course.starts.length);
  if (!(Math.abs(own! - theirs!) < 0.15)) throw new Error(`${where}: the mean heights are ${own} and ${theirs}.`);
  return speedRow(`200 characters ${where}`, times.ours, 'Rapier', times.rapier, TARGET);
}

export default async function run(): Promise<Row[]> {
  const dungeon = await readDungeon();
  return [
    race('on stairs and ramps, 2D', stairsAndRamps(2)),
    race('on stairs and ramps, 3D', stairsAndRamps(3)),
    race('on 10,000 triangles', onMesh(generateLevel())),
    ...(dungeon ? [race('in the dungeon', onMesh(dungeon))] : []),
  ];
}
