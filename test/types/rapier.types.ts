/** Every flavour of Rapier fits, and the options take that flavour's types. */
import RAPIER2 from '@dimforge/rapier2d-compat';
import * as SIMD2 from '@dimforge/rapier2d-simd-compat';
import RAPIER3 from '@dimforge/rapier3d-compat';
import SIMD3 from '@dimforge/rapier3d-simd-compat';
import { rapierPhysics } from '../../src/rapier';

rapierPhysics(RAPIER2, { world: new RAPIER2.World({ x: 0, y: 0 }), events: new RAPIER2.EventQueue(true) });
rapierPhysics(SIMD2, { onBody: (id, body) => body.collider(0).setMass(id.length) });
rapierPhysics(RAPIER3, { onBody: (_, body) => body.translation().z.toFixed() });
rapierPhysics(SIMD3, {
  hooks: { filterContactPair: () => SIMD3.SolverFlags.EMPTY, filterIntersectionPair: () => true },
});

// @ts-expect-error Wrong on purpose.
rapierPhysics(RAPIER2, { world: new RAPIER3.World({ x: 0, y: 0, z: 0 }) });
// @ts-expect-error Wrong on purpose.
rapierPhysics(RAPIER2, { onBody: (_, body) => body.translation().z });
// @ts-expect-error Wrong on purpose.
rapierPhysics({});
