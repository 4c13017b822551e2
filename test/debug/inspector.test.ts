// @vitest-environment happy-dom
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { map } from 'rxjs';
import { describe, expect, test, vi } from 'vitest';
import { cmd, defineEvent } from 'rx-combat';
import { mountInspector, type InspectorOptions } from 'rx-combat/debug';
import { arena, ball, collect, hero, lava, orc } from '../fight';
import { MARKUP, skirmish } from './cast';
import { press, usePage } from './dom';
import { mount } from './mount';

const page = usePage();

/** The hero swings on tick 1 and hits on tick 4. Fifty ticks fit the diagram. */
function duel(ticks = 20, options?: InspectorOptions, foe = orc()) {
  const world = arena([hero(), foe, ball({ position: [0, 500] })]);
  const ui = mount(world, options);
  world.dispatch(cmd.play('hero', 'slash'));
  world.step(ticks);
  return { world, ...ui };
}

describe('the diagram', () => {
  test('has a lane for each stream that has emitted, with its marbles on their ticks', () => {
    const { world, lanes, marbles } = duel();
    for (const kind of ['zap', '__proto__']) world.dispatch(cmd.emit(defineEvent(kind), {}));
    world.step();
    expect(lanes().join(' ')).toBe(
      'input$ animationEvent$ hitboxSpawn$ hitboxDespawn$ hit$ damage$ death$ aggro$ sensorDetect$ sensorStay$ __proto__ zap',
    );
    expect(['input$', 'animationEvent$', 'damage$', 'death$', 'zap'].map(marbles)).toEqual([
      [1, 21],
      [1, 4, 10, 19],
      [4],
      [],
      [21],
    ]);
  });

  test('scrolls with the fight, by itself, and is drawn only when it has changed', () => {
    const { world, context, marbles } = duel(52);
    expect(marbles('animationEvent$')).toEqual([4, 10, 19]);
    const drawn = context();
    const before = drawn.clears;
    page.frame();
    world.step(2);
    page.frame();
    expect(drawn.clears).toBe(before + 1);
    expect(marbles('animationEvent$')).toEqual([10, 19]);
    page.width = 0;
    world.step();
    page.frame();
    expect(drawn.clears).toBe(before + 1);
  });

  test('shows every stream on request, drawing only the lanes in view and scrolling to the chosen one', () => {
    const { click, lanes, keys } = duel();
    click('Show quiet streams');
    expect(lanes()).toContain('heal$');
    expect(lanes()).not.toContain('combo$');
    keys(...Array<string>(60).fill('ArrowDown'));
    expect(lanes()).toContain('combo$');
    expect(lanes()).not.toContain('input$');
  });

  test('joins a long run of shared marbles into one, and each of its ticks can still be chosen', () => {
    const { world, inspector, marbles, clickAt } = duel(20);
    const zap = cmd.emit(defineEvent('zap'), {});
    for (const count of [2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 0, 1]) {
      world.dispatch(Array(count).fill(zap));
      world.step();
    }
    expect(marbles('zap')).toEqual([21, 22, 23, 24, 25, 32]);
    clickAt('zap', 28);
    expect(inspector.snapshot.tick).toBe(28);
  });

  test('zooms between limits, and with room a shared marble shows its count', () => {
    const { click, keys, texts, find, marbles } = duel(20);
    expect(texts()).not.toContain('2');
    click('Zoom in');
    expect(texts()).toContain('2');
    keys('+', '=', '-', '-', '-', '-', '-');
    click('Zoom out');
    expect(find('[aria-label="Zoom out"]').getAttribute('aria-disabled')).toBe('true');
    expect(marbles('hit$')).toEqual([4]);
  });

  test('takes its colours from CSS variables', () => {
    const { find, context, inspector } = duel();
    find('.diagram').style.setProperty('--rxc-accent', 'hotpink');
    inspector.pause();
    expect(context().marks.map(({ color }) => color)).toContain('hotpink');
  });

  test('a stay is a bar, and stays too many to record are marked so until they are few again', () => {
    const bathers = Array.from({ length: 101 }, (_, i) => ({ id: `b${i}`, position: [0, 90] as const }));
    const world = arena([lava(), ...bathers]);
    const { texts, context, rowOf, columnOf } = mount(world);
    world.step(40);
    expect(texts()).toContain('too busy to record');
    world.dispatch(cmd.despawn('b0'));
    world.step(272);
    const bars = context().marks.filter(({ args }) => args[1] === rowOf('triggerStay$') - 2.5);
    expect(bars.map(({ args }) => args)).toEqual([[columnOf(303) - 6, expect.anything(), 120, 5]]);
  });
});

