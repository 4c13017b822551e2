/** The picture that a game would draw. The overlay goes on top of it. */
import { box, type Snapshot } from 'rx-combat';
import { debugShapes, type DebugShape } from 'rx-combat/debug';
import type { Scene } from '../../scene';
import { alongAxes } from '../play/vectors';
import type { Brush } from './brush';
import type { Moment } from './moments';
import { isBoxer, isHitbox, paintBlow, paintBody, paintGlow, paintHealth, radiusOf, type Body } from './paint-bodies';
import { paintCaptions } from './paint-captions';
import { paintCrowd, paintSwarms } from './paint-crowd';
import { paintDashed, paintGrid, paintSensor, paintTriggers, paintWalls } from './paint-level';
import { paintBeams, paintMoments } from './paint-moments';
import { INK, NAMED, type FactionColors } from './palette';

export interface Picture {
  readonly snapshot: Snapshot;
  readonly moments: readonly Moment[];
  readonly swarms: Scene['swarms'];
  readonly colors: FactionColors;
  /** Walls are cut through this entity. */
  readonly player: string | undefined;
  /** The entity that the inspector is filtered by. */
  readonly selected: string | undefined;
  /** Whether to leave health and names to the overlay. */
  readonly isBare: boolean;
  /** Whether there are too many bodies to draw in detail. */
  readonly isCrowd: boolean;
  /** Whether the camera has closed in, so that few enough of a crowd may be in view. */
  readonly isClose: boolean;
}

const LAYERS = { hurtboxes: false, aggro: false, health: false, names: false };
const MOST_SENSORS = 12;
const FLASH_TICKS = 8;
const MOST_DETAILED = 120;
const FAR = 1e6;

/** In 3D and 4D, the ids of what lies in the plane of the picture through the player. */
function sliceOf({ snapshot, player }: Picture, axes: readonly number[]): Set<string> | undefined {
  const position = snapshot.get(player)?.position;
  if (snapshot.dimensions === 2 || !position) return undefined;
  const sides = [0, 1, 2, 3].map((axis) => (axes.includes(axis) ? FAR : 1 / FAR));
  return new Set(snapshot.overlap(box(alongAxes(snapshot.dimensions, [0, 1, 2, 3], sides)), position));
}

/** The dead go at the back, and those who strike at the front. */
const depthOf = ({ entity, blow }: Body): number => (blow ? 2 : Number(entity.alive));

function bodiesOf({ snapshot, moments, colors }: Picture, shapes: readonly DebugShape[]): Body[] {
  const hurt = new Map(moments.flatMap((moment) => (moment.kind === 'damage' ? [[moment.entity, moment.tick]] : [])));
  const blows = new Map(
    shapes
      .filter(isHitbox)
      .reverse()
      .map(({ entity, figure }) => [entity, figure]),
  );
  return shapes
    .filter(
      ({ role, figure }) => (role === 'body' || role === 'dead') && figure.type !== 'arrow' && figure.type !== 'line',
    )
    .map(({ entity: id, figure }) => {
      const entity = snapshot.get(id)!;
      const flash = Math.max(0, 1 - (snapshot.tick - (hurt.get(id) ?? -Infinity)) / FLASH_TICKS);
      return {
        entity,
        figure,
        blow: blows.get(id),
        color: colors.of(entity.faction ?? (NAMED.has(id) ? id : undefined)),
        flash,
      };
    })
    .sort((a, b) => depthOf(a) - depthOf(b));
}

function paintFighters(brush: Brush, picture: Picture, bodies: readonly Body[], shapes: readonly DebugShape[]): void {
  const { snapshot, moments, isBare } = picture;
  paintBeams(brush, snapshot, moments);
  for (const body of bodies) paintGlow(brush, body);
  for (const body of bodies) paintBody(brush, body);
  for (const { figure, entity } of shapes.filter(isHitbox)) {
    const owner = bodies.find((body) => body.entity.id === entity);
    if (!owner) brush.figure(figure).fill(INK.blow, snapshot.hasTag(entity, 'projectile') ? 0.95 : 0.4);
    else if (figure.type !== 'polygon' || !isBoxer(brush, owner)) paintBlow(brush, figure, owner);
  }
  if (!isBare) {
    const states = shapes.flatMap(({ entity, figure }): [string, string][] =>
      figure.type === 'label' ? [[entity, figure.text]] : [],
    );
    for (const body of bodies) paintHealth(brush, body);
    paintCaptions(brush, bodies, new Map(states));
  }
  const radius = bodies.reduce((sum, body) => sum + radiusOf(body), 0) / bodies.length;
  paintMoments(brush, snapshot, moments, brush.view.zoom * radius || 10);
}

export function paint(brush: Brush, picture: Picture): void {
  const { snapshot, isBare, isCrowd, isClose } = picture;
  const { axes } = brush.view;
  Object.assign(brush.context, { lineJoin: 'round', lineCap: 'round' });
  paintGrid(brush);
  // Under the overlay, a crowd would be no more than a blur.
  if (isBare && isCrowd && !isClose) return;

  const shapes = debugShapes(snapshot, {
    axes,
    layers: { ...LAYERS, hitboxes: isClose || !isCrowd, states: !isCrowd },
  });
  // Most of a large map's polygons lie beyond the edges.
  const having = (...roles: DebugShape['role'][]): DebugShape[] =>
    shapes.filter(({ role, figure }) => roles.includes(role) && (figure.type !== 'polygon' || brush.sees(figure)));
  const [walls, sensors, bodies] = [having('solid'), having('sensor', 'sensorLit'), bodiesOf(picture, shapes)];
  const slice = sliceOf(picture, axes);
  const isCut = ({ entity }: DebugShape): boolean => slice?.has(entity) ?? true;
  paintDashed(
    brush,
    walls.filter((wall) => !isCut(wall)),
    INK.wallEdge,
    0.05,
  );
  paintTriggers(brush, snapshot, having('trigger'), !isBare);
  if (sensors.length <= MOST_SENSORS) for (const sensor of sensors) paintSensor(brush, snapshot, sensor);
  const cut = walls.filter(isCut);
  const ledges = new Set(cut.filter(({ entity }) => snapshot.get(entity)!.oneWay));
  paintDashed(brush, [...ledges], INK.muted, 0.15);
  paintWalls(
    brush,
    cut.filter((wall) => !ledges.has(wall)),
  );
  for (const { entity, figure } of cut) if (snapshot.get(entity)!.touch) brush.figure(figure).fill(INK.low, 0.8);
  paintSwarms(brush, snapshot, picture.swarms);
  const chosen = bodies.find(({ entity }) => entity.id === picture.selected);
  if (chosen) brush.figure(chosen.figure).stroke(INK.text, 7, 0.9);
  const seen = isCrowd ? bodies.filter(({ figure }) => brush.sees(figure)) : bodies;
  if (isCrowd && (!isClose || seen.length > MOST_DETAILED)) paintCrowd(brush, seen);
  else paintFighters(brush, picture, seen, shapes);
}
