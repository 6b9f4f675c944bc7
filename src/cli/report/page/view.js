// Which part of the scenery the map shows. It is seen from above with +z up, so +x is to the left.

const MOST_PIXELS_A_METRE = 200;
const FLIGHT_MS = 280;

class View {
  x = 0;
  z = 0;
  /** Pixels for a metre. */
  scale = 1;
  #flight = 0;
  /** Where a flight under way will end. */
  #goal = null;

  constructor(canvas, whole, onChange) {
    Object.assign(this, { canvas, whole, onChange });
    this.measure();
  }

  measure() {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
  }

  screenX(x) {
    return this.width / 2 - (x - this.x) * this.scale;
  }

  screenY(z) {
    return this.height / 2 - (z - this.z) * this.scale;
  }

  toScreen([x, z]) {
    return [this.screenX(x), this.screenY(z)];
  }

  toScenery([left, top]) {
    return [this.x - (left - this.width / 2) / this.scale, this.z - (top - this.height / 2) / this.scale];
  }

  /** Whether any of a box is in sight, or nearly. */
  sees(box) {
    const [halfX, halfZ] = [(this.width / 2 + 20) / this.scale, (this.height / 2 + 20) / this.scale];
    return box.maxX > this.x - halfX && box.minX < this.x + halfX && box.maxZ > this.z - halfZ && box.minZ < this.z + halfZ;
  }

  /** The view that shows a box, at no more than `mostScale`. */
  fitting(box, mostScale = 20) {
    const scale = 0.86 * Math.min(this.width / (box.maxX - box.minX), this.height / (box.maxZ - box.minZ));
    return { x: (box.minX + box.maxX) / 2, z: (box.minZ + box.maxZ) / 2, scale: Math.min(scale || 1, mostScale) };
  }

  /** The view after zooming by a factor, with a point of the screen held still. */
  zoomed(factor, [left, top] = [this.width / 2, this.height / 2], from = this) {
    const scale = this.#allowed(from.scale * factor);
    const change = 1 / scale - 1 / from.scale;
    return { x: from.x + (left - this.width / 2) * change, z: from.z + (top - this.height / 2) * change, scale };
  }

  /** The view after dragging the map by so many pixels. */
  dragged(right, down, from = this) {
    return { x: from.x + right / from.scale, z: from.z + down / from.scale, scale: from.scale };
  }

  /** Steps that follow one another quickly add up from here. */
  get goal() {
    return this.#goal ?? this;
  }

  jumpTo(goal) {
    cancelAnimationFrame(this.#flight);
    this.#goal = null;
    this.#set(goal);
  }

  flyTo({ x, z, scale }) {
    const goal = { x, z, scale: this.#allowed(scale) };
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return this.jumpTo(goal);
    cancelAnimationFrame(this.#flight);
    this.#goal = goal;
    const [start, startMs] = [{ x: this.x, z: this.z, scale: this.scale }, performance.now()];
    const step = () => {
      const rest = Math.max(0, 1 - (performance.now() - startMs) / FLIGHT_MS) ** 3;
      if (rest === 0) return this.jumpTo(goal);
      // With the span blended as the centre is, the point zoomed upon stays where it is.
      const blend = (from, to) => to + (from - to) * rest;
      this.#set({ x: blend(start.x, x), z: blend(start.z, z), scale: 1 / blend(1 / start.scale, 1 / goal.scale) });
      this.#flight = requestAnimationFrame(step);
    };
    step();
  }

  #allowed(scale) {
    return clamp(scale, Math.min(this.fitting(this.whole).scale / 4, 0.1), MOST_PIXELS_A_METRE);
  }

  #set({ x, z, scale }) {
    Object.assign(this, { x, z, scale: this.#allowed(scale) });
    this.onChange();
  }
}