describe('the filter', () => {
  test('keeps the marbles that name an entity, in the past as well', () => {
    const { world, inspector, find, marbles, lanes } = duel();
    world.dispatch(cmd.spawn({ id: 'imp' }), cmd.face('ghost', [0, 1]));
    world.step();
    const select = find<HTMLSelectElement>('select');
    select.dispatchEvent(new Event('focus'));
    expect([...select.options].map(({ value }) => value)).toEqual(['', 'ball', 'hero', 'imp', 'orc']);
    select.value = 'orc';
    select.dispatchEvent(new Event('change'));
    expect([inspector.entity, marbles('damage$'), marbles('input$')]).toEqual(['orc', [4], []]);
    expect(lanes()).not.toContain('animationEvent$');
    inspector.entity = 'imp';
    expect([marbles('damage$'), marbles('input$'), marbles('spawn$')]).toEqual([[], [21], [21]]);
    inspector.entity = 'ghost';
    expect([marbles('rejected$'), find<HTMLSelectElement>('select').value]).toEqual([[21], 'ghost']);
    select.value = '';
    select.dispatchEvent(new Event('change'));
    expect(marbles('input$')).toEqual([1, 21]);
  });

  test('a name made of markup is only ever text', () => {
    const { root, clickAt, details, find } = duel(20, { entity: MARKUP }, orc({ id: MARKUP }));
    clickAt('damage$', 4);
    expect(details()).toContain(`hero hit "${MARKUP}" for 10`);
    expect(find('option[value^="<"]').textContent).toBe(MARKUP);
    expect(root.querySelector('img')).toBeNull();
  });
});

describe('a marble', () => {
  const causes = (root: ShadowRoot) => [...root.querySelectorAll('li')].map(({ textContent }) => textContent);

  test('shows its fields, and its causes back across ticks to the order that began it', () => {
    const { inspector, clickAt, heading, details, root } = duel(
      20,
      {},
      orc({ health: 10, position: [105, 0], velocity: [-300, 0] }),
    );
    clickAt('death$', 6.6);
    expect([inspector.paused, inspector.snapshot.tick, heading()]).toEqual([true, 6, 'death$ tick 6']);
    expect(details()).toContain('Fieldsentityorckillerherodamageorc took 10 physical');
    expect(causes(root)).toEqual([
      'damage$ rule damageorc took 10 physical from hero, leaving 0/10',
      'hit$hero hit orc for 10',
      'hitboxSpawn$ tick 4 rule hitboxeshitbox blade of hero appeared',
      'animationEvent$ tick 4clip slash of hero opened hitbox blade',
      'animationEvent$ tick 1clip slash of hero started',
      'input$ tick 1the game dispatched play { id: hero, clip: slash }',
    ]);
  });

  test('leads to a cause, lifting a filter that hides it, and to an entity', () => {
    const { inspector, clickAt, click, heading, root } = duel(20, { entity: 'orc' });
    clickAt('damage$', 4);
    click('hit$');
    expect([heading(), inspector.entity]).toEqual(['hit$ tick 4', 'orc']);
    click('input$');
    expect([heading(), inspector.entity]).toEqual(['input$ tick 1', undefined]);
    clickAt('aggro$', 1);
    click('hero');
    expect([heading(), inspector.entity, causes(root)]).toEqual([
      'aggro$ tick 1',
      'hero',
      ['thinkit was time to choose targets'],
    ]);
  });

  test('whose causes have left the history says what the snapshot still knows', () => {
    const { clickAt, root, details } = duel(30, { historyTicks: 25 }, orc({ position: [105, 0], velocity: [-300, 0] }));
    clickAt('hit$', 6);
    details();
    expect(causes(root)).toEqual(['clipclip slash of hero had hitbox blade open']);
  });

  test('shares its tick with others, and the buttons go through them all', () => {
    const { clickAt, click, heading, find } = duel();
    clickAt('animationEvent$', 4, { pointerType: 'touch' });
    const visited = ['Next', 'Next', 'Next', 'Next', 'Previous', 'Previous'].map(
      (way) => (click(`${way} marble`), heading().slice(16)),
    );
    expect(visited).toEqual(['tick 4 · 2 of 2', 'tick 10', 'tick 19', 'tick 19', 'tick 10', 'tick 4 · 2 of 2']);
    click('Close');
    expect(find('.details').dataset.shows).toBe('keys');
  });

  test('of an error shows it, and the error is still thrown', () => {
    const fail = (): never => {
      throw new Error('no mana');
    };
    const world = arena([], { rules: { cast: (rule) => rule.tick$.pipe(map(fail)) } });
    const { inspector, clickAt, details } = mount(world);
    expect(() => inspector.step()).toThrow('no mana');
    expect([inspector.paused, inspector.snapshot.tick]).toEqual([true, 1]);
    clickAt('error$', 1);
    expect(details()).toContain('errorError: no mana');
  });
});

