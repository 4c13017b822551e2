import { box, cmd, createWorld, sphere } from 'rx-combat';
import { spec } from '../test/support/spec';

const fighter = (id: string, x: number, more = {}) => ({ id, position: [x, 0], facing: [-x, 0], shape: sphere(5), health: 100, ...more });
const duel = (more = {}) => createWorld({ dimensions: 2, entities: [fighter('red', -30, more), fighter('blue', 30, more)] } as never);
const blade = (owner: string, more = {}) =>
  cmd.spawnHitbox({ owner, name: 'blade', shape: box([30, 4]), offset: [20, 0], damage: 10, clashes: true, ...more });
const closeIn = [cmd.teleport('red', [-15, 0]), cmd.teleport('blue', [15, 0])];

spec('two blades of equal priority clash once, and neither swing hits afterwards', (marbles) => {
  const hitboxes = [{ owner: 'blue', source: 'blue', name: 'blade', attack: { damage: 10 } }, { owner: 'red' }];
  marbles(duel(), {
    input:        ['o--c--', { o: [blade('red'), blade('blue')], c: closeIn }],
    hitboxClash$: ['x-----', { x: { a: 'blue', b: 'red', winner: null, hitboxes } }],
    hit$:         ['------'],
  });
});

spec('the blade of higher priority goes on', (marbles) => {
  marbles(duel(), {
    input:        ['o--c--', { o: [blade('red', { priority: 1 }), blade('blue')], c: closeIn }],
    hitboxClash$: ['x-----', { x: { winner: 'red' } }],
    hit$:         ['---h--', { h: { source: 'red' } }],
  });
});

spec('a clash comes before the hits of the same instant', (marbles) => {
  marbles(duel(), {
    input:        ['o-', { o: [closeIn, blade('red'), blade('blue')].flat() }],
    hitboxClash$: ['x-'],
    hit$:         ['--'],
  });
});

spec('a swing of several hitboxes clashes once, and a new swing is live again', (marbles) => {
  const swing = [blade('red', { group: 'cut' }), blade('red', { group: 'cut' }), blade('blue')];
  marbles(duel(), {
    input:        ['o-c-d-n-', { o: swing, c: closeIn, d: cmd.despawnHitbox('red', 'blade'), n: blade('red', { group: 'cut' }) }],
    hitboxClash$: ['x-------'],
    hit$:         ['------h-', { h: { source: 'red' } }],
  });
});

spec('a hitbox that does not ask to clash passes through', (marbles) => {
  marbles(duel(), {
    input:        ['o--c--', { o: [blade('red'), blade('blue', { clashes: false })], c: closeIn }],
    hitboxClash$: ['------'],
    hit$:         ['---(hh)--'],
  });
});

spec('the blades of allies pass through each other', (marbles) => {
  marbles(duel({ faction: 'knights' }), {
    input:        ['o-', { o: [blade('red'), blade('blue')] }],
    hitboxClash$: ['--'],
  });
});

const shot = (source: string, x: number, speed: number) => [
  cmd.spawn({ id: `${source} shot`, position: [x, 0], velocity: [speed, 0], body: 'kinematic' }),
  cmd.spawnHitbox({ owner: `${source} shot`, source, name: 'ball', shape: sphere(1), clashes: true, maxTargets: 1 }),
];

spec('shots that cross within one tick clash, and hit nothing that lay beyond', (marbles) => {
  marbles(duel(), {
    input:        ['s-', { s: [...shot('red', -20, 6000), ...shot('blue', 20, -6000)] }],
    hitboxClash$: ['x-', { x: { point: [0, 0], hitboxes: [{ source: 'blue' }, { source: 'red' }] } }],
    hit$:         ['--'],
  });
});

spec('a shot that has had its last target does not go on to clash', (marbles) => {
  marbles(duel(), {
    input:        ['s', { s: [...shot('red', 0, 6000), ...shot('blue', 80, 0)] }],
    hitboxClash$: ['-'],
    hit$:         ['h', { h: { target: 'blue' } }],
  });
});

spec('keyed blades clash where their arcs cross', (marbles) => {
  const keys = [{ at: 0, offset: [0, 40] }, { at: 0.01, offset: [0, -40] }];
  marbles(duel(), {
    input:        ['o-', { o: [blade('red', { keys }), blade('blue', { keys })] }],
    hitboxClash$: ['x-'],
  });
});
