/** A cover check: a soldier is exposed if the sniper's eye has a line of sight to their torso. */
import { filter, map } from 'rxjs';
import { box, cmd, defineEvent, plane, vec, type Rule, type Snapshot, type WorldOptions } from 'rx-combat';

export const coverChanged = defineEvent<{ entity: string; inCover: boolean }>('coverChanged');

/** In metres above the feet, which is where these entities' positions are. */
const HEIGHT = { eye: 1.7, torso: 1.2, crouchedTorso: 0.6 };

export function isInCover(snapshot: Snapshot<3>, id: string, from: string): boolean {
  const [target, shooter] = [snapshot.get(id), snapshot.get(from)];
  if (!target || !shooter) return true;
  const torso = target.tags.includes('crouched') ? HEIGHT.crouchedTorso : HEIGHT.torso;
  return !snapshot.lineOfSight(vec.add(shooter.position, [0, HEIGHT.eye, 0]), vec.add(target.position, [0, torso, 0]));
}

/** Keeps a `covered` tag up to date, for other rules and stages to read. */
const cover: Rule<3> = (rule) =>
  rule.tick$.pipe(
    map(({ snapshot }) => isInCover(snapshot, 'soldier', 'sniper')),
    filter((inCover) => rule.snapshot.has('soldier') && inCover !== rule.snapshot.hasTag('soldier', 'covered')),
    map((inCover) => [
      inCover ? cmd.modify('soldier', 'cover', { tags: ['covered'] }) : cmd.unmodify('soldier', 'cover'),
      cmd.emit(coverChanged, { entity: 'soldier', inCover }),
    ]),
  );

export const options: WorldOptions<3> = {
  dimensions: 3,
  entities: [
    { id: 'ground', shape: plane({ normal: [0, 1, 0] }) },
    { id: 'sandbags', position: [19, 0.5, 0], shape: box([0.5, 1, 4]), body: 'static' },
    { id: 'sniper' },
    { id: 'soldier', position: [20, 0, 0], speed: 3 },
  ],
  rules: { cover },
};
