/** Brings what each entity is in the middle of up to date with a patch. A node whose clip or ability is dropped fails. */
import { cmd, type Command, type Patch, type Snapshot } from '../world';
import { minds, type Progress } from './progress';

function renamed(progress: Progress, patch: Patch): Progress {
  switch (progress.node) {
    case 'play':
      return { ...progress, clip: patch.translate('clips', progress.clip) ?? progress.clip };
    case 'use':
      return { ...progress, ability: patch.translate('abilities', progress.ability) ?? progress.ability };
    case 'parallel':
      return { ...progress, children: progress.children.map((child) => child && renamed(child, patch)) };
    default:
      return 'child' in progress && progress.child ? { ...progress, child: renamed(progress.child, patch) } : progress;
  }
}

export function migrate(snapshot: Snapshot, patch: Patch): Command[] {
  return snapshot.rows(minds).flatMap(([id, saved]) => {
    const behavior = patch.translate('behaviors', saved.behavior) ?? saved.behavior;
    const mind = { ...saved, behavior, progress: renamed(saved.progress, patch) };
    return JSON.stringify(mind) === JSON.stringify(saved) ? [] : cmd.setRow(minds, id, mind);
  });
}