describe('time', () => {
  test('scrubbing shows an old snapshot and leaves the world alone', () => {
    const { world, inspector, find, click } = duel();
    const states = collect(inspector.state$);
    const slider = find<HTMLInputElement>('input');
    slider.dispatchEvent(new Event('pointerdown'));
    slider.value = '3';
    slider.dispatchEvent(new Event('input'));
    expect([inspector.snapshot.get('orc')!.health!.current, world.tick, find('.readout').textContent]).toEqual([
      30,
      20,
      '−17tick 3',
    ]);
    click('Zoom in');
    click('Step forward');
    click('Step back');
    inspector.scrubTo(-5);
    click('Resume');
    world.step();
    expect(inspector.snapshot).toBe(world.snapshot);
    click('Pause');
    expect(states.map(({ paused, snapshot }) => `${paused ? 'at' : 'live'} ${snapshot.tick}`).join()).toBe(
      'live 20,at 20,at 3,at 4,at 3,at 0,live 20,at 21',
    );
  });

  test("stepping past the end runs the game's own step, until the world is disposed", () => {
    const step = vi.fn(() => world.step());
    const { world, inspector } = duel(5, { step, paused: true });
    expect(inspector.snapshot.tick).toBe(0);
    inspector.step(7);
    expect([step.mock.calls.length, inspector.snapshot.tick, world.tick]).toEqual([2, 7, 7]);
    world.dispose();
    inspector.step();
    inspector.resume();
    expect([step.mock.calls.length, inspector.snapshot.tick]).toEqual([2, 7]);
  });

  test('a pause from a subscriber is a breakpoint', () => {
    const { world, inspector } = duel(1);
    world.damage$.subscribe(() => inspector.pause());
    world.step(9);
    expect(inspector.snapshot.tick).toBe(4);
  });

  test('the pointer scrubs by a click, a drag or a sideways wheel, and chooses a lane by its name', () => {
    const { inspector, point, columnOf, rowOf, find, heading, details } = duel();
    const ticks: number[] = [];
    const note = (_done: unknown) => ticks.push(inspector.snapshot.tick);
    const wheel = (deltaX: number, deltaY = 0) =>
      find('canvas').dispatchEvent(new WheelEvent('wheel', { deltaX, deltaY }));
    point('pointermove', columnOf(4), rowOf('hit$'));
    point('pointerdown', columnOf(4), rowOf('hit$'), { button: 2 });
    expect([find('canvas').style.cursor, inspector.paused]).toEqual(['pointer', false]);
    note(point('pointerdown', columnOf(12), 5));
    note(point('pointermove', columnOf(7), 5));
    point('pointerup', 0, 0);
    note(point('pointermove', columnOf(15), 5));
    for (const [across, down] of [
      [8, 0],
      [8, 0],
      [30, 90],
    ])
      note(wheel(across!, down));
    expect(ticks).toEqual([12, 7, 7, 7, 8, 8]);
    point('pointerdown', 20, rowOf('hit$'));
    expect([heading(), details()]).toEqual(['hit$ tick 8', 'No marble on this tick.']);
  });

  test('a rollback replaces the marbles after it, and is marked', () => {
    const { world, inspector, marbles, clickAt, details } = duel(2, { entity: 'hero' });
    const before = world.snapshot;
    world.step(18);
    inspector.scrubTo(12);
    world.restore(before);
    expect([inspector.snapshot.tick, inspector.range]).toEqual([2, { first: 0, last: 2 }]);
    world.dispatch(cmd.play('hero', 'slash'));
    world.step(18);
    expect([inspector.snapshot.tick, marbles('damage$'), marbles('input$')]).toEqual([12, [6], [1, 3]]);
    clickAt('restore$', 2);
    expect(details()).toContain('restored from tick 20 to tick 2');
  });

  test('a restore to outside the history starts it afresh', () => {
    const { world, inspector } = duel(1, { historyTicks: 10 });
    const early = world.snapshot;
    world.step(99);
    const late = world.save();
    world.restore(early);
    expect(inspector.range).toEqual({ first: 1, last: 1 });
    world.restore(late);
    world.step();
    expect(inspector.range).toEqual({ first: 100, last: 101 });
  });

  test('it can be mounted in the middle of a tick', () => {
    const world = arena([hero(), orc()]);
    const mounted = collect(world.aggro$.pipe(map(() => mount(world).inspector)));
    world.step(3);
    mounted[0]!.scrubTo(0);
    expect(mounted[0]!.range).toEqual({ first: 1, last: 3 });
    expect(() => world.restore(mounted[0]!.snapshot)).not.toThrow();
  });

  test('the history is bounded by ticks and by events', () => {
    const world = arena([hero()]);
    const [short, small] = [mount(world, { historyTicks: 10 }), mount(world, { maxEvents: 7 })];
    for (let tick = 1; tick <= 30; tick++) {
      world.dispatch(cmd.halt('hero'), cmd.halt('hero'));
      world.step();
    }
    expect([short.inspector.range.first, small.inspector.range.first]).toEqual([20, 27]);
    world.dispatch(Array.from({ length: 8 }, () => cmd.halt('hero')));
    world.step();
    expect(small.inspector.range).toEqual({ first: 30, last: 31 });
  });

  test('what leaves the history is freed', async () => {
    setFlagsFromString('--expose-gc');
    const { world, inspector, clickAt, details } = duel(3, { historyTicks: 10, entity: 'orc' });
    const held = collect(world.damage$.pipe(map((damage) => [new WeakRef(damage), new WeakRef(damage.snapshot)])));
    world.step(5);
    clickAt('damage$', 4);
    expect(details()).toContain('orc took 10');
    inspector.resume();
    world.step(20);
    inspector.draw();
    await new Promise((resolve) => setTimeout(resolve));
    runInNewContext('gc')();
    expect(held.flat().map((reference) => reference.deref())).toEqual([undefined, undefined]);
  });
});

