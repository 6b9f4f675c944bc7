// What the vehicle looks like: an electric locomotive of boxes and cylinders. Its parts are given in
// metres to the left, up from the rails, and ahead.

import { Space } from 'page/viewer/scene/space.js';

/** @typedef {{shape: string, colour: Vector, centre: Vector, axes: Vector[]}} RidePart */

export const RideVehicle = (() => {
  const GREEN = [0.13, 0.38, 0.27];
  const LIME = [0.42, 0.62, 0.36];
  const YELLOW = [0.96, 0.76, 0.13];
  const ROOF = [0.52, 0.54, 0.56];
  const FRAME = [0.15, 0.15, 0.16];
  const STEEL = [0.4, 0.4, 0.42];
  const GLASS = [0.09, 0.14, 0.19];
  const LAMP = [1, 0.98, 0.86];
  const RED = [0.74, 0.14, 0.12];
  const LINING = [0.66, 0.7, 0.66];
  const DESK = [0.34, 0.42, 0.44];
  /** Brighter than any paint, so that they stand out in the shade too. */
  const SPARK = [1.8, 0.8, 0.1];
  const GLOWING_RED = [2, 0.1, 0.15];
  const GLOWING_WHITE = [2, 2, 2];

  /** Half of the body's length, and the height of the pantograph's hinge. */
  const END_M = 7.4;
  const HINGE_M = 4.08;
  const ARM_M = 1.8;

  /** @returns {RidePart} A box between two values on each axis. */
  function box(colour, ...spans) {
    const axes = spans.map(([from, to], axis) => [0, 0, 0].with(axis, Math.abs(to - from)));
    return { shape: 'box', colour, centre: spans.map(([from, to]) => (from + to) / 2), axes };
  }

  /** @returns {RidePart} A cylinder between two points, as wide as it is deep unless told otherwise. */
  function rod(colour, from, to, widthM, depthM = widthM) {
    const along = Space.between(from, to);
    const across = Space.unit(Space.cross(along, along[0] || along[2] ? Space.UP : [0, 0, 1]));
    const third = Space.unit(Space.cross(across, along));
    const axes = [Space.scaled(across, widthM), along, Space.scaled(third, depthM)];
    return { shape: 'cylinder', colour, centre: Space.moved(from, along, 0.5), axes };
  }

  const wide = (halfM) => [-halfM, halfM];
  const bothSides = (parts) => [1, -1].flatMap(parts);
  const halfTurn = ([x, y, z]) => [-x, y, -z];
  const bothEnds = (parts) =>
    parts.flatMap((part) => [part, { ...part, centre: halfTurn(part.centre), axes: part.axes.map(halfTurn) }]);

  /** The body up to so far ahead. */
  const shell = (frontM) => [
    box(FRAME, wide(1.46), [1.02, 1.25], wide(END_M - 0.02)),
    box(GREEN, wide(1.5), [1.25, 2.2], [-END_M, frontM]),
    box(YELLOW, wide(1.505), [2.2, 2.28], [-END_M, frontM]),
    box(LIME, wide(1.5), [2.28, 3.5], [-END_M, frontM]),
    rod(ROOF, [0, 3.5, -END_M + 0.01], [0, 3.5, frontM - 0.01], 3, 0.8),
  ];

  const OUTSIDE = [
    ...shell(END_M),
    box(FRAME, wide(1.2), [0.35, 1.02], wide(1.5)),
    box(STEEL, wide(0.6), [3.8, 4.02], [-5.5, 1.8]),
    ...bothEnds([
      box(YELLOW, wide(1.47), [1.25, 2.42], [END_M, END_M + 0.06]),
      box(FRAME, wide(1.4), [0.85, 1.25], [END_M - 0.3, END_M + 0.1]),
      box(RED, wide(1.2), [0.2, 0.85], [END_M - 0.16, END_M - 0.08]),
      box(STEEL, wide(0.05), [0.95, 1.13], [END_M, END_M + 0.4]),
      rod(FRAME, [0, 3.62, END_M - 0.3], [0, 3.62, END_M + 0.08], 0.36),
      rod(LAMP, [0, 3.62, END_M], [0, 3.62, END_M + 0.09], 0.28),
      ...bothSides((side) => [
        box(GLASS, [side * 0.08, side * 1.34], [2.52, 3.3], [END_M, END_M + 0.02]),
        rod(FRAME, [side * 0.98, 1.72, END_M], [side * 0.98, 1.72, END_M + 0.12], 0.42),
        rod(LAMP, [side * 0.98, 1.72, END_M], [side * 0.98, 1.72, END_M + 0.13], 0.33),
        rod(STEEL, [side * 0.87, 1.05, END_M], [side * 0.87, 1.05, END_M + 0.55], 0.2),
        rod(FRAME, [side * 0.87, 1.05, END_M + 0.55], [side * 0.87, 1.05, END_M + 0.6], 0.5),
        box(GLASS, [side * 1.5, side * 1.515], [2.52, 3.3], [6.2, 7.2]),
        box(GREEN, [side * 1.5, side * 1.512], [1.3, 3.38], [5.25, 5.95]),
        box(GLASS, [side * 1.5, side * 1.52], [2.6, 3.25], [5.38, 5.82]),
        box(GLASS, [side * 1.5, side * 1.515], [2.62, 3.2], [0.4, 1.6]),
        box(STEEL, [side * 1.5, side * 1.515], [2.62, 3.2], [2.4, 4.4]),
      ]),
    ]),
  ];

  const EYE = [-0.3, 2.8, 6.3];
  const INSIDE = [
    ...shell(5.2),
    box(LINING, wide(1.5), [1.25, 3.5], [5.2, 5.25]),
    box(LINING, wide(1.5), [3.24, 3.5], [END_M - 0.08, END_M]),
    box(LINING, wide(1.5), [3.5, 3.55], [5.2, END_M]),
    box(DESK, wide(1.5), [1.25, 2.44], [6.85, END_M]),
    box(LINING, wide(1.5), [2.44, 2.46], [END_M - 0.08, END_M]),
    box(LINING, [0.2, 0.24], [2.46, 3.24], [END_M - 0.06, END_M]),
    box(LINING, [-0.84, -0.8], [2.46, 3.24], [END_M - 0.06, END_M]),
    ...bothSides((side) => [
      box(LINING, [side * 1.45, side * 1.5], [1.25, 2.48], [5.2, END_M]),
      box(LINING, [side * 1.45, side * 1.5], [3.24, 3.5], [5.2, END_M]),
      box(LINING, [side * 1.4, side * 1.5], [2.48, 3.24], [END_M - 0.1, END_M]),
    ]),
  ];

  const bogie = (wheelbaseM, gaugeM) => [
    box(FRAME, wide(gaugeM / 2), [0.5, 1.02], wide(0.6)),
    ...bothEnds(
      bothSides((side) => {
        const hub = (outM) => [side * (gaugeM / 2 + outM), 0.55, wheelbaseM / 2];
        return [
          rod(STEEL, hub(0), hub(0.11), 1.1),
          rod(FRAME, hub(-0.035), hub(0), 1.16),
          rod(FRAME, hub(-gaugeM / 2), hub(0.4), 0.26),
          rod(YELLOW, hub(0.4), hub(0.42), 0.18),
          box(FRAME, [hub(0.18)[0], hub(0.34)[0]], [0.62, 0.88], [0, wheelbaseM / 2 + 0.45]),
          rod(STEEL, [hub(0.3)[0], 0.88, 0.45], [hub(0.3)[0], 1.05, 0.45], 0.28),
        ];
      }),
    ),
  ];

  /** How high the collector's top is. It lies folded where there is no wire. */
  const collectorM = ({ motion: { contact } }) =>
    Math.max(contact ? contact.wireM - contact.gapM : 0, HINGE_M + 0.22);

  function pantograph(vehicle, z) {
    const topM = collectorM(vehicle);
    const gapM = vehicle.motion.contact?.gapM ?? 0;
    const halfRiseM = Math.min((topM - 0.1 - HINGE_M) / 2, ARM_M);
    const knee = [0, HINGE_M + halfRiseM, z - Math.sqrt(ARM_M ** 2 - halfRiseM ** 2)];
    return [
      box(RED, wide(0.5), [HINGE_M - 0.06, HINGE_M], [z - 0.6, z + 0.4]),
      rod(RED, [0, HINGE_M, z], knee, 0.09),
      rod(STEEL, [-0.45, topM - 0.1, z], [0.45, topM - 0.1, z], 0.035),
      ...bothSides((side) => [
        rod(RED, knee, [side * 0.35, topM - 0.1, z], 0.04),
        rod(STEEL, [side * 0.45, topM - 0.1, z], [side * 0.45, topM - 0.03, z], 0.03),
        rod(STEEL, [side * 0.635, topM - 0.02, z], [side * 1.016, topM - 0.17, z], 0.035),
        ...[-0.5, 0.3].map((m) => rod(LAMP, [side * 0.42, 3.8, z + m], [side * 0.42, HINGE_M - 0.06, z + m], 0.14)),
      ]),
      box(FRAME, wide(0.635), [topM - 0.04, topM], [z - 0.04, z + 0.04]),
      // The gap itself is filled in, as a few millimetres are hard to see.
      ...(gapM > 0 ? [box(SPARK, wide(0.635), [topM, topM + gapM], [z - 0.003, z + 0.003])] : []),
    ];
  }

  const solidsOf = (placement, parts) =>
    parts.map(({ shape, colour, centre, axes }) => ({
      shape,
      colour,
      matrix: [
        ...axes.flatMap((axis) => [...Space.turned(placement, axis), 0]),
        ...Space.placed(placement, centre),
        1,
      ],
    }));

  return {
    /** The driver's eye, in the body. */
    EYE,
    collectorM,

    /**
     * What the scene draws of a vehicle.
     *
     * @param {object} vehicle See `Ride.vehicle`.
     * @param {{pivotsApartM: number, wheelbaseM: number}} sizes
     * @param {boolean} isInside
     */
    solids(vehicle, { pivotsApartM, wheelbaseM }, isInside) {
      if (isInside) return solidsOf(vehicle.body, INSIDE);
      return [
        ...solidsOf(vehicle.body, [...OUTSIDE, ...pantograph(vehicle, pivotsApartM / 2)]),
        ...vehicle.bogies.flatMap((placement) => solidsOf(placement, bogie(wheelbaseM, vehicle.gaugeM))),
      ];
    },

    /** A surveyor's pole, which marks a point. */
    pole: (position) =>
      solidsOf(
        { position, forward: [0, 0, 1], up: Space.UP },
        [0, 1, 2, 3, 4, 5, 6].map((i) => rod(i % 2 ? GLOWING_WHITE : GLOWING_RED, [0, i / 2, 0], [0, (i + 1) / 2, 0], 0.1)),
      ),
  };
})();
