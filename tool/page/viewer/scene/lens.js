// The matrices of the camera and of the sun.
//
// Everything is drawn relative to the eye. The differences are taken here, in 64 bits, so a track
// that is far from the scenery's origin is as steady as one beside it.

import { Space } from 'page/viewer/scene/space.js';

/** @typedef {{eye: Vector, forward: Vector, up: Vector, fovYRad: number}} SceneCamera */

/** Towards the sun. It never moves, so the stones' own shadows are part of their texture. */
export const SCENE_SUN = Space.unit([0.66, 0.62, 0.42]);

/** A projection of points that are given from the eye. */
class SceneProjection {
  /** @param {number[][]} rows The four rows of its matrix. */
  constructor(rows) {
    this.rows = rows;
    this.matrix = Float32Array.from({ length: 16 }, (_, i) => rows[i % 4][i >> 2]);
    const plane = (row, sign) => rows[3].map((w, i) => w + sign * row[i]);
    this.planes = rows.slice(0, 3).flatMap((row) => [plane(row, 1), plane(row, -1)]);
  }

  /** Whether any of a box may be in the picture. */
  shows(low, high) {
    const most = (plane, axis) => plane[axis] * (plane[axis] > 0 ? high[axis] : low[axis]);
    return this.planes.every((plane) => most(plane, 0) + most(plane, 1) + most(plane, 2) + plane[3] >= 0);
  }

  /** The part around a point of the picture, enlarged. Both go from -1 to 1. */
  detail(centre, enlargement) {
    const [x, y, z, w] = this.rows;
    const row = (old, axis) => old.map((value, i) => (value - centre[axis] * w[i]) * enlargement[axis]);
    return new SceneProjection([row(x, 0), row(y, 1), z, w]);
  }
}

/** A camera with the size of its picture. */
export class SceneLens {
  static #FAR_M = 80_000;
  static #USUAL_FOV_RAD = Math.PI / 4;

  /**
   * @param {SceneCamera} camera
   * @param {number[]} sizePx
   * @param {number} groundM The height of the ground under the camera.
   */
  constructor({ eye, forward, up, fovYRad }, [widthPx, heightPx], groundM) {
    const { cross, scaled, unit } = Space;
    const half = Math.tan(fovYRad / 2);
    this.eye = eye;
    this.forward = unit(forward);
    const right = unit(cross(this.forward, up));
    const top = cross(right, this.forward);
    /** From the middle of the picture to its right and top edges, at a distance of 1. */
    this.spans = [...scaled(right, (half * widthPx) / heightPx), ...scaled(top, half)];
    this.pixelRad = (2 * half) / heightPx;
    this.zoom = Math.max(1, SceneLens.#USUAL_FOV_RAD / fovYRad);
    this.heightM = Math.abs(eye[1] - groundM);
    // The near plane recedes as the lens grows, so the depth buffer stays as fine as the pixels are.
    this.nearM = Math.max(0.12 * Math.min(this.zoom, 50), this.heightM / 100);
    const [near, far] = [this.nearM, SceneLens.#FAR_M];
    this.projection = new SceneProjection([
      [...scaled(right, heightPx / widthPx / half), 0],
      [...scaled(top, 1 / half), 0],
      [...scaled(this.forward, (far + near) / (far - near)), (-2 * far * near) / (far - near)],
      [...this.forward, 0],
    ]);
  }

  /**
   * What the sun sees of the place that the camera looks at, for a shadow map of `sidePx`.
   * @param {Vector | undefined} subject What a long lens follows.
   */
  sunlight(sidePx, subject) {
    const { cross, dot, moved, scaled, unit } = Space;
    const toGroundM = this.heightM / Math.max(-this.forward[1], 1e-6);
    const aheadM = Math.min(toGroundM, 11 * this.zoom + 2 * this.heightM);
    const halfM = 18 * 2 ** Math.max(0, Math.ceil(Math.log2(aheadM / this.zoom / 18)));
    const focus = subject && this.zoom > 2 ? subject : moved(this.eye, this.forward, aheadM);
    const texelM = (2 * halfM) / sidePx;
    // Moved by whole texels, shadows keep their edges still.
    const row = (axis, reachM) => {
      const centreM = Math.round(dot(focus, axis) / texelM) * texelM;
      return [...scaled(axis, 1 / reachM), (dot(this.eye, axis) - centreM) / reachM];
    };
    const level = unit(cross([0, 1, 0], SCENE_SUN));
    const rows = [row(level, halfM), row(cross(SCENE_SUN, level), halfM), row(scaled(SCENE_SUN, -1), 4 * halfM)];
    return { projection: new SceneProjection([...rows, [0, 0, 0, 1]]), texelM };
  }
}
