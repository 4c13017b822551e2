import type { Scene } from '../scene';
import type { Listing } from './ui/listing';

/** A scene that the playground can show. */
export interface Example {
  /** Its name in the page's address, and in the files saved from it. */
  readonly id: string;
  readonly scene: Scene;
  /** Whether that is the `full` one of the scene in its folder. */
  readonly isFull?: boolean;
  /** Its folder under examples/. */
  readonly folder: string;
  readonly listing: Listing;
  /** Made of a dropped file, so it exists nowhere but in this page. */
  readonly dropped?: boolean;
}

/** These come first, and get a tab each. */
export const FEATURED = ['fighter', 'platformer', 'survivors', 'raid', 'stealth'];

const scenes = import.meta.glob<Scene>(['../*/scene.ts', './battle/scene.ts'], { eager: true, import: 'scene' });
const listings = import.meta.glob<Listing>(['../*/game.ts', './*/game.ts'], {
  eager: true,
  import: 'default',
  query: '?listing',
});

/** A scene that was made of a file. Those of one id share their editor. */
export function droppedExample(id: string, scene: Scene): Example {
  return { id, scene, folder: 'playground/sandbox', listing: listings['./sandbox/game.ts']!, dropped: true };
}

/** Then come the other games, and last those that can only be watched. */
const rank = ({ id, scene }: Example): number =>
  FEATURED.includes(id) ? FEATURED.indexOf(id) : FEATURED.length + Number(!scene.keyboard);

export const examples: readonly Example[] = Object.entries(scenes)
  .map(([path, scene]) => {
    const id = path.split('/')[1]!;
    const folder = path.startsWith('../') ? id : `playground/${id}`;
    return {
      id,
      scene: scene.full ?? scene,
      isFull: !!scene.full,
      folder,
      listing: listings[path.replace(/scene\.ts$/, 'game.ts')] ?? [],
    };
  })
  .sort((a, b) => rank(a) - rank(b));
