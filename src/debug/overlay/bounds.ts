import type { Figure, Point } from './figures';

/** A rectangle that grows to hold what is added to it. */
export class Bounds {
  left = Infinity;
  right = -Infinity;
  top = Infinity;
  bottom = -Infinity;

  get center(): Point {
    return [(this.left + this.right) / 2, (this.top + this.bottom) / 2];
  }

  get width(): number {
    return this.right - this.left;
  }

  get height(): number {
    return this.bottom - this.top;
  }

  /** Of an endless half-plane it takes only one point of the surface. */
  add(figure: Figure): this {
    switch (figure.type) {
      case 'point':
        return this.#reach(figure.center, 0);
      case 'circle':
      case 'sector':
        return this.#reach(figure.center, figure.radius);
      case 'capsule':
        return this.#reach(figure.from, figure.radius).#reach(figure.to, figure.radius);
      case 'polygon':
        for (const point of figure.points) this.#reach(point, 0);
        return this;
      case 'halfPlane':
        return this.#reach(figure.point, 0);
    }
  }

  #reach(point: Point, radius: number): this {
    this.left = Math.min(this.left, point[0] - radius);
    this.right = Math.max(this.right, point[0] + radius);
    this.top = Math.min(this.top, point[1] - radius);
    this.bottom = Math.max(this.bottom, point[1] + radius);
    return this;
  }
}
