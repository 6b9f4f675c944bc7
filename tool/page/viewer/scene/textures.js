// The two textures that all materials are made of. Both are generated, and repeat without a seam.

import { SCENE_SUN } from 'page/viewer/scene/lens.js';
import { Space } from 'page/viewer/scene/space.js';

export const SceneTextures = {
  /** The same numbers from 0 up to 1 on every load. */
  dice(seed) {
    return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  },

  /** Heaps up broken stones, each a block with a tilted top and a few steep faces. */
  heap(side) {
    const [STONES, FACES, THICKNESS] = [3000, 6, 6];
    const random = SceneTextures.dice(1);
    const [heights, sunlit, shades, tints] = [0, 0, 0, 0].map(() => new Float32Array(side * side));
    const [slopesX, slopesY, tops, lights] = [0, 0, 0, 0].map(() => new Float64Array(FACES));
    for (let stone = 0; stone < STONES; stone++) {
      const [centreX, centreY] = [(random() * side) | 0, (random() * side) | 0];
      const [radius, top, turn] = [3.5 + 5 * random(), 8 + 16 * random(), 7 * random()];
      const [shade, tint] = [0.5 + 0.5 * random() ** 1.6, random()];
      for (let face = 0; face < FACES; face++) {
        const angle = turn + ((face + 0.7 * random()) * 2 * Math.PI) / (FACES - 1);
        const slope = face ? 0.7 + 1.6 * random() : 0.7 * random();
        slopesX[face] = slope * Math.cos(angle);
        slopesY[face] = slope * Math.sin(angle);
        tops[face] = face ? top + slope * radius * (0.25 + 0.9 * random()) - 2 : top;
        const normal = Space.unit([slopesX[face], 1, slopesY[face]]);
        lights[face] = Math.max(0, Space.dot(normal, SCENE_SUN));
      }
      const reach = Math.ceil(radius + THICKNESS);
      for (let y = -reach; y <= reach; y++) {
        const row = ((centreY + y) & (side - 1)) * side;
        for (let x = -reach; x <= reach; x++) {
          const at = row + ((centreX + x) & (side - 1));
          const least = Math.max(heights[at], top - THICKNESS);
          let height = Infinity;
          let lowest = 0;
          for (let face = 0; face < FACES && height > least; face++) {
            const onFace = tops[face] - slopesX[face] * x - slopesY[face] * y;
            if (onFace < height) {
              height = onFace;
              lowest = face;
            }
          }
          if (height <= least) continue;
          heights[at] = height;
          sunlit[at] = lights[lowest];
          shades[at] = shade;
          tints[at] = tint;
        }
      }
    }
    return { heights, sunlit, shades, tints };
  },

  /** Crushed stone from above: its brightness in the sun and under the sky, its tint, and its height. */
  stones() {
    const side = 512;
    const { heights, sunlit, shades, tints } = SceneTextures.heap(side);
    const random = SceneTextures.dice(2);
    const pixels = new Uint8ClampedArray(4 * side * side);
    const [sunX, sunUp, sunY] = SCENE_SUN;
    for (let at = 0; at < side * side; at++) {
      const height = heights[at];
      let light = sunlit[at];
      for (let step = 3; step < 20 && light; step *= 1.8) {
        const x = (at + Math.round(sunX * step)) & (side - 1);
        const y = (((at / side) | 0) + Math.round(sunY * step)) & (side - 1);
        if (heights[y * side + x] > height + sunUp * step + 0.5) light = 0;
      }
      const shade = 255 * shades[at] * (0.86 + 0.28 * random());
      const open = Math.min(1, height / 22);
      pixels[4 * at] = shade * light;
      pixels[4 * at + 1] = shade * open * open;
      pixels[4 * at + 2] = 255 * tints[at];
      pixels[4 * at + 3] = 10 * height;
    }
    return { side, pixels };
  },

  /** Adds smooth noise with so many cells a side to a square of values. */
  addOctave(values, side, cells, weight, random) {
    const knots = Float32Array.from({ length: cells * cells }, () => (random() - 0.5) * weight);
    const span = side / cells;
    const eased = Float32Array.from({ length: span }, (_, i) => (i / span) ** 2 * (3 - (2 * i) / span));
    for (let y = 0; y < side; y++) {
      const above = ((y / span) | 0) * cells;
      const below = (above + cells) % knots.length;
      const down = eased[y % span];
      for (let cell = 0; cell < cells; cell++) {
        const next = (cell + 1) % cells;
        const left = knots[above + cell] * (1 - down) + knots[below + cell] * down;
        const right = knots[above + next] * (1 - down) + knots[below + next] * down;
        for (let x = 0; x < span; x++) values[y * side + cell * span + x] += left + (right - left) * eased[x];
      }
    }
  },

  /** Two kinds of clouds, a fine grain, and blades of grass. */
  noise() {
    const side = 256;
    const random = SceneTextures.dice(3);
    const clouds = (coarsest, weight, persistence) => {
      const values = new Float32Array(side * side).fill(0.5);
      for (let cells = coarsest; cells <= side / 2; cells *= 2, weight *= persistence) {
        SceneTextures.addOctave(values, side, cells, weight, random);
      }
      return values;
    };
    const grass = new Float32Array(side * side).fill(0.1);
    const BLADES = 9000;
    for (let blade = 0; blade < BLADES; blade++) {
      const [x, y, angle] = [random() * side, random() * side, random() * 2 * Math.PI];
      const [alongX, alongY, shade] = [Math.cos(angle), Math.sin(angle), 0.1 + (random() * blade) / BLADES];
      for (let step = 0; step < 14; step++) {
        const at = ((y + alongY * step) & (side - 1)) * side + ((x + alongX * step) & (side - 1));
        grass[at] = shade * (0.6 + step / 22);
      }
    }
    const channels = [clouds(4, 0.6, 0.56), clouds(8, 0.45, 0.72), clouds(32, 0.4, 1.15), grass];
    const pixels = new Uint8ClampedArray(4 * side * side);
    channels.forEach((values, channel) => {
      for (let at = 0; at < values.length; at++) pixels[4 * at + channel] = 255 * values[at];
    });
    return { side, pixels };
  },
};
