// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { askWhy, drawDebug } from 'rx-combat/debug';
import { MARKUP, nearMiss, skirmish } from './cast';
import { contextOf, textsOn, usePage } from './dom';
import { mount } from './mount';

usePage();

test('the inspector answers for two entities, both ways, as of the tick in view', () => {
  const world = nearMiss();
  const { inspector, details, heading } = mount(world, { entity: 'hero' });
  world.step(30);
  inspector.other = 'orc';
  expect(heading()).toMatch(/^Why not\?/);
  expect(details()).toMatch(
    /Did hero hurt orc\?outOfReach blade passed 6 short of orc on tick 4.*Does hero sense orc\?Yes/,
  );
  expect(details()).toMatch(/Does orc sense hero\?outOfView.*What holds orc back\?condition fight:/);
  inspector.scrubTo(0);
  expect(details()).toMatch(/Did hero hurt orc\?noAttack/);
  inspector.entity = undefined;
  expect([inspector.other, details()]).toEqual([undefined, expect.stringMatching(/^Click a marble/)]);
});

test('a marble covers the answers until it is closed', () => {
  const world = nearMiss();
  const { inspector, heading, clickAt, click } = mount(world, { entity: 'hero' });
  world.step(30);
  inspector.other = 'orc';
  clickAt('input$', 1);
  expect(heading()).toBe('input$ tick 1');
  click('Close');
  expect(heading()).toMatch(/^Why not\?/);
});

test('an id in an answer stays text', () => {
  const world = skirmish();
  const { inspector, details, root } = mount(world, { entity: 'hero' });
  world.step(30);
  inspector.other = MARKUP;
  expect([details(), root.querySelector('img')]).toEqual([expect.stringContaining(MARKUP), null]);
});

test('drawDebug labels a near miss with its gap', () => {
  const world = nearMiss();
  const why = askWhy(world);
  world.step(30);
  const context = contextOf(Object.assign(document.createElement('canvas'), { width: 800, height: 600 }));
  drawDebug(context as never, world.snapshot, { nearMisses: [why.missed('hero', 'orc')!.nearest!] });
  expect(textsOn(context)).toContain('6 short');
  expect(() =>
    drawDebug(context as never, world.snapshot, { nearMisses: [why.missed('hero', 'orc')] as never }),
  ).toThrow(/nearMisses\[0\] .* the nearest of an answer/);
});
