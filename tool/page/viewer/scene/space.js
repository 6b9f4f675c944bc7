// Points and directions in the scenery, which is right-handed with y up.

/** @typedef {[number, number, number]} Vector */
/** @typedef {{position: Vector, forward: Vector, up: Vector}} Placement */

export const Space = {
  UP: [0, 1, 0],

  /** @returns {Vector} `from`, moved by so much of a direction. */
  moved: (from, direction, by = 1) => from.map((value, axis) => value + direction[axis] * by),
  scaled: (vector, by) => vector.map((value) => value * by),
  between: (from, to) => Space.moved(to, from, -1),
  unit: (vector) => Space.scaled(vector, 1 / (Math.hypot(...vector) || 1)),
  dot: ([ax, ay, az], [bx, by, bz]) => ax * bx + ay * by + az * bz,
  cross: ([ax, ay, az], [bx, by, bz]) => [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx],

  /** @returns {Point} Its x and z. */
  onMap: ([x, , z]) => [x, z],

  /** @returns {Vector} The unit vector that is turned to the left from +z, and then up. */
  facing: (yawRad, pitchRad = 0) => [
    Math.sin(yawRad) * Math.cos(pitchRad),
    Math.sin(pitchRad),
    Math.cos(yawRad) * Math.cos(pitchRad),
  ],
  yawOf: ([x, , z]) => Math.atan2(x, z),

  /**
   * @param {Placement} placement
   * @param {Vector} direction To its left, up and ahead.
   * @returns {Vector} The same in the scenery.
   */
  turned({ forward, up }, [x, y, z]) {
    const left = Space.cross(up, forward);
    return left.map((value, axis) => value * x + up[axis] * y + forward[axis] * z);
  },

  /** As `turned`, for a point. */
  placed: (placement, point) => Space.moved(placement.position, Space.turned(placement, point)),
};
