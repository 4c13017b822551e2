// @vitest-environment happy-dom
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { box, capsule, cmd, cone, plane, sphere, type Snapshot } from 'rx-combat';
import { attachOverlay, drawDebug, type DrawOptions, type OverlayOptions, type View } from 'rx-combat/debug';
import { arena, ball, collect, crate, hero, lava, orc } from '../fight';
import { crowd, skirmish } from './cast';
import { contextOf, press, recordingContext, textsOn, usePage, type Recording } from './dom';

/** The origin is at pixel 200, 150. */
const view: View = { axes: [0, 1], center: [0, 0], zoom: 2 };

function draw(snapshot: Snapshot, options: DrawOptions = {}): Recording {
  const context = recordingContext({ width: 400 * (options.pixelRatio ?? 1), height: 300 * (options.pixelRatio ?? 1) });
  drawDebug(context, snapshot, { view, ...options });
  return context;
}

const marks = (context: Recording, how: string) => context.marks.filter((mark) => mark.how === how);
const outline = (fields: Parameters<typeof ball>[0], options?: DrawOptions) =>
  marks(draw(arena([ball(fields)]).snapshot, options), 'fill')[0]?.path;

describe('drawDebug', () => {
  const { PI } = Math;

  test('traces each kind of shape where the view puts it', () => {
    expect(outline({ position: [10, 5] })).toEqual([['arc', 220, 160, 10, 0, 2 * PI]]);
    expect(outline({ shape: undefined })![0]).toEqual(['arc', 200, 150, 3, 0, 2 * PI]);
    expect(outline({ shape: box([20, 10]) })!.join(' ')).toBe(
      'lineTo,220,140 lineTo,220,160 lineTo,180,160 lineTo,180,140 closePath',
    );
    expect(outline({ shape: capsule({ radius: 5, from: [0, 0], to: [20, 0] }) })).toEqual([
      ['arc', 200, 150, 10, PI / 2, 1.5 * PI],
      ['arc', 240, 150, 10, 1.5 * PI, 2.5 * PI],
      ['closePath'],
    ]);
    const field = { shape: cone({ range: 30, fovDegrees: 90 }), trigger: true };
    expect(outline(field)![1]).toEqual(['arc', 200, 150, 60, -PI / 4, PI / 4, false]);
    expect(outline(field, { view: { ...view, flipY: true } })![1]).toEqual([
      'arc',
      200,
      150,
      60,
      PI / 4,
      -PI / 4,
      true,
    ]);
  });

  test('a plane covers its side of the canvas, however far away its position is', () => {
    const corners = outline({ position: [1e6, 10], shape: plane({ normal: [0, -1] }), body: 'static' })!.slice(0, 4);
    expect(corners.map(([, x, y]) => [x, y])).toEqual([
      [-500, 170],
      [900, 170],
      [900, 1570],
      [-500, 1570],
    ]);
  });

  test('draws nothing of what is off the canvas', () => {
    const world = arena([hero({ position: [900, 0] }), orc({ position: [950, 0] })]);
    world.step();
    expect(draw(world.snapshot).marks).toEqual([]);
  });

  test('scales to the pixel ratio, and leaves the context as it was', () => {
    const context = draw(arena([ball()]).snapshot, { pixelRatio: 3, view: undefined });
    expect([context.scale, context.depth, context.clears]).toEqual([3, 0, 0]);
    expect(context.marks[0]!.path).toEqual([['arc', 200, 150, 118, 0, 2 * PI]]);
  });

  test('an aggro line ends in an arrowhead at the target, and a bar is as full as the health', () => {
    const world = arena([hero({ health: { current: 25, max: 100 } }), orc()]);
    world.step();
    const { marks } = draw(world.snapshot, { colors: { aggro: 'orange', healthLow: 'red' } });
    expect(marks.find(({ color }) => color === 'orange')!.path.join(' ')).toBe(
      'moveTo,300,150 lineTo,200,150 moveTo,207,146.5 lineTo,200,150 lineTo,207,153.5',
    );
    expect(marks.find(({ color }) => color === 'red')!.args).toEqual([178, 119, 11, 3]);
  });

  test('a sensor is filled less the more of the picture sensors cover, and not at all if it is larger', () => {
    const fills = (...radii: number[]) => {
      const { snapshot } = arena(radii.map((radius) => ({ sensors: { eyes: { shape: sphere(radius) } } })));
      return marks(draw(snapshot, { layers: { bodies: false } }), 'fill').map(({ alpha }) => alpha);
    };
    expect(fills(60)[0]).toBeLessThan(fills(10)[0]!);
    expect(fills(60, 60, 60, 60)[0]).toBeLessThan(fills(60)[0]!);
    expect(fills(500)).toEqual([]);
  });

  test('each faction has a colour of its own, which a game can choose', () => {
    const factions = ['a', 'b', 'c', 'constructor', '__proto__', 'f'];
    const { snapshot } = arena(factions.map((faction, i) => ball({ id: `${i}`, faction, position: [i * 12, 0] })));
    const colors = (options?: DrawOptions) => marks(draw(snapshot, options), 'fill').map(({ color }) => color);
    expect(new Set(colors()).size).toBe(6);
    expect(colors({ colors: { factions: { b: 'pink' } } })[1]).toBe('pink');
  });

  test('labels stay on one line and on the canvas, and never cover one another', () => {
    const pile = ['a', 'b', 'c'].map((id) => ball({ id }));
    const long = ball({ id: `two\nlines${'😀'.repeat(40)}`, position: [-99, -74] });
    const labels = marks(draw(arena([...pile, long, lava({ position: [60, 40] })]).snapshot), 'fillText');
    expect(labels.map(({ args }) => args)).toEqual([
      ['a', 200, 124],
      ['b', 200, 111],
      [`two lines${'😀'.repeat(18)}…`, expect.closeTo(156, 0), 7],
      ['lava', 320, 230],
    ]);
  });

  test('in a crowd names go first, then states, but the selected keeps both and is outlined', () => {
    const picture = (count: number) => {
      const world = crowd(count);
      world.step();
      return draw(world.snapshot, { view: { ...view, center: [850, 100], zoom: 0.2 }, selected: 'f7', pixelRatio: 2 });
    };
    expect(new Set(textsOn(picture(60)))).toEqual(new Set(['f7', 'fight']));
    expect(textsOn(picture(60)).length).toBeGreaterThan(2);
    const busy = picture(200);
    expect(textsOn(busy)).toEqual(['f7', 'fight']);
    expect(marks(busy, 'fill')).toHaveLength(200);
    expect(marks(busy, 'stroke').filter(({ color }) => color === '#5fe0a0')).toEqual([]);
    expect(marks(busy, 'stroke').filter(({ width }) => width !== 0.5)).toMatchObject([{ color: '#ffffff' }]);
  });

  test('a close look at part of a crowd has all its detail', () => {
    const context = draw(crowd(200).snapshot);
    expect(textsOn(context)).toContain('f0');
    expect(marks(context, 'stroke').map(({ color }) => color)).toContain('#5fe0a0');
  });

  test('bad input is named', () => {
    const { snapshot } = arena([]);
    expect(() => drawDebug(null as never, snapshot)).toThrow(
      "context is null but must be the result of a canvas's getContext('2d')",
    );
    expect(() => draw(snapshot, { view: { ...view, zoom: 0 } })).toThrow('drawDebug: options.view.zoom is 0');
  });
});

