import type { PhysicsEngine } from '../physics/physics';
import type { Constants, State } from '../state';
import { Scene } from './scene';

/** The two scenes that all of a world's snapshots share, so that asking about the past never disturbs the present. */
export class Scenes {
  readonly present: Scene;
  /** The newest fork of the live state. */
  latest: State | undefined;
  #past: Scene | undefined;

  constructor(
    private readonly constants: Constants,
    physics: PhysicsEngine,
  ) {
    this.present = new Scene(constants, physics);
  }

  of(state: State): Scene {
    const scene = state === this.latest ? this.present : (this.#past ??= new Scene(this.constants));
    return scene.follow(state);
  }
}
