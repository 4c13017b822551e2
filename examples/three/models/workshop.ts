/** Stands in for Blender: it puts three.js's shapes into named nodes, and exports them as a `.glb`. */
import { Document, WebIO, type Material, type Node, type vec3, type vec4 } from '@gltf-transform/core';
import { Color, Euler, MathUtils, Quaternion, type BufferGeometry } from 'three';

/** A shape, and the name of its colour. */
export type Part<Paint> = readonly [BufferGeometry, Paint];

/** From degrees of pitch about x, and then of yaw about y. Roll about z comes before both. */
export function turned([pitch = 0, yaw = 0, roll = 0]: readonly number[]): vec4 {
  const { degToRad } = MathUtils;
  return new Quaternion().setFromEuler(new Euler(degToRad(pitch), degToRad(yaw), degToRad(roll), 'YXZ')).toArray();
}

export class Workshop<Paint extends string> {
  readonly document = new Document();
  readonly #buffer = this.document.createBuffer();
  readonly #scene = this.document.createScene();
  readonly #materials = new Map<string, Material>();

  constructor(paints: Record<Paint, number>) {
    for (const [name, hex] of Object.entries<number>(paints)) {
      const { r, g, b } = new Color(hex);
      this.#materials.set(
        name,
        this.document.createMaterial(name).setBaseColorFactor([r, g, b, 1]).setMetallicFactor(0),
      );
    }
  }

  numbers(type: 'SCALAR' | 'VEC3' | 'VEC4', values: ArrayLike<number>) {
    return this.document.createAccessor().setType(type).setArray(Float32Array.from(values)).setBuffer(this.#buffer);
  }

  node(name: string, at: vec3, parts: readonly Part<Paint>[] = [], parent?: Node): Node {
    const node = this.document.createNode(name).setTranslation(at);
    (parent ?? this.#scene).addChild(node);
    if (parts.length > 0) node.setMesh(this.document.createMesh());
    for (const [geometry, paint] of parts) {
      const corners = (geometry.index ? geometry.toNonIndexed() : geometry).getAttribute('position').array;
      const primitive = this.document.createPrimitive().setAttribute('POSITION', this.numbers('VEC3', corners));
      node.getMesh()!.addPrimitive(primitive.setMaterial(this.#materials.get(paint)!));
    }
    return node;
  }

  export(): Promise<Uint8Array<ArrayBuffer>> {
    return new WebIO().writeBinary(this.document);
  }
}
