/**
 * The parts of Rapier's JavaScript API that are used here. Spelling them out, in place of importing them, lets the 2D
 * and 3D packages of every flavour fit, with only one of them installed.
 */

/** In 2D, `z` is ignored on the way in and missing on the way out. */
export interface Vector {
  x: number;
  y: number;
  z?: number;
}

/** An angle in 2D and a quaternion in 3D. */
export type Rotation = number | (Vector & { w: number });

export interface ColliderDesc {
  setTranslation(x: number, y: number, z: number): ColliderDesc;
  setRotation(rotation: Rotation): ColliderDesc;
  setFriction(friction: number): ColliderDesc;
  setMass(mass: number): ColliderDesc;
  setActiveHooks(hooks: number): ColliderDesc;
  setActiveCollisionTypes(types: number): ColliderDesc;
}

export interface Collider {
  readonly handle: number;
  readonly shape: object;
  parent(): RigidBody | null;
  translationWrtParent(): Vector | null;
  translation(): Vector;
  rotation(): Rotation;
  shapeType(): number;
  /** Of a cuboid. */
  halfExtents(): Vector | null;
  castRayAndGetNormal(
    ray: { origin: Vector; dir: Vector },
    maxTime: number,
    isSolid: boolean,
  ): { timeOfImpact: number; normal: Vector } | null;
  contactShape(shape: object, position: Vector, rotation: Rotation, prediction: number): { distance: number } | null;
  castShape(
    velocity: Vector,
    shape: object,
    shapePosition: Vector,
    shapeRotation: Rotation,
    shapeVelocity: Vector,
    targetDistance: number,
    maxTime: number,
    stopAtPenetration: boolean,
  ): ShapeCastHit | null;
  isEnabled(): boolean;
  isSensor(): boolean;
  collisionGroups(): number;
  solverGroups(): number;
}

export interface ShapeCastHit {
  readonly time_of_impact: number;
  /** Out of the collider that was hit, in its own axes. */
  readonly normal1: Vector;
}

export interface RigidBodyDesc {
  setTranslation(x: number, y: number, z: number): RigidBodyDesc;
  setGravityScale(scale: number): RigidBodyDesc;
  setCanSleep(canSleep: boolean): RigidBodyDesc;
  lockRotations(): RigidBodyDesc;
}

export interface RigidBody {
  readonly handle: number;
  isDynamic(): boolean;
  isEnabled(): boolean;
  linvel(): Vector;
  translation(): Vector;
  setTranslation(position: Vector, wakeUp: boolean): void;
  setRotation(rotation: Rotation, wakeUp: boolean): void;
  /** A number in 2D. */
  setAngvel(velocity: number | Vector, wakeUp: boolean): void;
  setLinvel(velocity: Vector, wakeUp: boolean): void;
  enableCcd(isEnabled: boolean): void;
  setSoftCcdPrediction(distance: number): void;
}

export interface Manifold {
  numContacts(): number;
  contactImpulse(contact: number): number;
}

export interface EventQueue {
  free(): void;
}

export interface Hooks {
  filterContactPair(collider1: number, collider2: number, body1: number, body2: number): number | null;
  filterIntersectionPair(collider1: number, collider2: number, body1: number, body2: number): boolean;
}

export interface World {
  timestep: number;
  lengthUnit: number;
  readonly integrationParameters: { normalizedPredictionDistance: number };
  numSolverIterations: number;
  numInternalPgsIterations: number;
  createRigidBody(description: RigidBodyDesc): RigidBody;
  createCollider(description: ColliderDesc, parent?: RigidBody): Collider;
  removeRigidBody(body: RigidBody): void;
  step(events?: EventQueue, hooks?: Hooks): void;
  collidersWithAabbIntersectingAabb(middle: Vector, halfSize: Vector, visit: (collider: Collider) => boolean): void;
  contactPairsWith(collider: Collider, visit: (other: Collider) => void): void;
  contactPair(first: Collider, second: Collider, visit: (manifold: Manifold) => void): void;
  free(): void;
}

/** What a Rapier package exports, such as `@dimforge/rapier2d-compat` or `@dimforge/rapier3d-simd`. */
export interface RapierModule {
  readonly World: new (gravity: Required<Vector>) => World;
  readonly EventQueue: new (autoDrain: boolean) => EventQueue;
  readonly HalfSpace: new (normal: Required<Vector>) => object;
  readonly RigidBodyDesc: Record<'dynamic' | 'fixed' | 'kinematicVelocityBased', () => RigidBodyDesc>;
  readonly ColliderDesc: {
    new (shape: never): ColliderDesc;
    ball(radius: number): ColliderDesc;
    cuboid(halfX: number, halfY: number, halfZ: number): ColliderDesc;
    capsule(halfHeight: number, radius: number): ColliderDesc;
    /** Only in 2D. */
    convexPolyline?(points: Float32Array): ColliderDesc | null;
    convexHull?(points: Float32Array): ColliderDesc | null;
    trimesh?(vertices: Float32Array, indices: Uint32Array, flags?: number): ColliderDesc;
  };
  /** The two-sided flag came with 0.21. */
  readonly TriMeshFlags?: { readonly MERGE_DUPLICATE_VERTICES: number; readonly FIX_INTERNAL_EDGES_TWO_SIDED?: number };
  readonly ActiveHooks: { readonly FILTER_CONTACT_PAIRS: number };
  readonly ActiveCollisionTypes: Readonly<Record<'DEFAULT' | 'KINEMATIC_FIXED' | 'KINEMATIC_KINEMATIC', number>>;
  readonly ShapeType: { readonly Cuboid: number };
  readonly SolverFlags: { readonly COMPUTE_IMPULSE: number };
  version(): string;
}

export function toVector(numbers: ArrayLike<number>, at: number, dimensions: number): Required<Vector> {
  return { x: numbers[at]!, y: numbers[at + 1]!, z: dimensions === 3 ? numbers[at + 2]! : 0 };
}

export function toRotation(rotation: number | readonly number[] | undefined, dimensions: number): Rotation {
  if (typeof rotation === 'number' || dimensions === 2) return (rotation as number | undefined) ?? 0;
  const [x = 0, y = 0, z = 0, w = 1] = rotation ?? [];
  return { x, y, z, w };
}