describe('attachOverlay', () => {
  const page = usePage();

  function attach(
    options?: OverlayOptions<2>,
    world = arena([ball({ velocity: [60, 0] }), crate({ shape: sphere(9) })]),
  ) {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    const overlay = attachOverlay(world, canvas, options);
    onTestFinished(overlay.dispose);
    page.frame();
    return { world, canvas, overlay, context: contextOf(overlay.canvas) };
  }

  test("draws on a canvas of its own, with a pixel for each of the screen's, and only when something changed", () => {
    const { world, canvas, overlay, context } = attach();
    expect([canvas.nextSibling, contextOf(canvas).marks, textsOn(context)]).toEqual([overlay.canvas, [], ['ball']]);
    page.frame();
    expect(context.clears).toBe(1);
    world.step();
    page.frame();
    vi.spyOn(document.defaultView!, 'devicePixelRatio', 'get').mockReturnValue(2);
    page.frame();
    expect([context.clears, overlay.canvas.width, overlay.canvas.style.width]).toEqual([3, 1496, '748px']);
  });

  test("follows the game's canvas as it moves", () => {
    const { canvas, overlay } = attach();
    vi.spyOn(canvas, 'getBoundingClientRect').mockReturnValue(new DOMRect(30, 40, 1, 1));
    page.frame();
    expect(overlay.canvas.style).toMatchObject({ left: '30px', top: '40px' });
  });

  test('F3 hides and shows it, once for each press, and hidden it does no work', () => {
    const { world, overlay, context } = attach();
    const seen = collect(overlay.visible$);
    expect(press(document.body, 'F3').defaultPrevented).toBe(true);
    press(document.body, 'F3', { repeat: true });
    press(document.body, 'F3', { ctrlKey: true });
    world.step();
    page.frame();
    expect([overlay.canvas.hidden, context.clears]).toEqual([true, 1]);
    press(document.body, 'F3');
    expect([overlay.canvas.hidden, context.clears, seen]).toEqual([false, 2, [true, false, true]]);
  });

  test('the key can be another, or none', () => {
    const [keyed, keyless] = [attach({ key: 'KeyG', visible: false }), attach({ key: false })];
    for (const key of ['F3', 'KeyG']) press(document.body, key);
    expect([keyed.overlay.visible, keyless.overlay.visible]).toEqual([true, true]);
  });

  test("follows the game's camera and snapshot, and update keeps what it is not given", () => {
    const world = skirmish();
    const first = world.snapshot;
    const camera = { ...view };
    const { overlay, context } = attach(
      { view: () => camera, snapshot: () => first, layers: { names: false } },
      world as never,
    );
    world.step(5);
    page.frame();
    camera.zoom = 1;
    page.frame();
    expect([context.clears, textsOn(context)]).toEqual([2, []]);
    overlay.update({ snapshot: undefined, view });
    overlay.draw();
    expect(textsOn(context)).toEqual(['fight', 'fight']);
    expect(() => overlay.update({ selected: 5 as never })).toThrow('overlay.update: settings.selected is 5');
  });

  test('dispose leaves nothing behind', () => {
    const { world, overlay } = attach();
    overlay.dispose();
    overlay.visible = true;
    world.dispatch(cmd.despawn('ball'));
    world.step();
    overlay.draw();
    expect([overlay.canvas.isConnected, page.requests.size, press(document.body, 'F3').defaultPrevented]).toEqual([
      false,
      0,
      false,
    ]);
  });

  test('bad input is named', () => {
    expect(() => attachOverlay(arena([]), null as never)).toThrow(
      'attachOverlay: canvas is null but must be a <canvas> element',
    );
    expect(() => attachOverlay({} as never, null as never)).toThrow(
      'world is an object but must be a world from createWorld',
    );
  });
});
