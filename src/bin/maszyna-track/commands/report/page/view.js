// Which part of the scenery the map shows. It is seen from above with +z up, so +x is to the left;
// turned, it has +z to the right and +x up.

const MOST_PIXELS_A_METRE = 200;
const FLIGHT_MS = 280;

class View {
  x = 0;
  z = 0;
  /** Pixels for a metre. */
  scale = 1;
  isTurned = false;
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

  screenX(x, z) {
    return this.width / 2 + (this.isTurned ? z - this.z : this.x - x) * this.scale;
  }

  screenY(x, z) {
    return this.height / 2 + (this.isTurned ? this.x - x : this.z - z) * this.scale;
  }

  toScreen([x, z]) {
    return [this.screenX(x, z), this.screenY(x, z)];
  }

  toScenery([left, top]) {
    const { x, z } = this.dragged(this.width / 2 - left, this.height / 2 - top);
    return [x, z];
  }

  /** Whether any of a box is in sight, or nearly. */
  sees(box) {
    const [halfX, halfZ] = [(this.#pixelsOfX / 2 + 20) / this.scale, (this.#pixelsOfZ / 2 + 20) / this.scale];
    return (
      box.maxX > this.x - halfX &&
      box.minX < this.x + halfX &&
      box.maxZ > this.z - halfZ &&
      box.minZ < this.z + halfZ
    );
  }

  /** The view that shows a box, at no more than `mostScale`. */
  fitting(box, mostScale = 20) {
    const scale =
      0.86 * Math.min(this.#pixelsOfX / (box.maxX - box.minX), this.#pixelsOfZ / (box.maxZ - box.minZ));
    return {
      x: (box.minX + box.maxX) / 2,
      z: (box.minZ + box.maxZ) / 2,
      scale: Math.min(scale || 1, mostScale),
    };
  }

  /** The view after zooming by a factor, with a point of the screen held still. */
  zoomed(factor, [left, top] = [this.width / 2, this.height / 2], from = this) {
    const [right, down] = [left - this.width / 2, top - this.height / 2];
    const centred = this.dragged(-right, -down, from);
    return this.dragged(right, down, { ...centred, scale: this.#allowed(from.scale * factor) });
  }

  /** The view after dragging the map by so many pixels. */
  dragged(right, down, from = this) {
    const [alongX, alongZ] = this.isTurned ? [down, -right] : [right, down];
    return { x: from.x + alongX / from.scale, z: from.z + alongZ / from.scale, scale: from.scale };
  }

  /** Turns the map by a quarter, or back. If it showed everything, it still does. */
  turn() {
    const showsAll = Math.abs(this.goal.scale / this.fitting(this.whole).scale - 1) < 0.01;
    this.isTurned = !this.isTurned;
    this.jumpTo(showsAll ? this.fitting(this.whole) : this.goal);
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
      this.#set({
        x: blend(start.x, x),
        z: blend(start.z, z),
        scale: 1 / blend(1 / start.scale, 1 / goal.scale),
      });
      this.#flight = requestAnimationFrame(step);
    };
    step();
  }

  get #pixelsOfX() {
    return this.isTurned ? this.height : this.width;
  }

  get #pixelsOfZ() {
    return this.isTurned ? this.width : this.height;
  }

  #allowed(scale) {
    return clamp(scale, Math.min(this.fitting(this.whole).scale / 4, 0.1), MOST_PIXELS_A_METRE);
  }

  #set({ x, z, scale }) {
    Object.assign(this, { x, z, scale: this.#allowed(scale) });
    this.onChange();
  }
}