describe('the keyboard', () => {
  test('does all that the pointer does', () => {
    const { inspector, keys, heading, find } = duel();
    const after = (...pressed: string[]) => (keys(...pressed), inspector.snapshot.tick);
    expect([after(']', ' '), inspector.paused]).toEqual([20, true]);
    press(find('.diagram'), 'ArrowLeft', { shiftKey: true });
    expect([after(), after('ArrowRight'), after('End'), after('Home')]).toEqual([10, 11, 20, 0]);
    keys('ArrowUp', 'ArrowDown', 'ArrowDown', 'ArrowUp', ']', 'PageDown', 'PageDown', '[', 'PageUp');
    expect(heading()).toBe('animationEvent$ tick 1');
    keys('Escape', ' ');
    expect([find('.details').dataset.shows, inspector.paused]).toEqual(['keys', false]);
  });

  test('leaves a control its own keys, and the game those that it has no use for', () => {
    const { inspector, find } = duel();
    const heard: string[] = [];
    document.body.addEventListener('keydown', ({ key }) => heard.push(key));
    const events = [
      press(find('button'), ' '),
      press(find('input'), 'ArrowLeft'),
      press(find('select'), 'ArrowDown'),
      press(find('.diagram'), 'w'),
      press(find('.diagram'), '+', { ctrlKey: true }),
    ];
    expect([events.some((event) => event.defaultPrevented), inspector.paused, heard]).toEqual([
      false,
      false,
      ['w', '+'],
    ]);
    const takesFocus = (selector: string) =>
      find(selector).dispatchEvent(new MouseEvent('mousedown', { bubbles: true, cancelable: true }));
    expect([takesFocus('button'), takesFocus('select')]).toEqual([false, true]);
  });
});

test('observing changes no outcome', () => {
  const [watched, alone] = [skirmish(), skirmish()];
  const { inspector, keys } = mount(watched);
  for (let tick = 0; tick < 90; tick++) {
    for (const world of [watched, alone]) world.step();
    keys('Home', 'ArrowDown', ']', 'ArrowLeft');
    if (tick % 30 === 0) inspector.toTest();
  }
  expect(watched.save()).toBe(alone.save());
});

test('dispose leaves nothing behind', () => {
  const { world, inspector, element } = duel();
  const complete = vi.fn();
  inspector.state$.subscribe({ complete });
  inspector.dispose();
  world.step();
  expect([element.children.length, page.requests.size, inspector.range.last, complete.mock.calls.length]).toEqual([
    0, 0, 20, 1,
  ]);
});

test('bad input is named, and mounts nothing', () => {
  const { world, inspector } = duel(1);
  const element = document.createElement('div');
  expect(() => mountInspector(world, null as never)).toThrow(
    'mountInspector: element is null but must be an element of the page',
  );
  expect(() => mountInspector(world, element, { historyTicks: 0 })).toThrow(
    'options.historyTicks is 0 but must be a whole number, 1 or more',
  );
  expect(element.children).toHaveLength(0);
  expect(() => inspector.step(0.5)).toThrow('inspector.step: ticks is 0.5 but must be a whole number');
  expect(() => inspector.scrubTo(NaN)).toThrow('inspector.scrubTo: tick is NaN');
});
