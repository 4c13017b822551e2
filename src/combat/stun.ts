/** What the tag `stunned` stops, besides the moves, abilities and guards that look for it themselves. */
import { map } from 'rxjs';
import { vec } from '../geometry';
import type { AnyWorldRule } from '../operators';
import { block, cmd, type Command, type Entity, type Snapshot } from '../world';
import { asHitStage, asRule, type AnyHitStage } from './any-world';
import { isMelee } from './melee/clash';

const STUNNED = 'stunned';

/** The key and the tag of the modifier that stops a walk. `b.play` begins no attack while it is on. */
const HELD = 'heldByStun';

function isStunned({ tags, modifiers, clip }: Entity): boolean {
  // A clip that gives the tag itself is the stun's own animation, and may move its entity.
  const isOwn = tags.includes(STUNNED) && !clip?.definition.windows?.some(({ tag }) => tag === STUNNED);
  return isOwn || Object.values(modifiers).some((modifier) => modifier.tags?.includes(STUNNED));
}

function hold(entity: Entity): Command[] {
  const { id, modifiers, clip } = entity;
  const isHeld = Object.hasOwn(modifiers, HELD);
  if (!isStunned(entity)) return isHeld ? [cmd.unmodify(id, HELD)] : [];
  return [
    ...(isHeld ? [] : [cmd.modify(id, HELD, { speed: 0, tags: [HELD] })]),
    ...(clip?.definition.hitboxes?.length ? [cmd.stop(id)] : []),
  ];
}

function isAboutToRise(snapshot: Snapshot, id: string): boolean {
  return !!snapshot.ground(id) && vec.dot(snapshot.get(id)!.velocity, snapshot.up) !== 0;
}

/**
 * The rule that keeps the stunned from walking and jumping, and stops their attacks. It looks only at those who have changed,
 * and at the stunned characters, whom it remembers because listing them would read every entity on every tick.
 */
export function holdStunned(): AnyWorldRule {
  return asRule((rule) => {
    let last: Snapshot | undefined;
    const characters = new Set<string>();
    return rule.beforeMove$.pipe(
      map(({ snapshot }) => {
        const ids = last
          ? snapshot.changedSince(last, { tags: [STUNNED] })
          : [...new Set([STUNNED, HELD].flatMap((tag) => snapshot.ids({ tags: [tag] })))].sort();
        last = snapshot;
        const holds = ids.flatMap((id) => {
          const entity = snapshot.get(id);
          if (entity?.character && isStunned(entity)) characters.add(id);
          else characters.delete(id);
          return entity ? hold(entity) : [];
        });
        const rising = [...characters].filter((id) => isAboutToRise(snapshot, id)).sort();
        return [...holds, ...rising.map((id) => cmd.cutJump(id))];
      }),
    );
  });
}

/** The `hit` stage that blocks the melee hits of the stunned, as from a touch or a spawned hitbox. */
export function disarmStunned(): AnyHitStage {
  return asHitStage('disarmStunned', (hit, { snapshot }) =>
    isMelee(hit) && snapshot.hasTag(hit.source, STUNNED) ? block(STUNNED) : hit,
  );
}
