import { expect, test } from 'vitest';
import { whenConfirmed } from 'rx-combat/netcode';
import { collect } from '../fight';
import { createMatch, IDLE, SLASH } from './match';

/** Getters and inherited ones included. */
function streamNames(owner: object | null): string[] {
  if (!owner) return [];
  const own = Object.getOwnPropertyNames(owner).filter((name) => name.endsWith('$'));
  return [...own, ...streamNames(Object.getPrototypeOf(owner))];
}

test('a session has every stream of its world, and of each entity', () => {
  const { world, session } = createMatch({}).ann;
  expect(streamNames(world)).toEqual(expect.arrayContaining(['hit$', 'changes$', 'tick$', 'snapshot$']));
  expect(streamNames(world).filter((name) => !(name in session))).toEqual([]);
  expect(streamNames(world.entity('bob')).filter((name) => !(name in session.entity('bob')))).toEqual([]);
});

test('changes$ has the same keyed events as the other streams', () => {
  const { ann, playTo } = createMatch({ delayMs: 100 });
  const { session } = ann;
  const [all, changes, ofBob] = [session.events$, session.changes$, session.entity('bob').changes$].map((events$) =>
    collect(events$.pipe(whenConfirmed())),
  );
  playTo(20, (player) => (player === 'bob' ? SLASH : IDLE));
  expect(changes).toEqual(all);
  expect(ofBob).toContain(all!.find(({ kind }) => kind === 'hit'));
});

test('the streams that are not events pass through as they are, until the session is disposed', () => {
  const { ann, playTo } = createMatch({ delayMs: 100 });
  for (const name of ['tick$', 'think$', 'act$', 'snapshot$', 'restore$', 'input$'] as const) {
    const [theirs, ours] = [collect<unknown>(ann.world[name]), collect<unknown>(ann.session[name])];
    playTo(ann.session.tick + 20, (_, tick) => (tick % 7 ? IDLE : SLASH));
    expect(ours.length).toBeGreaterThan(0);
    expect(ours.map((value) => theirs.indexOf(value))).toEqual([...theirs.keys()]);
  }
  const ticks = collect(ann.session.tick$);
  ann.session.dispose();
  ann.world.step();
  expect(ticks).toEqual([]);
});
