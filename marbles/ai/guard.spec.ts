import { behavior, cmd, cone, createWorld, defineClip, sphere } from 'rx-combat';
import { spec } from '../../test/support/spec';

const guard = behavior((b) => b.select({
  flee:        b.while((c) => c.health.current < 10, b.moveAway((c) => c.target)),
  fight:       b.while((c) => c.target, b.loop(b.moveTo((c) => c.target, { within: 40 }), b.play('club'), b.wait(0.8))),
  investigate: b.on((me) => me.sensorLose$, b.sequence(b.moveTo((c) => c.event.lastPosition), b.wait(2))),
  patrol:      b.patrol([[0, 0], [200, 0]]),
}));

const club = defineClip({ name: 'club', duration: 0.4, hitboxes: [{ name: 'club', from: 0.2, to: 0.4, shape: sphere(45), damage: 7 }] });

const post = () => createWorld({
  dimensions: 2,
  tickRate: 5,
  clips: [club],
  behaviors: { guard },
  entities: [
    { id: 'g', behavior: 'guard', speed: 100, health: 30, faction: 'guards', threat: {},
      sensors: { eyes: { shape: cone({ range: 100, fovDegrees: 360 }) } } },
    { id: 'hero', position: [0, 500], health: 100, shape: sphere(5), sensors: { eyes: { shape: sphere(150) } } },
  ],
});

const states = {
  p: { entity: 'g', state: 'patrol' },
  f: { entity: 'g', state: 'fight', previous: 'patrol' },
  i: { entity: 'g', state: 'investigate', previous: 'fight' },
  r: { entity: 'g', state: 'flee', previous: 'fight' },
};
const near = cmd.teleport('hero', [120, 0]);

spec('a guard patrols, fights what it sees, searches where it lost it, and goes back to its patrol', (marbles) => {
  marbles(post(), {
    input:     ['--n----------g--------------', { n: near, g: cmd.teleport('hero', [0, 500]) }],
    behavior$: ['p-f----------i-----------p--', states],
    damage$:   ['-----d-----d----------------', { d: { source: 'g', target: 'hero', amount: 7 } }],
  });
});

spec('a guard that is nearly dead drops its swing and flees', (marbles) => {
  marbles(post(), {
    input:     ['--n-h----', { n: near, h: cmd.damage({ target: 'g', amount: 25, source: 'hero' }) }],
    behavior$: ['p-f-r----', states],
    damage$:   ['----d----', { d: { target: 'g' } }],
  });
});
