import type { Scene } from '../scene';
import type { Listing } from './ui/listing';

/** A scene that the playground can show. */
export interface Example {
  /** Its name in the page's address, and in the files saved from it. */
  readonly id: string;
  readonly scene: Scene;
  /** Its folder under examples/. */
  readonly folder: string;
  readonly listing: Listing;
  /** Made of a dropped file, so it exists nowhere but in this page. */
  readonly dropped?: boolean;
}

/** These come first, and get a tab each. */
export const FEATURED = ['fighter', 'raid', 'stealth', 'duel-4d'];

const scenes = import.meta.glob<Scene>(['../*/scene.ts', './battle/scene.ts'], { eager: true, import: 'scene' });
const listings = import.meta.glob<Listing>(['../*/game.ts', './*/game.ts'], {
  eager: true,
  import: 'default',
  query: '?listing',
});

export const sandboxListing = listings['./sandbox/game.ts']!;

const rank = ({ id }: Example): number => (FEATURED.includes(id) ? FEATURED.indexOf(id) : FEATURED.length);

export const examples: readonly Example[] = Object.entries(scenes)
  .map(([path, scene]) => {
    const id = path.split('/')[1]!;
    const folder = path.startsWith('../') ? id : `playground/${id}`;
    return { id, scene, folder, listing: listings[path.replace(/scene\.ts$/, 'game.ts')] ?? [] };
  })
  .sort((a, b) => rank(a) - rank(b));
