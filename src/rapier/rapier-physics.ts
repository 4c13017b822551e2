import { callable, having, object, optional, parseArgument, positive } from '../check';
import type { Physics } from '../world';
import { RapierEngine, type Settings } from './engine';
import type { RapierModule } from './module';

type WorldOf<Rapier extends RapierModule> = InstanceType<Rapier['World']>;

/** The options of {@link rapierPhysics}. Their types are those of the Rapier package that is passed to it. */
export interface RapierOptions<Rapier extends RapierModule = RapierModule> {
  /** How many of the game's units make a metre, such as 32 for pixels. It scales Rapier's tolerances. Default: 1. */
  readonly lengthUnit?: number;
  /**
   * The game's own Rapier world, for the solids to be added to. Each tick sets its `timestep` and steps it once, so the
   * game must not. `dispose` removes the solids and leaves the rest. Default: a private one.
   */
  readonly world?: WorldOf<Rapier>;
  /** The game's event queue, for each step to fill. */
  readonly events?: InstanceType<Rapier['EventQueue']>;
  /** The game's hooks, for every pair but one of two entities. */
  readonly hooks?: Parameters<WorldOf<Rapier>['step']>[1];
  /** Called when an entity gets a rigid body: the place to set its mass or groups, or to note its handle. */
  onBody?(id: string, body: ReturnType<WorldOf<Rapier>['createRigidBody']>): void;
}

const HOOKS = ['filterContactPair', 'filterIntersectionPair'];

function assertReady(rapier: RapierModule): void {
  try {
    rapier.version();
  } catch (cause) {
    throw new Error('rapierPhysics: Rapier has not been initialised. Call await RAPIER.init() first.', { cause });
  }
}

/**
 * Has Rapier move a 2D or 3D world's solids, in place of the built-in physics. Streams, operators and behaviours work
 * as before. Contacts are as precise as 32 bits allow, and a restore no longer replays them to the bit.
 *
 * @param rapier - The initialised module of any Rapier package, 0.19 or later, with the world's dimensions.
 * @example
 * await RAPIER.init();
 * createWorld({ dimensions: 2, physics: rapierPhysics(RAPIER, { lengthUnit: 32 }) });
 */
export function rapierPhysics<Rapier extends RapierModule>(
  rapier: Rapier,
  options: RapierOptions<Rapier> = {},
): Physics {
  const module = having(['World'], 'the module of a Rapier package, such as @dimforge/rapier2d-compat');
  parseArgument('rapierPhysics', 'rapier', module, rapier);
  const fields = object<Settings>({
    lengthUnit: optional(positive),
    world: optional(having(['createRigidBody'], 'a Rapier World')),
    events: optional(having(['drainCollisionEvents'], 'a Rapier EventQueue')),
    hooks: optional(having(HOOKS, `an object with ${HOOKS.join(' and ')}`)),
    onBody: optional(callable()),
  });
  const settings = parseArgument('rapierPhysics', 'options', fields, options);
  return (space) => {
    assertReady(rapier);
    const dimensions = rapier.ColliderDesc.convexPolyline ? 2 : 3;
    if (space.dimensions !== dimensions) {
      const fix = space.dimensions === 4 ? 'Use the built-in physics.' : `Pass a rapier${space.dimensions}d package.`;
      throw new TypeError(`rapierPhysics: rapier is ${dimensions}D but the world is ${space.dimensions}D. ${fix}`);
    }
    return new RapierEngine(rapier, space, settings);
  };
}
