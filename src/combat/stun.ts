/** What the tag `stunned` stops, besides the moves, abilities and guards that look for it themselves. */
import { map } from 'rxjs';
import type { AnyWorldRule } from '../operators';
import { block, cmd, type Command, type Entity, type Snapshot } from '../world';
import { asHitStage, asRule, type AnyHitStage } from './any-world';
import { isMelee } from './melee/clash';

const STUNNED = 'stunned';

/** The key and the tag of the modifier that stops a walk. `b.play` begins no attack while it is on. */
const HELD = 'heldByStun';

function commandsFor({ id, tags, modifiers, clip }: Entity, isOnGround: boolean): Command[] {
  // A clip that gives the tag itself is the stun's own animation, and may move its entity.
  const isOwn = tags.includes(STUNNED) && !clip?.definition.windows?.some(({ tag }) => tag === STUNNED);
  const isStunned = isOwn || Object.values(modifiers).some((modifier) => modifier.tags?.includes(STUNNED));
  const hold = isStunned ? cmd.modify(id, HELD, { speed: 0, tags: [HELD] }) : cmd.unmodify(id, HELD);
  return [
    ...(isStunned === Object.hasOwn(modifiers, HELD) ? [] : [hold]),
    ...(isStunned && clip?.definition.hitboxes?.length ? [cmd.stop(id)] : []),
    ...(isStunned && isOnGround ? [cmd.cutJump(id)] : []),
  ];
}

/** The rule that keeps the stunned from walking and jumping, and stops their attacks. It looks only at those who have changed. */
export function holdStunned(): AnyWorldRule {
  return asRule((rule) => {
    let last: Snapshot | undefined;
    return rule.beforeMove$.pipe(
      map(({ snapshot }) => {
        const ids = last
          ? snapshot.changedSince(last, { tags: [STUNNED] })
          : [...new Set([STUNNED, HELD].flatMap((tag) => snapshot.ids({ tags: [tag] })))].sort();
        last = snapshot;
        return ids.flatMap((id) => (snapshot.has(id) ? commandsFor(snapshot.get(id)!, !!snapshot.ground(id)) : []));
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
